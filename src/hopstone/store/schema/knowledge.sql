-- Entries to link to.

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
