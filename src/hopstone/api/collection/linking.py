"""Linking entities to a knowledge base."""

import os
from pathlib import Path

from hopstone.api.collection.base import Base
from hopstone.records import Progress


class Linking(Base):
    def add_knowledge_base(self, path: str | os.PathLike[str], *, progress: Progress | None = None) -> int:
        """Load a Wikidata dump or a JSON Lines file, link the entities to it, and return how many entries it had.

        A malformed line raises `InputError`. The entries before it may be kept; loading them again does no harm.
        """
        from hopstone.entities.linking import read_entries
        from hopstone.entities.wikification import add_entries

        with self._changing("loading a knowledge base"):
            entries = add_entries(self._store, read_entries(file := Path(path).expanduser()), progress)
            with self._store.database.writing():
                self._store.knowledge.note_source(file)
        return entries

    def fetch_knowledge_base(
        self,
        *,
        endpoint: str | None = None,
        contact: str | None = None,
        refresh: bool = False,
        progress: Progress | None = None,
    ) -> int:
        """Send the entities' names to Wikidata, link the entities to what comes back, and return how many entries did.

        `endpoint` is the api.php of another Wikibase. `contact`, an e-mail or web address, goes in the user agent.
        No name is sent twice, unless to `refresh`. Raises `FetchError`; what came before it is kept.
        """
        from hopstone.entities.fetching import fetch_entries
        from hopstone.entities.linking import WIKIDATA, Api

        api = Api(WIKIDATA if endpoint is None else endpoint, contact)
        with self._changing("fetching a knowledge base"):
            return fetch_entries(self._store, api, refresh, progress)
