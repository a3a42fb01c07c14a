"""A collection's RDF on disk: a cache that whoever queries it first brings up to date.

It has only the core of the dataset until something needs the sentences' graphs, and from then on the whole.

An update takes out what has changed, and describes it afresh. Erasing does only the first, compacts the database, and
leaves the second to the next query.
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
from hopstone.rdf.compaction import compact, keys_of, unused
from hopstone.rdf.folder import Folder, Note
from hopstone.rdf.removal import has_document, take_out
from hopstone.rdf.results import Result
from hopstone.rdf.senses import find_wordnet
from hopstone.rdf.source import Changes, Source
from hopstone.rdf.sparql import Query
from hopstone.rdf.terms import PREFIXES
from hopstone.rdf.updating import Progress, put_in
from hopstone.rdf.writing import Escaping

FORMAT = 4  # raise this when the same records come to give other quads
FORMATS = {"nquads": RdfFormat.N_QUADS, "trig": RdfFormat.TRIG, "turtle": RdfFormat.TURTLE}

_PATIENCE = 0.25  # seconds to wait for the lock before looking whether another has done the update
_FEW = 50  # documents, which are always taken out one by one, and whose first build needs no compacting
_SHARE_WORTH_A_BUILD = 0.3  # of the documents; taking out more is slower than describing the rest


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
        return bool((note := self._folder.note()) and note.is_whole)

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
        """Leave nothing of removed documents in the files, and have the store `empty_log`.

        The store must not change meanwhile.
        """
        with self._folder.locked("write"):
            try:
                note = self._purge()
            except (
                OSError,
                RuntimeError,
                ValueError,
                InputError,
            ):  # what cannot be purged can still be deleted
                note = None
            if note is None:
                self._folder.clear()
            empty_log()
            if note:
                self._folder.put(note._replace(identity=self._source.identity()))

    def _purge(self) -> Note | None:
        """Returns the note, with what the database now lacks. None if there is nothing worth keeping."""
        if (note := self._note(_recipe())) is None or (store := self._folder.open(note, "write")) is None:
            return None
        if not self._take_out(store, missed := self._missed(note)):
            return None
        if retired := self._folder.take_retired():
            spellings = unused(store, retired)
            store.flush()
            del store  # which is how it is closed
            compact(self._folder.path / note.database, keys_of(spellings, self._folder.vacancy()))
        present = self._source.changes(None)
        return note._replace(
            documents=sorted({*missed.documents} & {*present.documents}),
            entities=sorted({*missed.entities} & {*present.entities}),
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
        note = self._note(recipe, whole)
        if note and note.revision >= revision and (store := self._folder.open(note, "read")) is not None:
            return store, self._folder.path / note.database
        return None

    def _update(self, recipe: str, whole: bool) -> Note:
        note = self._catch_up(recipe, whole) or self._build(recipe, whole)
        self._folder.put(note)
        return note

    def _build(self, recipe: str, whole: bool) -> Note:
        self._folder.clear()
        identity, changes, path = self._source.identity(), self._source.changes(None), self._folder.vacancy()
        put_in(Store(path), self._source, changes, whole, self._progress)
        if len(changes.documents) > _FEW:
            compact(path)  # or each later update would start the merging of its files, and wait for it
        self._folder.retire(())
        return Note(recipe, identity, changes.revision, path.name, whole)

    def _catch_up(self, recipe: str, whole: bool) -> Note | None:
        """None if there is nothing sound to carry on from."""
        if (note := self._note(recipe, whole)) is None or (store := self._folder.open(note, "write")) is None:
            return None
        changes = self._missed(note)
        if self._source.identity() != note.identity:  # the log has just been emptied
            return None
        if not self._take_out(store, changes):
            return None
        put_in(store, self._source, changes, note.is_whole, self._progress)
        return Note(recipe, note.identity, changes.revision, note.database, note.is_whole)

    def _take_out(self, store: Store, changes: Changes) -> bool:
        """False if so much has changed that it is better to start again."""
        count = sum(has_document(store, id) for id in changes.documents)
        if count > _FEW and count > _SHARE_WORTH_A_BUILD * len(self._source.changes(None).documents):
            return False
        self._folder.drop_note()
        self._folder.retire(take_out(store, changes))
        return True

    def _missed(self, note: Note) -> Changes:
        logged = self._source.changes(note.revision)
        documents, entities = {*logged.documents, *note.documents}, {*logged.entities, *note.entities}
        return Changes(logged.revision, sorted(documents), sorted(entities))

    def _note(self, recipe: str, whole: bool = False) -> Note | None:
        """None if it is of another store or recipe, has too little, or is ahead of a store restored from a backup."""
        note = self._folder.note()
        is_ours = note and note.identity == self._source.identity() and note.revision <= self._source.revision()
        return note if note and is_ours and note.recipe == recipe and note.is_whole >= whole else None


def _recipe() -> str:
    """All that the quads depend on besides the store."""
    wordnet = find_wordnet()
    return json.dumps([FORMAT, version("hopstone"), version("pyoxigraph"), wordnet.fingerprint if wordnet else None])
