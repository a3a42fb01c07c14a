"""The entry object. Everything that the command line does, it does through this.

Each method imports what it needs, so that opening a store or asking for its status loads no model library.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, Self, TypeVar

import penman

from hopstone.entities import lookup, records
from hopstone.entities.resolution import resolve_entities
from hopstone.errors import InputError, UnknownDocumentError
from hopstone.records import (
    AddReport,
    Answer,
    Connection,
    Document,
    Entity,
    Fact,
    Hit,
    Mention,
    Progress,
    Source,
    Status,
)
from hopstone.store import Store

if TYPE_CHECKING:
    from hopstone.rdf import RdfCache, Result

_T = TypeVar("_T")

EXPORT_FORMATS = ("nquads", "trig", "turtle", "penman")


class Collection:
    """The documents in one store, which is created unless `create` is false.

    Raises `StoreError` if the file is not a store or is from a newer version. Use it in the thread that opened it.
    """

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store = Store(self.path, create)
        self._loaded: dict[Callable[[Store], Any], tuple[int, Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Collection({str(self.path)!r})"

    def close(self) -> None:
        self._store.database.close()

    def add(
        self,
        sources: Source | Iterable[Source],
        *,
        parser: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Read files, folders and `Document`s, passing over whatever has not changed.

        A document replaces any that has its id, and is stored whole or not at all. A file that cannot be read
        is in the report's `failed`. A path that does not exist raises `InputError`, once the rest are added.
        `progress` is told how many files and documents are done, and of how many if that is known.
        """
        from hopstone.adding.run import Run

        if workers is not None and workers < 1:
            raise InputError(f"There must be at least 1 worker, not {workers}.")
        run = Run(self._store, parser, workers, progress)
        try:
            report = run.add([sources] if isinstance(sources, str | os.PathLike | Document) else sources)
        finally:
            self._update_entities()
        if run.missing:
            raise InputError.missing(", ".join(run.missing))
        return report

    def remove(self, *ids: str) -> int:
        """Remove documents by id, and return how many. The id of a file or folder stands for all that came from it.

        Atomic: if any id is unknown it raises `UnknownDocumentError` and removes nothing.
        """
        from hopstone.adding.removal import remove

        removed = remove(self._store, ids)
        self._update_entities()
        return removed

    def status(self) -> Status:
        with self._store.database.reading():
            return self._store.status()

    def documents(self) -> list[str]:
        """The ids, in order."""
        return self._store.documents.names()

    def text(self, document: str) -> str:
        """The stored text that quotes index into. Raises `UnknownDocumentError`."""
        self._require(document)
        return self._store.documents.text(document) or ""

    def search(self, query: str, k: int = 5) -> list[Hit]:
        """The `k` passages that bear most on a query, best first."""
        from hopstone.search.hits import search
        from hopstone.search.index import Index

        _require_positive(k)
        with self._store.database.reading():
            return search(self._store, self._current(Index), query, k)

    def ask(self, question: str, mode: Literal["auto", "reader"] = "auto") -> Answer:
        """The answer and the sentence that proves it. Its `text` is None if the documents don't say."""
        from hopstone.answering.asking import ask
        from hopstone.search.index import Index

        if mode not in ("auto", "reader"):
            raise InputError(f'The mode "{mode}" is not available. Use "auto" or "reader".')
        with self._store.database.reading():
            return ask(self._store, self._current(Index), question)

    def relate(
        self, head: str, tail: str, k: int = 5, *, score: Literal["default", "paper"] = "default", strict: bool = False
    ) -> Connection:
        """The `k` best paths between two names or entity ids. Raises `UnknownNameError`, with near matches.

        With `strict`, a bridge must be connected to both ends in the knowledge base.
        """
        from hopstone.bridges.finder import Finder
        from hopstone.bridges.paths import relate
        from hopstone.bridges.retrieval import Retriever

        _require_positive(k)
        if score not in ("default", "paper"):
            raise InputError(f'There is no score "{score}". Use "default" or "paper".')
        with self._store.database.reading():
            finder = Finder(self._store, lambda: self._current(Retriever), score, strict)
            return relate(self._store, finder, head, tail, k)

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

    def sparql(self, query: str, *, progress: Progress | None = None) -> "Result":
        """The rows of a SPARQL 1.1 query. Raises `ParseError`, with the line and column, if it is malformed.

        The first query after a change brings the RDF up to date, and tells `progress` how far it has got.
        """
        return self._rdf(progress).query(query)

    def export(
        self, output: str | os.PathLike[str] | IO[bytes], format: str = "nquads", *, progress: Progress | None = None
    ) -> None:
        """Write the whole graph as "nquads", "trig", "turtle" or "penman". A path is replaced atomically."""
        from hopstone.amr import codec
        from hopstone.export.files import writing

        if format not in EXPORT_FORMATS:
            raise InputError(f'There is no format "{format}". Choose from {", ".join(EXPORT_FORMATS)}.')
        with writing(output, spare=self.path) as file:
            if format == "penman":
                file.writelines(f"{codec.encode(g)}\n\n".encode() for id in self.documents() for g in self.graphs(id))
            else:
                self._rdf(progress).export(file, format)

    def add_knowledge_base(self, path: str | os.PathLike[str], *, progress: Progress | None = None) -> int:
        """Load a Wikidata dump or a JSON Lines file, link the entities to it, and return how many entries it had.

        A malformed line raises `InputError`. The entries before it may be kept; loading them again does no harm.
        """
        from hopstone.entities.wikification import add_entries
        from hopstone.linking import read_entries

        try:
            return add_entries(self._store, read_entries(Path(path).expanduser()), progress)
        finally:
            self._update_entities()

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
        from hopstone.linking import WIKIDATA, Api

        api = Api(WIKIDATA if endpoint is None else endpoint, contact)
        try:
            return fetch_entries(self._store, api, refresh, progress)
        finally:
            self._update_entities()

    def _update_entities(self) -> None:
        from hopstone.entities.wikification import link_entities

        resolve_entities(self._store)
        link_entities(self._store)

    def _current(self, load: Callable[[Store], _T]) -> _T:
        """What `load` reads into memory, kept until the store changes."""
        revision = self._store.database.revision()
        if load not in self._loaded or self._loaded[load][0] != revision:
            self._loaded[load] = revision, load(self._store)
        loaded: _T = self._loaded[load][1]
        return loaded

    def _rdf(self, progress: Progress | None) -> "RdfCache":
        from hopstone.export.source import StoreSource
        from hopstone.rdf import RdfCache

        return RdfCache(self.path.with_name(f"{self.path.name}.rdf"), StoreSource(self._store), progress)

    def _id(self, entity: Entity | str) -> str:
        return entity.id if isinstance(entity, Entity) else self.entities(entity)[0].id

    def _require(self, document: str) -> None:
        if self._store.documents.origin(document) is None:
            raise UnknownDocumentError.among(document, self.documents())


def _require_positive(k: int) -> None:
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
