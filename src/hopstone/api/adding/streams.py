"""Bytes under a name, such as an upload or standard input. They are filed like a file, but can never vanish."""

import hashlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone import formats
from hopstone.api.adding import removal
from hopstone.api.adding.intake import Change, Intake, OpenFile
from hopstone.api.adding.ledger import Ledger
from hopstone.api.adding.validation import printable
from hopstone.api.adding.walk import CHECKSUM, numbered
from hopstone.errors import InputError
from hopstone.formats.file import Part, spooled
from hopstone.records import Document
from hopstone.records.reports import IfTaken
from hopstone.store import Store
from hopstone.store.files import StoredFile


class Streams:
    def __init__(self, store: Store, ledger: Ledger, intake: Intake, text_column: str | None) -> None:
        self._store, self._ledger, self._intake, self._text_column = store, ledger, intake, text_column

    def changes(self, stream: IO[bytes], name: str, if_taken: IfTaken | None, restore: bool) -> Iterator[Change]:
        name = printable(name)
        try:
            with spooled(stream, name) as copy:
                checksum = hashlib.file_digest(copy, CHECKSUM).hexdigest()  # type: ignore[call-overload]
                copy.seek(0)
                if file := self._file(name, checksum, if_taken, restore):
                    suffix = "".join(Path(name).suffixes[-2:])  # two, for a.csv.gz
                    parts = formats.read_stream(copy, file.name, suffix=suffix, text_column=file.text_column)
                    yield from self._read(name, OpenFile(file, 0, restore), parts)
        except OSError as error:
            self._intake.fail(name, None, str(InputError.unreadable(name, error)))
        except InputError as error:
            self._intake.fail(name, None, str(error))

    def _file(self, name: str, checksum: str, if_taken: IfTaken | None, restore: bool) -> StoredFile | None:
        """What the stream is filed as. None if it need not be read."""
        store, ledger = self._store, self._ledger
        if not restore and store.removals.has_file(_location(name)):
            ledger.left_out.append(name)
            return None
        before = store.files.at(_location(name)) if if_taken is None else self._same(name, checksum)
        id = name if if_taken == "replace" else before.name if before else next(filter(self._is_free, numbered(name)))
        if if_taken == "skip" and not before and id != name:
            ledger.skipped.append(name)
            return None
        before = store.files.named(id)
        if before and before.route and before.checksum == checksum:
            ledger.counts["unchanged"] += len(store.documents.names(before.location))
            return None
        vacant = (each for each in numbered(_location(id if if_taken else name)) if not store.files.at(each))
        own = before.location if before and not before.route else next(vacant)
        return StoredFile(own, id, None, None, self._text_column or (before.text_column if before else None), checksum)

    def _same(self, name: str, checksum: str) -> StoredFile | None:
        """The file of this name, numbered or not, that has these very bytes."""
        holders = map(self._store.files.named, itertools.takewhile(self._intake.is_taken, numbered(name)))
        return next((file for file in holders if file and file.checksum == checksum), None)

    def _is_free(self, id: str) -> bool:
        """A stream that could not be read, or was empty, holds no name."""
        holder, origin = self._store.files.named(id), self._intake.origin(id)
        if holder and (holder.route or self._store.documents.has_text(holder.location)):
            return False
        return origin is None or (holder is not None and origin.location == holder.location)

    def _read(self, name: str, file: OpenFile, parts: Iterator[Part]) -> Iterator[Change]:
        """A stream with no text takes nothing's place, and does not stand beside it either."""
        store, stored = self._store, file.stored
        opening: list[Part] = []
        for part in parts:
            opening.append(part)
            if isinstance(part, Document) and part.text.strip():
                break
        else:
            if stored.name != name or not self._is_free(name):
                faults = " ".join(str(part) for part in opening if isinstance(part, InputError))
                self._intake.fail(name, None, f"{faults or f'{name} is empty.'} The earlier text of that name is kept.")
                return
        with store.database.writing():
            if (holder := store.files.named(stored.name)) and holder.location != stored.location:
                store.files.move(holder, stored)
            elif (origin := store.documents.origin(stored.name)) and origin.location is None:
                store.documents.move(stored.name, origin._replace(location=stored.location))
            if stored.name != name and not (holder and store.documents.has_text(stored.location)):
                self._ledger.renamed.append((name, stored.name))
            if file.is_named:
                self._ledger.restored += removal.restore(store, [stored.location])
        yield from self._intake.read(file, itertools.chain(opening, parts))


def _location(name: str) -> str:
    return f"//stream/{name}"
