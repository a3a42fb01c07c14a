"""What the user has removed, remembered by digests alone so that it stays out."""

import hashlib
import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import Database

_DIGEST = 12  # bytes


class Removal(NamedTuple):
    """`schema/documents.sql` explains the fields. The first two are stored as digests."""

    location: str
    part: str | None
    fingerprint: bytes | None


class Sought(NamedTuple):
    """A removed text that may turn up edited."""

    id: int
    fingerprint: bytes
    sketch: bytes


class Removals:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def __bool__(self) -> bool:
        return self._db.value("SELECT 1 FROM removals LIMIT 1") is not None

    def count(self) -> int:
        return int(self._db.value("SELECT count(DISTINCT id) FROM removals WHERE NOT is_back"))

    def remember(self, removals: Iterable[Removal]) -> None:
        """Call this once the documents have gone."""
        sql = """INSERT INTO removals VALUES ((SELECT coalesce(max(id), 0) + 1 FROM removals), ?1, ?2, ?3,
            NOT EXISTS (SELECT 1 FROM documents WHERE fingerprint = ?3), 0)"""
        self._db.run_many(sql, map(_stored, removals))

    def sketch(self, fingerprint: bytes, sketch: bytes) -> None:
        self._db.rows("INSERT OR IGNORE INTO sketches VALUES (?, ?)", fingerprint, sketch)

    def sought_in(self, location: str) -> list[Sought]:
        """What was removed from a file that is still read."""
        return [each for _, each in self._sought("location = ? AND part IS NOT NULL", _place(location))]

    def missing(self, folders: Iterable[str], present: Iterable[str]) -> list[Sought]:
        """What was removed from a file of these folders that is not among those `present`, under any name."""
        searched, places = set(map(_digest, folders)), set(map(_place, present))
        rows = self._sought("true")
        seen = {each.id for place, each in rows if place in places}
        return list({each: None for place, each in rows if place[:_DIGEST] in searched and each.id not in seen})

    def follow(self, id: int, edition: Removal) -> None:
        """Remember a removed document in its edited form too."""
        self._db.rows("INSERT INTO removals VALUES (?, ?, ?, ?, 1, 0)", id, *_stored(edition))

    def count_at(self, location: str) -> int:
        return int(self._db.value("SELECT count(*) FROM removals WHERE location = ?", _place(location)))

    def has_file(self, location: str) -> bool:
        sql = "SELECT 1 FROM removals WHERE location = ? AND part IS NULL LIMIT 1"
        return self._db.value(sql, _place(location)) is not None

    def keeps_out(self, document: Removal) -> bool:
        """Whether this was removed. If it was, from another place, then it is remembered in this one too."""
        location, part, fingerprint = stored = _stored(document)
        if self._db.value("SELECT 1 FROM removals WHERE location = ? AND part = ?", location, part):
            return True
        sql = """INSERT INTO removals SELECT id, ?1, ?2, ?3, 1, 0 FROM removals
            WHERE fingerprint = ?3 AND was_last AND NOT is_back LIMIT 1 RETURNING id"""
        return fingerprint is not None and bool(self._db.rows(sql, *stored))

    def widen(self, location: str) -> None:
        """Take the removals from a file for that of the whole file."""
        self._db.rows("UPDATE removals SET part = NULL WHERE location = ?", _place(location))

    def move(self, old: str, new: str) -> None:
        self._db.rows("UPDATE removals SET location = ? WHERE location = ?", _place(new), _place(old))

    def had_any(self, location: str, fingerprints: Iterable[bytes | None]) -> bool:
        """Whether one of these texts was removed from this place."""
        removed = self._db.column("SELECT fingerprint FROM removals WHERE location = ?", _place(location))
        return not set(removed).isdisjoint(fingerprints)

    def vacate(self, location: str) -> None:
        """Another file has this place now. What was removed from it is known only by its text."""
        self.move(location, "")

    def admit(self, fingerprint: bytes | None) -> None:
        """This text is wanted after all. It stays out only of the places that it was removed from."""
        self._db.rows("UPDATE removals SET is_back = 1 WHERE fingerprint = ? AND was_last", fingerprint)

    def forget(self, location: str) -> int:
        """Drop the removals from a file, and return how many."""
        sql = "DELETE FROM removals WHERE id IN (SELECT id FROM removals WHERE location = ?) RETURNING id"
        dropped = set(self._db.column(sql, _place(location)))
        self._db.rows("DELETE FROM sketches WHERE fingerprint NOT IN (SELECT ifnull(fingerprint, '') FROM removals)")
        return len(dropped)

    def _sought(self, condition: str, *parameters: object) -> list[tuple[bytes, Sought]]:
        sql = f"""SELECT location, id, fingerprint, sketch FROM removals JOIN sketches USING (fingerprint)
            WHERE was_last AND NOT is_back AND {condition}"""
        return [(place, Sought(*rest)) for place, *rest in self._db.rows(sql, *parameters)]


def _stored(removal: Removal) -> tuple[bytes, bytes | None, bytes | None]:
    location, part, fingerprint = removal
    return _place(location), None if part is None else _digest(part), fingerprint


def _place(location: str) -> bytes:
    return _digest(posixpath.dirname(location) or ".") + _digest(location)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_DIGEST).digest()
