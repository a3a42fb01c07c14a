"""A user's decisions about who is who."""

from collections.abc import Iterable

from hopstone.api.collection.base import Base
from hopstone.errors import InputError
from hopstone.records import Entity, Mention
from hopstone.records.reports import Decision


class Correcting(Base):
    def merge(self, a: Entity | str, b: Entity | str, *more: Entity | str) -> Entity:
        """Make one entity of several, named as `a` is. Each is an `Entity`, an id, or a name that no other has."""
        from hopstone.entities import decisions

        with self._changing("merging"):
            id = decisions.merge(self._store, [a, b, *more])
        return self._store.graph.known([id])[id].entity

    def split(self, entity: Entity | str, documents: Iterable[str]) -> Entity:
        """Make the entity's mentions in these documents an entity of their own, and return that."""
        from hopstone.entities import decisions

        names = [documents] if isinstance(documents, str) else list(documents)
        with self._changing("splitting"):
            for name in names:
                self._require(name)
            id = decisions.split(self._store, entity, names)
        return self._store.graph.known([id])[id].entity

    def reassign(self, mention: Mention | tuple[str, int, int], entity: Entity | str | None) -> Entity:
        """Give one mention, with the facts that rest on it, to another entity or, with None, to a new one.

        The mention is a `Mention`, or a document's id with a start and an end, which may be of unresolved words.
        """
        from hopstone.entities import decisions

        name, start, end = (
            (mention.quote.document, mention.start, mention.end) if isinstance(mention, Mention) else mention
        )
        with self._changing("reassigning a mention"):
            self._require(name)
            if isinstance(mention, Mention) and (self._store.documents.text(name) or "")[start:end] != mention.text:
                raise InputError(f'{name} has changed since "{mention.text}" was found in it. Look that up again.')
            id = decisions.reassign(self._store, name, start, end, entity)
        return self._store.graph.known([id])[id].entity

    def confirm(self, entity: Entity | str) -> Entity:
        """Say that all of an entity's present mentions are rightly one, so that `review` asks no more about them."""
        from hopstone.entities import decisions

        with self._changing("confirming an entity"):
            id = decisions.confirm(self._store, entity)
        return self._store.graph.known([id])[id].entity

    def distinguish(self, a: Entity | str, b: Entity | str, *more: Entity | str) -> Decision:
        """Say that these are different, so that they stay apart and `review` asks no more about them."""
        from hopstone.entities import decisions

        with self._changing("distinguishing entities"):
            return decisions.distinguish(self._store, [a, b, *more])

    def decisions(self) -> list[Decision]:
        """The decisions that are in force, oldest first."""
        from hopstone.entities import decisions

        with self._store.database.reading():
            return decisions.decisions(self._store)

    def undo(self, decision: int | None = None) -> Decision:
        """Take back a decision, by default the last. Its `entities` are those that there are afterwards."""
        from hopstone.entities import decisions

        with self._changing("undoing a decision"):
            return decisions.undo(self._store, decision)
