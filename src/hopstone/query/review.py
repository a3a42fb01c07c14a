"""One queue of what a user had better look at: merges, conflicts and unsure facts, the most consequential first.

An item's consequence is the chance that the graph is wrong as it stands, weighted by how many documents speak of the
entity that it is about.
"""

import functools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from hopstone.entities import records
from hopstone.entities.review import doubts, suggestion
from hopstone.errors import InputError
from hopstone.query.conflicts import all_conflicts
from hopstone.records import Conflict, Fact, Page, Suggestion
from hopstone.records.identity import SuggestionKind
from hopstone.store import Store
from hopstone.store.amendments import Amendments
from hopstone.store.graph import StoredFact

_SURE = 0.7  # confidence
_REASONS = {
    "value": "The sources give different answers, and there can be only one.",
    "count": "The sources give different numbers.",
    "denial": "It is both said and denied.",
    "office": "Two people hold one office at once.",
}


class _Item(NamedTuple):
    """A suggestion is worded only when it is shown. The first of the `entities` is the one that it is about."""

    kind: SuggestionKind
    entities: tuple[str, ...]
    chance_of_error: float
    worded: Callable[[], Suggestion]


def review(store: Store, entity: str | None, kind: str | None, offset: int, limit: int) -> Page[Suggestion]:
    if kind not in (None, *get_args(SuggestionKind)):
        raise InputError(f'"{kind}" is no kind of suggestion. Give one of: {", ".join(get_args(SuggestionKind))}.')
    found = [each for each in store.current(_queue) if entity in (None, *each.entities) and kind in (None, each.kind)]
    return Page((each.worded() for each in found[offset : offset + limit]), len(found))


def _queue(store: Store) -> list[_Item]:
    items = [*_merges(store), *_conflicts(store), *_unsure_facts(store)]
    known = store.graph.known({each.entities[0] for each in items})
    return sorted(items, key=lambda each: -each.chance_of_error * math.log2(1 + known[each.entities[0]].documents))


def _merges(store: Store) -> Iterator[_Item]:
    for each in doubts(store):
        worded = functools.partial(suggestion, store, each)
        yield _Item(each.kind, (each.entity, each.other), each.chance_of_error, worded)


def _conflicts(store: Store) -> Iterator[_Item]:
    """Until the user has confirmed that the sources do say each of these things."""
    settled = Amendments(store.database).vouched_for()
    for each in all_conflicts(store):
        if not settled.issuperset((f.evidence[0].document, f.head.id, f.label, f.tail.id) for f in each.facts):
            entities = tuple(end.id for fact in each.facts for end in (fact.head, fact.tail))
            yield _Item("conflict", entities, 1.0, functools.partial(_conflict, each))


def _unsure_facts(store: Store) -> Iterator[_Item]:
    """A kinship is stored from both sides, and asked about once."""
    asked = {(f.sentence, frozenset([f.head, f.tail])): f for f in reversed(store.graph.typed_facts_below(_SURE))}
    for fact in reversed(asked.values()):
        yield _Item("unsure", (fact.head, fact.tail), 1 - fact.confidence, functools.partial(_unsure, store, fact))


def _conflict(conflict: Conflict) -> Suggestion:
    return _about("conflict", conflict.facts, _REASONS[conflict.kind])


def _unsure(store: Store, fact: StoredFact) -> Suggestion:
    return _about("unsure", tuple(records.facts(store, [fact])), "The sentence may not state this.")


def _about(kind: SuggestionKind, facts: tuple[Fact, ...], reason: str) -> Suggestion:
    quotes = tuple(dict.fromkeys(quote for fact in facts for quote in fact.evidence))
    documents = tuple(dict.fromkeys(quote.document for quote in quotes))
    probability = round(min(fact.confidence for fact in facts), 2)
    return Suggestion(kind, facts[0].head, facts[0].tail, documents, probability, (reason,), quotes, facts)
