-- Who is who across documents.

-- `ruling` names the group that a user's decision has put the profile's referents in.
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    data TEXT NOT NULL,
    entity TEXT,
    ruling TEXT
);
CREATE INDEX profiles_by_entity ON profiles (entity) WHERE entity IS NOT NULL;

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

-- `documents`, `pages` and `segments` count texts, so copies count once. A page has the entity as its subject.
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
    segments INTEGER NOT NULL DEFAULT 1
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

-- A user's decisions. An anchor is one referent of one `part`: an entity that was merged, or a side of a split.
-- It holds only digests, of the document's content, of its id and of the referent's name, so it may outlive the text.
-- That of a reassignment also has digests by which to find the `mention`. That of a decision about a `fact` has its
-- sentence's digest for a referent, and can be read only with that sentence.
CREATE TABLE decisions (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL);
CREATE TABLE anchors (
    decision INTEGER NOT NULL REFERENCES decisions ON DELETE CASCADE,
    part INTEGER NOT NULL,
    digest TEXT NOT NULL,
    document BLOB NOT NULL,
    referent BLOB NOT NULL,
    ruling TEXT NOT NULL,
    mention TEXT,
    fact TEXT
);
CREATE INDEX anchors_by_decision ON anchors (decision);
CREATE INDEX anchors_by_digest ON anchors (digest);
CREATE INDEX anchors_by_document ON anchors (document);

-- Every id that was ever given. `id` is readable only while an entity goes by it, and is otherwise a digest. `suffix`
-- is what follows its name. It leads to `entity`, or to nobody while its bearer is out of the store.
CREATE TABLE ids (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, suffix TEXT NOT NULL, entity TEXT);
CREATE INDEX ids_by_entity ON ids (entity) WHERE entity IS NOT NULL;

-- The ids that lead to a profile, each `since` a revision. If an entity comes apart, an id goes with its first bearer.
CREATE TABLE bearers (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (profile, id)
) WITHOUT ROWID;

-- What a bearer that left the store can be known again by, all in digests: its document's id and content, its `marks`
-- there, and a mark that holds `anywhere`, if it has one.
CREATE TABLE traces (
    id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    document BLOB NOT NULL,
    digest TEXT NOT NULL,
    marks BLOB NOT NULL,
    anywhere BLOB
);
CREATE INDEX traces_by_document ON traces (document);
CREATE INDEX traces_by_digest ON traces (digest);
CREATE INDEX traces_anywhere ON traces (anywhere) WHERE anywhere IS NOT NULL;

-- A referent that was made for the one mention that a `decision` gave to another entity. `was` had the mention before.
CREATE TABLE reassigned (
    referent INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    decision INTEGER NOT NULL,
    was INTEGER
);
CREATE INDEX reassigned_by_document ON reassigned (document);

-- A change that a decision has made to a sentence's facts: the `fact` that it put in, the row that `was` there before, or a
-- `referent` that it made for a value.
CREATE TABLE amendments (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    fact INTEGER,
    was TEXT,
    referent INTEGER
);
CREATE INDEX amendments_by_sentence ON amendments (sentence);
