"""A store, as PILOT sees it. What PILOT calls a document is here a piece, so a bound volume is many."""

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping

from hopstone.query.bridges.retrieval import Retriever
from hopstone.query.scope import Scope
from hopstone.store import Store
from hopstone.store.events import StoredEvent
from hopstone.store.graph import Known, Occurrence, StoredFact
from hopstone.store.pieces import Piece, Share
from hopstone.store.scopes import Scopes

_OFTEN = 3  # mentions
_COMPANY_FROM = 20  # documents
_MOST_RANKED = 50  # documents


class StoreCorpus:
    """What is read is remembered, so use one for a single query."""

    def __init__(self, store: Store, retriever: Callable[[], Retriever], scope: Scope) -> None:
        self._inside = None if scope.pieces is None else Scopes(store.database).openings(scope.pieces)
        self._graph, self._pieces, self._events = store.graph, store.pieces, store.events
        self._counts: dict[Piece, dict[str, int]] = {}
        self._shares: dict[str, dict[Piece, Share]] = {}
        self._occurrences: dict[tuple[str, Piece], list[Occurrence]] = {}
        self._has_subject = functools.cache(store.pieces.has_subject)
        self._fingerprints: dict[int, bytes] = {}
        self._known: dict[str, Known] = {}
        self._retriever = retriever
        self.spread: dict[str, int] = {}  # how many pieces mention each entity that `known` has given

    def known(self, entities: Iterable[str]) -> dict[str, Known]:
        ids = list(entities)
        new = self._graph.known(id for id in ids if id not in self._known)
        self._known |= new
        self.spread |= self._pieces.spread(new)
        return {id: self._known[id] for id in ids}

    def counts(self, document: Piece) -> Mapping[str, int]:
        """A title counts as a mention of the subject that it names."""
        if document not in self._counts:
            self._counts[document] = {entity: max(count, 1) for entity, count in self._pieces.entities_in(document)}
        return self._counts[document]

    def own_document(self, entity: str) -> Piece:
        """The entity's one page if it has one, or else the document that the retriever finds most about it."""
        pieces = self.documents(entity)
        rows = list(dict.fromkeys(piece.document for piece in pieces))
        pages = [each.piece.document for each in self.shares(entity).values() if each.is_subject]
        if len(rows) == 1 or len(pages) == 1:
            return pieces[0]
        name = self._graph.known([entity])[entity].entity.name
        best = self._retriever().rank(name, rows[:_MOST_RANKED], pages)[0]
        return next(piece for piece in pieces if piece.document == best)

    def is_in_scope(self, entity: str) -> bool:
        return self._inside is None or bool(self.shares(entity))

    def documents(self, entity: str) -> list[Piece]:
        """Those that mention an entity, those most about it first. Of exact copies, only the first."""
        return list(self.shares(entity))

    def shares(self, entity: str) -> dict[Piece, Share]:
        """How much each of its `documents` speaks of it, in their order."""
        if entity not in self._shares:
            originals: dict[tuple[str, int], Share] = {}
            for each in self._pieces.of(entity):
                if self._inside is None or each.piece in self._inside:
                    originals.setdefault((each.digest, each.piece.opening), each)
                    self._fingerprints[each.piece.document] = each.fingerprint
            ranked = sorted(originals.values(), key=lambda each: (-each.is_subject, -each.mentions))
            self._shares[entity] = {each.piece: each for each in ranked}
        return self._shares[entity]

    def occurrences(self, entity: str, document: Piece) -> list[Occurrence]:
        if (entity, document) not in self._occurrences:
            self._occurrences[entity, document] = self._pieces.occurrences(entity, self.shares(entity)[document])
        return self._occurrences[entity, document]

    def facts(self, one: str, other: str, document: Piece) -> list[StoredFact]:
        return self._pieces.facts((one, self.shares(one)[document]), (other, self.shares(other)[document]))

    def facts_in(self, sentences: Iterable[int]) -> list[StoredFact]:
        return self._graph.facts_in(sentences)

    def events(self, sentence: int) -> list[StoredEvent]:
        return self._events.of([sentence])[sentence]

    def length(self, sentences: Iterable[int]) -> int:
        return self._pieces.length(sentences)

    def company(self, entity: str) -> dict[str, bool]:
        """Those that share a sentence or a fact with an entity, and whether a fact. A hub's are only sampled."""
        shares = itertools.islice(self.shares(entity).values(), _COMPANY_FROM)
        return {other: bool(is_stated) for other, is_stated in self._pieces.company(shares) if other != entity}

    def fingerprint(self, document: Piece) -> tuple[bytes, int]:
        """Equal for those that have the same text, among the ones that `documents` has given."""
        return self._fingerprints[document.document], document.opening

    def shared(self, one: str, other: str) -> list[Piece]:
        """The documents that mention both, those most about the rarer of the two first."""
        few, many = sorted((self.shares(one), self.shares(other)), key=len)
        return list(filter(many.__contains__, few))

    def is_about(self, document: Piece, entity: str) -> bool:
        """Whether the entity is the document's subject or, if it has none, what it speaks of far the most."""
        share = self.shares(entity)[document]
        if share.is_subject or share.mentions < _OFTEN or self._has_subject(document):
            return bool(share.is_subject)
        counts = self.counts(document)
        most, next_most = [*sorted(counts.values(), reverse=True), 0][:2]
        return counts.get(entity) == most and most >= 1.5 * next_most


class Between:
    """The corpus for one head and tail. It saves retrieving for entities that equation 3 is bound to score 0."""

    def __init__(self, corpus: StoreCorpus, head: str, tail: str) -> None:
        self._corpus, self._ends = corpus, (head, tail)

    def counts(self, document: Piece) -> Mapping[str, int]:
        return self._corpus.counts(document)

    def retrieve(self, entity: str) -> Piece | None:
        can_bridge = all(self._corpus.shared(end, entity) for end in self._ends)
        return self._corpus.own_document(entity) if can_bridge else None
