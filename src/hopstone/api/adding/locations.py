"""Where the files that a store knows are now: still there, gone, or on a disk that is unplugged.

An unplugged disk leaves nothing, or its empty mount point, or another disk in its place. Two things give that away:
the path leads to another file system, or what is there has not changed since before the file was last read.
"""

import functools
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path

from hopstone.api.adding.walk import Found, real
from hopstone.store import Store
from hopstone.store.files import StoredFile, Visit

# A byte of a path that is not UTF-8 reaches Python as a lone surrogate, and is stored as a private-use character.
_STORED = {0xDC00 + byte: 0xF700 + byte for byte in range(128, 256)}
_RESTORED = {stored: surrogate for surrogate, stored in _STORED.items()}
_SIDE_FILES = ("", "-wal", "-shm", "-journal", ".rdf")
_SKEW = 2  # seconds by which the time of a file may lag behind the clock


class Locations:
    """For one run. `seen` has the location of each file that the run has come upon, and `roots` its folders."""

    def __init__(self, store: Store) -> None:
        self._store = store
        path = store.database.path
        self._home = real(path).parent
        self._own = {real(Path(f"{each}{ending}")) for each in (path, real(path)) for ending in _SIDE_FILES}
        self._real_folder = functools.lru_cache(maxsize=4096)(real)
        self._identity = functools.lru_cache(maxsize=4096)(self._identify)
        self.seen: set[str] = set()
        self.roots: set[Path] = set()

    def is_own(self, path: Path) -> bool:
        """Whether this is the store or a part of it. Even to open and close that would drop SQLite's locks on it."""
        return real(path) in self._own

    def stored(self, path: Path) -> str:
        """Relative to the store's folder if it is below that, so that the two can be moved together."""
        return (path.relative_to(self._home) if path.is_relative_to(self._home) else path).as_posix().translate(_STORED)

    def path(self, stored: str) -> Path:
        return self._home / stored.translate(_RESTORED)

    def location(self, found: Found) -> str:
        return self.stored(found.target)

    def notice_move(self) -> None:
        """If the store has moved without its files, its paths may lead to other files, which must not replace them."""
        store = self._store
        was, now = store.files.home(), self._home.as_posix().translate(_STORED)
        if was == now:
            return
        near = [file for file in store.files.on_disk() if was and not Path(file.location).is_absolute()]
        found = {file: Found(self.path(file.location)).checksum for file in near}
        with store.database.writing():
            if 2 * sum(checksum == file.checksum for file, checksum in found.items()) < len(near):
                others = (file for file, checksum in found.items() if checksum not in (None, file.checksum))
                for file in (file for file in others if Found(self.path(f"{was}/{file.location}")).size()):
                    route = Path(was or "", file.route or "").as_posix()
                    store.files.move(file, file._replace(location=f"{was}/{file.location}", route=route))
            store.files.set_home(now)

    def is_below_roots(self, path: Path) -> bool:
        return not self.roots.isdisjoint(path.parents)

    def is_there(self, file: StoredFile) -> bool:
        if file.route is None:
            return True
        path = self.path(file.route)
        try:
            is_link = stat.S_ISLNK(path.lstat().st_mode)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError:  # what cannot be looked at has not been seen to be gone
            return True
        return (real(path) if is_link else self._real_folder(path.parent) / path.name) == self.path(file.location)

    def gone(self) -> Iterator[tuple[Path, StoredFile]]:
        """The files that are not where they were, with their routes. Their disk may only be unplugged."""
        for file in self._store.files.on_disk():
            if file.route and file.location not in self.seen and not self.is_there(file):
                yield self.path(file.route), file

    def absent(self) -> tuple[list[StoredFile], list[StoredFile]]:
        """The files that were in the run's folders and are no longer: those that vanished, and those out of reach."""
        gone = [(route, file) for route, file in (self.gone() if self.roots else ()) if self.is_below_roots(route)]
        empty = [root for root in self.roots if gone and not os.listdir(root)]  # noqa: PTH208
        emptied = {root for root in empty if sum(root in route.parents for route, _ in gone) > 1}
        is_away = {file: self.is_unplugged(file) or not emptied.isdisjoint(route.parents) for route, file in gone}
        return [file for file in is_away if not is_away[file]], [file for file in is_away if is_away[file]]

    def visit(self, found: Found) -> Visit:
        return Visit(*self._identity(found.route.parent), time.time())

    def is_in_same_folder(self, file: StoredFile, found: Found) -> bool:
        """Whether this may be the file as its own folder now has it, and not as a copy of that folder does."""
        last = self._store.files.last_visit(file.location)
        return last is None or (last[:2] == self._identity(found.route.parent) and not self.is_older(found.path, file))

    def is_older(self, path: Path, file: StoredFile) -> bool:
        """Whether what is at a path was already as it is now when a file was last read."""
        last = self._store.files.last_visit(file.location)
        try:
            status = path.stat()
        except OSError:
            return False
        return last is not None and max(status.st_mtime, status.st_ctime) + _SKEW < last.time

    def is_on_absent_disk(self, file: StoredFile) -> bool:
        last = self._store.files.last_visit(file.location)
        return last is not None and last.disk != self._identity(self._nearest_folder(file))[0]

    def is_unplugged(self, file: StoredFile) -> bool:
        """Of a file that is not in its place. Had it been deleted, its folder would have changed."""
        folders = self.path(file.route or "").parents
        has_broken_link = any(os.path.islink(each) and not os.path.exists(each) for each in folders)  # noqa: PTH110, PTH114
        return has_broken_link or self.is_on_absent_disk(file) or self.is_older(self._nearest_folder(file), file)

    def _nearest_folder(self, file: StoredFile) -> Path:
        return next(filter(os.path.isdir, self.path(file.route or "").parents), self._home)

    def _identify(self, folder: Path) -> tuple[str, str]:
        """Its disk and its inode. The store's own disk has no id, so that the two can be copied to another together."""
        try:
            status = folder.stat()
            disk = os.statvfs(folder).f_fsid if os.name == "posix" else status.st_dev
        except OSError:
            return "", ""
        return "" if status.st_dev == self._home.stat().st_dev else str(disk), str(status.st_ino)


def is_source(store: Store, path: Path) -> bool:
    """Whether a file that was added is at this path, or was. A copy of one counts, since it may be that one moved."""
    places, found = Locations(store), Found(path)
    location = places.location(found)
    home = f"{store.files.home()}/"  # which differs from the store's folder from its move until the next add
    if any(store.files.at(each) or store.removals.has_file(each) for each in {location, location.removeprefix(home)}):
        return True
    checksum = found.checksum if found.size() and not places.is_own(path) else None
    return checksum is not None and store.files.has_checksum(checksum)
