"""Conflicts among the facts of one entity, or of a whole collection."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hopstone.entities import records
from hopstone.query.conflicts import fillers
from hopstone.query.conflicts.slots import Slot, slots
from hopstone.records.conflicts import Conflict, ConflictKind
from hopstone.store import Store
from hopstone.store.graph import StoredFact

_PUT_FORWARD = ("asserted", "reported", "denied")
_LIKELY = 0.6  # confidence
_LIES_IN = ("P131", "P17", "P361", "P276")
_DEEPEST = 4  # places within places
_KINDS: dict[str, ConflictKind] = {"number": "count", "holder": "office", "truth": "denial"}
_COMPARISONS = {
    "date": fillers.dates,
    "parent": fillers.parents,
    "number": fillers.numbers,
    "holder": fillers.holders,
    "truth": fillers.truths,
}


def all_conflicts(store: Store) -> list[Conflict]:
    return store.current(_all)


def conflicts_of(store: Store, entity: str) -> list[Conflict]:
    """Those over the entity's own facts, and over an office that it held."""
    own = store.graph.facts(entities=[entity], status=None)
    offices = [fact for fact in own if fact.time and any(each.wanted == "holder" for each in slots(fact, ""))]
    ends, labels = {end for fact in offices for end in (fact.head, fact.tail)}, {fact.label for fact in offices}
    rivals = [*store.graph.facts_with(ends, "head", labels, None), *store.graph.facts_with(ends, "tail", labels, None)]
    found = _conflicts(store, dict.fromkeys([*own, *rivals]))
    return [each for each in found if any(entity in (fact.head.id, fact.tail.id) for fact in each.facts)]


def _all(store: Store) -> list[Conflict]:
    return list(_conflicts(store, store.graph.facts(status=None)))


def _conflicts(store: Store, stored: Iterable[StoredFact]) -> Iterator[Conflict]:
    facts = [fact for fact in stored if fact.status in _PUT_FORWARD and fact.confidence >= _LIKELY]
    entities = {id: known.entity for id, known in store.graph.known({fact.tail for fact in facts}).items()}
    filed: dict[Slot, list[StoredFact]] = defaultdict(list)
    for fact in facts:
        for slot in slots(fact, entities[fact.tail].type):
            filed[slot].append(fact)
    comparisons = _COMPARISONS | {"place": functools.partial(fillers.places, around=functools.partial(_around, store))}
    seen = set()
    for slot, given in filed.items():
        at_odds = comparisons[slot.wanted](given, entities) if len(given) > 1 else []
        kind, sentences = _KINDS.get(slot.wanted, "value"), frozenset(fact.sentence for fact in at_odds)
        once = (slot if kind == "value" else kind, sentences)  # kin are stored from both sides
        if len(sentences) > 1 and once not in seen:
            seen.add(once)
            conflict = Conflict(tuple(records.facts(store, at_odds)), kind)
            if kind != "count" or len({(fact.evidence[0].document, fact.source) for fact in conflict.facts}) > 1:
                yield conflict  # one witness's two counts are of two things


def _around(store: Store, place: str) -> set[str]:
    """The places in which the documents put this one."""
    found = {place}
    for _ in range(_DEEPEST):
        found |= set(store.graph.tails(found, _LIES_IN))
    return found
