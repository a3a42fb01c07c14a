"""One call of `add`: find the files, read those that have changed, and see which have gone."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from hopstone import formats
from hopstone.adding.ids import settle_ids
from hopstone.adding.intake import Change, Intake, OpenFile
from hopstone.adding.ledger import Ledger
from hopstone.adding.removal import remove_file
from hopstone.adding.vetting import printable
from hopstone.adding.walk import Found, numbered, real, walk
from hopstone.adding.whereabouts import Whereabouts
from hopstone.adding.workers import Workers
from hopstone.errors import InputError
from hopstone.records import AddReport, Document, Progress, Source
from hopstone.store import Store
from hopstone.store.files import StoredFile


@dataclass(frozen=True)
class Options:
    parser: str | None
    workers: Workers
    text_column: str | None = None
    prune: bool = False


class Run:
    """`missing` lists the paths that do not exist."""

    def __init__(self, store: Store, options: Options, progress: Progress | None) -> None:
        self._store, self._options = store, options
        self._ledger = Ledger(store, progress)
        self._places = Whereabouts(store)
        self._intake = Intake(store, self._ledger, self._places, options.parser, options.prune)
        self._folders: list[Path] = []
        self._has_read = False
        self.missing: list[str] = []

    def add(self, sources: Iterable[Source]) -> AddReport:
        items: Iterable[Document | Found] = self._expand(sources)
        if isinstance(sources, list | tuple):
            items = list(items)
            self._ledger.total = len(items)
        return self._finish(change for item in items for change in self._changes(item))

    def add_stream(self, stream: IO[bytes], name: str) -> AddReport:
        """A stream is filed like a file, but at no place on disk from which it could vanish."""
        location = f"//stream/{printable(name)}"
        before = self._store.files.at(location)
        id = before.name if before else next(each for each in numbered(printable(name)) if not self._is_taken(each))
        file = StoredFile(location, id, None, None, self._text_column(before))
        suffix = "".join(Path(name).suffixes[-2:])  # two, for a.csv.gz
        self._ledger.total = 1
        parts = formats.read_stream(stream, id, suffix=suffix, text_column=file.text_column)
        return self._finish(self._read(OpenFile(file, None, 0), parts))

    def _finish(self, changes: Iterable[Change]) -> AddReport:
        store, ledger = self._store, self._ledger
        self._intake.store_all(changes, self._options.workers)
        with store.database.writing():
            for file in self._places.missing(self._folders):
                is_empty = not store.documents.names(file.location)
                ledger.vanished += [] if is_empty else [file.name]
                if is_empty or self._options.prune:
                    ledger.counts["removed"] += remove_file(store, file)
            if (self._has_read or ledger.counts["removed"]) and (renamed := settle_ids(store)):
                ledger.warnings.append(
                    f"Rows of different files have the same ids, so {len(renamed):,} of them changed id: "
                    f'"{renamed[0][0]}" is now "{renamed[0][1]}". Give each row an id of its own to keep them fixed.'
                )
        return ledger.report()

    def _expand(self, sources: Iterable[Source]) -> Iterator[Document | Found]:
        for source in sources:
            if isinstance(source, Document):
                yield source
            elif not isinstance(source, str | os.PathLike):
                raise InputError(f"`add` takes paths and Documents, not {type(source).__name__}.")
            elif not (os.fspath(source) and os.path.lexists(path := Path(source).expanduser())):
                self.missing.append(printable(os.fspath(source)))
            elif os.path.isdir(path):  # noqa: PTH112
                yield from self._below(path)
            elif not self._places.is_own(path):  # as in `hopstone add *`
                yield Found(path)

    def _below(self, folder: Path) -> Iterator[Found]:
        def unreadable(error: OSError) -> None:
            self._ledger.fail(printable(str(error.filename)), str(InputError.unreadable(error.filename, error)))

        self._folders.append(folder)
        for found in walk(folder, self._places.is_own, unreadable):
            if formats.can_read(found.path):
                yield found
            else:
                self._ledger.skipped.append(printable(str(found.path)))

    def _changes(self, item: Document | Found) -> Iterator[Change]:
        if isinstance(item, Document):
            yield from self._intake.offer(item, None)
        elif file := self._open(item):
            parts = formats.read(item.path, file.stored.name, text_column=file.stored.text_column)
            yield from self._read(file, parts)
        else:
            self._ledger.advance(1)

    def _open(self, found: Found) -> OpenFile | None:
        """None if the file need not be read."""
        store, places = self._store, self._places
        location = places.stored(real(found.path))
        if location in places.seen:
            return None
        places.seen.add(location)
        stamp = found.stamp()
        stamp = stamp and f"{stamp} {self._options.parser or ''}"
        before = store.files.at(location)
        if before and places.is_there(before):
            file = before._replace(stamp=stamp, text_column=self._text_column(before))
            if stamp and file == before:
                self._ledger.counts["unchanged"] += len(store.documents.names(location))
                return None
        else:
            name = next(filter(self._is_free, found.names()))
            before = store.files.named(name)
            places.note_move(before, found)
            file = StoredFile(location, name, stamp, places.stored(found.route), self._text_column(before))
        return OpenFile(file, found, found.size())

    def _read(self, file: OpenFile, parts: Iterator[Document | InputError | formats.Notice]) -> Iterator[Change]:
        self._has_read = True
        with self._store.database.writing():
            self._store.files.begin(file.stored)
        for part in parts:
            if isinstance(part, Document):
                yield from self._intake.offer(part, file)
            elif isinstance(part, formats.Notice):
                self._ledger.warnings.append(part.message)
            else:
                self._intake.fail(file.stored.name, file, str(part))
        self._intake.settle(file)
        self._ledger.advance(file.unshared)

    def _text_column(self, before: StoredFile | None) -> str | None:
        """A file is read as it was the last time, unless a column is named."""
        return self._options.text_column or (before.text_column if before else None)

    def _is_free(self, name: str) -> bool:
        """Whether a new file may have this id: it is no one's, or it was that of a file that has gone."""
        holder = self._store.files.named(name)
        return not self._places.is_there(holder) if holder else self._intake.origin(name) is None

    def _is_taken(self, name: str) -> bool:
        return bool(self._store.files.named(name) or self._intake.origin(name))
