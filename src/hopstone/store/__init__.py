"""The one SQLite file that holds a collection. No SQL is written outside this package."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from hopstone.records import Status
from hopstone.records.kinds import VALUES
from hopstone.store.citations import Citations
from hopstone.store.database import FORMAT, Database
from hopstone.store.decisions import Decisions
from hopstone.store.documents import Documents
from hopstone.store.erasure import Erasure
from hopstone.store.events import Events
from hopstone.store.feed import Feed
from hopstone.store.files import Files
from hopstone.store.graph import Graph
from hopstone.store.identity import Identity
from hopstone.store.knowledge import Knowledge
from hopstone.store.lock import WriterLock, writer
from hopstone.store.removals import Removals
from hopstone.store.segments import Segments
from hopstone.store.texts import Texts
from hopstone.store.words import Words

if TYPE_CHECKING:
    from hopstone.store.concordance import Concordance

_T = TypeVar("_T")


class Store:
    """A connection, and its queries grouped by subject."""

    def __init__(self, path: Path, create: bool) -> None:
        self.database = Database(path, create)
        self.words = Words(self.database)
        self.documents = Documents(self.database, self.words)
        self.citations = Citations(self.database)
        self.files = Files(self.database)
        self.removals = Removals(self.database)
        self.identity = Identity(self.database)
        self.graph = Graph(self.database)
        self.events = Events(self.database)
        self.segments = Segments(self.database)
        self.texts = Texts(self.database)
        self.knowledge = Knowledge(self.database)
        self.feed = Feed(self.database)
        self.decisions = Decisions(self.database)
        self.erasure = Erasure(self.database)
        self.lock = WriterLock(path)
        self._revision = -1
        self._loaded: dict[Callable[[Store], Any], Any] = {}

    def current(self, load: Callable[["Store"], _T]) -> _T:
        """What `load` reads into memory, kept until the store changes."""
        with self.database.reading():
            revision = self.database.revision()
            if revision != self._revision:
                self._revision, self._loaded = revision, {}
            if load not in self._loaded:
                self._loaded[load] = load(self)
        loaded: _T = self._loaded[load]
        return loaded

    def concordance(self) -> "Concordance":
        return self.current(_concordance)

    def close(self) -> None:
        self._loaded.clear()
        self.database.close()
        self.words.close()

    def status(self, recipe: str) -> Status:
        """`recipe` is that of the analysis as it would be made now."""
        value = self.database.value
        holder = writer(self.database.path)
        has_work_left = self.identity.is_stale() or self.decisions.stale_documents()
        return Status(
            store=str(self.database.path),
            format=FORMAT,
            bytes=value("PRAGMA page_count") * value("PRAGMA page_size"),
            documents=value("SELECT count(*) FROM documents"),
            words=value("SELECT coalesce(sum(words), 0) FROM documents"),
            passages=value("SELECT count(*) FROM passages"),
            sentences=value("SELECT count(*) FROM sentences"),
            degraded=value("SELECT count(*) FROM sentences WHERE degraded"),
            mentions=value(
                """SELECT coalesce(sum(mentions), 0) FROM referents JOIN profiles p ON p.id = profile
                WHERE entity IS NOT NULL"""
            ),
            entities=value(f"SELECT count(*) FROM entities WHERE type NOT IN {VALUES}"),
            facts=value("SELECT count(*) FROM facts WHERE status = 'asserted'"),
            knowledge_base=value("SELECT count(*) FROM entries"),
            failed=tuple(self.files.failures()),
            outdated=self.documents.count_outdated(recipe),
            writer=holder,
            interrupted=bool(has_work_left) and not holder,
            unerased=self.erasure.is_due(),
            removals=self.removals.count(),
            unread=tuple(self.files.expected()),
        )


def _concordance(store: Store) -> "Concordance":
    from hopstone.store.concordance import Concordance  # which loads numpy

    return Concordance(store.words)
