"""The documents that came from a store of format 1, whose facts and sentences have no status yet.

They are those up to the row that `meta` has under "unassessed".
"""

from collections.abc import Iterable

from hopstone.records.analysis import Analysis, SentenceRecord
from hopstone.store.analyses import attribution, read_analysis, write_events
from hopstone.store.database import Database


class Unassessed:
    def __init__(self, database: Database) -> None:
        self._db = database

    def first(self) -> tuple[int, str] | None:
        """The row and the id of the one whose turn it is."""
        sql = "SELECT id, name FROM meta CROSS JOIN documents ON id = value WHERE key = 'unassessed'"
        return next(iter(self._db.rows(sql)), None)

    def words(self) -> int:
        sql = "SELECT total(words) FROM meta CROSS JOIN documents ON id <= value WHERE key = 'unassessed'"
        return int(self._db.value(sql))

    def analysis(self, document: int) -> Analysis:
        return read_analysis(self._db, document)

    def settle(self, document: int, sentences: Iterable[SentenceRecord]) -> None:
        """Give a document the events of these sentences, and its facts the status of their statements."""
        db = self._db
        if not db.rows("DELETE FROM meta WHERE key = 'unassessed' AND value = ? RETURNING 1", document):
            return  # another process was first
        db.rows(
            "INSERT INTO meta SELECT 'unassessed', id FROM documents WHERE id < ? ORDER BY id DESC LIMIT 1", document
        )
        referents = db.column("SELECT id FROM referents WHERE document = ? ORDER BY number", document)
        sql = "SELECT s.start, s.id FROM passages p JOIN sentences s ON passage = p.id WHERE document = ?"
        rows = dict(db.rows(sql, document))
        for sentence in sentences:
            write_events(db, rows[sentence.start], sentence, referents)
            facts = db.column("SELECT id FROM facts WHERE sentence = ? ORDER BY id", rows[sentence.start])
            db.run_many(
                "UPDATE facts SET (status, source, time_start, time_end) = (?, ?, ?, ?) WHERE id = ?",
                ((*attribution(each, referents), id) for each, id in zip(sentence.statements, facts, strict=True)),
            )
        db.log("document", db.column("SELECT name FROM documents WHERE id = ?", document))
