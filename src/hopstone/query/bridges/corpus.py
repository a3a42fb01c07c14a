"""A store, as PILOT sees it. What PILOT calls a document is here a segment, so a bound volume is many."""

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping

from hopstone.query.bridges.retrieval import Retriever
from hopstone.query.scope import Scope
from hopstone.store import Store
from hopstone.store.events import StoredEvent
from hopstone.store.graph import Known, Occurrence, StoredFact
from hopstone.store.scopes import Scopes
from hopstone.store.segments import Segment, Share

_OFTEN = 3  # mentions
_COMPANY_FROM = 20  # documents
_MOST_RANKED = 50  # documents


class StoreCorpus:
    """What is read is remembered, so use one for a single query."""

    def __init__(self, store: Store, retriever: Callable[[], Retriever], scope: Scope) -> None:
        self._inside = None if scope.segments is None else Scopes(store.database).openings(scope.segments)
        self._graph, self._segments, self._events = store.graph, store.segments, store.events
        self._counts: dict[Segment, dict[str, int]] = {}
        self._shares: dict[str, dict[Segment, Share]] = {}
        self._occurrences: dict[tuple[str, Segment], list[Occurrence]] = {}
        self._has_subject = functools.cache(store.segments.has_subject)
        self._fingerprints: dict[Segment, bytes] = {}
        self._known: dict[str, Known] = {}
        self._retriever = retriever
        self._met: dict[str, dict[str, bool]] = {}
        self._spreads: dict[str, int] = {}
        self._single: dict[tuple[str, Segment], Share] = {}
        self.own_document = functools.cache(self._own_document)
        self.shared = functools.cache(self._shared)

    def known(self, entities: Iterable[str]) -> dict[str, Known]:
        ids = list(entities)
        if new := [id for id in ids if id not in self._known]:
            self._known |= self._graph.known(new)
        return {id: self._known[id] for id in ids}

    def spreads(self, entities: Iterable[str]) -> dict[str, int]:
        """How many segments of the whole collection mention each."""
        ids = list(entities)
        if new := [id for id in ids if id not in self._spreads]:
            self._spreads |= self._segments.spread(new)
        return {id: self._spreads[id] for id in ids}

    def spread(self, entity: str) -> int:
        return self.spreads([entity])[entity]

    def counts(self, document: Segment) -> Mapping[str, int]:
        """A title counts as a mention of the subject that it names."""
        if document not in self._counts:
            self._counts[document] = {entity: max(count, 1) for entity, count in self._segments.entities_in(document)}
        return self._counts[document]

    def _own_document(self, entity: str) -> Segment:
        """The entity's one page if it has one, or else the document that the retriever finds most about it."""
        if self.known([entity])[entity].pages == 1 and (page := self._kept(self._segments.of(entity, pages_only=True))):
            return page[0].segment
        segments = self.documents(entity)
        rows = list(dict.fromkeys(segment.document for segment in segments))
        pages = [each.segment.document for each in self.shares(entity).values() if each.is_subject]
        if len(rows) == 1 or len(pages) == 1:
            return segments[0]
        name = self.known([entity])[entity].entity.name
        best = self._retriever().rank(name, rows[:_MOST_RANKED], pages)[0]
        return next(segment for segment in segments if segment.document == best)

    def is_in_scope(self, entity: str) -> bool:
        return self._inside is None or bool(self.shares(entity))

    def documents(self, entity: str, most: int | None = None) -> list[Segment]:
        """Those that mention an entity, those most about it first. Of exact copies, only the first."""
        return list(itertools.islice(self.shares(entity), most))

    def shares(self, entity: str) -> dict[Segment, Share]:
        """How much each of its `documents` speaks of it, in their order."""
        if entity not in self._shares:
            originals: dict[tuple[str, int], Share] = {}
            for each in self._kept(self._segments.of(entity)):
                originals.setdefault((each.digest, each.segment.opening), each)
            ranked = sorted(originals.values(), key=lambda each: (-each.is_subject, -each.mentions))
            self._shares[entity] = {each.segment: each for each in ranked}
        return self._shares[entity]

    def share(self, entity: str, document: Segment) -> Share | None:
        """How much one document speaks of it. A hub's other documents need not be read for that."""
        if found := self._shares.get(entity, {}).get(document):
            return found
        if (entity, document) not in self._single:
            self._read_among(entity, [document])
        return self._single.get((entity, document))

    def _read_among(self, entity: str, documents: Iterable[Segment]) -> set[Segment]:
        found = self._segments.of(entity, {each.document for each in documents})
        self._single |= {(entity, each.segment): each for each in found}
        return {each.segment for each in found}

    def _kept(self, shares: list[Share]) -> list[Share]:
        return shares if self._inside is None else [each for each in shares if each.segment in self._inside]

    def occurrences(self, entity: str, document: Segment) -> list[Occurrence]:
        if (entity, document) not in self._occurrences:
            share = self.share(entity, document)
            self._occurrences[entity, document] = self._segments.occurrences(entity, share) if share else []
        return self._occurrences[entity, document]

    def facts(self, one: str, other: str, document: Segment) -> list[StoredFact]:
        ours, theirs = self.share(one, document), self.share(other, document)
        return self._segments.facts((one, ours), (other, theirs)) if ours and theirs else []

    def facts_in(self, sentences: Iterable[int]) -> list[StoredFact]:
        return self._graph.facts_in(sentences)

    def events(self, sentence: int) -> list[StoredEvent]:
        return self._events.of([sentence])[sentence]

    def length(self, sentences: Iterable[int]) -> int:
        return self._segments.length(sentences)

    def met_by(self, end: str, entities: list[str]) -> set[str]:
        """Those of the entities that share a document with an end."""
        met = self._met.setdefault(end, {})
        if new := [id for id in entities if id not in met]:
            found = self._segments.found_in(new, {segment.document for segment in self.shares(end)})
            met |= dict.fromkeys(new, False) | dict.fromkeys(found, True)
        return set(filter(met.__getitem__, entities))

    def company(self, entity: str) -> dict[str, bool]:
        """Those that share a sentence or a fact with an entity, and whether a fact. A hub's are only sampled."""
        shares = itertools.islice(self.shares(entity).values(), _COMPANY_FROM)
        return {other: bool(is_stated) for other, is_stated in self._segments.company(shares) if other != entity}

    def fingerprint(self, document: Segment) -> tuple[bytes, int]:
        """Equal for those that have the same text, among the ones that `shared` has given."""
        return self._fingerprints[document], document.opening

    def _shared(self, one: str, other: str) -> list[Segment]:
        """The documents that mention both, those most about the rarer of the two first."""
        rarer, commoner = sorted((one, other), key=self.spread)
        few = self.shares(rarer)
        many = self._shares[commoner] if commoner in self._shares else self._read_among(commoner, few)
        both = list(filter(many.__contains__, few))
        self._fingerprints |= {segment: few[segment].fingerprint for segment in both}
        return both

    def is_about(self, document: Segment, entity: str) -> bool:
        """Whether the entity is the document's subject or, if it has none, what it speaks of far the most."""
        share = self.share(entity, document)
        if not share or share.is_subject or share.mentions < _OFTEN or self._has_subject(document):
            return bool(share and share.is_subject)
        counts = self.counts(document)
        most, next_most = [*sorted(counts.values(), reverse=True), 0][:2]
        return counts.get(entity) == most and most >= 1.5 * next_most


class Between:
    """The corpus for one head and tail. It saves retrieving for entities that equation 3 is bound to score 0."""

    def __init__(self, corpus: StoreCorpus, head: str, tail: str) -> None:
        self._corpus, self._ends = corpus, (head, tail)

    def counts(self, document: Segment) -> Mapping[str, int]:
        return self._corpus.counts(document)

    def retrieve(self, entity: str) -> Segment | None:
        can_bridge = all(self._corpus.shared(end, entity) for end in self._ends)
        return self._corpus.own_document(entity) if can_bridge else None
