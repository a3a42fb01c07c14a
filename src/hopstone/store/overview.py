"""Counts over a whole collection, or over some of its segments."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.scopes import Scopes
from hopstone.store.texts import SEGMENT


class Letter(NamedTuple):
    """`sentence` is the row of its first one, and `opening` that sentence's position."""

    segment: int
    document: int
    sentence: int
    opening: int
    author: str
    recipient: str
    date: str | None


class Counts:
    def __init__(self, database: Database, segments: frozenset[int] | None = None) -> None:
        self._db, self._segments = database, segments

    def entities(self, type: str, limit: int = -1) -> list[tuple[str, str, int, int]]:
        """The id, name, segments and mentions of each entity of a type, first those that are high in both."""
        referents, parameters = "referents r", []
        if self._segments is not None:
            referents = """json_each(?) j CROSS JOIN referents r
                ON r.document = json_extract(j.value, '$[0]') AND r.opening = json_extract(j.value, '$[1]')"""
            parameters = [json.dumps(sorted(Scopes(self._db).openings(self._segments)))]
        sql = f"""SELECT e.id, e.name, count(DISTINCT (r.document << 24) + r.opening) AS spread, sum(mentions) AS times
            FROM {referents} CROSS JOIN profiles p ON p.id = r.profile CROSS JOIN entities e ON e.id = p.entity
            WHERE e.type = ? AND (e.type = 'date' OR EXISTS (SELECT 1 FROM names WHERE entity = e.id))
            GROUP BY e.id ORDER BY spread * times DESC, spread DESC, e.id LIMIT ?"""
        return self._db.rows(sql, *parameters, type, limit)

    def letters(self, documents: Iterable[int] | None = None) -> list[Letter]:
        """The segments that have both an author and a recipient, earliest first."""
        chosen = "? IS NULL" if documents is None else f"d.id {IN_LIST}"
        sql = f"""SELECT {SEGMENT}, x.document, s.id, s.position, author, recipient, date
            FROM segments x CROSS JOIN documents d ON d.id = x.document CROSS JOIN sentences s ON s.id = (
                SELECT s.id FROM passages p CROSS JOIN sentences s ON s.passage = p.id WHERE p.document = x.document
                AND p.start >= (SELECT max(start) FROM passages WHERE document = x.document AND start <= x.start)
                AND s.start >= x.start ORDER BY p.start, s.start LIMIT 1
            ) CROSS JOIN passages p ON p.id = s.passage
            WHERE author IS NOT NULL AND recipient IS NOT NULL AND {chosen}
            ORDER BY date IS NULL, date, d.name, x.start"""
        found = map(Letter._make, self._db.rows(sql, None if documents is None else listed(documents)))
        return [each for each in found if self._segments is None or each.segment in self._segments]

    def bearers(self, letter: Letter) -> list[tuple[str, str]]:
        """Each entity of a letter with each name that it has there."""
        sql = """SELECT entity, name.value FROM referents r CROSS JOIN profiles p ON p.id = r.profile,
            json_each(p.data, '$.names') name WHERE document = ? AND opening = ? AND entity IS NOT NULL
            ORDER BY mentions DESC, r.number"""
        return self._db.rows(sql, letter.document, letter.opening)
