-- Documents, and where they came from.

-- `location` is where a file is, and `route` how it was reached, perhaps through a link; a stream has no route.
-- Each is relative to the store's folder if it is below that. `stamp` is NULL until the file has been read whole.
-- `checksum` is of its bytes, by which it is known again when it has moved.
CREATE TABLE files (
    location TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    stamp TEXT,
    route TEXT,
    text_column TEXT,
    checksum TEXT
) WITHOUT ROWID;

-- Where and when a file was last read, which tells its next edition from a namesake on another disk at the same path.
-- `disk` is the id of its file system, or empty for the store's own, and `folder` is the inode of its folder.
CREATE TABLE visits (
    location TEXT PRIMARY KEY,
    disk TEXT NOT NULL,
    folder TEXT NOT NULL,
    time REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE failures (source TEXT NOT NULL, reason TEXT NOT NULL);
CREATE INDEX failures_by_source ON failures (source);

-- `name` is the id that users see, and `own_id` the id that it came with, if another file's document has that.
-- `given` holds its details and annotations, as JSON. `digest` is of all but the id, and `fingerprint` of the
-- text alone. `recipe` and `parser` say what made the analysis.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    title TEXT,
    digest TEXT NOT NULL,
    location TEXT,
    words INTEGER NOT NULL,
    given TEXT,
    fingerprint BLOB NOT NULL,
    recipe TEXT NOT NULL,
    parser TEXT,
    is_english INTEGER NOT NULL,
    own_id TEXT
);
CREATE INDEX documents_by_location ON documents (location);
CREATE INDEX documents_by_digest ON documents (digest, location);
CREATE INDEX documents_by_fingerprint ON documents (fingerprint);
CREATE INDEX documents_by_recipe ON documents (recipe);
CREATE INDEX documents_displaced ON documents (own_id) WHERE own_id IS NOT NULL;

CREATE TABLE pages (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (document, start, number)
) WITHOUT ROWID;

-- Documents that the user removed, with a row for each place where one has been seen. All is digests: of the file's
-- folder and then its `location`, of the document's `part` in it (NULL if the whole file was removed), and of its text.
-- If it `was_last` of its copies in the store, then its text is kept out wherever it turns up, until the text `is_back`
-- because the user has named another file that has it.
CREATE TABLE removals (
    id INTEGER NOT NULL,
    location BLOB NOT NULL,
    part BLOB,
    fingerprint BLOB,
    was_last INTEGER NOT NULL,
    is_back INTEGER NOT NULL
);
CREATE INDEX removals_by_id ON removals (id);
CREATE INDEX removals_by_location ON removals (location, part);
CREATE INDEX removals_by_fingerprint ON removals (fingerprint);

-- For each removed text, what an edit of it is known by. `api/adding/resemblance.py` makes these.
CREATE TABLE sketches (fingerprint BLOB PRIMARY KEY, sketch BLOB NOT NULL);

-- The title and the shelf mark that a user has given a document. Her other corrections are the `segments` in `given`.
CREATE TABLE shelf (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, title TEXT, shelf_mark TEXT);
