"""A store's entities and facts, read a few at a time, and the flat rows that tables and property graphs hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hopstone.entities import records
from hopstone.records import Entity, Fact, Progress
from hopstone.records.assertions import Factuality, Period
from hopstone.records.kinds import VALUES
from hopstone.store import Store

_BATCH = 500  # entities


class Edge(NamedTuple):
    """A fact with one of its quotes. The edges of one fact share its number."""

    fact: int
    head: Entity
    label: str
    tail: Entity
    property: str | None
    confidence: float
    document: str
    page: int | None
    start: int
    end: int
    quote: str
    status: Factuality
    source_name: str | None
    source_id: str | None
    since: str | None
    until: str | None


# What an edge has besides its ends, with the types that GraphML and Neo4j both know by these names.
EDGE_TYPES = {
    "label": "string",
    "property": "string",
    "confidence": "double",
    "document": "string",
    "page": "int",
    "start": "int",
    "end": "int",
    "quote": "string",
    "fact": "int",
    "status": "string",
    "source_name": "string",
    "source_id": "string",
    "since": "string",
    "until": "string",
}


def entities(store: Store, status: Factuality | None) -> Iterator[Entity]:
    """In the order of their ids. A date or a number is among them only if a fact has it."""
    ids = store.feed.entities()
    for start in range(0, len(ids), _BATCH):
        known = store.graph.known(ids[start : start + _BATCH])
        values = {id for id, each in known.items() if each.entity.type in VALUES}
        stated = store.graph.facts(entities=values, status=status)
        unused = values - {id for fact in stated for id in (fact.head, fact.tail)}
        yield from (known[id].entity for id in sorted(known.keys() - unused))


def facts(store: Store, status: Factuality | None, progress: Progress | None) -> Iterator[Fact]:
    for document in documents(store, progress):
        yield from records.facts(store, store.graph.facts(document=document, status=status))


def documents(store: Store, progress: Progress | None) -> Iterator[str]:
    names = store.documents.names()
    for done, name in enumerate(names, start=1):
        yield name
        if progress:
            progress(done, len(names))


def edges(facts: Iterable[Fact]) -> Iterator[Edge]:
    for number, fact in enumerate(facts, start=1):
        claim = number, fact.head, fact.label, fact.tail, fact.property, round(fact.confidence, 3)
        source, time = fact.source, fact.time or Period()
        attribution = fact.status, source.name if source else None, source.id if source else None, time.start, time.end
        for quote in fact.evidence:
            cited = quote.document, quote.page, quote.start, quote.end, quote.text
            yield Edge(*claim, *cited, *attribution)
