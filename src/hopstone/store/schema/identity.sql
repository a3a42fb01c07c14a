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
