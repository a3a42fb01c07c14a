"""The facts that a user has rejected, confirmed or added.

They are written into the table of facts itself, so that every query sees them. `amendments` says how to take each out
again, and goes with its sentence.
"""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from hopstone.records.assertions import Factuality, Period
from hopstone.records.profiles import Profile
from hopstone.store.database import IN_LIST, Database, as_json, listed
from hopstone.store.events import columns
from hopstone.store.profiles import Filing, drop_unused, mark_stale, profile_row

_ENTITY = "(SELECT entity FROM referents r JOIN profiles p ON p.id = r.profile WHERE r.id = {})"
_OWN = "sentence IN (SELECT s.id FROM passages p JOIN sentences s ON s.passage = p.id WHERE document = ?)"


class FactRow(NamedTuple):
    """A fact as its table has it. `head`, `tail` and `source` are referents."""

    id: int | None
    sentence: int
    head: int
    label: str
    tail: int
    property: str | None
    confidence: float
    also: str | None
    status: Factuality
    source: int | None
    time_start: str | None
    time_end: str | None

    @classmethod
    def vouched_for(
        cls, said: tuple[int, int, str, int, str | None], status: Factuality, source: int | None, time: Period | None
    ) -> "FactRow":
        return cls(None, *said, 1.0, None, status, source, *columns(time))


class Rejected(NamedTuple):
    """What a user has said that a sentence does not state. `head` and `tail` are entities."""

    sentence: int
    head: str
    label: str
    tail: str
    property: str | None


class Amendments:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def sentences(self, document: int) -> list[tuple[int, int, int, int | None]]:
        """The row, start, end and speaker of each."""
        sql = """SELECT s.id, s.start, s.end, speaker FROM passages p JOIN sentences s ON s.passage = p.id
            WHERE document = ? ORDER BY s.start"""
        return self._db.rows(sql, document)

    def between(self, one: str, other: str) -> list[tuple[FactRow, str, str]]:
        """The facts that join two entities, either way round, each with the entity of its head and its document."""
        own = "(SELECT r.id FROM profiles p JOIN referents r ON r.profile = p.id WHERE entity = {})"
        first, second = own.format("?1"), own.format("?2")
        sql = f"""SELECT f.*, {_ENTITY.format("f.head")}, d.name FROM facts f JOIN referents h ON h.id = f.head
            JOIN documents d ON d.id = h.document
            WHERE head IN {first} AND +tail IN {second} OR tail IN {first} AND +head IN {second}
            ORDER BY d.name, f.id"""
        return [(FactRow._make(row), head, document) for *row, head, document in self._db.rows(sql, one, other)]

    def beside(self, fact: FactRow) -> list[FactRow]:
        """The other facts of its sentence that have the same head."""
        sql = "SELECT * FROM facts WHERE sentence = ? AND head = ? AND id != ? ORDER BY id"
        return list(map(FactRow._make, self._db.rows(sql, fact.sentence, fact.head, fact.id)))

    def nearest_referent(self, document: int, entity: str, offset: int) -> int | None:
        """Of an entity's referents in a document, the one that is mentioned nearest to an offset."""
        sql = """SELECT r.id FROM profiles p JOIN referents r ON r.profile = p.id
            LEFT JOIN mentions m ON referent = r.id
            WHERE entity = ? AND document = ? ORDER BY abs(m.start - ?) NULLS LAST LIMIT 1"""
        row: int | None = self._db.value(sql, entity, document, offset)
        return row

    def property_called(self, label: str) -> str | None:
        found: str | None = self._db.value("SELECT property FROM facts WHERE label = ? AND property NOT NULL", label)
        return found

    def rejected_in(self, sentences: Iterable[int]) -> list[Rejected]:
        head, tail = (_ENTITY.format(f"json_extract(was, '$[{at}]')") for at in (2, 4))
        sql = f"""SELECT sentence, {head}, json_extract(was, '$[3]'), {tail}, json_extract(was, '$[5]')
            FROM amendments a WHERE was NOT NULL AND sentence {IN_LIST}
            AND NOT EXISTS (SELECT 1 FROM facts f WHERE f.sentence = a.sentence AND f.head = json_extract(was, '$[2]')
                AND f.label = json_extract(was, '$[3]') AND f.tail = json_extract(was, '$[4]'))"""
        return list(map(Rejected._make, self._db.rows(sql, listed(sentences))))

    def vouched_for(self) -> set[tuple[str, str, str, str]]:
        """The document, head, label and tail of each fact that a user has confirmed or added."""
        sql = f"""SELECT d.name, {_ENTITY.format("f.head")}, label, {_ENTITY.format("f.tail")}
            FROM amendments JOIN facts f ON f.id = fact JOIN referents h ON h.id = f.head
            JOIN documents d ON d.id = h.document"""
        return set(self._db.rows(sql))

    def take_out(self, sentence: int, head: int, label: str, tail: int) -> list[FactRow]:
        sql = "DELETE FROM facts WHERE (sentence, head, label, tail) = (?, ?, ?, ?) RETURNING *"
        rows = list(map(FactRow._make, self._db.rows(sql, sentence, head, label, tail)))
        for row in rows:
            self._db.insert("amendments", sentence, None, as_json(row), None)
        return rows

    def put_in(self, fact: FactRow) -> None:
        self._db.insert("amendments", fact.sentence, self._insert(fact), None, None)

    def new_value(self, document: int, sentence: int, profile: Profile, blocks: Filing) -> int:
        """A referent for a date, a number or some words, which the analysis did not take for one."""
        row = profile_row(self._db, profile, blocks)
        sql = """INSERT INTO referents (document, number, profile, is_subject, is_tentative, mentions, opening)
            SELECT ?1, max(number) + 1, ?2, 0, 0, 0, 0 FROM referents WHERE document = ?1 RETURNING id"""
        referent: int = self._db.value(sql, document, row)
        mark_stale(self._db, [row])
        self._db.insert("amendments", sentence, None, None, referent)
        return referent

    def withdraw(self, document: int) -> bool:
        """Leave a document's facts as its analysis had them. Returns whether that changed any."""
        rows = self._db.rows(f"DELETE FROM amendments WHERE {_OWN} RETURNING id, fact, was, referent", document)
        for _, fact, was, referent in sorted(rows, reverse=True):
            self._db.rows("DELETE FROM facts WHERE id = ?", fact)
            if was:
                self._insert(FactRow._make(json.loads(was)))
            profiles = self._db.column("DELETE FROM referents WHERE id = ? RETURNING profile", referent)
            mark_stale(self._db, profiles)
            drop_unused(self._db, profiles)
        return bool(rows)

    def _insert(self, fact: FactRow) -> Any:
        """Under its own id, and so in its own place, unless another fact has come by that id."""
        sql = f"""INSERT INTO facts VALUES (iif(EXISTS (SELECT 1 FROM facts WHERE id = ?1), NULL, ?1)
            {", ?" * (len(fact) - 1)}) RETURNING id"""
        return self._db.value(sql, *fact)
