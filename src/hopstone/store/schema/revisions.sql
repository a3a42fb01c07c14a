-- The store's own state.

CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- The last revision that touched each document and entity, for caches to catch up from. Erasure empties the table.
CREATE TABLE changes (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;
CREATE INDEX changes_by_revision ON changes (revision);
