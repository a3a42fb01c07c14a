ALTER TABLE anchors ADD COLUMN mention TEXT;
ALTER TABLE anchors ADD COLUMN fact TEXT;

CREATE TABLE ids (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, suffix TEXT NOT NULL, entity TEXT);
CREATE INDEX ids_by_entity ON ids (entity) WHERE entity IS NOT NULL;

CREATE TABLE bearers (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (profile, id)
) WITHOUT ROWID;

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

CREATE TABLE reassigned (
    referent INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    decision INTEGER NOT NULL,
    was INTEGER
);
CREATE INDEX reassigned_by_document ON reassigned (document);

CREATE TABLE amendments (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    fact INTEGER,
    was TEXT,
    referent INTEGER
);
CREATE INDEX amendments_by_sentence ON amendments (sentence);

-- Each entity keeps its id.
INSERT INTO ids (id, suffix, entity) SELECT id, substr(id, length(slug) + 1), id FROM entities ORDER BY id;
INSERT INTO bearers SELECT p.id, number, 0 FROM profiles p JOIN ids ON ids.id = p.entity;

-- The blocks are others now. The next change files the profiles afresh.
INSERT INTO meta VALUES ('misfiled', 1);
