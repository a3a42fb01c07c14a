"""Where the files that a store knows are now: still there, moved, or gone."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path

from hopstone.adding.walk import Found, real
from hopstone.store import Store
from hopstone.store.files import StoredFile

# A byte of a path that is not UTF-8 reaches Python as a lone surrogate, and is stored as a private-use character.
_STORED = {0xDC00 + byte: 0xF700 + byte for byte in range(128, 256)}
_RESTORED = {stored: surrogate for surrogate, stored in _STORED.items()}
_SIDE_FILES = ("", "-wal", "-shm", "-journal", ".rdf")


class Whereabouts:
    """For one run. `seen` has the location of each file that the run has come upon."""

    def __init__(self, store: Store) -> None:
        self._store = store
        path = store.database.path
        self._home = real(path).parent
        self._own = {real(Path(f"{each}{ending}")) for each in (path, real(path)) for ending in _SIDE_FILES}
        self._moved_folders: dict[Path, Path] = {}
        self._leads_to = functools.lru_cache(maxsize=4096)(self._follow)
        self.seen: set[str] = set()

    def is_own(self, path: Path) -> bool:
        """Whether this is the store or a part of it. Even to open and close that would drop SQLite's locks on it."""
        return real(path) in self._own

    def stored(self, path: Path) -> str:
        """Relative to the store's folder if it is below that, so that the two can be moved together."""
        return (path.relative_to(self._home) if path.is_relative_to(self._home) else path).as_posix().translate(_STORED)

    def is_there(self, file: StoredFile | None) -> bool:
        return file is not None and (file.route is None or self._leads_to(file.route, file.location))

    def note_move(self, before: StoredFile | None, found: Found | None) -> None:
        """A file has turned up elsewhere. If its whole folder has gone from the old place, that has moved."""
        if before and before.route and found and found.root:
            route, depth = self._path(before.route), len(found.below.parts)
            if route.parts[-depth:] == found.below.parts and not os.path.lexists(route.parents[depth - 1]):
                self._moved_folders[route.parents[depth - 1]] = real(found.root)

    def missing(self, folders: list[Path]) -> Iterator[StoredFile]:
        """The files that were in these folders and are no longer. It must run inside `Database.writing`."""
        roots = {real(folder) for folder in folders}
        for file in self._store.files.on_disk() if roots else ():
            if file.location in self.seen or file.route is None:
                continue
            route = self._path(file.route)
            if old := next((folder for folder in route.parents if folder in self._moved_folders), None):
                route = self._moved_folders[old] / route.relative_to(old)
                self._store.files.reroute(file.location, self.stored(route))
            if not roots.isdisjoint(route.parents) and not self.is_there(file):
                yield file

    def _follow(self, route: str, location: str) -> bool:
        path = self._path(route)
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError:  # what cannot be looked at has not been seen to be gone
            return True
        return self.stored(real(path)) == location

    def _path(self, stored: str) -> Path:
        return self._home / stored.translate(_RESTORED)
