"""Writing and removing documents, and remembering which files they came from."""

import dataclasses
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable

from hopstone.analysis.result import Analysis, Profile, SentenceRecord
from hopstone.records import Document, Failure
from hopstone.store.database import Database

_PROFILE_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Profile)}


def encode_profile(profile: Profile) -> str:
    return _json({name: value for name, value in vars(profile).items() if value != _PROFILE_DEFAULTS[name]})


def decode_profile(data: str) -> Profile:
    return Profile(**{name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(data).items()})  # type: ignore[arg-type]


class Documents:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def names(self, location: str | None = None) -> list[str]:
        """The ids of all documents, or of those that came from one file."""
        if location is None:
            return self._db.column("SELECT name FROM documents ORDER BY name")
        return self._db.column("SELECT name FROM documents WHERE location = ? ORDER BY name", location)

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM documents"))

    def origin(self, name: str) -> tuple[str, str | None] | None:
        """A document's digest and its file's location, or None if there is no such document."""
        return next(iter(self._db.rows("SELECT digest, location FROM documents WHERE name = ?", name)), None)

    def text(self, name: str) -> str | None:
        sql = "SELECT p.text FROM passages p JOIN documents d ON d.id = p.document WHERE d.name = ? ORDER BY p.start"
        passages = self._db.column(sql, name)
        return "".join(passages) if passages else None

    def put(
        self,
        document: Document,
        digest: str,
        location: str | None,
        analysis: Analysis,
        blocks: Callable[[Profile], Iterable[str]],
    ) -> None:
        """Store a document in place of any that has its id. `blocks` says where a profile is filed."""
        self.remove(document.id)
        given = (
            _json({"links": document.links, "graphs": document.graphs}) if document.links or document.graphs else None
        )
        row = self._insert(
            "documents", document.id, document.title, digest, location, len(document.text.split()), given
        )
        sentences = [sentence for passage in analysis.passages for sentence in passage.sentences]
        counts = Counter(mention.referent for sentence in sentences for mention in sentence.mentions)
        referents = [
            self._insert("referents", row, n, self._profile(each, blocks), each.is_subject, each.tentative, counts[n])
            for n, each in enumerate(analysis.profiles)
        ]
        sentence_rows: list[int] = []
        for passage in analysis.passages:
            within = self._insert("passages", row, passage.start, passage.text, passage.context, passage.vector)
            for s in passage.sentences:
                position = len(sentence_rows)
                sentence_rows.append(self._insert("sentences", within, position, s.block, s.start, s.end, s.degraded))
        for sentence_row, sentence in zip(sentence_rows, sentences, strict=True):
            self._put_findings(sentence_row, sentence, referents, sentence_rows)
        self._mark_stale(row)
        self._db.log("document", [document.id])

    def remove(self, name: str) -> bool:
        """Remove a document, and the profiles that only it had. False if there was none."""
        row = self._db.value("SELECT id FROM documents WHERE name = ?", name)
        if row is None:
            return False
        self._mark_stale(row)
        profiles = self._db.rows("SELECT DISTINCT profile FROM referents WHERE document = ?", row)
        self._db.rows("DELETE FROM documents WHERE id = ?", row)
        unused = (
            "DELETE FROM profiles WHERE id = ? AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = profiles.id)"
        )
        self._db.run_many(unused, profiles)
        self._db.log("document", [name])
        return True

    def move(self, name: str, location: str | None) -> None:
        self._db.rows("UPDATE documents SET location = ? WHERE name = ?", location, name)

    def _put_findings(self, row: int, sentence: SentenceRecord, referents: list[int], sentences: list[int]) -> None:
        self._db.rows("INSERT INTO graphs VALUES (?, ?, ?)", row, sentence.graph, _json(sentence.nodes))
        self._db.run_many(
            "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?)",
            ((row, m.start, m.end, referents[m.referent], m.form) for m in sentence.mentions),
        )
        for s in sentence.statements:
            also = _json([sentences[position] for position in s.also]) if s.also else None
            self._insert("facts", row, referents[s.head], s.label, referents[s.tail], s.property, s.confidence, also)

    def _profile(self, profile: Profile, blocks: Callable[[Profile], Iterable[str]]) -> int:
        data = encode_profile(profile)
        digest = hashlib.blake2b(data.encode(), digest_size=16).digest()
        row: int | None = self._db.value("SELECT id FROM profiles WHERE digest = ?", digest)
        if row is None:
            row = self._insert("profiles", digest, data, None)
            self._db.run_many("INSERT INTO blocks VALUES (?, ?, NULL)", ((block, row) for block in blocks(profile)))
        return row

    def _mark_stale(self, document: int) -> None:
        self._db.rows(
            """INSERT OR IGNORE INTO stale_blocks SELECT block FROM referents JOIN blocks USING (profile)
            WHERE document = ?""",
            document,
        )
        self._db.rows(
            """INSERT OR IGNORE INTO stale_entities SELECT entity FROM referents JOIN profiles p ON p.id = profile
            WHERE document = ? AND entity IS NOT NULL""",
            document,
        )

    def _insert(self, table: str, *values: object) -> int:
        return int(self._db.value(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)}) RETURNING id", *values))


class Files:
    """The files that `add` has seen, and what went wrong with them."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def at(self, location: str) -> tuple[str, str | None] | None:
        """The name and stamp of the file at a location."""
        return next(iter(self._db.rows("SELECT name, stamp FROM files WHERE location = ?", location)), None)

    def location(self, name: str) -> str | None:
        location: str | None = self._db.value("SELECT location FROM files WHERE name = ?", name)
        return location

    def under(self, name: str) -> list[tuple[str, str]]:
        """The name and location of the file with this name, or of each file in the folder with this name."""
        folder = name.rstrip("/") + "/"
        return self._db.rows("SELECT name, location FROM files WHERE name = ? OR instr(name, ?) = 1", name, folder)

    def begin(self, location: str, name: str) -> None:
        """Note that a file is being read. If it has moved, its documents move with it."""
        self._db.rows("UPDATE documents SET location = ? WHERE location = ?", location, self.location(name))
        self._db.rows("INSERT OR REPLACE INTO files VALUES (?, ?, NULL)", location, name)
        self.forgive(name)

    def stamp(self, location: str, stamp: str | None) -> None:
        self._db.rows("UPDATE files SET stamp = ? WHERE location = ?", stamp, location)

    def forget(self, location: str) -> None:
        self._db.rows("DELETE FROM files WHERE location = ?", location)

    def fail(self, failure: Failure) -> None:
        self._db.rows("INSERT INTO failures VALUES (?, ?)", failure.source, failure.reason)

    def forgive(self, source: str) -> bool:
        """Drop the failures of a file or document. False if it had none."""
        return bool(self._db.rows("DELETE FROM failures WHERE source = ? RETURNING 1", source))

    def failures(self) -> list[Failure]:
        return [Failure(*row) for row in self._db.rows("SELECT source, reason FROM failures ORDER BY source, rowid")]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars)
