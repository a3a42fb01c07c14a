"""Taking one mention from its referent, with the facts and the nodes that rest on it, and putting it back.

The mention gets a referent of its own, so that every query sees the change, and that referent alone says what to undo.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.records.profiles import Profile
from hopstone.store.database import IN_LIST, Database, as_json, listed
from hopstone.store.profiles import drop_unused, mark_stale, profile_row


class Place(NamedTuple):
    """Some characters of a sentence. Unless the analysis left them unresolved, they have a `referent` and a `form`."""

    sentence: int
    start: int
    end: int
    referent: int | None = None
    form: str | None = None
    entity: str | None = None


class Touching(NamedTuple):
    """A fact that has a referent at one end and `other` at the other, with the rows of its sentences."""

    row: int
    label: str
    other: int
    sentences: list[int]


class Reassignments:
    """Those of one document. Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database, document: int) -> None:
        self._db, self._document = database, document

    def in_force(self) -> dict[int, int]:
        """The referent that each decision has made."""
        return dict(self._db.rows("SELECT decision, referent FROM reassigned WHERE document = ?", self._document))

    def vacated(self) -> set[int]:
        """The referents that have lost all their mentions."""
        sql = "SELECT was FROM reassigned x JOIN referents r ON r.id = was WHERE x.document = ? AND NOT mentions"
        return set(self._db.column(sql, self._document))

    def place(self, start: int, end: int) -> Place | None:
        """The smallest mention that holds these characters, or else they themselves. None if no sentence holds them."""
        sql = """SELECT s.id FROM passages p JOIN sentences s ON passage = p.id
            WHERE document = ?1 AND p.start <= ?2 AND s.start <= ?2 AND ?3 <= s.end"""
        sentence = self._db.value(sql, self._document, start, end)
        if sentence is None:
            return None
        holding = [each for each in self.mentions([sentence]) if each.start <= start and end <= each.end]
        return min(holding, key=lambda each: each.end - each.start, default=Place(sentence, start, end))

    def mentions(self, sentences: Iterable[int]) -> list[Place]:
        """Tentative ones count only if they have an entity, and then come last."""
        sql = f"""SELECT sentence, start, end, referent, form, entity FROM mentions
            JOIN referents r ON r.id = referent JOIN profiles p ON p.id = profile
            WHERE sentence {IN_LIST} AND (entity IS NOT NULL OR NOT is_tentative) ORDER BY is_tentative, start"""
        return list(map(Place._make, self._db.rows(sql, listed(sentences))))

    def facts(self, referent: int) -> list[Touching]:
        sql = "SELECT id, label, iif(head = ?1, tail, head), sentence, also FROM facts WHERE head = ?1 OR tail = ?1"
        rows = self._db.rows(sql, referent)
        return [Touching(row, label, other, [own, *json.loads(also or "[]")]) for row, label, other, own, also in rows]

    def take(self, place: Place, profile: Profile, facts: Iterable[int]) -> None:
        """Give the mention, and these of its referent's facts, to a new referent that has this profile."""
        sql = """INSERT INTO referents (document, number, profile, is_subject, is_tentative, mentions, opening)
            SELECT ?1, max(number) + 1, ?2, 0, 0, 0, coalesce(max(opening) FILTER (WHERE opening <= position), 0)
            FROM (SELECT number, opening FROM referents WHERE document = ?1 UNION ALL SELECT -1, 0), sentences s
            WHERE s.id = ?3 RETURNING id"""
        new = self._db.value(sql, self._document, profile_row(self._db, profile, ()), place.sentence)
        sql = "INSERT INTO reassigned VALUES (?, ?, ?, ?)"
        self._db.rows(sql, new, self._document, profile.reassigned, place.referent)
        self._repoint(place, new)
        self._repoint_facts(facts, place.referent, new)

    def put_back(self, referent: int) -> None:
        was = self._db.value("DELETE FROM reassigned WHERE referent = ? RETURNING was", referent)
        sql = "SELECT sentence, start, end, referent, form FROM mentions WHERE referent = ?"
        self._repoint(Place(*self._db.rows(sql, referent)[0]), was)
        self._repoint_facts((fact.row for fact in self.facts(referent)), referent, was)
        drop_unused(self._db, self._db.column("DELETE FROM referents WHERE id = ? RETURNING profile", referent))

    def _repoint(self, place: Place, to: int | None) -> None:
        db, key = self._db, (place.sentence, place.start, place.end)
        db.rows("DELETE FROM mentions WHERE (sentence, start, end, referent) = (?, ?, ?, ?)", *key, place.referent)
        if to is not None:
            db.rows(
                "INSERT INTO mentions (sentence, start, end, referent, form) VALUES (?, ?, ?, ?, ?)",
                *key,
                to,
                place.form,
            )
        sql = f"""UPDATE referents SET mentions = (SELECT count(*) FROM mentions WHERE referent = referents.id)
            WHERE id {IN_LIST} RETURNING id, number, profile"""
        both = db.rows(sql, listed([place.referent, to]))
        mark_stale(db, (profile for *_, profile in both))
        for table in ("events", "facts"):  # what was passed on from whoever the mention stood for
            sql = f"""UPDATE {table} SET source = ?3 WHERE sentence = ?1 AND source = ?2 AND status != 'asserted'
                AND NOT EXISTS (SELECT 1 FROM mentions WHERE sentence = ?1 AND referent = ?2)"""
            db.rows(sql, place.sentence, place.referent, to)
        numbers = {row: number for row, number, _ in both}
        nodes = json.loads(db.value("SELECT nodes FROM graphs WHERE sentence = ?", place.sentence))
        for node in nodes.values():
            start, end, number = node
            if number == numbers.get(place.referent) and start is not None and start < place.end and place.start < end:
                node[2] = numbers.get(to)
        db.rows("UPDATE graphs SET nodes = ? WHERE sentence = ?", as_json(nodes), place.sentence)
        db.log("document", db.column("SELECT name FROM documents WHERE id = ?", self._document))

    def _repoint_facts(self, facts: Iterable[int], old: int | None, new: int | None) -> None:
        sql = f"UPDATE facts SET head = iif(head = ?1, ?2, head), tail = iif(tail = ?1, ?2, tail) WHERE id {IN_LIST}"
        self._db.rows(sql, old, new, listed(facts))
