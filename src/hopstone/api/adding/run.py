"""One call of `add`: find the files, read those that have changed, and see which have gone."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from hopstone import formats
from hopstone.api.adding.ids import rename_file, settle_ids
from hopstone.api.adding.intake import Change, Intake, OpenFile
from hopstone.api.adding.ledger import Ledger
from hopstone.api.adding.locations import Locations
from hopstone.api.adding.moves import Tracer
from hopstone.api.adding.recipe import readers
from hopstone.api.adding.removal import remove_file, restore
from hopstone.api.adding.streams import Streams
from hopstone.api.adding.validation import printable, typed
from hopstone.api.adding.walk import Found, numbered, real, walk
from hopstone.api.adding.workers import Workers
from hopstone.entities.resolution import resolve_entities
from hopstone.errors import InputError
from hopstone.records import AddReport, Document, Progress, Source
from hopstone.records.reports import IfTaken
from hopstone.store import Store
from hopstone.store.files import StoredFile


@dataclass(frozen=True)
class Options:
    parser: str | None
    workers: Workers
    text_column: str | None = None
    prune: bool = False
    restore: bool = False


class Run:
    """`missing` lists the paths that do not exist."""

    def __init__(self, store: Store, options: Options, progress: Progress | None) -> None:
        self._store, self._options = store, options
        self._ledger = Ledger(store, progress)
        self._places = Locations(store)
        self._tracer = Tracer(store, self._places, options.prune)
        self._intake = Intake(store, self._ledger, options.parser, options.prune)
        self._named: set[str] = set()
        self.missing: list[str] = []

    def add(self, sources: Iterable[Source]) -> AddReport:
        """A list is looked at as a whole. Any other iterable may be endless, and is taken a source at a time."""
        if isinstance(sources, list | tuple):
            items = self._prepared(sources)
            self._ledger.total = len(items)
            return self._finish(change for item in items for change in self._changes(item))
        return self._finish(
            change for source in sources for item in self._prepared([source]) for change in self._changes(item)
        )

    def add_stream(self, stream: IO[bytes], name: str, if_taken: IfTaken | None) -> AddReport:
        self._ledger.total = 1
        streams = Streams(self._store, self._ledger, self._intake, self._options.text_column)
        return self._finish(streams.changes(stream, name, if_taken, self._options.restore))

    def _finish(self, changes: Iterable[Change]) -> AddReport:
        store, ledger = self._store, self._ledger
        self._intake.store_all(changes, self._options.workers)
        with store.database.writing():
            vanished, unplugged = self._places.absent()
            ledger.unplugged += [file.name for file in unplugged]
            for file in vanished:
                is_empty = not store.documents.names(file.location)
                ledger.vanished += [] if is_empty else [file.name]
                if is_empty or self._options.prune:
                    ledger.counts["removed"] += remove_file(store, file)
            if renamed := settle_ids(store):
                ledger.warnings.append(
                    f"Rows of different files have the same ids, so {len(renamed):,} of them changed id: "
                    f'"{renamed[0][0]}" is now "{renamed[0][1]}". Give each row an id of its own to keep them fixed.'
                )
                ledger.renamed = [(wanted, id) for wanted, id in ledger.renamed if store.documents.origin(id)]
        return ledger.report()

    def _prepared(self, sources: Iterable[Source]) -> list[Document | Found]:
        """The documents and files in these sources, once the store has caught up with where the files are."""
        items = list(self._expand(sources))
        if files := [item for item in items if isinstance(item, Found)]:
            self._places.notice_move()
            self._follow_moves(files)
            named = [self._places.location(found) for found in files if self._options.restore or not found.root]
            self._named.update(named)
            self._ledger.restored += restore(self._store, named)
        return items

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

        self._places.roots.add(real(folder))
        for found in walk(folder, self._places.is_own, unreadable):
            if formats.can_read(found.path):
                yield found
            else:
                self._ledger.skipped.append(printable(str(found.path)))

    def _follow_moves(self, files: list[Found]) -> None:
        """Atomic. Decisions follow the new ids before any edit is read, since they can follow one change at a time."""
        store, places = self._store, self._places
        located = {places.location(found): found for found in reversed(files)}
        self._vacate(located)
        self._set_aside(located)
        known = {location for location in located if store.files.at(location) or store.removals.has_file(location)}
        moves = self._tracer.trace([located[each] for each in reversed(located) if each not in known])
        with store.database.writing():
            for file, route in moves.missing:
                store.files.reroute(file.location, places.stored(route))
            for old, new in moves.locations:
                store.removals.move(old, new)
            for file, found in moves.files:
                self._move(file, found)
            if moves.files:
                resolve_entities(store)
        if store.removals:
            parents = {found.target.parent for found in files}
            folders = parents.union(*(each.parents for each in parents))
            walked = (each for each in folders if each in places.roots or places.is_below_roots(each))
            self._intake.exclusions.seek(map(places.stored, walked), located)

    def _set_aside(self, located: dict[str, Found]) -> None:
        """A file whose path a namesake has taken gets a location that is nowhere, until it turns up again."""
        store = self._store
        for location, found in located.items():
            if (file := store.files.at(location)) and self._tracer.is_usurped(file, found):
                aside = next(each for each in numbered(f"//aside/{location}") if not store.files.at(each))
                with store.database.writing():
                    store.files.move(file, file._replace(location=aside))
                    store.removals.move(location, aside)

    def _vacate(self, located: dict[str, Found]) -> None:
        """A file that was kept may take a removed one's place, as when files are renumbered, and does not stay out."""
        store = self._store
        for location, found in located.items() if store.removals else ():
            if store.removals.has_file(location) and not store.files.at(location):
                for file in store.files.with_checksum(found.checksum):
                    if not store.removals.had_any(location, store.documents.fingerprints(file.location)):
                        with store.database.writing():
                            store.removals.vacate(location)

    def _move(self, before: StoredFile, found: Found) -> StoredFile:
        store, places = self._store, self._places
        name = next(each for each in found.names() if each == before.name or not self._intake.is_taken(each))
        file = before._replace(location=places.location(found), name=name, route=places.stored(found.route))
        with store.database.writing():
            store.files.move(before, file)
            store.removals.move(before.location, file.location)
            if name != before.name:
                self._ledger.moved.update(rename_file(store, file.location, before.name, name))
        return file._replace(stamp=None)

    def _changes(self, item: Document | Found) -> Iterator[Change]:
        if isinstance(item, Document):
            yield from self._intake.offer(typed(item), None)
        elif file := self._open(item):
            opened = OpenFile(file, item.size(), file.location in self._named, self._places.visit(item))
            parts = formats.read(item.path, file.name, text_column=file.text_column)
            yield from self._intake.read(opened, parts)
        else:
            self._ledger.advance(1)

    def _open(self, found: Found) -> StoredFile | None:
        """None if the file need not be read."""
        store, places = self._store, self._places
        location = places.location(found)
        if location in places.seen:
            return None
        places.seen.add(location)
        before = store.files.at(location)
        if not before and store.removals.has_file(location):
            self._ledger.left_out.append(next(found.names()))
            return None
        if before and not places.is_there(before):  # the link that led to it has gone
            before = self._move(before, found)
        stamp = found.stamp()
        stamp = stamp and f"{stamp} {readers()} {self._options.parser or ''}"
        file = before or StoredFile(location, self._free_name(found), None, places.stored(found.route), None, None)
        file = file._replace(stamp=stamp, text_column=self._options.text_column or file.text_column)
        if stamp and file == before:
            self._ledger.counts["unchanged"] += len(store.documents.names(location))
            if places.is_on_absent_disk(file):  # the same disk, to which the system has given another id
                with store.database.writing():
                    store.files.note_visit(location, places.visit(found))
            return None
        return file._replace(checksum=found.checksum)

    def _free_name(self, found: Found) -> str:
        name = next(each for each in found.names() if not self._intake.is_taken(each))
        if name != (wanted := next(found.names())):
            self._ledger.renamed.append((wanted, name))
        return name
