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

    def on_disk(self) -> list[StoredFile]:
        return self._where("route IS NOT NULL")

    def begin(self, file: StoredFile) -> None:
        """Note that a file is being read. If it has moved, its documents move with it."""
        for before in self._where("location = ? OR name = ?", file.location, file.name):
            if before.location != file.location:
                self._db.rows("UPDATE documents SET location = ? WHERE location = ?", file.location, before.location)
            self.forget(before)
        self._db.rows("INSERT INTO files VALUES (?, ?, ?, ?, ?)", *file._replace(stamp=None))

    def stamp(self, location: str | None, stamp: str | None) -> None:
        self._db.rows("UPDATE files SET stamp = ? WHERE location = ?", stamp, location)

    def reroute(self, location: str, route: str) -> None:
        self._db.rows("UPDATE files SET route = ? WHERE location = ?", route, location)

    def forget(self, file: StoredFile) -> None:
        self._db.rows("DELETE FROM files WHERE location = ?", file.location)
        self.forgive(file.name)

    def fail(self, failure: Failure) -> None:
        self._db.rows("INSERT INTO failures VALUES (?, ?)", failure.source, failure.reason)

    def has_failed(self, source: str) -> bool:
        return self._db.value("SELECT 1 FROM failures WHERE source = ? LIMIT 1", source) is not None

    def forgive(self, source: str) -> None:
        """Drop the failures of a file or document."""
        self._db.rows("DELETE FROM failures WHERE source = ?", source)

    def failures(self) -> list[Failure]:
        return [Failure(*row) for row in self._db.rows("SELECT source, reason FROM failures ORDER BY source, rowid")]

    def _where(self, condition: str, *parameters: object) -> list[StoredFile]:
        rows = self._db.rows(f"SELECT * FROM files WHERE {condition} ORDER BY name", *parameters)
        return list(map(StoredFile._make, rows))
