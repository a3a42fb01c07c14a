"""Looking through documents, entities and facts."""

from typing import TYPE_CHECKING

import penman

from hopstone.collection.base import Base
from hopstone.entities import lookup, records
from hopstone.records import (
    Entity,
    Fact,
    Mention,
)

if TYPE_CHECKING:
    pass


class Browsing(Base):
    def documents(self) -> list[str]:
        """The ids, in order."""
        return self._store.documents.names()

    def text(self, document: str) -> str:
        """The stored text that quotes index into. Raises `UnknownDocumentError`."""
        self._require(document)
        return self._store.documents.text(document) or ""

    def entities(self, name: str) -> list[Entity]:
        """The entities that a name or id fits, likeliest first. Raises `UnknownNameError`, with near matches."""
        with self._store.database.reading():
            return [known.entity for known in lookup.look_up(self._store, name)]

    def mentions(self, entity: Entity | str) -> list[Mention]:
        """Every mention of an entity, document by document. A name stands for its likeliest bearer."""
        id = self._id(entity)
        with self._store.database.reading():
            return records.mentions(self._store, id)

    def facts(self, *, document: str | None = None, entity: Entity | str | None = None) -> list[Fact]:
        """The facts that a document states, or that have an entity at either end, or all of them."""
        if document is not None:
            self._require(document)
        entities = None if entity is None else [self._id(entity)]
        with self._store.database.reading():
            return records.facts(self._store, self._store.graph.facts(document, entities))

    def graphs(self, document: str) -> list[penman.Graph]:
        """The AMR of each sentence of a document, with the sentence and its offsets as metadata."""
        from hopstone.export.graphs import document_graphs

        self._require(document)
        with self._store.database.reading():
            return list(document_graphs(self._store, document))

    def _id(self, entity: Entity | str) -> str:
        return entity.id if isinstance(entity, Entity) else self.entities(entity)[0].id
