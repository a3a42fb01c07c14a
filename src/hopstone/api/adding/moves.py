"""Telling a file that has moved from another file of the same name.

`driveA/letters/1.txt` has gone, and here is `driveB/letters/1.txt`. Either the folder was moved and the file edited,
or one drive is unplugged and these are two letters. The rest of the folder decides: it has moved if most of its files
have turned up, and at least half of those intact. Even then a file replaces only one that it resembles, and only if its
folder is the very same and no copy. Whatever is not shown to have moved is a new file, and both are kept. The same
goes for two disks that are mounted at one path in turn.
"""

import functools
import itertools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hopstone import formats
from hopstone.api.adding.locations import Locations
from hopstone.api.adding.resemblance import Likeness, likeness
from hopstone.api.adding.walk import Found
from hopstone.formats import limits
from hopstone.records import Document
from hopstone.store import Store
from hopstone.store.files import StoredFile

_PROBES = 3  # places in which a folder is sought, and files that are read in each before one must be intact
_HARMLESS = Likeness.INTACT, Likeness.BLANK


class Shift(NamedTuple):
    """What was below the folder `old` is below `new`."""

    old: Path
    new: Path

    @classmethod
    def between(cls, old: Path, new: Path) -> "Shift":
        """The one that takes one file's route to another's.

        >>> [each.as_posix() for each in Shift.between(Path("/a/letters/1.txt"), Path("/b/c/letters/1.txt"))]
        ['/a', '/b/c']
        """
        old, new = old.parent, new.parent
        while old.name and old.name == new.name:
            old, new = old.parent, new.parent
        return cls(old, new)

    def forward(self, path: Path) -> Path:
        return self.new / path.relative_to(self.old)

    def back(self, path: Path) -> Path:
        return self.old / path.relative_to(self.new)


@dataclass
class Moves:
    """Each of `files` has moved. Each of `missing` belongs to a folder that has, and would now be at that route.

    `locations` has where each new file of such a folder would have been, with where it is.
    """

    files: list[tuple[StoredFile, Found]] = field(default_factory=list)
    missing: list[tuple[StoredFile, Path]] = field(default_factory=list)
    locations: list[tuple[str, str]] = field(default_factory=list)


