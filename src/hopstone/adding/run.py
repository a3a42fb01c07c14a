"""One call of `add`: work out what has changed, analyse that, and store it.

Documents are committed a few at a time. A file is stamped as read only once all of its documents are stored,
so an interrupted run is taken up by the next one.
"""

import contextlib
import dataclasses
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hopstone import formats
from hopstone.adding.walk import Found, printable, walk
from hopstone.adding.workers import Outcome, analyse_all
from hopstone.entities.clustering import blocks
from hopstone.errors import InputError
from hopstone.records import AddReport, Document, Failure, Progress, Source
from hopstone.store import Store


@dataclass
class _File:
    """A file being read. `waiting` counts its documents that are not yet stored, and one more until its end."""

    name: str
    location: str
    stamp: str | None
    waiting: int = 1
    is_sound: bool = True
    ids: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class _Job:
    digest: str
    file: _File | None
    share: float  # of a file or document, for the progress bar


class Run:
    def __init__(self, store: Store, parser: str | None, workers: int | None, progress: Progress | None) -> None:
        self._store, self._parser, self._workers, self._progress = store, parser, workers, progress
        self._counts: Counter[str] = Counter()
        self._skipped: list[str] = []
        self._failed: list[Failure] = []
        self._claimed: dict[str, tuple[str, str | None]] = {}  # digests and locations that may not be stored yet
        self._opened: set[str] = set()
        self._done = 0.0
        self._total: int | None = None
        self.missing: list[str] = []

    def add(self, sources: Iterable[Source]) -> AddReport:
        items: Iterable[Document | Found] = self._expand(sources)
        if isinstance(sources, list | tuple):
            items = list(items)
            self._total = len(items)
        with contextlib.closing(analyse_all(self._jobs(items), self._parser, self._workers)) as batches:
            for batch in batches:
                with self._store.database.writing():
                    for document, job, outcome in batch:
                        self._keep(document, job, outcome)
        return AddReport(**self._counts, skipped=tuple(self._skipped), failed=tuple(self._failed))

    def _expand(self, sources: Iterable[Source]) -> Iterator[Document | Found]:
        def unreadable(error: OSError) -> None:
            folder = printable(str(error.filename))
            self._failed.append(Failure(folder, str(InputError.unreadable(folder, error))))

        for source in sources:
            if isinstance(source, Document):
                yield source
            elif not isinstance(source, str | os.PathLike):
                raise InputError(f"`add` takes paths and Documents, not {type(source).__name__}.")
            elif not (os.fspath(source) and os.path.lexists(path := Path(source).expanduser())):
                self.missing.append(printable(os.fspath(source)))
            else:
                for found in walk(path, unreadable):
                    if found.depth == 1 or formats.can_read(found.path):
                        yield found
                    elif not found.path.name.startswith(self._store.database.path.name):
                        self._skipped.append(printable(str(found.path)))

    def _jobs(self, items: Iterable[Document | Found]) -> Iterator[tuple[Document, _Job]]:
        for item in items:
            if isinstance(item, Document):
                yield from self._if_changed(_checked(item), None, 1.0)
            else:
                yield from self._read(item)

    def _read(self, found: Found) -> Iterator[tuple[Document, _Job]]:
        store = self._store
        location, stamp = found.location(store.database.path), found.stamp()
        stamp = stamp and f"{stamp} {self._parser or ''}"
        name, last_stamp = store.files.at(location) or (next(filter(self._is_free, found.names())), None)
        if location in self._opened or (stamp and stamp == last_stamp):
            self._counts["unchanged"] += 0 if location in self._opened else len(store.documents.names(location))
            self._advance(1)
            return
        self._opened.add(location)
        file = _File(name, location, stamp)
        with store.database.writing():
            store.files.begin(location, name)
        parts = list(formats.read(found.path, name))
        for part in parts:
            if isinstance(part, Document):
                yield from self._if_changed(self._with_own_id(_checked(part), file), file, 1 / len(parts))
            else:
                with store.database.writing():
                    self._fail(name, file, str(part))
                self._advance(1 / len(parts))
        with store.database.writing():
            self._settle(file)
        self._advance(0 if parts else 1)

    def _is_free(self, name: str) -> bool:
        """Whether a new file may have this id: it is no one's, or it was that of a file that has gone."""
        location = self._store.files.location(name)
        return not self._exists(location) if location else self._origin(name) is None

    def _with_own_id(self, document: Document, file: _File) -> Document:
        """A row whose id is in use by another file's row gets its file's id in front, and replaces nothing."""
        origin, longer = self._origin(document.id), f"{file.name}#{document.id}"
        if (origin and origin[1] != file.location and self._exists(origin[1])) or self._origin(longer):
            document = dataclasses.replace(document, id=longer)
        file.ids.add(document.id)
        return document

    def _if_changed(self, document: Document, file: _File | None, share: float) -> Iterator[tuple[Document, _Job]]:
        digest = hashlib.sha256(repr((document, self._parser)).encode()).hexdigest()
        origin, location = self._origin(document.id), file.location if file else None
        self._claimed[document.id] = digest, location
        if origin and origin[0] == digest:
            if origin[1] != location:
                with self._store.database.writing():
                    self._store.documents.move(document.id, location)
            self._counts["unchanged"] += 1
            self._advance(share)
            return
        if file:
            file.waiting += 1
        yield document, _Job(digest, file, share)

    def _keep(self, document: Document, job: _Job, outcome: Outcome) -> None:
        store, file = self._store, job.file
        if not file:
            store.files.forgive(document.id)
        if isinstance(outcome, str):
            self._fail(file.name if file else document.id, file, outcome)
        else:
            origin = store.documents.origin(document.id)
            if origin and origin[1] and not file:  # the file's version is gone, so the file must be read again
                store.files.stamp(origin[1], None)
            store.documents.put(document, job.digest, file.location if file else None, outcome, blocks)
            self._counts["updated" if origin else "added"] += 1
        if file:
            self._settle(file)
        self._advance(job.share)

    def _settle(self, file: _File) -> None:
        """Once a file is wholly stored, drop the documents that it no longer has. A faulty file loses none."""
        file.waiting -= 1
        if not file.waiting and file.is_sound:
            for name in set(self._store.documents.names(file.location)) - file.ids:
                self._counts["removed"] += self._store.documents.remove(name)
            self._store.files.stamp(file.location, file.stamp)

    def _fail(self, source: str, file: _File | None, reason: str) -> None:
        self._failed.append(Failure(source, printable(reason)))
        self._store.files.fail(self._failed[-1])
        if file:
            file.is_sound = False

    def _origin(self, name: str) -> tuple[str, str | None] | None:
        return self._claimed.get(name) or self._store.documents.origin(name)

    def _exists(self, location: str | None) -> bool:
        return location is not None and (
            location in self._opened or (self._store.database.path.resolve().parent / location).exists()
        )

    def _advance(self, share: float) -> None:
        self._done += share
        if self._progress:
            self._progress(self._done, self._total)


def _checked(document: Document) -> Document:
    id, text, title = document.id, document.text, document.title
    if not (isinstance(id, str) and id and isinstance(text, str) and isinstance(title, str | None)):
        raise InputError(f"The document {id!r} needs a non-empty string as its id, and strings as its text and title.")
    return dataclasses.replace(document, id=printable(id), text=printable(text), title=title and printable(title))
