"""The single-valued slots that a fact fills, such as the date of its subject's birth."""

import functools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from hopstone.english import classes, words
from hopstone.english.morphology import lemma
from hopstone.store.graph import StoredFact

_EVENTS = {
    "P569": "birth",
    "P19": "birth",
    "P1636": "baptism",
    "P570": "death",
    "P20": "death",
    "P4602": "burial",
    "P119": "burial",
    "P571": "founding",
}
_PARENTS = ("P22", "P25")
_HEADS = ("P488", "P6", "P35", "P169")  # the tail holds the head's highest office
_PREPOSITIONS = ("in", "on", "at")
_COUNT = "number "


class Slot(NamedTuple):
    """An attribute of `subject`. `wanted` is date, place, parent, number, holder or truth."""

    wanted: str
    subject: str
    about: Hashable


def slots(fact: StoredFact, tail_type: str) -> Iterator[Slot]:
    yield Slot("truth", fact.head, (_lemmatised(fact.label) if fact.property != "P26" else ("marry",), fact.tail))
    if fact.status == "denied":
        return
    event = _EVENTS.get(fact.property or "") or _single_event(fact.label)
    if fact.property in ("P19", "P20"):  # whatever the tagger took the name for
        yield Slot("place", fact.head, event)
    elif event and tail_type in ("date", "place", "number") and (tail_type == "number") == (event == "cost"):
        yield Slot(tail_type, fact.head, event)
    elif fact.property in _PARENTS:
        yield Slot("parent", fact.head, fact.property)
    elif tail_type == "number" and fact.label.startswith(_COUNT):
        yield Slot("number", fact.head, fact.label)
    elif fact.property in _HEADS:
        yield Slot("holder", fact.head, fact.property)
    elif (office := fact.label.removesuffix(" of")) in words("sole.office"):
        yield Slot("holder", fact.tail, office)


@functools.lru_cache(maxsize=1 << 14)
def _single_event(label: str) -> str | None:
    """One may marry twice, but each spouse once.

    >>> _single_event("was baptised at"), _single_event("married Tom Orme in"), _single_event("married in")
    ('baptism', 'marriage tom orme', None)
    """
    label = label.removeprefix("was ").removeprefix("were ")
    verb, *rest = label.lower().split()
    event = classes("once").get(lemma(verb))
    if not rest or rest.pop() not in _PREPOSITIONS:
        return event if event == "cost" and label == verb else None
    if event == "marriage":
        return " ".join([event, *rest]) if rest and label.split()[1].istitle() else None
    return None if rest else event


@functools.lru_cache(maxsize=1 << 14)
def _lemmatised(label: str) -> tuple[str, ...]:
    """What "did not study with" and "studied with" have in common."""
    verb, *rest = label.lower().split()
    return (lemma(verb), *rest)