class Tracer:
    """For one run. If it will `prune`, a file of a moved folder is replaced even by one that is nothing like it."""

    def __init__(self, store: Store, places: Locations, prune: bool) -> None:
        self._store, self._places, self._prune = store, places, prune
        self._likeness = functools.cache(self._compare)

    def is_usurped(self, file: StoredFile, found: Found) -> bool:
        """Whether what stands in a file's place is a namesake from another disk or folder, and no edit of it."""
        places = self._places
        is_untouched = (file.stamp or "").startswith(f"{found.stamp()} ")
        if is_untouched or places.is_in_same_folder(file, found) or file.checksum == found.checksum:
            return False
        if self._prune and not places.is_unplugged(file):
            return False
        is_later = not places.is_on_absent_disk(file) and not places.is_older(found.path, file)
        alike = self._likeness(file, found)
        return not (alike in _HARMLESS or (is_later and alike is not Likeness.OTHER))

    def trace(self, new: list[Found]) -> Moves:
        """Which of the files that have gone are among these, at whose places the store knows none."""
        moves = Moves()
        if not (new and self._gone.files):
            return moves
        arrivals = {found.route: found for found in new}
        checksums = {found.checksum for found in new} - {None}
        left: set[StoredFile] = set()
        for shift in self._shifts(new):
            folder = {
                file: shift.forward(route)
                for route, file in self._gone.below(shift.old)
                if file not in left and self._is_sought(file, shift.forward(route), arrivals, checksums)
            }
            pairs = {file: arrivals[route] for file, route in folder.items() if route in arrivals}
            if not self._has_moved(folder, pairs, checksums):
                continue
            left.update(folder)
            for file, route in folder.items():
                is_renamed = file in pairs and file.checksum != pairs[file].checksum and file.checksum in checksums
                if route in arrivals and not is_renamed and self._may_replace(file, pairs[file]):
                    moves.files.append((self._gone.take(file), arrivals.pop(route)))
                elif not (self._gone.has_its_folder(file) or self._places.is_unplugged(file)):
                    moves.missing.append((file, route))
            moves.locations += self._locations(shift, list(arrivals.values()))
        for found in arrivals.values():
            if copy := next((file for file in self._gone.like(found) if file in left or self._has_left(file)), None):
                moves.files.append((self._gone.take(copy), found))
        return moves

    @functools.cached_property
    def _gone(self) -> "_Gone":
        return _Gone({file: route for route, file in self._places.gone()})

    def _shifts(self, new: list[Found]) -> list[Shift]:
        """The moves that equal bytes or an equal name suggest: the likeliest first, and only a few for each folder."""
        votes = Counter(
            Shift.between(self._gone.files[file], found.route)
            for found in new
            for file in filter(None, (next(self._gone.like(found), None), self._gone.namesake(found)))
        )
        shifts, tries = [], Counter[Path]()
        for shift, _ in votes.most_common():
            tries[shift.old] += 1
            if tries[shift.old] <= _PROBES:
                shifts.append(shift)
        return shifts

    def _is_sought(
        self, file: StoredFile, route: Path, arrivals: dict[Path, Found], checksums: set[str | None]
    ) -> bool:
        """Whether the run would have come upon this file, had it moved there."""
        return route in arrivals or file.checksum in checksums or self._places.is_below_roots(route)

    def _has_moved(
        self, folder: dict[StoredFile, Path], pairs: dict[StoredFile, Found], checksums: set[str | None]
    ) -> bool:
        witnesses = [file for file in folder if self._store.documents.has_text(file.location)]
        same = sum(file.checksum in checksums for file in witnesses)
        changed = [(file, pairs[file]) for file in witnesses if file in pairs and file.checksum not in checksums]
        if not same and Likeness.INTACT not in itertools.starmap(self._likeness, changed[:_PROBES]):
            return False
        counts = Counter(itertools.starmap(self._likeness, changed))
        intact, edited = same + counts[Likeness.INTACT], counts[Likeness.EDITED]
        return intact >= edited and 2 * (intact + edited) > len(witnesses) - counts[Likeness.BLANK]

    def _may_replace(self, file: StoredFile, found: Found) -> bool:
        if file.checksum == found.checksum or (self._prune and not self._places.is_unplugged(file)):
            return True
        alike = self._likeness(file, found)
        return alike in _HARMLESS or (alike is Likeness.EDITED and self._places.is_in_same_folder(file, found))

    def _has_left(self, file: StoredFile) -> bool:
        """Whether a file has surely gone, and is not on a disk that is unplugged."""
        return self._gone.has_its_folder(file) or self._places.is_below_roots(self._gone.files[file])

    def _locations(self, shift: Shift, arrivals: list[Found]) -> Iterator[tuple[str, str]]:
        for found in arrivals if self._store.removals else ():
            if found.route.is_relative_to(shift.new) and not os.path.lexists(old := shift.back(found.route)):
                yield self._places.stored(old), self._places.location(found)

    def _compare(self, file: StoredFile, found: Found) -> Likeness:
        documents = self._store.documents
        old = _held(documents.text(name) or "" for name in documents.names(file.location))
        parts = formats.read(found.path, file.name, text_column=file.text_column)
        new = _held(part.text for part in parts if isinstance(part, Document))
        return Likeness.UNKNOWN if old is None or new is None else likeness(old, new)


class _Gone:
    """The files that are not where they were, with their routes, until each is taken for one that has turned up."""

    def __init__(self, files: dict[StoredFile, Path]) -> None:
        self.files = files
        self._by_folder: dict[Path, list[StoredFile]] = defaultdict(list)
        self._by_checksum: dict[str | None, list[StoredFile]] = defaultdict(list)
        self._by_ending: dict[tuple[str, ...], StoredFile] = {}
        for file, route in files.items():
            self._by_checksum[file.checksum].append(file)
            for depth, folder in enumerate(route.parents, 1):
                self._by_folder[folder].append(file)
                self._by_ending[route.parts[-depth:]] = file
        self._by_checksum.pop(None, None)

    def take(self, file: StoredFile) -> StoredFile:
        del self.files[file]
        return file

    def below(self, folder: Path) -> list[tuple[Path, StoredFile]]:
        return [(self.files[file], file) for file in self._by_folder[folder] if file in self.files]

    def like(self, found: Found) -> Iterator[StoredFile]:
        """Those that had the same bytes."""
        return filter(self.files.__contains__, self._by_checksum[found.checksum])

    def namesake(self, found: Found) -> StoredFile | None:
        """The one whose route ends most like this file's."""
        endings = (found.route.parts[start:] for start in range(1, len(found.route.parts)))
        return next((file for ending in endings if (file := self._by_ending.get(ending)) in self.files), None)

    def has_its_folder(self, file: StoredFile) -> bool:
        return os.path.isdir(self.files[file].parent)  # noqa: PTH112


def _held(texts: Iterator[str]) -> list[str] | None:
    """None if they are too many to hold in memory."""
    held, size = [], 0
    for text in texts:
        if (size := size + len(text)) > limits.DOCUMENT:
            return None
        held.append(text)
    return held
