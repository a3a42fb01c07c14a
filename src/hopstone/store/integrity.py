"""Looking for damage: in the file, and in the rows of each document."""

from collections.abc import Iterator

from hopstone.errors import StoreError
from hopstone.store.database import Database

# Each finds the rows of the documents whose analysis is not whole.
_BROKEN = (
    "SELECT document FROM referents WHERE profile NOT IN (SELECT id FROM profiles)",
    """SELECT document FROM passages p JOIN sentences s ON s.passage = p.id
    WHERE s.start < p.start OR s.end < s.start OR s.id NOT IN (SELECT sentence FROM graphs)""",
    """SELECT document FROM passages p JOIN sentences s ON s.passage = p.id GROUP BY document
    HAVING count(*) != max(position) + 1""",
    """SELECT p.document FROM passages p JOIN sentences s ON s.passage = p.id JOIN mentions m ON m.sentence = s.id
    LEFT JOIN referents r ON r.id = m.referent
    WHERE r.document IS NOT p.document OR m.start < s.start OR m.end > s.end""",
    """SELECT p.document FROM passages p JOIN sentences s ON s.passage = p.id JOIN facts f ON f.sentence = s.id
    LEFT JOIN referents h ON h.id = f.head LEFT JOIN referents t ON t.id = f.tail
    WHERE h.document IS NOT p.document OR t.document IS NOT p.document""",
    "SELECT document FROM referents r WHERE mentions AND NOT EXISTS (SELECT 1 FROM mentions WHERE referent = r.id)",
)


class Integrity:
    def __init__(self, database: Database) -> None:
        self._db = database

    def file_faults(self) -> list[str]:
        """What SQLite finds wrong with its pages and indexes."""
        try:
            return [line for line in self._db.column("PRAGMA integrity_check(10)") if line != "ok"]
        except StoreError as error:
            return [str(error.__cause__)]

    def drop_orphans(self) -> int:
        """Delete the rows whose owner is missing, and say how many there were."""
        orphans = [(table, key) for table, _, _, key in self._db.rows("PRAGMA foreign_key_check")]
        for table, key in set(orphans):
            for id, _, parent, column, *_, on_delete, _ in self._db.rows(f"PRAGMA foreign_key_list({table})"):
                if id == key and on_delete == "CASCADE":
                    self._db.rows(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {parent})")
        return len(orphans) - len(self._db.rows("PRAGMA foreign_key_check"))

    def broken_analyses(self) -> list[str]:
        """The ids of the documents whose analysis contradicts itself."""
        return self._db.column(f"SELECT name FROM documents WHERE id IN ({' UNION '.join(_BROKEN)}) ORDER BY name")

    def digests(self) -> Iterator[tuple[str, str]]:
        yield from self._db.rows("SELECT name, digest FROM documents ORDER BY name")

    def distrust(self, name: str, with_its_text: bool) -> None:
        """Have `reanalyse` take up a document again; or, if its text is at fault too, the next `add`."""
        if with_its_text:
            self._db.rows("UPDATE documents SET digest = '' WHERE name = ?", name)
            self._db.rows(
                "UPDATE files SET stamp = NULL WHERE location = (SELECT location FROM documents WHERE name = ?)", name
            )
        else:
            self._db.rows("UPDATE documents SET recipe = '' WHERE name = ?", name)
