"""Writing, reading back and removing documents."""

import hashlib
import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hopstone.records.analysis import Analysis
from hopstone.records.documents import ANNOTATIONS, DETAILS, Document
from hopstone.records.profiles import Profile
from hopstone.store.analyses import read_analysis, write_analysis
from hopstone.store.citations import Citations
from hopstone.store.database import IN_LIST, Database, as_json, listed
from hopstone.store.decisions import Decisions
from hopstone.store.erasure import Erasure
from hopstone.store.profiles import Filing, drop_unused, profile_row, recounting
from hopstone.store.traces import leave_traces
from hopstone.store.words import Words


class Origin(NamedTuple):
    """What a document holds, the `location` of its file, and the neural `parser` that read it, if any did."""

    digest: str
    location: str | None
    parser: str | None
    own_id: str | None = None  # the id that it came with, if it had to take a longer one


def digest(document: Document) -> str:
    """Equal for documents that differ in nothing but their ids and their `segments`, which a user may correct."""
    fields = {name: value for name, value in vars(document).items() if value and name not in ("id", "segments")}
    return hashlib.blake2b(as_json(fields).encode(), digest_size=16).hexdigest()


def fingerprint(text: str) -> bytes:
    """Equal for texts that differ in nothing but their spacing."""
    return hashlib.blake2b(" ".join(text.split()).encode(), digest_size=12).digest()


