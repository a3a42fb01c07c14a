"""Looking through documents, entities and facts.

A method that takes `offset` and `limit` returns that part of its list as a `Page`, whose `total` counts the whole.
"""

import sys
from collections.abc import Iterable
from typing import get_args

import penman

from hopstone.api.collection.base import Base
from hopstone.entities import lookup
from hopstone.errors import InputError
from hopstone.query.browsing import documents, entities, occurrences
from hopstone.query.scope import Within, resolve
from hopstone.records import Entity, Fact, Mention
from hopstone.records.assertions import Factuality, checked
from hopstone.records.browsing import DocumentSummary, EntitySummary, Event, Excerpt, IndexEntry, Page
from hopstone.records.kinds import VALUES, Kind

_TYPES = [kind for kind in get_args(Kind) if kind not in VALUES]


class Browsing(Base):
    def documents(self) -> list[str]:
        """The ids, in order."""
        return self._store.documents.names()

    def catalogue(
        self,
        containing: str = "",
        *,
        entity: Entity | str | None = None,
        ids: Iterable[str] | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Page[DocumentSummary]:
        """The documents with every word of `containing` in their id or title, that mention `entity`, among `ids`."""
        with self._store.database.reading():
            id = None if entity is None else self._id(entity)
            return documents.catalogue(self._store, containing, id, ids, *window(offset, limit))

    def text(self, document: str) -> str:
        """The stored text that quotes index into. Raises `UnknownDocumentError`."""
        self._require(document)
        return self._store.documents.text(document) or ""

    def excerpt(self, document: str, start: int = 0, end: int | None = None) -> Excerpt:
        """The whole passages that hold these characters, with their sentences and the entities that those mention."""
        if start < 0 or (end is not None and end < start):
            raise InputError(f"An excerpt cannot run from {start} to {end}. Count from 0, and give the start first.")
        with self._store.database.reading():
            self._require(document)
            return documents.excerpt(self._store, document, start, end)

    def find(self, document: str, words: str) -> list[tuple[int, int]]:
        """The start and end of each place where a document has these letters, whatever their case and accents."""
        return occurrences.occurrences(self.text(document), words)

    def index(self, document: str) -> Page[IndexEntry]:
        """The entities that a document mentions, the most mentioned first."""
        with self._store.database.reading():
            self._require(document)
            return documents.index(self._store, document)

    def entities(self, name: str) -> list[Entity]:
        """The entities that a name or id fits, likeliest first. Raises `UnknownNameError`, with near matches."""
        with self._store.database.reading():
            return Page(known.entity for known in lookup.look_up(self._store, name))

    def complete(self, text: str, limit: int = 10, *, type: str | None = None, offset: int = 0) -> list[EntitySummary]:
        """The entities whose name has words that begin so, best known first. With no text, the best known of all."""
        if type not in (None, *_TYPES):
            raise InputError(f'No name has the type "{type}". Give one of: {", ".join(_TYPES)}.')
        with self._store.database.reading():
            return entities.complete(self._store, text, type, *window(offset, limit))

    def summary(self, entity: Entity | str) -> EntitySummary:
        """An entity with the sentence that introduces it. Here and below, a name stands for its likeliest bearer."""
        with self._store.database.reading():
            return entities.summaries(self._store, [self._id(entity)])[0]

    def mentions(self, entity: Entity | str, *, offset: int = 0, limit: int | None = None) -> Page[Mention]:
        """The mentions of an entity, document by document."""
        with self._store.database.reading():
            return entities.mentions(self._store, self._id(entity), *window(offset, limit))

    def facts(
        self,
        *,
        document: str | None = None,
        entity: Entity | str | None = None,
        status: Factuality | None = "asserted",
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Page[Fact]:
        """The facts that a document states, or that have an entity at either end (its own first), or all of them.

        They are those that are asserted, unless `status` names another, or is None for any.
        """
        with self._store.database.reading():
            if document is not None:
                self._require(document)
            id = None if entity is None else self._id(entity)
            scope = resolve(self._store, within, after, before, author)
            return entities.facts(self._store, document, id, checked(status), scope, *window(offset, limit))

    def facts_in(self, document: str, start: int, end: int) -> Page[Fact]:
        """The facts, of any status, of the sentences that hold these characters."""
        with self._store.database.reading():
            self._require(document)
            return Page(documents.facts_in(self._store, document, start, end))

    def neighbours(self, entity: Entity | str, *, offset: int = 0, limit: int | None = None) -> Page[Fact]:
        """A hop to each entity that a fact or a sentence joins to this one, the closest first."""
        with self._store.database.reading():
            return entities.neighbours(self._store, self._id(entity), *window(offset, limit))

    def timeline(
        self, entity: Entity | str, *, status: Factuality | None = "asserted", offset: int = 0, limit: int | None = None
    ) -> Page[Event]:
        """The dated events and facts in which the entity has a part, earliest first. A `status` of None is any."""
        from hopstone.query.browsing.timeline import timeline

        with self._store.database.reading():
            return timeline(self._store, self._id(entity), checked(status), *window(offset, limit))

    def graphs(self, document: str) -> list[penman.Graph]:
        """The AMR of each sentence of a document, with the sentence and its offsets as metadata."""
        from hopstone.export.graphs import document_graphs

        self._require(document)
        with self._store.database.reading():
            return list(document_graphs(self._store, document))

    def _id(self, entity: Entity | str) -> str:
        """The id that the entity has now."""
        return lookup.look_up(self._store, entity.id if isinstance(entity, Entity) else entity)[0].entity.id


def window(offset: int, limit: int | None) -> tuple[int, int]:
    if offset < 0 or (limit is not None and limit < 1):
        raise InputError(f"The offset must be at least 0 and the limit at least 1, not {offset} and {limit}.")
    return min(offset, sys.maxsize), sys.maxsize if limit is None else min(limit, sys.maxsize)
