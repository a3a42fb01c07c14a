"""A collection's RDF on disk: a cache that whoever queries it first brings up to date.

It has only the core of the dataset until something needs the sentences' graphs, and from then on the whole.

pyoxigraph never lets go of a string, so the only way to erase a document is to go back to a database that never had it.
The first build is therefore kept untouched as the *base*, and updates go to a copy that shares its files. Erasing a
document that came later drops only the copy. Erasing one of the base's own drops both.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO, cast

from filelock import Timeout
from pyoxigraph import RdfFormat, Store, serialize

from hopstone.errors import InputError
from hopstone.rdf.dataset import DOCUMENT
from hopstone.rdf.folder import Folder, Name, Note
from hopstone.rdf.results import Result
from hopstone.rdf.senses import find_wordnet
from hopstone.rdf.source import Changes, Source
from hopstone.rdf.sparql import Query
from hopstone.rdf.terms import ENTITY, PREFIXES
from hopstone.rdf.updating import Progress, apply, has_document, has_entity
from hopstone.rdf.writing import Escaping

FORMAT = 3  # raise this when the same records come to give other quads
FORMATS = {"nquads": RdfFormat.N_QUADS, "trig": RdfFormat.TRIG, "turtle": RdfFormat.TURTLE}

_PATIENCE = 0.25  # seconds to wait for the lock before looking whether another has done the update


class RdfCache:
    """The RDF of `source`, kept in `folder`. Nothing stays open between calls, which any thread or process may make.

    `progress` is told how many documents of how many are done, when an update has any to describe. The cache takes
    its owner and mode from the file `like`, and without one is private.
    """

    def __init__(
        self,
        folder: Path,
        source: Source,
        progress: Progress | None = None,
        *,
        like: Path | None = None,
        is_read_only: bool = False,
    ) -> None:
        self._folder = Folder(folder, like, is_read_only)
        self._source = source
        self._progress = progress

    def query(self, query: Query | str) -> Result:
        """Run a SPARQL query. One that is malformed or not allowed is refused before any update."""
        query = Query(query) if isinstance(query, str) else query
        with self._current(query.needs_whole, query.check) as (_, database):
            return query.run(database)

    def export(self, output: IO[bytes], format: str = "nquads") -> None:
        """Write every quad as "nquads" or "trig", or the union of the graphs as "turtle"."""
        if format not in FORMATS:
            raise InputError(f"There is no RDF format {format!r}. Choose from {', '.join(FORMATS)}.")
        output = cast(IO[bytes], Escaping(output))
        with self._current(whole=True) as (store, _):
            if FORMATS[format].supports_datasets:
                store.dump(output, FORMATS[format], prefixes=PREFIXES)
            else:
                serialize((quad.triple for quad in store), output, FORMATS[format], prefixes=PREFIXES)

    def is_whole(self) -> bool:
        """Whether it was last made with the sentences' graphs."""
        return any(note.is_whole for note in (self._folder.note("state"), self._folder.note("base")) if note)

    def is_current(self, whole: bool = True) -> bool:
        """Whether it can be queried without being written."""
        with self._folder.locked("read"):
            return self._dataset(_recipe(), self._source.revision(), whole) is not None

    def update(self, whole: bool = True) -> None:
        """Do now what the next query would have to do first."""
        with self._current(whole):
            pass

    def discard(self) -> None:
        """Delete the cached data."""
        if self._folder.path.is_dir():
            with self._folder.locked("write"):
                self._folder.clear()

    def erase(self, empty_log: Callable[[], None]) -> None:
        """Delete all that may hold the text of removed documents, and have the store `empty_log`.

        The store must not change meanwhile.
        """
        with self._folder.locked("write"):
            base = self._unspoilt_base()
            self._folder.clear(but=base)
            empty_log()
            if base:
                self._folder.put("base", base._replace(identity=self._source.identity()))

    def _unspoilt_base(self) -> Note | None:
        """The base, if it was built before all removals and without their documents, with what it has missed."""
        source, base, removals = self._source, self._note("base"), self._source.removals()
        if base is None or (store := self._folder.open(base, "read")) is None:
            return None
        if any(when <= base.revision or has_document(store, DOCUMENT[id]) for id, when in removals.items()):
            return None
        missed = self._missed(base)
        return base._replace(
            documents=[id for id in missed.documents if id not in removals or source.document(id)],
            entities=[id for id in missed.entities if source.entity(id) or has_entity(store, ENTITY[id])],
        )

    @contextmanager
    def _current(self, whole: bool, before_update: Callable[[], None] | None = None) -> Iterator[tuple[Store, Path]]:
        """The dataset and its folder, read-only and no older than the store is now."""
        recipe, revision = _recipe(), self._source.revision()
        updates = 0
        while True:
            with self._folder.locked("read"):
                if dataset := self._dataset(recipe, revision, whole):
                    yield dataset
                    return
            if before_update:
                before_update()
                before_update = None
            with suppress(Timeout), self._folder.locked("write", _PATIENCE):
                try:
                    note = self._update(recipe, whole)
                except (OSError, RuntimeError) as error:
                    raise self._folder.failure(error) from error
                if (updates := updates + 1) > 1:  # the last was discarded between the two locks, so keep this lock
                    if (store := self._folder.open(note, "read")) is None:
                        raise self._folder.failure("it cannot be read as soon as it is built")
                    yield store, self._folder.path / note.database
                    return

    def _dataset(self, recipe: str, revision: int, whole: bool) -> tuple[Store, Path] | None:
        state = self._note("state", recipe, whole)
        if state and state.revision >= revision and (store := self._folder.open(state, "read")) is not None:
            return store, self._folder.path / state.database
        return None

    def _update(self, recipe: str, whole: bool) -> Note:
        note = self._catch_up(recipe, whole) or self._build(recipe, whole)
        self._folder.put("state", note)
        return note

    def _build(self, recipe: str, whole: bool) -> Note:
        self._folder.clear()
        identity, changes, path = self._source.identity(), self._source.changes(None), self._folder.vacancy()
        apply(store := Store(path), self._source, changes, whole, self._progress)
        store.optimize()  # or each later update would start this merging of its files, and wait for it
        note = Note(recipe, identity, changes.revision, path.name, whole)
        if self._source.revision() == changes.revision:  # or it may have words of documents that it lacks
            self._folder.put("base", note)
        return note

    def _catch_up(self, recipe: str, whole: bool) -> Note | None:
        """None if there is nothing sound to carry on from."""
        state, base = self._note("state", recipe, whole), self._note("base", recipe, whole)
        note = state if state and not (base and base.database == state.database) else base and self._copy(base)
        if note is None or (store := self._folder.open(note, "write")) is None:
            return None
        changes = self._missed(note)
        if self._source.identity() != note.identity:  # the log has just been emptied
            return None
        self._folder.drop("state")
        apply(store, self._source, changes, note.is_whole, self._progress)
        return Note(recipe, note.identity, changes.revision, note.database, note.is_whole)

    def _copy(self, base: Note) -> Note | None:
        self._folder.clear(but=base)
        if (store := self._folder.open(base, "write")) is None:
            return None
        store.backup(path := self._folder.vacancy())
        return base._replace(database=path.name)

    def _missed(self, note: Note) -> Changes:
        logged = self._source.changes(note.revision)
        documents, entities = {*logged.documents, *note.documents}, {*logged.entities, *note.entities}
        return Changes(logged.revision, sorted(documents), sorted(entities))

    def _note(self, name: Name, recipe: str | None = None, whole: bool = False) -> Note | None:
        """None if it is of another store or recipe, has too little, or is ahead of a store restored from a backup."""
        note = self._folder.note(name)
        is_ours = note and note.identity == self._source.identity() and note.revision <= self._source.revision()
        return note if note and is_ours and recipe in (None, note.recipe) and note.is_whole >= whole else None


def _recipe() -> str:
    """All that the quads depend on besides the store."""
    wordnet = find_wordnet()
    return json.dumps([FORMAT, version("hopstone"), version("pyoxigraph"), wordnet.fingerprint if wordnet else None])
