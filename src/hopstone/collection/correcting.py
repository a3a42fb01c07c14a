"""A user's decisions about who is who."""

from collections.abc import Iterable

from hopstone.collection.base import Base
from hopstone.records import Entity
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

    def decisions(self) -> list[Decision]:
        """The merges and splits that are in force, oldest first."""
        from hopstone.entities import decisions

        with self._store.database.reading():
            return decisions.decisions(self._store)

    def undo(self, decision: int | None = None) -> Decision:
        """Take back a merge or a split, by default the last. Its `entities` are those that there are afterwards."""
        from hopstone.entities import decisions

        with self._changing("undoing a decision"):
            return decisions.undo(self._store, decision)
