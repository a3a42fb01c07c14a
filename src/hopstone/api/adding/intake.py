"""From documents, one at a time, to rows: what has changed is analysed, and stored a few documents to a transaction.

A document replaces only one from its own file, or one whose id a caller gave it. A file is stamped as read only once
all of its documents are stored, so an interrupted run is taken up by the next.
"""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from hopstone import formats
from hopstone.api.adding import ids
from hopstone.api.adding.describing import carried
from hopstone.api.adding.exclusions import Exclusions
from hopstone.api.adding.ledger import Ledger
from hopstone.api.adding.recipe import recipe
from hopstone.api.adding.renumbering import CorrectedRows, Corrections
from hopstone.api.adding.validation import fault, typed
from hopstone.api.adding.workers import Job, Outcome, Workers, analyse_all, collecting_seldom
from hopstone.entities.blocking import blocks
from hopstone.formats.file import Part
from hopstone.records import Document
from hopstone.store import Store
from hopstone.store.documents import Origin, digest
from hopstone.store.files import StoredFile, Visit


@dataclass
class OpenFile:
    """A file or stream being read. `waiting` counts its documents that are not yet stored, and one more until its end.

    It `is_named` if the user asked for it, and not just for its folder. It `has_gap` if a file inside it gave nothing.
    `unshared` is what is left of its one unit of progress, which its documents take by their length.
    """

    stored: StoredFile
    size: int
    is_named: bool
    visit: Visit | None = None
    waiting: int = 1
    is_sound: bool = True
    has_gap: bool = False
    unshared: float = 1.0
    ids: set[str] = field(default_factory=set)
    corrected: CorrectedRows | None = None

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
    corrections: Corrections | None


def emptied(name: str) -> str:
    return f"{name} is now empty, so its earlier text is kept. Restore the file, or remove it from the store."


