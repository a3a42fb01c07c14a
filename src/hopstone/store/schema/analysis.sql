-- The text and its analysis.

-- A document's passages tile its text, which is stored nowhere else. `segment` numbers the letters or articles
-- of a bound volume.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    vector BLOB NOT NULL,
    segment INTEGER NOT NULL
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
    degraded INTEGER NOT NULL,
    speaker INTEGER  -- the referent who says or writes it
);
CREATE INDEX sentences_by_passage ON sentences (passage, start);
CREATE INDEX sentences_by_speaker ON sentences (speaker) WHERE speaker IS NOT NULL;

-- Who wrote a document, or one letter of a volume, to whom, when and where. A segment with no details has no row.
-- `date` is ISO, cut to its precision.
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

CREATE TABLE graphs (
    sentence INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    penman TEXT NOT NULL,
    nodes TEXT NOT NULL
);

-- `number` is the referent's place in its document's analysis, which `graphs.nodes` refers to.
CREATE TABLE referents (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    profile INTEGER NOT NULL REFERENCES profiles,
    is_subject INTEGER NOT NULL,
    is_tentative INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    opening INTEGER NOT NULL  -- the position of the first sentence of its segment
);
CREATE INDEX referents_by_document ON referents (document, opening);
CREATE INDEX referents_of_later_segments ON referents (document, opening) WHERE opening > 0;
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

-- Each event or state that a sentence speaks of. `start` and `end` are those of its word, and `node` is its variable in
-- the sentence's graph. `source` is the referent on whose word it has its `status`. Times are ISO, cut to their precision.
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

CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    head INTEGER NOT NULL,
    label TEXT NOT NULL,
    tail INTEGER NOT NULL,
    property TEXT,
    confidence REAL NOT NULL,
    also TEXT,  -- the rows of any further evidence sentences, as JSON
    status TEXT NOT NULL DEFAULT 'asserted',
    source INTEGER,
    time_start TEXT,
    time_end TEXT
);
CREATE INDEX facts_by_sentence ON facts (sentence);
CREATE INDEX facts_by_head ON facts (head);
CREATE INDEX facts_by_tail ON facts (tail);
