"""Reading the events and states of sentences: whether each is so, on whose word, and when."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.records.assertions import Factuality, Period
from hopstone.store.database import IN_LIST, Database, listed


class StoredEvent(NamedTuple):
    """`start` and `end` are those of its word. `node` is its variable in the sentence's graph, `source` an entity."""

    node: str | None
    start: int
    end: int
    clause: tuple[int, int]
    status: Factuality
    source: str | None
    time: Period | None


class Events:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, sentences: Iterable[int]) -> defaultdict[int, list[StoredEvent]]:
        """Each sentence's events, from left to right. A table's row has none."""
        sql = f"""SELECT sentence, node, start, end, clause_start, clause_end, status, entity, time_start, time_end
            FROM events LEFT JOIN referents r ON r.id = source LEFT JOIN profiles p ON p.id = r.profile
            WHERE sentence {IN_LIST} ORDER BY sentence, start"""
        found = defaultdict(list)
        for sentence, node, start, end, first, last, status, source, *time in self._db.rows(sql, listed(sentences)):
            found[sentence].append(StoredEvent(node, start, end, (first, last), status, source, period(*time)))
        return found


def governing(events: Iterable[StoredEvent], start: int, end: int) -> StoredEvent | None:
    """Of a sentence's events, the one in which some characters play a part: that of the smallest clause around them.

    In "It is false that Ada married Tom, who kept bees" it is "married" for "Tom", and "kept" for "bees". A noun that
    heads no clause governs nothing, unless it is itself denied, as in "Tom, not Bill".
    """
    every = [each for each in events if each.clause != (each.start, each.end) or each.status == "denied"]
    around = [each for each in every if each.clause[0] <= start and end <= each.clause[1]]
    reached = around or [each for each in every if each.clause[0] < end and start < each.clause[1]]
    return (min if around else max)(reached, key=lambda each: each.clause[1] - each.clause[0], default=None)


def period(start: str | None, end: str | None) -> Period | None:
    """From the columns `time_start` and `time_end`."""
    return Period(start, end) if start or end else None


def columns(time: Period | None) -> tuple[str | None, str | None]:
    return (time.start, time.end) if time else (None, None)
