"""What is dated in the sentences that speak of an entity. The work grows with that entity's mentions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.records.kinds import VALUES
from hopstone.store.database import IN_LIST, Database, listed

_OWN = "SELECT r.id FROM profiles p JOIN referents r ON r.profile = p.id WHERE p.entity = ?1"
# Whether the date `e` is a cell of somebody else's row, and the entity a person. The row's own date is everybody's.
_IN_ANOTHERS_ROW = """EXISTS (
    SELECT 1 FROM facts f CROSS JOIN referents h ON h.id = f.head CROSS JOIN profiles hp ON hp.id = h.profile
    WHERE f.sentence = m.sentence AND f.tail = m.referent AND f.label != 'date' AND json_extract(hp.data, '$.is_row')
) AND (SELECT type FROM entities WHERE id = ?1) = 'person'"""


class Company(NamedTuple):
    """A name or a date in one of the entity's sentences. `date` is its ISO form, if it is a date."""

    start: int
    end: int
    date: str | None


class Timelines:
    def __init__(self, database: Database) -> None:
        self._db = database

    def mentions(self, entity: str) -> defaultdict[int, list[tuple[int, int]]]:
        """The start and end of each, by sentence."""
        found = defaultdict(list)
        sql = f"SELECT sentence, start, end FROM mentions WHERE referent IN ({_OWN})"
        for sentence, start, end in self._db.rows(sql, entity):
            found[sentence].append((start, end))
        return found

    def told_by(self, entity: str) -> list[int]:
        """The sentences that it says or writes, and in which some event has a time."""
        sql = f"""SELECT id FROM sentences s WHERE speaker IN ({_OWN})
            AND EXISTS (SELECT 1 FROM events WHERE sentence = s.id AND coalesce(time_start, time_end) NOT NULL)"""
        return self._db.column(sql, entity)

    def company(self, entity: str, sentences: Iterable[int]) -> defaultdict[int, list[Company]]:
        """The names and the other dates in these sentences, from left to right."""
        sql = f"""SELECT m.sentence, m.start, m.end, iif(e.type = 'date', e.name, NULL) FROM mentions m
            CROSS JOIN referents r ON r.id = m.referent CROSS JOIN profiles p ON p.id = r.profile
            CROSS JOIN entities e ON e.id = p.entity WHERE (e.id != ?1 OR e.type != 'date')
            AND m.sentence {IN_LIST}
            AND iif(e.type = 'date', NOT ({_IN_ANOTHERS_ROW}), form = 'name' AND e.type NOT IN {VALUES})
            ORDER BY m.sentence, m.start"""
        found = defaultdict(list)
        for sentence, *mention in self._db.rows(sql, entity, listed(sentences)):
            found[sentence].append(Company._make(mention))
        return found
