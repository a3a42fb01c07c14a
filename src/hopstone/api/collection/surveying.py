"""Many documents at one view: a person's dossier, the overview, and a register as its table."""

from hopstone.api.collection.browsing import Browsing, window
from hopstone.entities import lookup
from hopstone.query.scope import Within, resolve
from hopstone.records import Dossier, Entity, Overview, Table
from hopstone.system.controls import require_utf8


class Surveying(Browsing):
    def dossier(self, entity: Entity | str) -> Dossier:
        """All that the documents say of a person. Its `note` says so if the name fits others too."""
        from hopstone.query.browsing.dossier import dossier

        with self._store.database.reading():
            name = entity.id if isinstance(entity, Entity) else entity
            return dossier(self._store, [known.entity for known in lookup.look_up(self._store, name)])

    def overview(
        self,
        *,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
        limit: int = 12,
    ) -> Overview:
        """The main people, organizations, places and correspondents, `limit` of each, and every year."""
        from hopstone.query.browsing.overview import overview

        with self._store.database.reading():
            return overview(self._store, resolve(self._store, within, after, before, author), window(0, limit)[1])

    def table(
        self,
        source: str,
        number: int = 0,
        *,
        containing: str = "",
        sort: str | None = None,
        descending: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Table:
        """A table of a file or document, by its id. Dates and numbers `sort` as such.

        A row must have each word of `containing`. With "trade: smith" it must have them in that column.
        """
        from hopstone.query.browsing.tables import table

        require_utf8(source)
        with self._store.database.reading():
            return table(self._store, source, number, containing, sort, descending, *window(offset, limit))
