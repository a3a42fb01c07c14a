"""A store, as PILOT sees it."""

from collections.abc import Mapping

from hopstone.store import Store
from hopstone.store.graph import Presence


class StoreCorpus:
    """Documents are rows. What is read is remembered, so use one for a single query."""

    def __init__(self, store: Store) -> None:
        self._graph = store.graph
        self._counts: dict[int, dict[str, int]] = {}
        self._subjects: dict[int, set[str]] = {}
        self._presence: dict[str, list[Presence]] = {}
        self._own: dict[str, int | None] = {}

    def counts(self, document: int) -> Mapping[str, int]:
        """A title counts as a mention of the subject that it names."""
        if document not in self._counts:
            present = self._graph.presence_in([document])
            self._counts[document] = {each.entity: max(each.mentions, 1) for each in present}
            self._subjects[document] = {each.entity for each in present if each.is_subject}
        return self._counts[document]

    def retrieve(self, entity: str) -> int | None:
        if entity not in self._own:
            own = self._graph.own_document(entity)
            self._own[entity] = own.document if own else None
        return self._own[entity]

    def documents(self, entity: str) -> list[int]:
        """The documents that mention an entity, those most about it first."""
        if entity not in self._presence:
            present = self._graph.presence_of([entity])
            self._presence[entity] = sorted(present, key=lambda each: (-each.is_subject, -each.mentions))
        return [each.document for each in self._presence[entity]]

    def is_subject(self, entity: str, document: int) -> bool:
        self.counts(document)
        return entity in self._subjects[document]
