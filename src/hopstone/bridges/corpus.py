"""A store, as PILOT sees it. What PILOT calls a document is here a piece, so a bound volume is many."""

from collections.abc import Callable, Iterable, Mapping

from hopstone.bridges.retrieval import Retriever
from hopstone.store import Store
from hopstone.store.graph import Known
from hopstone.store.pieces import Piece, Share

_OFTEN = 3  # mentions
_MOST_RANKED = 50  # documents


class StoreCorpus:
    """What is read is remembered, so use one for a single query."""

    def __init__(self, store: Store, retriever: Callable[[], Retriever]) -> None:
        self._graph, self._pieces = store.graph, store.pieces
        self._counts: dict[Piece, dict[str, int]] = {}
        self._subjects: dict[Piece, set[str]] = {}
        self._shares: dict[str, list[Share]] = {}
        self._fingerprints: dict[int, bytes] = {}
        self._retriever = retriever
        self.spread: dict[str, int] = {}  # how many pieces mention each entity that `known` has given

    def known(self, entities: Iterable[str]) -> dict[str, Known]:
        known = self._graph.known(entities)
        self.spread |= self._pieces.spread(known)
        return known

    def counts(self, document: Piece) -> Mapping[str, int]:
        """A title counts as a mention of the subject that it names."""
        if document not in self._counts:
            present = self._pieces.entities_in(document)
            self._counts[document] = {entity: max(mentions, 1) for entity, mentions, _ in present}
            self._subjects[document] = {entity for entity, _, is_subject in present if is_subject}
        return self._counts[document]

    def own_document(self, entity: str) -> Piece:
        """The entity's one page if it has one, or else the document that the retriever finds most about it."""
        pieces = self.documents(entity)
        rows = list(dict.fromkeys(piece.document for piece in pieces))
        pages = [each.piece.document for each in self._shares[entity] if each.is_subject]
        if len(rows) == 1 or len(pages) == 1:
            return pieces[0]
        name = self._graph.known([entity])[entity].entity.name
        best = self._retriever().rank(name, rows[:_MOST_RANKED], pages)[0]
        return next(piece for piece in pieces if piece.document == best)

    def documents(self, entity: str) -> list[Piece]:
        """Those that mention an entity, those most about it first. Of exact copies, only the first."""
        if entity not in self._shares:
            originals: dict[tuple[str, int], Share] = {}
            for each in self._pieces.of(entity):
                originals.setdefault((each.digest, each.piece.opening), each)
                self._fingerprints[each.piece.document] = each.fingerprint
            self._shares[entity] = sorted(originals.values(), key=lambda each: (-each.is_subject, -each.mentions))
        return [each.piece for each in self._shares[entity]]

    def fingerprint(self, document: Piece) -> tuple[bytes, int]:
        """Equal for those that have the same text, among the ones that `documents` has given."""
        return self._fingerprints[document.document], document.opening

    def shared(self, one: str, other: str) -> list[Piece]:
        """The documents that mention both, those most about the rarer of the two first."""
        few, many = sorted((self.documents(one), self.documents(other)), key=len)
        return list(filter(set(many).__contains__, few))

    def is_about(self, document: Piece, entity: str) -> bool:
        """Whether the entity is the document's subject or, if it has none, what it speaks of far the most."""
        counts = self.counts(document)
        if self._subjects[document]:
            return entity in self._subjects[document]
        most, next_most = [*sorted(counts.values(), reverse=True), 0][:2]
        return counts.get(entity) == most and most >= max(_OFTEN, 1.5 * next_most)


class Between:
    """The corpus for one head and tail. It saves retrieving for entities that equation 3 is bound to score 0."""

    def __init__(self, corpus: StoreCorpus, head: str, tail: str) -> None:
        self._corpus = corpus
        self._ends = [set(corpus.documents(end)) for end in (head, tail)]

    def counts(self, document: Piece) -> Mapping[str, int]:
        return self._corpus.counts(document)

    def retrieve(self, entity: str) -> Piece | None:
        documents = self._corpus.documents(entity)
        can_bridge = all(not end.isdisjoint(documents) for end in self._ends)
        return self._corpus.own_document(entity) if can_bridge else None
