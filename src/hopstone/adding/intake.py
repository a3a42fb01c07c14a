"""From documents, one at a time, to rows: what has changed is analysed, and stored a few documents to a transaction.

A file is stamped as read only once all of its documents are stored, so an interrupted run is taken up by the next.
"""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from hopstone.adding import ids
from hopstone.adding.ledger import Ledger
from hopstone.adding.recipe import recipe
from hopstone.adding.vetting import fault, typed
from hopstone.adding.walk import Found, numbered
from hopstone.adding.whereabouts import Whereabouts
from hopstone.adding.workers import Job, Outcome, Workers, analyse_all
from hopstone.entities.clustering import blocks
from hopstone.records import Document
from hopstone.store import Store
from hopstone.store.documents import Origin, digest
from hopstone.store.files import StoredFile


@dataclass
class OpenFile:
    """A file or stream being read. `waiting` counts its documents that are not yet stored, and one more until its end.

    `unshared` is what is left of its one unit of progress, which its documents take by their length.
    """

    stored: StoredFile
    found: Found | None
    size: int
    waiting: int = 1
    is_sound: bool = True
    unshared: float = 1.0
    ids: set[str] = field(default_factory=set)

    def share(self, document: Document) -> float:
        share = min(len(document.text) / self.size, self.unshared / 2) if self.size else 0.0
        self.unshared -= share
        return share


@dataclass(frozen=True)
class Change(Job):
    origin: Origin
    recipe: str
    file: OpenFile | None
    share: float


class Intake:
    def __init__(self, store: Store, ledger: Ledger, places: Whereabouts, parser: str | None, prune: bool) -> None:
        self._store, self._ledger, self._places = store, ledger, places
        self._parser, self._prune = parser, prune
        self._flying: dict[str, Origin] = {}

    def origin(self, id: str) -> Origin | None:
        """As it will be once the documents in flight are stored."""
        return self._flying.get(id) or self._store.documents.origin(id)

    def offer(self, document: Document, file: OpenFile | None) -> Iterator[Change]:
        """The change that a document calls for, if any."""
        document = typed(document)
        share = file.share(document) if file else 1.0
        if reason := fault(document):
            self.fail(document.id, file, reason)
            self._ledger.advance(share)
            return
        origin = Origin(digest(document), file.stored.location if file else None, self._parser)
        if file:
            document, origin = self._with_free_id(document, origin, file)
            file.ids.add(document.id)
        before = self.origin(document.id)
        is_same = before and (before.digest, before.parser) == (origin.digest, origin.parser)
        if before and is_same and document.id not in self._flying:
            self._keep_as_it_is(document.id, before, origin, file)
            self._ledger.advance(share)
            return
        self._flying[document.id] = origin
        if file:
            file.waiting += 1
        analysis, made_by = self._store.documents.analysis(origin) or (None, recipe())
        yield Change(document, analysis, origin, made_by, file, share)

    def store_all(self, changes: Iterable[Change], workers: Workers) -> None:
        with contextlib.closing(analyse_all(changes, self._parser, workers)) as batches:
            for batch in batches:
                with self._store.database.writing():
                    for change, outcome in batch:
                        self._keep(change, outcome)
                self._ledger.advance(sum(change.share for change, _ in batch))
                self._ledger.catch_up()

    def settle(self, file: OpenFile) -> None:
        """Once a file is wholly stored, drop the documents that it no longer has.

        A faulty file may only seem to lack them, so they count as vanished. One that gave nothing at all loses none.
        """
        file.waiting -= 1
        if file.waiting or not (file.is_sound or file.ids):
            return
        documents, location = self._store.documents, file.stored.location
        with self._store.database.writing():
            gone = sorted(set(documents.names(location)) - file.ids - self._flying.keys())
            if file.is_sound or self._prune:
                self._ledger.counts["removed"] += sum(map(documents.remove, gone))
            if file.is_sound:
                self._store.files.stamp(location, file.stored.stamp)
            else:
                self._ledger.vanished += gone

    def fail(self, id: str, file: OpenFile | None, reason: str) -> None:
        with self._store.database.writing():
            if file:
                file.is_sound = False
            else:
                self._store.files.forgive(id)
            self._store.files.fail(self._ledger.fail(file.stored.name if file else id, reason))

    def _with_free_id(self, document: Document, origin: Origin, file: OpenFile) -> tuple[Document, Origin]:
        """A row replaces no other file's row, and none that came before it in its own."""

        def is_ours(id: str) -> bool:
            return id not in file.ids and (held := self.origin(id)) is not None and held.location == origin.location

        def is_free(id: str) -> bool:
            held = self.origin(id)
            if held is None or held.location in (None, origin.location):
                return id not in file.ids
            return held.digest == origin.digest and not self._places.is_there(self._store.files.at(held.location))

        longer = ids.longer(file.stored.name, document.id)
        if is_ours(document.id) or (is_free(document.id) and not (is_ours(longer) and self._is_displaced(longer))):
            return document, origin
        id = next(filter(is_free, numbered(longer)))
        return dataclasses.replace(document, id=id), origin._replace(own_id=document.id)

    def _is_displaced(self, id: str) -> bool:
        return bool((origin := self.origin(id)) and origin.own_id)

    def _keep_as_it_is(self, id: str, before: Origin, origin: Origin, file: OpenFile | None) -> None:
        self._ledger.counts["unchanged"] += 1
        if before != origin or (not file and self._store.files.has_failed(id)):
            with self._store.database.writing():
                self._take_over(id, before, file)
                self._store.documents.move(id, origin)

    def _keep(self, change: Change, outcome: Outcome) -> None:
        store, file, id = self._store, change.file, change.document.id
        if self._flying.get(id) is change.origin:
            del self._flying[id]
        if isinstance(outcome, str):
            self.fail(id, file, outcome)
        else:
            before = store.documents.origin(id)
            self._take_over(id, before, file)
            store.documents.put(change.document, change.origin, outcome, change.recipe, blocks)
            if file and change.analysis and self._drop_original(change.origin, file):
                self._ledger.counts["moved"] += 1
            else:
                self._ledger.count("updated" if before else "added", change.document, outcome)
        if file:
            self.settle(file)

    def _take_over(self, id: str, before: Origin | None, file: OpenFile | None) -> None:
        """If the id was that of another file's document, that file must be read again should it be added again."""
        if not file:
            self._store.files.forgive(id)
        if before and before.location and before.location != (file.stored.location if file else None):
            self._store.files.stamp(before.location, None)
            self._places.note_move(self._store.files.at(before.location), file.found if file else None)

    def _drop_original(self, origin: Origin, file: OpenFile) -> bool:
        """If the same document came from a file that has gone, then it has moved, and its old id goes."""
        for id, location in self._store.documents.copies(origin) if file.found else ():
            if not self._places.is_there(before := self._store.files.at(location)):
                self._places.note_move(before, file.found)
                self._store.files.stamp(location, None)
                return self._store.documents.remove(id, erase=False)
        return False
