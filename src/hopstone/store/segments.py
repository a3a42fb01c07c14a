"""Entities by the segments that mention them. A segment is a document, or one letter or article of a bound volume."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.graph import PARTICULARS, Occurrence, StoredFact

_MOST_SENTENCES = 300


class Segment(NamedTuple):
    """A document's row, and the position of the segment's first sentence in it."""

    document: int
    opening: int


class Share(NamedTuple):
    """How much a segment speaks of an entity. `digest` and `fingerprint` are its document's."""

    segment: Segment
    mentions: int
    is_subject: bool
    digest: str
    fingerprint: bytes
    referents: str  # their rows, as JSON


class Segments:
    def __init__(self, database: Database) -> None:
        self._db = database

    def count(self) -> int:
        """Copies count once."""
        later = (
            "SELECT DISTINCT digest, opening FROM referents CROSS JOIN documents d ON d.id = document WHERE opening > 0"
        )
        return int(self._db.value(f"SELECT count(DISTINCT digest) + (SELECT count(*) FROM ({later})) FROM documents"))

    def spread(self, entities: Iterable[str]) -> dict[str, int]:
        """How many segments mention each entity. Copies count once."""
        return dict(self._db.rows(f"SELECT id, segments FROM entities WHERE id {IN_LIST}", listed(entities)))

    def of(self, entity: str, among: Iterable[int] | None = None, pages_only: bool = False) -> list[Share]:
        """The segments that mention an entity, in the order of their documents' ids. `among` are documents."""
        chosen = () if among is None else (listed(among),)
        sql = f"""SELECT document, opening, sum(mentions), max(is_subject), d.digest, fingerprint,
                json_group_array(r.id)
            FROM profiles p CROSS JOIN referents r ON r.profile = p.id CROSS JOIN documents d ON d.id = document
            WHERE entity = ? {f"AND +document {IN_LIST}" * len(chosen)} {"AND is_subject" * pages_only}
            GROUP BY document, opening ORDER BY name, opening"""
        rows = self._db.rows(sql, entity, *chosen)
        return [Share(Segment(document, opening), *rest) for document, opening, *rest in rows]

    def found_in(self, entities: Iterable[str], documents: Iterable[int]) -> list[str]:
        """Those of the entities that any of these documents mentions."""
        sql = f"""SELECT value FROM json_each(?) e WHERE EXISTS (SELECT 1 FROM profiles p CROSS JOIN referents
            ON profile = p.id WHERE entity = e.value AND +document {IN_LIST})"""
        return self._db.column(sql, listed(entities), listed(documents))

    def size(self, segment: Segment) -> int:
        """How many things it speaks of."""
        return int(self._db.value("SELECT count(*) FROM referents WHERE document = ? AND opening = ?", *segment))

    def has_subject(self, segment: Segment) -> bool:
        sql = """SELECT 1 FROM referents r CROSS JOIN profiles p ON p.id = profile
            WHERE document = ? AND opening = ? AND is_subject AND entity IS NOT NULL LIMIT 1"""
        return self._db.value(sql, *segment) is not None

    def entities_in(self, segment: Segment) -> list[tuple[str, int]]:
        """Each entity of a segment, and how often it is mentioned."""
        sql = """SELECT entity, sum(mentions) FROM referents r CROSS JOIN profiles p ON p.id = profile
            WHERE document = ? AND opening = ? AND entity IS NOT NULL GROUP BY entity ORDER BY entity"""
        return self._db.rows(sql, *segment)

    def entities_in_passages(self, passages: Iterable[int]) -> list[str]:
        referents = f"SELECT referent FROM sentences s CROSS JOIN mentions ON sentence = s.id WHERE passage {IN_LIST}"
        sql = f"""SELECT DISTINCT entity FROM referents r CROSS JOIN profiles p ON p.id = profile
            WHERE r.id IN ({referents}) AND entity IS NOT NULL"""
        return self._db.column(sql, listed(passages))

    def company(self, shares: Iterable[Share]) -> list[tuple[str, bool]]:
        """The entities that share a sentence or an asserted fact with these referents, and whether a fact."""
        own = "IN (SELECT value FROM json_each(?1))"
        sql = f"""SELECT entity, max(is_stated) FROM (
                SELECT referent, 0 AS is_stated FROM mentions
                WHERE sentence IN (SELECT sentence FROM mentions WHERE referent {own} LIMIT {_MOST_SENTENCES})
                UNION ALL SELECT tail, 1 FROM facts WHERE head {own} AND status = 'asserted'
                UNION ALL SELECT head, 1 FROM facts WHERE tail {own} AND status = 'asserted'
            ) CROSS JOIN referents r ON r.id = referent CROSS JOIN profiles p ON p.id = r.profile
            WHERE +entity IS NOT NULL GROUP BY entity"""
        return self._db.rows(sql, listed(row for share in shares for row in json.loads(share.referents)))

    def length(self, sentences: Iterable[int]) -> int:
        """Of the run from the first of these to the last, in characters."""
        return int(self._db.value(f"SELECT max(end) - min(start) FROM sentences WHERE id {IN_LIST}", listed(sentences)))

    def occurrences(self, entity: str, share: Share) -> list[Occurrence]:
        """An entity's mentions in a segment, with positions that count from its first sentence."""
        sql = f"""SELECT ?, document, passage, s.id, position - opening, block, m.start, m.end, form, is_tentative
            FROM referents r CROSS JOIN mentions m ON referent = r.id CROSS JOIN sentences s ON s.id = sentence
            WHERE r.id {IN_LIST} ORDER BY m.start, m.end DESC"""
        return list(map(Occurrence._make, self._db.rows(sql, entity, share.referents)))

    def facts(self, head: tuple[str, Share], tail: tuple[str, Share]) -> list[StoredFact]:
        """What one segment asserts between two entities, in either direction."""
        ours, theirs = (f"IN (SELECT value FROM json_each(?{n}))" for n in (3, 4))
        sql = f"""SELECT sentence, iif(head {ours}, ?1, ?2), label, iif(head {ours}, ?2, ?1), {PARTICULARS}
            FROM facts f WHERE ((head {ours} AND +tail {theirs}) OR (tail {ours} AND +head {theirs}))
            AND status = 'asserted' ORDER BY id"""
        (one, few), (other, many) = sorted((head, tail), key=lambda end: end[1].mentions)
        return list(map(StoredFact.of, self._db.rows(sql, one, other, few.referents, many.referents)))
