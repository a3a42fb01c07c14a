"""The one SQLite file that holds a collection. No SQL is written outside this package."""

from pathlib import Path

from hopstone.records import Status
from hopstone.store.database import FORMAT, Database
from hopstone.store.decisions import Decisions
from hopstone.store.documents import Documents
from hopstone.store.erasure import Erasure
from hopstone.store.feed import Feed
from hopstone.store.files import Files
from hopstone.store.graph import Graph
from hopstone.store.identity import Identity
from hopstone.store.knowledge import Knowledge
from hopstone.store.lock import WriterLock, writer
from hopstone.store.pieces import Pieces
from hopstone.store.texts import Texts


class Store:
    """A connection, and its queries grouped by subject."""

    def __init__(self, path: Path, create: bool) -> None:
        self.database = Database(path, create)
        self.documents = Documents(self.database)
        self.files = Files(self.database)
        self.identity = Identity(self.database)
        self.graph = Graph(self.database)
        self.pieces = Pieces(self.database)
        self.texts = Texts(self.database)
        self.knowledge = Knowledge(self.database)
        self.feed = Feed(self.database)
        self.decisions = Decisions(self.database)
        self.erasure = Erasure(self.database)
        self.lock = WriterLock(path)

    def status(self, recipe: str) -> Status:
        """`recipe` is that of the analysis as it would be made now."""
        value = self.database.value
        holder = writer(self.database.path)
        has_work_left = self.identity.stale_blocks() or self.decisions.stale_documents() or self.erasure.is_due()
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
            entities=value("SELECT count(*) FROM entities WHERE type NOT IN ('date', 'number')"),
            facts=value("SELECT count(*) FROM facts"),
            knowledge_base=value("SELECT count(*) FROM entries"),
            failed=tuple(self.files.failures()),
            outdated=self.documents.count_outdated(recipe),
            writer=holder,
            interrupted=bool(has_work_left) and not holder,
        )
