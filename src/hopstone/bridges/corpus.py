"""A store, as PILOT sees it."""

from collections.abc import Callable, Mapping

from hopstone.bridges.retrieval import Retriever
from hopstone.store import Store
from hopstone.store.graph import Presence

_OFTEN = 3  # mentions
_MOST_RANKED = 50  # documents


class StoreCorpus:
    """Documents are rows. What is read is remembered, so use one for a single query."""

    def __init__(self, store: Store, retriever: Callable[[], Retriever]) -> None:
        self._graph, self._documents = store.graph, store.documents
        self._likenesses: dict[int, tuple[str, bytes]] = {}
        self._counts: dict[int, dict[str, int]] = {}
        self._subjects: dict[int, set[str]] = {}
        self._presence: dict[str, list[Presence]] = {}
        self._retriever = retriever

    def counts(self, document: int) -> Mapping[str, int]:
        """A title counts as a mention of the subject that it names."""
        if document not in self._counts:
            present = self._graph.presence_in([document])
            self._counts[document] = {each.entity: max(each.mentions, 1) for each in present}
            self._subjects[document] = {each.entity for each in present if each.is_subject}
        return self._counts[document]

    def own_document(self, entity: str) -> int:
        """The entity's one page if it has one, or else the document that the retriever finds most about it."""
        documents = self.documents(entity)
        pages = [each.document for each in self._presence[entity] if each.is_subject]
        if len(documents) == 1 or len(pages) == 1:
            return documents[0]
        name = self._graph.known([entity])[entity].entity.name
        return self._retriever().rank(name, documents[:_MOST_RANKED], pages)[0]

    def documents(self, entity: str) -> list[int]:
        """The documents that mention an entity, those most about it first. Of exact copies, only the first."""
        if entity not in self._presence:
            present = self._graph.presence_of([entity])
            self._likenesses |= self._documents.likenesses(
                {each.document for each in present} - self._likenesses.keys()
            )
            originals: dict[str, Presence] = {}
            for each in present:
                originals.setdefault(self._likenesses[each.document][0], each)
            self._presence[entity] = sorted(originals.values(), key=lambda each: (-each.is_subject, -each.mentions))
        return [each.document for each in self._presence[entity]]

    def fingerprint(self, document: int) -> bytes:
        """Equal for those that have the same text, among the rows that `documents` has given."""
        return self._likenesses[document][1]

    def shared(self, one: str, other: str) -> list[int]:
        """The documents that mention both, those most about the rarer of the two first."""
        few, many = sorted((self.documents(one), self.documents(other)), key=len)
        return list(filter(set(many).__contains__, few))

    def is_about(self, document: int, entity: str) -> bool:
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

    def counts(self, document: int) -> Mapping[str, int]:
        return self._corpus.counts(document)

    def retrieve(self, entity: str) -> int | None:
        documents = self._corpus.documents(entity)
        can_bridge = all(not end.isdisjoint(documents) for end in self._ends)
        return self._corpus.own_document(entity) if can_bridge else None
