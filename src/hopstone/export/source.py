"""A store, as the RDF layer reads it."""

from collections import defaultdict

from hopstone.entities.records import facts
from hopstone.rdf.source import (
    Assertion,
    Changes,
    DocumentRecord,
    EntityRecord,
    FactRecord,
    Passage,
    SentenceRecord,
    Value,
)
from hopstone.records import Entity, Fact
from hopstone.records.kinds import VALUES
from hopstone.store import Store


class StoreSource:
    """Dates, numbers and other values are literals in RDF, so here they are not entities."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def identity(self) -> str:
        return self._store.feed.identity()

    def revision(self) -> int:
        return self._store.database.revision()

    def changes(self, since: int | None) -> Changes:
        feed = self._store.feed
        with self._store.database.reading():
            if since is None:
                return Changes(self.revision(), self._store.documents.names(), feed.entities())
            return Changes(self.revision(), feed.changed("document", since), feed.changed("entity", since))

    def document(self, id: str) -> DocumentRecord | None:
        store = self._store
        with store.database.reading():
            text = store.documents.text(id)
            if text is None:
                return None
            stated = [_fact(fact) for fact in facts(store, store.graph.facts(document=id, status=None))]
            return DocumentRecord(id, store.feed.title(id), self.sentences(id, text), stated)

    def sentences(self, document: str, text: str) -> list[SentenceRecord]:
        store = self._store
        graphs = list(store.feed.graphs(document))
        quotes = store.texts.quotes(graph.sentence for graph in graphs)
        events = store.events.of(graph.sentence for graph in graphs)
        mentioned = defaultdict(list)
        for sentence, entity in store.feed.mentioned(document):
            mentioned[sentence].append(entity)
        known = store.graph.known(
            {e for graph in graphs for e in (*graph.entities.values(), *mentioned[graph.sentence])}
        )
        named = {entity for entity, each in known.items() if not _is_value(each.entity)}
        return [
            SentenceRecord(
                Passage(text[graph.start : graph.end], graph.start, graph.end, quotes[graph.sentence].page),
                graph.penman,
                graph.spans,
                {variable: entity for variable, entity in graph.entities.items() if entity in named},
                {
                    each.node: Assertion(each.status, each.source, each.time)
                    for each in events[graph.sentence]
                    if each.node
                },
                [entity for entity in mentioned[graph.sentence] if entity in named],
            )
            for graph in graphs
        ]

    def entity(self, id: str) -> EntityRecord | None:
        known = self._store.graph.known([id]).get(id)
        if known is None or _is_value(entity := known.entity):
            return None
        return EntityRecord(id, entity.name, entity.type, entity.aliases, entity.wiki, entity.qid)


def _fact(fact: Fact) -> FactRecord:
    tail = Value(fact.tail.type, fact.tail.name) if _is_value(fact.tail) else fact.tail.id
    evidence = [Passage(quote.text, quote.start, quote.end, quote.page) for quote in fact.evidence]
    assertion = Assertion(fact.status, fact.source.id if fact.source else None, fact.time)
    return FactRecord(fact.head.id, fact.label, tail, fact.property, fact.confidence, evidence, assertion)


def _is_value(entity: Entity) -> bool:
    return entity.type in VALUES