class Documents:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database, words: Words) -> None:
        self._db, self._words = database, words

    def names(self, location: str | None = None) -> list[str]:
        """The ids of all documents, or of those that came from one file."""
        if location is None:
            return self._db.column("SELECT name FROM documents ORDER BY name")
        return self._db.column("SELECT name FROM documents WHERE location = ? ORDER BY name", location)

    def own_ids(self, location: str) -> list[tuple[str, str | None]]:
        """The id of each document from a file, with the one that it came with if that differs."""
        return self._db.rows("SELECT name, own_id FROM documents WHERE location = ? ORDER BY name", location)

    def fingerprints(self, location: str) -> list[bytes | None]:
        """Of each document from a file. One with no text has none."""
        return self._db.column("SELECT iif(words, fingerprint, NULL) FROM documents WHERE location = ?", location)

    def has_text(self, location: str) -> bool:
        return self._db.value("SELECT 1 FROM documents WHERE location = ? AND words LIMIT 1", location) is not None

    def has_fingerprint(self, mark: bytes) -> bool:
        return self._db.value("SELECT 1 FROM documents WHERE fingerprint = ? LIMIT 1", mark) is not None

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM documents"))

    def origin(self, name: str) -> Origin | None:
        """None if there is no such document."""
        rows = self._db.rows("SELECT digest, location, parser, own_id FROM documents WHERE name = ?", name)
        return Origin._make(rows[0]) if rows else None

    def digests(self, rows: Iterable[int]) -> dict[int, str]:
        return dict(self._db.rows(f"SELECT id, digest FROM documents WHERE id {IN_LIST}", listed(rows)))

    def text(self, name: str) -> str | None:
        sql = "SELECT p.text FROM passages p JOIN documents d ON d.id = p.document WHERE d.name = ? ORDER BY p.start"
        passages = self._db.column(sql, name)
        return "".join(passages) if passages else None

    def get(self, name: str) -> Document:
        """A document as it was given."""
        [(row, title, data)] = self._db.rows("SELECT id, title, given FROM documents WHERE name = ?", name)
        given = json.loads(data or "{}")
        for field in given.keys() & ANNOTATIONS:
            given[field] = tuple(ANNOTATIONS[field](**each) for each in given[field])
        pages = tuple(self._db.column("SELECT start FROM pages WHERE document = ? ORDER BY number", row))
        return Document(name, self.text(name) or "", title, pages=pages, **given)

    def has_segments(self, name: str) -> bool:
        sql = "SELECT 1 FROM documents WHERE name = ? AND json_extract(given, '$.segments') IS NOT NULL"
        return self._db.value(sql, name) is not None

    def analysis(self, origin: Origin) -> tuple[Analysis, str] | None:
        """The analysis of any document with this content and parser, and its recipe. A damaged one has no recipe."""
        sql = """SELECT id, recipe FROM documents d WHERE digest = ? AND parser IS ? AND recipe != ''
            AND json_extract(given, '$.segments') IS NULL
            AND NOT EXISTS (SELECT 1 FROM reassigned WHERE document = d.id)
            AND NOT EXISTS (SELECT 1 FROM anchors WHERE digest = ?1 AND fact NOT NULL) LIMIT 1"""  # as a user left them
        rows = self._db.rows(sql, origin.digest, origin.parser)
        return (read_analysis(self._db, rows[0][0]), rows[0][1]) if rows else None

    def count_outdated(self, recipe: str) -> int:
        return int(self._db.value("SELECT count(*) FROM documents WHERE recipe < ?1 OR recipe > ?1", recipe))

    def outdated(self, recipe: str, parser: str | None) -> list[tuple[str | None, str]]:
        """The parser and id of each document whose analysis has another recipe or, if one is named, another parser."""
        sql = """SELECT coalesce(?2, parser), name FROM documents
            WHERE recipe != ?1 OR parser IS NOT coalesce(?2, parser) ORDER BY 1, 2"""
        return self._db.rows(sql, recipe, parser)

    def displaced(self) -> list[tuple[str, str, str]]:
        """The id, own id and file name of each document that could not have its own id, file by file."""
        sql = """SELECT d.name, own_id, f.name FROM documents d INDEXED BY documents_displaced
            JOIN files f USING (location) WHERE own_id IS NOT NULL ORDER BY f.name, d.name"""
        return self._db.rows(sql)

    def put(
        self,
        document: Document,
        origin: Origin,
        analysis: Analysis,
        recipe: str,
        blocks: Callable[[Profile], Filing],
    ) -> None:
        """Store a document in place of any that has its id. `blocks` says where a profile is filed."""
        db, name, text = self._db, document.id, document.text
        mark, shelved = fingerprint(text), Citations(db).shelved(name)
        if before := self.origin(name):
            self.remove(name, erase=before.digest != origin.digest)
        given = {key: value for key in (*ANNOTATIONS, *DETAILS) if (value := getattr(document, key))}
        row = db.insert(
            "documents",
            *(name, document.title, origin.digest, origin.location, len(text.split())),
            *(as_json(given) if given else None, mark),
            *(recipe, origin.parser, analysis.is_english, origin.own_id),
        )
        Citations(db).shelve(row, *shelved)
        db.run_many("INSERT INTO pages VALUES (?, ?, ?)", ((row, at, n) for n, at in enumerate(document.pages, 1)))
        profiles = [profile_row(db, each, blocks(each)) for each in analysis.profiles]
        with recounting(db, mark):
            write_analysis(db, self._words, row, analysis, profiles)
        self._arrived(row, name, origin.digest)

    def remove(self, name: str, erase: bool = True) -> bool:
        """Remove a document, and the profiles that only it had. False if there was none.

        Its traces are due to be erased, unless the same content stays in the store.
        """
        found = self._db.rows("SELECT id, fingerprint FROM documents WHERE name = ?", name)
        if not found:
            return False
        [(row, mark)] = found
        profiles = self._db.column("SELECT DISTINCT profile FROM referents WHERE document = ?", row)
        leave_traces(self._db, row)
        with recounting(self._db, mark):
            self._db.rows("DELETE FROM documents WHERE id = ?", row)
        drop_unused(self._db, profiles)
        self._db.log("document", [name])
        if erase:
            Erasure(self._db).require()
        return True

    def move(self, name: str, origin: Origin) -> None:
        """Note that a document now comes from another file, or from none."""
        sql = "UPDATE documents SET location = ?, own_id = ? WHERE name = ?"
        self._db.rows(sql, origin.location, origin.own_id, name)

    def rename(self, old: str, new: str, own_id: str | None) -> None:
        [(row, digest, mark)] = self._db.rows("SELECT id, digest, fingerprint FROM documents WHERE name = ?", old)
        with recounting(self._db, mark):
            self._db.rows("UPDATE documents SET name = ?, own_id = ? WHERE id = ?", new, own_id, row)
        self._db.log("document", [old])
        self._arrived(row, new, digest)

    def _arrived(self, row: int, name: str, digest: str) -> None:
        Decisions(self._db).note_arrival(row, name, digest)
        self._db.log("document", [name])
