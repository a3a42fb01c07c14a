-- From format 1 to 2.

-- The next add reads each file again, with today's readers, and notes its checksum.
ALTER TABLE files ADD COLUMN checksum TEXT;
UPDATE files SET stamp = NULL;

CREATE TABLE visits (
    location TEXT PRIMARY KEY,
    disk TEXT NOT NULL,
    folder TEXT NOT NULL,
    time REAL NOT NULL
) WITHOUT ROWID;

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
CREATE TABLE sketches (fingerprint BLOB PRIMARY KEY, sketch BLOB NOT NULL);

CREATE TABLE shelf (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, title TEXT, shelf_mark TEXT);
