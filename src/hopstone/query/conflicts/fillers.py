"""Which of the fillers of one slot disagree. Each function gives those that are at odds with some other."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from hopstone.english import classes, labels
from hopstone.english.dates import bounds, iso_prefix
from hopstone.english.names import Name, name_key, usual_form
from hopstone.english.numbers import value
from hopstone.records import Entity, Period
from hopstone.store.graph import StoredFact

Entities = Mapping[str, Entity]


def dates(facts: Sequence[StoredFact], entities: Entities) -> list[StoredFact]:
    """1850 and 1852, but not 1850 and May 1850, nor 1851 and "about 1850"."""
    days = ((fact, iso_prefix(entities[fact.tail].name)) for fact in facts)
    spans = {fact: bounds(fact.time or Period(day, day)) for fact, day in days if day}
    if not spans:
        return []
    latest_start, earliest_end = max(first for first, _ in spans.values()), min(last for _, last in spans.values())
    return [fact for fact, (first, last) in spans.items() if last < latest_start or first > earliest_end]


def places(facts: Sequence[StoredFact], entities: Entities, around: Callable[[str], set[str]]) -> list[StoredFact]:
    """Two towns, or two countries. Not a town and a county, nor a place and one that is known to lie `around` it."""
    wider = {outer for place in {fact.tail for fact in facts} for outer in around(place) - {place}}
    first = {fact.sentence: fact.tail for fact in reversed(facts)}  # of "Elm, Norton", the second may hold the first
    wider |= {fact.tail for fact in facts if fact.tail != first[fact.sentence]}
    by_extent = defaultdict(list)
    for fact in (each for each in facts if each.tail not in wider):
        by_extent[extent(entities[fact.tail].name)].append(fact)
    by_extent.pop("address", None)
    return [fact for alike in by_extent.values() for fact in _unequal(alike, lambda each: each.tail)]


def parents(facts: Sequence[StoredFact], entities: Entities) -> list[StoredFact]:
    """Mary and Jane. Mary Vane may be Mary Oost, and Mrs. Vane either."""
    names = {fact: Name.parse(entities[fact.tail].name) for fact in facts}
    return _unequal([fact for fact in facts if names[fact].is_full], lambda fact: usual_form(names[fact].first))


def numbers(facts: Sequence[StoredFact], entities: Entities) -> list[StoredFact]:
    """Fourteen and eleven, but not fourteen and 14, nor the counts of different times."""
    amounts = {fact: _amount(entities[fact.tail].name) for fact in facts}
    return [fact for together in _contemporary(facts) for fact in _unequal(together, amounts.__getitem__)]


def holders(facts: Sequence[StoredFact], _: Entities) -> list[StoredFact]:
    """Two in one office at once. A predecessor may leave in the year in which a successor comes."""
    terms = {fact: term for fact in facts if (term := _surely_in_office(fact.time))}
    found: dict[StoredFact, None] = {}
    longest = None
    for fact, (first, last) in sorted(terms.items(), key=lambda each: min(each[1])):
        is_rival = longest is not None and (longest.head, longest.tail) != (fact.head, fact.tail)
        if longest and is_rival and first < terms[longest][1] and terms[longest][0] < last:
            found |= dict.fromkeys([longest, fact])
        longest = fact if longest is None or last > terms[longest][1] else longest
    return list(found)


def truths(facts: Sequence[StoredFact], _: Entities) -> list[StoredFact]:
    """Said and denied, unless of different times."""
    return [fact for each in _contemporary(facts) for fact in _unequal(each, lambda fact: fact.status == "denied")]


def _unequal(facts: Sequence[StoredFact], key: Callable[[StoredFact], object]) -> list[StoredFact]:
    return list(facts) if len(set(map(key, facts))) > 1 else []


def _contemporary(facts: Sequence[StoredFact]) -> list[list[StoredFact]]:
    """Runs of facts whose times overlap. Those with no time join in if there is only one run."""
    runs: list[list[StoredFact]] = []
    reach = ""
    for (first, last), fact in sorted(((bounds(f.time), f) for f in facts if f.time), key=lambda each: each[0]):
        runs += [[]] * (first > reach)
        runs[-1].append(fact)
        reach = max(reach, last)
    undated = [fact for fact in facts if not fact.time]
    return [runs[0] + undated] if len(runs) == 1 else [*runs, undated]


def _surely_in_office(time: Period | None) -> tuple[str, str] | None:
    """The latest day on which a term can have begun, and the earliest on which it can have ended."""
    if not (time and time.start and time.end):
        return None
    return bounds(Period(None, time.start))[1], bounds(Period(time.end, None))[0]


def _amount(name: str) -> str:
    return value(re.findall(r"[a-z]+|\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?", name.lower(), re.ASCII))


def extent(name: str) -> str:
    """
    >>> extent("Lincolnshire"), extent("France"), extent("Elm Farm"), extent("Louth")
    ('region', 'country', 'address', 'town')
    """
    key, extents = name_key(name), classes("extent")
    if key in labels("nationality"):
        return "country"
    named = extents.get(key.replace(" ", "_")) or extents.get(key.split()[-1]) or extents.get(key.split()[0])
    return named or ("region" if key.endswith("shire") else "town")
