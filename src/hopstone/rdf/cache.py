"""A collection's RDF on disk: a cache that whoever queries it first brings up to date.

The folder holds a pyoxigraph database, a `state.json` that says which revision of which store it shows, and a
lock. Queries share the lock and an update holds it alone, since pyoxigraph cannot be read while another process
writes. The state is deleted before an update and written after it, so an update that dies leads to a rebuild.
"""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO, Literal, NamedTuple

from filelock import ReadWriteLock, Timeout
from pyoxigraph import RdfFormat, Store, serialize

from hopstone.errors import InputError, StoreError
from hopstone.rdf.results import Result
from hopstone.rdf.source import Source
from hopstone.rdf.sparql import Query
from hopstone.rdf.terms import PREFIXES
from hopstone.rdf.updating import Progress, apply
from hopstone.senses import Lesk, WordNet, find_wordnet

FORMAT = 1  # raise this when the same records come to give other quads
FORMATS = {"nquads": RdfFormat.N_QUADS, "trig": RdfFormat.TRIG, "turtle": RdfFormat.TURTLE}

_PATIENCE = 0.25  # seconds to wait for the lock before looking whether another has done the update


class _State(NamedTuple):
    """`recipe` names all that the quads depend on besides the revision. `database` is a subfolder."""

    recipe: str
    revision: int
    database: str


class RdfCache:
    """The RDF of `source`, kept in `folder`. Nothing stays open between calls, which any thread or process may make.

    `progress` is told how many documents of how many are done, when an update has any to describe.
    """

    def __init__(self, folder: Path, source: Source, progress: Progress | None = None) -> None:
        self._folder = folder
        self._source = source
        self._progress = progress
        self._state_file = folder / "state.json"

    def query(self, query: Query | str) -> Result:
        """Run a SPARQL query. One that is malformed or not allowed is refused before any update."""
        query = Query(query) if isinstance(query, str) else query
        with self._current(before_update=query.check) as (_, database):
            return query.run(database)

    def export(self, output: IO[bytes], format: str = "nquads") -> None:
        """Write every quad as "nquads" or "trig", or the union of the graphs as "turtle"."""
        if format not in FORMATS:
            raise InputError(f"There is no RDF format {format!r}. Choose from {', '.join(FORMATS)}.")
        with self._current() as (store, _):
            if FORMATS[format].supports_datasets:
                store.dump(output, FORMATS[format], prefixes=PREFIXES)
            else:
                serialize((quad.triple for quad in store), output, FORMATS[format], prefixes=PREFIXES)

    def update(self) -> None:
        """Do now what the next query would have to do first."""
        with self._current():
            pass

    def discard(self) -> None:
        """Delete the cached data, and with it the text of removed documents, which pyoxigraph never lets go of."""
        if self._folder.is_dir():
            with self._lock("write"):
                self._clear()

    @contextmanager
    def _current(self, before_update: Callable[[], None] | None = None) -> Iterator[tuple[Store, Path]]:
        """The dataset and its folder, read-only and no older than the store is now."""
        wordnet = find_wordnet()
        recipe = self._recipe(wordnet)
        revision = self._source.revision()
        updates = 0
        while True:
            with self._lock("read"):
                if dataset := self._dataset(recipe, revision):
                    yield dataset
                    return
            if before_update:
                before_update()
                before_update = None
            with suppress(Timeout), self._lock("write", _PATIENCE):
                recipe = self._update(wordnet)
                if (updates := updates + 1) > 1:  # the last was discarded between the two locks, so keep this lock
                    if not (dataset := self._dataset(recipe, revision)):
                        raise self._failure("it is out of date as soon as it is built")
                    yield dataset
                    return

    def _dataset(self, recipe: str, revision: int) -> tuple[Store, Path] | None:
        state = self._state(recipe)
        if state and state.revision >= revision and (store := self._open(state, "read")) is not None:
            return store, self._folder / state.database
        return None

    def _recipe(self, wordnet: WordNet | None) -> str:
        senses = wordnet.fingerprint if wordnet else None
        return json.dumps([FORMAT, version("hopstone"), version("pyoxigraph"), self._source.identity(), senses])

    def _update(self, wordnet: WordNet | None) -> str:
        """Returns the recipe that it followed."""
        recipe = self._recipe(wordnet)
        state = self._state(recipe)
        changes = self._source.changes(state.revision if state else None)
        store = self._open(state, "write") if state and self._recipe(wordnet) == recipe else None
        if state and store is None:  # it is damaged, or the store has just emptied its log and taken a new identity
            changes = self._source.changes(None)
        try:
            self._state_file.unlink(missing_ok=True)
            if state is None or store is None:
                self._clear()
                database = f"data-{uuid.uuid4().hex}"  # a failed update may still hold the last one open
                store = Store(self._folder / database)
            else:
                database = state.database
            apply(store, self._source, changes, Lesk(wordnet) if wordnet else None, self._progress)
            store.flush()
            self._state_file.write_text(json.dumps(_State(recipe, changes.revision, database)), encoding="utf-8")
        except (OSError, RuntimeError) as error:
            raise self._failure(error) from error
        return recipe

    def _state(self, recipe: str) -> _State | None:
        """The state, unless it is missing, or is of another store, or is ahead of a store restored from a backup."""
        try:
            state = _State(*json.loads(self._state_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return state if state.recipe == recipe and state.revision <= self._source.revision() else None

    def _open(self, state: _State, mode: Literal["read", "write"]) -> Store | None:
        """The database, unless it is missing or damaged."""
        path = self._folder / state.database
        with suppress(OSError, RuntimeError):
            if (path / "CURRENT").is_file():  # without it, opening to write would make an empty database
                return Store.read_only(str(path)) if mode == "read" else Store(path)
        return None

    def _clear(self) -> None:
        self._state_file.unlink(missing_ok=True)
        for database in self._folder.glob("data-*"):
            shutil.rmtree(database)

    @contextmanager
    def _lock(self, mode: Literal["read", "write"], timeout: float = -1) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / "lock").touch()
        except OSError as error:
            raise self._failure(error) from error
        with (
            closing(ReadWriteLock(self._folder / "lock", is_singleton=False)) as lock,
            lock.read_lock() if mode == "read" else lock.write_lock(timeout),
        ):
            yield

    def _failure(self, cause: object) -> StoreError:
        return StoreError(
            f"The RDF cache in {self._folder} cannot be brought up to date ({cause}). "
            "Check that there is room and leave to write there. The folder can safely be deleted."
        )
