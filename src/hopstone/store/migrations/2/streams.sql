-- From format 1 to 2.

CREATE TABLE expected (name TEXT PRIMARY KEY) WITHOUT ROWID;
