-- Speakers, turns and the details of segments. Until it is analysed again, a document has the details it came with.

ALTER TABLE passages RENAME COLUMN piece TO segment;
ALTER TABLE entities RENAME COLUMN pieces TO segments;
DROP INDEX referents_of_later_pieces;
CREATE INDEX referents_of_later_segments ON referents (document, opening) WHERE opening > 0;

ALTER TABLE sentences ADD COLUMN speaker INTEGER;
CREATE INDEX sentences_by_speaker ON sentences (speaker) WHERE speaker IS NOT NULL;

CREATE TABLE segments (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    author TEXT COLLATE NOCASE,
    recipient TEXT COLLATE NOCASE,
    date TEXT,
    place TEXT
);
CREATE INDEX segments_by_document ON segments (document, start);
CREATE INDEX segments_by_author ON segments (author) WHERE author IS NOT NULL;
CREATE INDEX segments_by_date ON segments (date) WHERE date IS NOT NULL;

CREATE TABLE turns (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    speaker TEXT
);
CREATE INDEX turns_by_document ON turns (document, start);

INSERT INTO segments (document, start, end, author, date)
SELECT * FROM (
    SELECT id, 0, (SELECT coalesce(max(start + length(text)), 0) FROM passages WHERE document = d.id),
        json_extract(given, '$.author') AS author,
        iif(json_extract(given, '$.date') GLOB '[12][0-9][0-9][0-9]*',
            substr(json_extract(given, '$.date'), 1, 10), NULL) AS date
    FROM documents d WHERE json_valid(given)
) WHERE coalesce(author, date) IS NOT NULL;

CREATE TABLE events (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    clause_start INTEGER NOT NULL,
    clause_end INTEGER NOT NULL,
    node TEXT,
    status TEXT NOT NULL,
    source INTEGER,
    time_start TEXT,
    time_end TEXT,
    PRIMARY KEY (sentence, start)
) WITHOUT ROWID;

ALTER TABLE facts ADD COLUMN status TEXT NOT NULL DEFAULT 'asserted';
ALTER TABLE facts ADD COLUMN source INTEGER;
ALTER TABLE facts ADD COLUMN time_start TEXT;
ALTER TABLE facts ADD COLUMN time_end TEXT;

-- Opening the store works out each status, from the last document down to the first. Until then nothing counts as so.
UPDATE facts SET status = 'possible';
INSERT INTO meta SELECT 'unassessed', id FROM documents ORDER BY id DESC LIMIT 1;
