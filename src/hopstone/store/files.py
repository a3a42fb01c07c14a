"""The files that `add` has seen, and what went wrong with them."""

from typing import NamedTuple

from hopstone.records import Failure
from hopstone.store.database import Database


class StoredFile(NamedTuple):
    """`schema/documents.sql` explains the fields."""

    location: str
    name: str
    stamp: str | None
    route: str | None
    text_column: str | None
    checksum: str | None


class Visit(NamedTuple):
    """`schema/documents.sql` explains the fields."""

    disk: str
    folder: str
    time: float


class Files:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def at(self, location: str | None) -> StoredFile | None:
        return next(iter(self._where("location = ?", location)), None)

    def named(self, name: str) -> StoredFile | None:
        return next(iter(self._where("name = ?", name)), None)

    def under(self, name: str) -> list[StoredFile]:
        """The file with this name, or each file in the folder with this name."""
        return self._where("name = ?1 OR name > ?2 || '/' AND name < ?2 || '0'", name, name.rstrip("/"))

    def has_checksum(self, checksum: str) -> bool:
        return self._db.value("SELECT 1 FROM files WHERE checksum = ? LIMIT 1", checksum) is not None

    def with_checksum(self, checksum: str | None) -> list[StoredFile]:
        return self._where("checksum = ?", checksum)

    def on_disk(self) -> list[StoredFile]:
        return self._where("route IS NOT NULL")

    def home(self) -> str | None:
        """The store's folder when files were last added."""
        return next(iter(self._db.column("SELECT value FROM meta WHERE key = 'home'")), None)

    def set_home(self, folder: str) -> None:
        self._db.rows("INSERT OR REPLACE INTO meta VALUES ('home', ?)", folder)

    def begin(self, file: StoredFile) -> None:
        """Note that a file is being read. Until it has been, it keeps the checksum that its documents came from."""
        before = self.at(file.location)
        self.clear_failures(file.name)
        self._db.rows("DELETE FROM files WHERE location = ?", file.location)
        self._insert(file._replace(stamp=None, checksum=before.checksum if before else None))

    def finish(self, file: StoredFile) -> None:
        sql = "UPDATE files SET stamp = ?, checksum = ? WHERE location = ?"
        self._db.rows(sql, file.stamp, file.checksum, file.location)

    def last_visit(self, location: str) -> Visit | None:
        rows = self._db.rows("SELECT disk, folder, time FROM visits WHERE location = ?", location)
        return Visit._make(rows[0]) if rows else None

    def note_visit(self, location: str, visit: Visit) -> None:
        self._db.rows("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?)", location, *visit)

    def move(self, before: StoredFile, file: StoredFile) -> None:
        """Put one file in another's place, and give it the other's documents."""
        self._db.rows("UPDATE documents SET location = ? WHERE location = ?", file.location, before.location)
        visit = self.last_visit(before.location)
        self.forget(before)
        self._insert(file._replace(stamp=None, checksum=before.checksum))
        if visit:
            self.note_visit(file.location, visit)

    def unstamp(self, location: str) -> None:
        """Have the next add read this file again."""
        self._db.rows("UPDATE files SET stamp = NULL WHERE location = ?", location)

    def reroute(self, location: str, route: str) -> None:
        self._db.rows("UPDATE files SET route = ? WHERE location = ?", route, location)
        self._db.rows("DELETE FROM visits WHERE location = ?", location)

    def forget(self, file: StoredFile) -> None:
        self._db.rows("DELETE FROM visits WHERE location = ?", file.location)
        self._db.rows("DELETE FROM files WHERE location = ?", file.location)
        self.clear_failures(file.name)

    def fail(self, failure: Failure) -> None:
        self._db.rows("INSERT INTO failures VALUES (?, ?)", failure.source, failure.reason)

    def has_failed(self, source: str) -> bool:
        return self._db.value("SELECT 1 FROM failures WHERE source = ? LIMIT 1", source) is not None

    def clear_failures(self, source: str) -> None:
        """Drop the failures of a file or document."""
        self._db.rows("DELETE FROM failures WHERE source = ?", source)

    def failures(self) -> list[Failure]:
        return [Failure(*row) for row in self._db.rows("SELECT source, reason FROM failures ORDER BY source, rowid")]

    def expect(self, name: str) -> None:
        self._db.rows("INSERT OR IGNORE INTO expected VALUES (?)", name)

    def stop_expecting(self, name: str) -> bool:
        """Says whether it was expected."""
        return bool(self._db.rows("DELETE FROM expected WHERE name = ? RETURNING 1", name))

    def expected(self) -> list[str]:
        return self._db.column("SELECT name FROM expected ORDER BY name")

    def _insert(self, file: StoredFile) -> None:
        self._db.rows("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", *file)

    def _where(self, condition: str, *parameters: object) -> list[StoredFile]:
        rows = self._db.rows(f"SELECT * FROM files WHERE {condition} ORDER BY name", *parameters)
        return list(map(StoredFile._make, rows))
