-- Format 1. docs/architecture.md explains the tables.

CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- `location` is where a file is, and `route` how it was reached, perhaps through a link; a stream has no route.
-- Each is relative to the store's folder if it is below that. `stamp` is NULL until the file has been read whole.
CREATE TABLE files (
    location TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    stamp TEXT,
    route TEXT,
    text_column TEXT
) WITHOUT ROWID;

CREATE TABLE failures (source TEXT NOT NULL, reason TEXT NOT NULL);
CREATE INDEX failures_by_source ON failures (source);

-- `name` is the id that users see, and `own_id` the id that it came with, if another file's document has that.
-- `given` holds the links, graphs, author and date, as JSON. `digest` is of all but the id, and `fingerprint` of the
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

-- A document's passages tile its text, which is stored nowhere else. `piece` numbers the letters or articles
-- of a bound volume.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    vector BLOB NOT NULL,
    piece INTEGER NOT NULL
);
CREATE INDEX passages_by_document ON passages (document, start);

-- The stems of the text and of the context, in order, as little-endian 32-bit numbers. Each of the two ends with 0.
CREATE TABLE passage_words (passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, words BLOB NOT NULL);

-- All offsets count characters from the start of the document. `position` counts its sentences.
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    block INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    degraded INTEGER NOT NULL
);
CREATE INDEX sentences_by_passage ON sentences (passage, start);

CREATE TABLE graphs (
    sentence INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    penman TEXT NOT NULL,
    nodes TEXT NOT NULL
);

-- `ruling` names the group that a user's decision has put the profile's referents in.
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    data TEXT NOT NULL,
    entity TEXT,
    ruling TEXT
);
CREATE INDEX profiles_by_entity ON profiles (entity) WHERE entity IS NOT NULL;

-- `number` is the referent's place in its document's analysis, which `graphs.nodes` refers to.
CREATE TABLE referents (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    profile INTEGER NOT NULL REFERENCES profiles,
    is_subject INTEGER NOT NULL,
    is_tentative INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    opening INTEGER NOT NULL  -- the position of the first sentence of its piece
);
CREATE INDEX referents_by_document ON referents (document, opening);
CREATE INDEX referents_of_later_pieces ON referents (document, opening) WHERE opening > 0;
CREATE INDEX referents_by_profile ON referents (profile, document);
CREATE INDEX subjects_by_document ON referents (document, opening) WHERE is_subject;
CREATE INDEX subjects_by_profile ON referents (profile) WHERE is_subject;

CREATE TABLE mentions (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    referent INTEGER NOT NULL,
    form TEXT NOT NULL,
    PRIMARY KEY (sentence, start, end, referent)
) WITHOUT ROWID;
CREATE INDEX mentions_by_referent ON mentions (referent);

CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    head INTEGER NOT NULL,
    label TEXT NOT NULL,
    tail INTEGER NOT NULL,
    property TEXT,
    confidence REAL NOT NULL,
    also TEXT  -- the rows of any further evidence sentences, as JSON
);
CREATE INDEX facts_by_sentence ON facts (sentence);
CREATE INDEX facts_by_head ON facts (head);
CREATE INDEX facts_by_tail ON facts (tail);

-- Identity, all of it derived from the profiles. Those that share a block and a cluster are one entity. Within a block,
-- a profile has a row for each `key` by which it could meet another, and the same cluster in all.
CREATE TABLE blocks (
    block TEXT NOT NULL,
    key TEXT NOT NULL,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    cluster INTEGER,
    PRIMARY KEY (block, key, profile)
) WITHOUT ROWID;
CREATE INDEX blocks_by_profile ON blocks (profile, cluster);
CREATE INDEX blocks_by_cluster ON blocks (cluster) WHERE cluster IS NOT NULL;

CREATE TABLE stale_documents (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE);
CREATE TABLE stale_blocks (block TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (block, key)) WITHOUT ROWID;
CREATE TABLE stale_entities (entity TEXT PRIMARY KEY) WITHOUT ROWID;

-- `documents`, `pages` and `pieces` count texts, so copies count once. A page has the entity as its subject.
CREATE TABLE entities (
    id TEXT PRIMARY KEY,
    slug TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    aliases TEXT NOT NULL,
    documents INTEGER NOT NULL,
    pages INTEGER NOT NULL,
    wiki TEXT,
    qid TEXT,
    is_linked INTEGER NOT NULL DEFAULT 0,
    pieces INTEGER NOT NULL DEFAULT 1
) WITHOUT ROWID;
CREATE INDEX entities_by_slug ON entities (slug);
CREATE INDEX entities_to_link ON entities (id) WHERE NOT is_linked;

CREATE TABLE names (
    key TEXT NOT NULL,
    entity TEXT NOT NULL REFERENCES entities ON DELETE CASCADE,
    is_short INTEGER NOT NULL,
    PRIMARY KEY (key, entity)
) WITHOUT ROWID;
CREATE INDEX names_by_entity ON names (entity);

-- A user's merges and splits. An anchor is one referent of one `part`: an entity that was merged, or a side of a split.
-- It holds only digests, of the document's content, of its id and of the referent's name, so it may outlive the text.
CREATE TABLE decisions (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL);
CREATE TABLE anchors (
    decision INTEGER NOT NULL REFERENCES decisions ON DELETE CASCADE,
    part INTEGER NOT NULL,
    digest TEXT NOT NULL,
    document BLOB NOT NULL,
    referent BLOB NOT NULL,
    ruling TEXT NOT NULL
);
CREATE INDEX anchors_by_decision ON anchors (decision);
CREATE INDEX anchors_by_digest ON anchors (digest);
CREATE INDEX anchors_by_document ON anchors (document);

-- The knowledge base that the user loaded.
CREATE TABLE entries (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, data TEXT NOT NULL);
CREATE TABLE entry_keys (
    key TEXT NOT NULL,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (key, entry)
) WITHOUT ROWID;
CREATE INDEX entry_keys_by_entry ON entry_keys (entry);

-- What `kb fetch` has asked an endpoint for, or is about to. `subject` is a QID, or the digest of a name or a title.
CREATE TABLE fetches (
    endpoint TEXT NOT NULL,
    subject TEXT NOT NULL,
    is_done INTEGER NOT NULL,
    PRIMARY KEY (endpoint, subject)
) WITHOUT ROWID;
CREATE INDEX fetches_waiting ON fetches (endpoint, is_done, subject) WHERE is_done = 0;

-- The last revision that touched each document and entity, for caches to catch up from. The kind "removal" has the
-- first in which a document was removed, replaced or renamed. Erasure empties the table.
CREATE TABLE changes (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;
CREATE INDEX changes_by_revision ON changes (revision);