class Intake:
    def __init__(self, store: Store, ledger: Ledger, parser: str | None, prune: bool) -> None:
        self._store, self._ledger = store, ledger
        self._parser, self._prune = parser, prune
        self._flying: dict[str, Origin] = {}
        self.exclusions = Exclusions(store)

    def origin(self, id: str) -> Origin | None:
        """As it will be once the documents in flight are stored."""
        return self._flying.get(id) or self._store.documents.origin(id)

    def is_taken(self, name: str) -> bool:
        return bool(self._store.files.named(name) or self.origin(name))

    def read(self, file: OpenFile, parts: Iterable[Part]) -> Iterator[Change]:
        """The changes that a file calls for. If it has no text any more, then the store keeps what it had."""
        store, location = self._store, file.stored.location
        with store.database.writing():
            is_new = not store.files.at(location)
            store.files.begin(file.stored)
            file.corrected = CorrectedRows(store, location)
        left_out = len(self._ledger.left_out)
        for document, stays_out in self.exclusions.screened(self._documents(file, parts), file.stored, file.is_named):
            if stays_out:
                self._ledger.left_out.append(document.id)
            else:
                yield from self.offer(document, file)
        if is_new and file.is_sound and not file.ids and len(self._ledger.left_out) > left_out:
            with store.database.writing():  # it is a removed file in a new place, so not even its name is kept
                store.removals.widen(location)
                store.files.forget(file.stored)
                store.erasure.require()
            file.visit = None
        self._settle(file)
        self._ledger.advance(file.unshared)

    def offer(self, document: Document, file: OpenFile | None) -> Iterator[Change]:
        """The change that a `typed` document calls for, if any."""
        share = file.share(document) if file else 1.0
        if change := self._change(document, file, share):
            self._flying[change.document.id] = change.origin
            if file:
                file.waiting += 1
            yield change
        else:
            self._ledger.advance(share)

    def store_all(self, changes: Iterable[Change], workers: Workers) -> None:
        with collecting_seldom(), contextlib.closing(analyse_all(changes, self._parser, workers)) as batches:
            for batch in batches:
                with self._store.database.writing():
                    for change, outcome in batch:
                        self._keep(change, outcome)
                self._ledger.advance(sum(change.share for change, _ in batch))
                self._ledger.catch_up()

    def fail(self, id: str, file: OpenFile | None, reason: str) -> None:
        with self._store.database.writing():
            if file:
                file.is_sound = False
            else:
                self._store.files.clear_failures(id)
            self._store.files.fail(self._ledger.fail(file.stored.name if file else id, reason))

    def _documents(self, file: OpenFile, parts: Iterable[Part]) -> Iterator[Document]:
        blank: list[Document] | None = []  # held back until there is some text
        for part in parts:
            if not isinstance(part, Document):
                self._note(part, file)
            elif blank is not None and not part.text.strip():
                blank.append(part)
            else:
                yield from map(typed, [*(blank or ()), part])
                blank = None
        if blank is None or not self._store.documents.has_text(file.stored.location):
            yield from map(typed, blank or ())
        elif file.is_sound:
            self.fail(file.stored.name, file, emptied(file.stored.name))

    def _note(self, part: Exception | formats.Notice, file: OpenFile) -> None:
        if isinstance(part, formats.Notice):
            file.has_gap |= isinstance(part, formats.Empty)
            self._ledger.warnings.append(part.message)
        else:
            self.fail(file.stored.name, file, str(part))

    def _change(self, document: Document, file: OpenFile | None, share: float) -> Change | None:
        if reason := fault(document):
            self.fail(document.id, file, reason)
            return None
        origin = Origin(digest(document), file.stored.location if file else None, self._parser)
        if file:
            document, origin = self._with_free_id(document, origin, file)
            file.ids.add(document.id)
            if self._is_emptied(document, origin, file):
                self.fail(document.id, file, emptied(document.id))
                return None
        before = self.origin(document.id)
        if before and before[:3] == origin[:3] and document.id not in self._flying and not self._redescribes(document):
            self._keep_as_it_is(document.id, before, origin, file)
            return None
        corrections = file.corrected.of(document, origin.digest) if file and file.corrected else None
        document = self._as_described(document, corrections)
        known = None if document.segments else self._store.documents.analysis(origin)
        analysis, made_by = known or (None, recipe())
        return Change(document, analysis, origin, made_by, file, share, corrections)

    def _redescribes(self, document: Document) -> bool:
        return bool(document.segments) and tuple(document.segments) != self._store.documents.get(document.id).segments

    def _as_described(self, document: Document, of_row: Corrections | None) -> Document:
        """With the user's corrections to the details of the edition that it replaces."""
        if of_row:
            whole = (dataclasses.replace(each, start=0, end=len(document.text)) for each in of_row.segments[:1])
            return dataclasses.replace(document, segments=tuple(whole))
        if document.segments or not self._store.documents.has_segments(document.id):
            return document
        segments = list(carried(self._store.documents.get(document.id), document.text))
        if None in segments:
            self._ledger.warnings.append(
                f"{document.id} no longer has a letter whose details you corrected. If it is only rewritten, "
                "correct them again."
            )
        return dataclasses.replace(document, segments=tuple(filter(None, segments)))

    def _is_emptied(self, document: Document, origin: Origin, file: OpenFile) -> bool:
        """Whether a member of an archive has lost its text. A row that has was edited."""
        if document.text.strip():
            return False
        rest = ids.within(file.stored.name, origin.own_id or document.id) or ""
        stored = self._store.documents.text(document.id) or ""
        return rest.startswith("/") and not ids.is_numbered(rest) and bool(stored.strip())

    def _with_free_id(self, document: Document, origin: Origin, file: OpenFile) -> tuple[Document, Origin]:
        """A file's document replaces none from elsewhere, and none that came before it in its own file."""

        def is_free(id: str) -> bool:
            return id not in file.ids and ((held := self.origin(id)) is None or held.location == origin.location)

        def has_stepped_aside(id: str) -> bool:
            held = self.origin(next(ids.alternatives(file.stored.name, id)))
            return held is not None and (held.location, held.own_id) == (origin.location, id)

        if is_free(document.id) and (self.origin(document.id) or not has_stepped_aside(document.id)):
            return document, origin
        id = next(filter(is_free, ids.alternatives(file.stored.name, document.id)))
        return dataclasses.replace(document, id=id), origin._replace(own_id=document.id)

    def _keep_as_it_is(self, id: str, before: Origin, origin: Origin, file: OpenFile | None) -> None:
        self._ledger.counts["moved" if id in self._ledger.moved else "unchanged"] += 1
        if before != origin or (not file and self._store.files.has_failed(id)):
            with self._store.database.writing():
                self._store.documents.move(id, origin)
                if not file:
                    self._store.files.clear_failures(id)

    def _keep(self, change: Change, outcome: Outcome) -> None:
        store, file, id = self._store, change.file, change.document.id
        if self._flying.get(id) is change.origin:
            del self._flying[id]
        if isinstance(outcome, str):
            self.fail(id, file, outcome)
        else:
            if not file:
                self._make_way(id)
            before = store.documents.origin(id)
            store.documents.put(change.document, change.origin, outcome, change.recipe, blocks)
            if change.corrections:
                store.citations.shelve(store.citations.row(id), *change.corrections.shelved)
            self._ledger.count("updated" if before else "added", change.document, outcome)
            if not before and (own_id := change.origin.own_id):
                self._ledger.renamed.append((own_id, id))
        if file:
            self._settle(file)

    def _make_way(self, id: str) -> None:
        """For a caller's document. It replaces a file's whose id it names, but a row's own id is only a coincidence."""
        store = self._store
        store.files.clear_failures(id)
        if (before := store.documents.origin(id)) and (holder := store.files.at(before.location)):
            if ids.within(holder.name, id) is None:
                self._ledger.renamed.append((id, ids.step_aside(store, id, holder.name)))
            else:
                store.files.unstamp(holder.location)  # so that adding the file again brings its own text back

    def _settle(self, file: OpenFile) -> None:
        """Once a file is wholly stored, drop the documents that it no longer has.

        A faulty file may only seem to lack them, so they count as vanished. One that gave nothing at all loses none.
        """
        file.waiting -= 1
        if file.waiting or not (file.is_sound or file.ids):
            return
        documents, location = self._store.documents, file.stored.location
        with self._store.database.writing():
            gone = sorted(set(documents.names(location)) - file.ids - self._flying.keys())
            is_whole = file.is_sound and not (gone and file.has_gap)
            if is_whole or self._prune:
                self._ledger.counts["removed"] += sum(map(documents.remove, gone))
            if not is_whole:
                self._ledger.vanished += gone
            self._store.files.finish(file.stored if is_whole else file.stored._replace(stamp=None))
            if file.visit:
                self._store.files.note_visit(location, file.visit)
