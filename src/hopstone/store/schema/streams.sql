-- The names of streams that are on their way, such as uploads that wait. One that stays here was lost.
CREATE TABLE expected (name TEXT PRIMARY KEY) WITHOUT ROWID;
