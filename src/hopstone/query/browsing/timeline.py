"""An entity's life in date order, read from the stored times of facts and events."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hopstone.english.dates import overlaps
from hopstone.english.dates.periods import roughly
from hopstone.records import Event, Page, Period
from hopstone.records.assertions import Factuality
from hopstone.store import Store
from hopstone.store.amendments import Amendments
from hopstone.store.events import StoredEvent, governing
from hopstone.store.timelines import Company, Timelines

_WE = re.compile(r"\b(?:[Ww]e|us|[Oo]ur)\b")


class _Entry(NamedTuple):
    sentence: int
    date: str
    label: str | None
    status: Factuality
    source: str | None
    time: Period


def timeline(store: Store, entity: str, status: Factuality | None, offset: int, limit: int) -> Page[Event]:
    """A sentence has one entry for each date. A `status` of None stands for any."""
    entries: dict[tuple[int, str], _Entry] = {}
    for entry in _of_facts(store, entity):
        entries.setdefault(entry[:2], entry)
    mentions = Timelines(store.database).mentions(entity)
    for each in Amendments(store.database).rejected_in(mentions):
        if each.head == entity and _is_date(store, each.tail):  # the user has said that the date is not this one's
            mentions.pop(each.sentence, None)
    for entry in _of_sentences(store, entity, {**_spoken_in_the_plural(store, entity), **mentions}):
        stated = entries.setdefault(entry[:2], entry)
        if stated.label and stated.time.start == entry.time.start and entry.time.end != entry.time.start:
            entries[entry[:2]] = stated._replace(time=entry.time)  # the whole term, of which the fact has the start
    found = [each for each in entries.values() if status in (None, each.status)]
    quotes = store.texts.quotes({each.sentence for each in found})
    found.sort(key=lambda each: (each.date, quotes[each.sentence].document, each.sentence))
    shown = found[offset : offset + limit]
    sources = {id: known.entity for id, known in store.graph.known({each.source or "" for each in shown}).items()}
    events = (Event(e.date, e.label, quotes[e.sentence], e.status, sources.get(e.source or ""), e.time) for e in shown)
    return Page(events, len(found))


def _of_facts(store: Store, entity: str) -> Iterator[_Entry]:
    """Those that join the entity to a date, the surest first."""
    facts = [fact for fact in store.graph.facts(entities=[entity], status=None) if fact.head == entity]
    known = store.graph.known({fact.tail for fact in facts})
    for fact in sorted(facts, key=lambda each: -each.confidence - bool(each.property)):
        if (tail := known[fact.tail].entity).type == "date":
            time = fact.time or Period(tail.name, tail.name)
            yield _Entry(fact.sentence, tail.name, fact.label, fact.status, fact.source, time)


def _spoken_in_the_plural(store: Store, entity: str) -> dict[int, list[tuple[int, int]]]:
    """A narrator's "we" is no mention of her, but she was there."""
    quotes = store.texts.quotes(Timelines(store.database).told_by(entity))
    found = {row: [(q.start + m.start(), q.start + m.end()) for m in _WE.finditer(q.text)] for row, q in quotes.items()}
    return {row: spans for row, spans in found.items() if spans}


def _of_sentences(store: Store, entity: str, mentions: dict[int, list[tuple[int, int]]]) -> Iterator[_Entry]:
    """The timed events in which the entity has a part, and then any date that no event has."""
    events, company = store.events.of(mentions), Timelines(store.database).company(entity, mentions)
    for sentence, spans in mentions.items():
        dates = [(each, Period(each.date, each.date)) for each in company[sentence] if each.date]
        for event in _taken_part_in(events[sentence], spans):
            if event.time and (date := _date(event.time, event.clause, company[sentence])):
                part = _own_part(event, events[sentence], spans)
                yield _Entry(sentence, date, None, part.status, part.source, event.time)
        for mention, time in dates:
            over = governing(events[sentence], mention.start, mention.end)
            if mention.date and not (over and over.time and overlaps(over.time, time)):
                over = over and _own_part(over, events[sentence], spans)
                attribution: tuple[Factuality, str | None] = (over.status, over.source) if over else ("asserted", None)
                yield _Entry(sentence, mention.date, None, *attribution, time)


def _taken_part_in(events: Iterable[StoredEvent], spans: list[tuple[int, int]]) -> list[StoredEvent]:
    """Any of a sentence's events but those of an earlier clause. The widest clause comes first."""
    first = min(start for start, _ in spans)
    return sorted((each for each in events if first < each.clause[1]), key=lambda each: each.clause[0] - each.clause[1])


def _own_part(dated: StoredEvent, events: list[StoredEvent], spans: list[tuple[int, int]]) -> StoredEvent:
    """The event whose status an entry has. "In 1884 Tom said that Ada had married" is only reported of Ada."""
    own = [governing(events, *span) or dated for span in spans]
    is_inside = all(dated.clause[0] <= each.clause[0] and each.clause[1] <= dated.clause[1] for each in own)
    return own[0] if dated.status == "asserted" and is_inside and all(e.status != "asserted" for e in own) else dated


def _date(time: Period, clause: tuple[int, int], company: list[Company]) -> str | None:
    """The date under which a time is listed: the sentence's own, or else its start.

    What merely holds on the day of writing needs a name in its clause: "I am in camp at Dunmore", not "I am well".
    """
    known = time if time.start and time.end else roughly(Period(time.start or time.end, time.start or time.end))
    if own := next((c.date for c in company if c.date and overlaps(known, Period(c.date, c.date))), None):
        return own
    is_telling = time.start != time.end or any(not c.date and clause[0] <= c.start < clause[1] for c in company)
    return (time.start or time.end) if is_telling else None


def _is_date(store: Store, entity: str) -> bool:
    return any(known.entity.type == "date" for known in store.graph.known([entity]).values())
