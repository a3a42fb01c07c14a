"""Reading entities, their mentions, and the facts between them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hopstone.records import Entity
from hopstone.records.assertions import Factuality, Period
from hopstone.records.kinds import VALUES
from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.events import period
from hopstone.store.texts import SEGMENT

# The entity on whose word a fact `f` is.
SOURCE = "(SELECT entity FROM referents sr JOIN profiles sp ON sp.id = sr.profile WHERE sr.id = f.source)"
# The columns of a fact `f` that follow its two ends in a `StoredFact`.
PARTICULARS = f"f.property, f.confidence, f.also, f.status, {SOURCE}, f.time_start, f.time_end"
_FACTS = f"""
    SELECT f.sentence, hp.entity, f.label, tp.entity, {PARTICULARS}
    FROM facts f JOIN sentences s ON s.id = f.sentence JOIN passages ps ON ps.id = s.passage
    JOIN documents d ON d.id = ps.document
    JOIN referents h ON h.id = f.head JOIN profiles hp ON hp.id = h.profile
    JOIN referents t ON t.id = f.tail JOIN profiles tp ON tp.id = t.profile
    WHERE hp.entity != tp.entity AND {{}} AND f.status = coalesce(?, f.status) ORDER BY d.name, f.id"""


@dataclass(frozen=True)
class Known:
    """An entity, how many `documents` mention it, and how many `pages` have it as their subject.

    One that is known only by a description, such as "the prisoner", has no name.
    """

    entity: Entity
    documents: int
    pages: int
    has_name: bool = True


class Occurrence(NamedTuple):
    """A mention of an entity. `document`, `passage` and `sentence` are rows."""

    entity: str
    document: int
    passage: int
    sentence: int
    position: int
    block: int
    start: int
    end: int
    form: str
    is_tentative: bool


class Presence(NamedTuple):
    """How much a document speaks of an entity."""

    entity: str
    document: int
    name: str
    mentions: int
    is_subject: bool


class StoredFact(NamedTuple):
    sentence: int
    head: str
    label: str
    tail: str
    property: str | None
    confidence: float
    evidence: tuple[int, ...]  # its own sentence, and any others that it rests on
    status: Factuality = "asserted"
    source: str | None = None
    time: Period | None = None

    @classmethod
    def of(cls, row: tuple[Any, ...]) -> "StoredFact":
        """From a row that ends with the `PARTICULARS`."""
        *said, also, status, source, start, end = row
        return cls._make((*said, (row[0], *json.loads(also or "[]")), status, source, period(start, end)))


class Graph:
    def __init__(self, database: Database) -> None:
        self._db = database

    def known(self, ids: Iterable[str]) -> dict[str, Known]:
        sql = f"""SELECT id, name, type, aliases, wiki, qid, documents, pages,
            EXISTS (SELECT 1 FROM names WHERE entity = entities.id) FROM entities WHERE id {IN_LIST}"""
        return {
            id: Known(Entity(id, name, type, tuple(json.loads(aliases)), wiki, qid), documents, pages, bool(has_name))
            for id, name, type, aliases, wiki, qid, documents, pages, has_name in self._db.rows(sql, listed(ids))
        }

    def named(self, keys: Iterable[str]) -> list[tuple[str, str, bool]]:
        """Each key that is a name, its entity, and whether it is only a short form of that entity's name."""
        return self._db.rows(f"SELECT key, entity, is_short FROM names WHERE key {IN_LIST} ORDER BY 1, 2", listed(keys))

    def name_keys(self, prefix: str = "") -> list[str]:
        """The keys of the names that begin so, without dates and numbers."""
        sql = f"""SELECT DISTINCT key FROM names JOIN entities ON id = entity
            WHERE key >= ?1 AND key < ?1 || char(1114111) AND type NOT IN {VALUES} ORDER BY key"""
        return self._db.column(sql, prefix)

    def presence_of(self, entities: Iterable[str], pages_only: bool = False) -> list[Presence]:
        """The documents that speak of these entities, or only those that have them as their subject."""
        return self._presence(f"p.entity {IN_LIST}{' AND r.is_subject' * pages_only}", listed(entities))

    def own_document(self, entity: str) -> Presence | None:
        """The document whose subject the entity is, or else the one that mentions it most."""
        sql = """SELECT p.entity, r.document, d.name, r.mentions, r.is_subject
            FROM profiles p JOIN referents r ON r.profile = p.id JOIN documents d ON d.id = r.document
            WHERE p.entity = ? ORDER BY r.is_subject DESC, r.mentions DESC, d.name LIMIT 1"""
        return next(map(Presence._make, self._db.rows(sql, entity)), None)

    def segments_of(self, entities: Iterable[str], pages_only: bool = False) -> list[tuple[str, int]]:
        """Each of these entities with each `Passage.segment` that speaks of it, or only those that are about it."""
        return self._segments(f"f.entity {IN_LIST}{' AND r.is_subject' * pages_only}", listed(entities))

    def subjects_in(self, documents: Iterable[int]) -> list[tuple[str, int]]:
        """The subject of each segment that has one, with that segment."""
        return self._segments(f"r.document {IN_LIST} AND r.is_subject AND +f.entity IS NOT NULL", listed(documents))

    def occurrences_of(self, entities: Iterable[str]) -> list[Occurrence]:
        return self._occurrences(f"p.entity {IN_LIST}", listed(entities))

    def passages_mentioning(self, entities: Iterable[str]) -> list[tuple[str, int]]:
        """Each of these entities with each passage that mentions it, in no order."""
        sql = f"""SELECT DISTINCT entity, passage FROM profiles p CROSS JOIN referents r ON profile = p.id
            CROSS JOIN mentions ON referent = r.id CROSS JOIN sentences s ON s.id = sentence WHERE entity {IN_LIST}"""
        return self._db.rows(sql, listed(entities))

    def occurrences_in_passages(self, passages: Iterable[int]) -> list[Occurrence]:
        return self._occurrences(f"s.passage {IN_LIST}", listed(passages))

    def facts(
        self, document: str | None = None, entities: Iterable[str] | None = None, status: Factuality | None = "asserted"
    ) -> list[StoredFact]:
        """The facts of a document, or those with one of these entities at either end, or both, or all.

        Here and below, a `status` of None stands for any.
        """
        conditions, parameters = ["1"], []
        if document is not None:
            conditions.append("d.name = ?")
            parameters.append(document)
        if entities is not None:
            referents = f"(SELECT r.id FROM profiles p JOIN referents r ON r.profile = p.id WHERE entity {IN_LIST})"
            conditions.append(f"(f.head IN {referents} OR f.tail IN {referents})")
            parameters += [listed(entities)] * 2
        return self._facts(" AND ".join(conditions), *parameters, status)

    def facts_in(self, sentences: Iterable[int], status: Factuality | None = "asserted") -> list[StoredFact]:
        return self._facts(f"f.sentence {IN_LIST}", listed(sentences), status)

    def facts_at(self, rows: Iterable[int]) -> dict[int, StoredFact]:
        sql = _FACTS.format(f"f.id {IN_LIST}").replace("SELECT", "SELECT f.id,", 1)
        return {row: StoredFact.of(tuple(fact)) for row, *fact in self._db.rows(sql, listed(rows), None)}

    def facts_with(
        self,
        entities: Iterable[str],
        end: Literal["head", "tail"],
        labels: Iterable[str],
        status: Factuality | None = "asserted",
    ) -> list[StoredFact]:
        """The facts that have one of these entities at one end, and one of these labels."""
        rows = f"""SELECT f.id FROM profiles p CROSS JOIN referents r ON r.profile = p.id
            CROSS JOIN facts f ON f.{end} = r.id WHERE entity {IN_LIST} AND label {IN_LIST}"""
        return self._facts(f"f.id IN ({rows})", listed(entities), listed(labels), status)

    def facts_labelled(self, labels: Iterable[str]) -> list[StoredFact]:
        return self._facts(f"f.label {IN_LIST}", listed(labels), "asserted")

    def typed_facts_below(self, confidence: float) -> list[StoredFact]:
        return self._facts("f.property NOT NULL AND f.confidence < ?", confidence, "asserted")

    def tails(self, heads: Iterable[str], properties: Iterable[str]) -> list[str]:
        """The entities that these have as the asserted value of any of these properties."""
        sql = f"""SELECT DISTINCT tp.entity FROM profiles p CROSS JOIN referents r ON r.profile = p.id
            CROSS JOIN facts f ON f.head = r.id CROSS JOIN referents t ON t.id = f.tail
            CROSS JOIN profiles tp ON tp.id = t.profile
            WHERE p.entity {IN_LIST} AND property {IN_LIST} AND status = 'asserted' AND +tp.entity NOT NULL"""
        return self._db.column(sql, listed(heads), listed(properties))

    def passages_of(self, sentences: Iterable[int]) -> list[int]:
        sql = f"""SELECT DISTINCT p.id FROM sentences s JOIN passages p ON p.id = s.passage
            JOIN documents d ON d.id = p.document WHERE s.id {IN_LIST} ORDER BY d.name, p.start"""
        return self._db.column(sql, listed(sentences))

    def _facts(self, condition: str, *parameters: object) -> list[StoredFact]:
        return list(map(StoredFact.of, self._db.rows(_FACTS.format(condition), *parameters)))

    def _presence(self, condition: str, *parameters: object) -> list[Presence]:
        sql = f"""
            SELECT p.entity, r.document, d.name, sum(r.mentions), max(r.is_subject)
            FROM referents r JOIN profiles p ON p.id = r.profile JOIN documents d ON d.id = r.document
            WHERE {condition} GROUP BY p.entity, d.name ORDER BY p.entity, d.name"""
        return list(map(Presence._make, self._db.rows(sql, *parameters)))

    def _segments(self, condition: str, *parameters: object) -> list[tuple[str, int]]:
        later = f"""SELECT {SEGMENT} FROM mentions CROSS JOIN sentences s ON s.id = sentence
            CROSS JOIN passages p ON p.id = s.passage WHERE referent = r.id LIMIT 1"""
        sql = f"""SELECT DISTINCT f.entity, coalesce(iif(r.opening, ({later}), NULL), r.document << 24)
            FROM referents r JOIN profiles f ON f.id = r.profile WHERE {condition}"""
        return self._db.rows(sql, *parameters)

    def _occurrences(self, condition: str, *parameters: object) -> list[Occurrence]:
        sql = f"""
            SELECT p.entity, r.document, s.passage, s.id, s.position, s.block, m.start, m.end, m.form, r.is_tentative
            FROM referents r JOIN mentions m ON m.referent = r.id JOIN sentences s ON s.id = m.sentence
            JOIN profiles p ON p.id = r.profile JOIN documents d ON d.id = r.document
            WHERE +p.entity IS NOT NULL AND {condition} ORDER BY d.name, m.start, m.end DESC, p.entity"""
        return list(map(Occurrence._make, self._db.rows(sql, *parameters)))
