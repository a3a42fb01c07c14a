"""The files below a path, and the ids that they could have."""

import contextlib
import functools
import hashlib
import itertools
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hopstone.api.adding.validation import printable

CHECKSUM = "sha256"
_CLOCK_TICK = 2_000_000_000  # nanoseconds, on the coarsest file systems
_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "icon\r")


@dataclass(frozen=True)
class Found:
    """A file, and the folder that was added, or None if the file was named itself."""

    path: Path
    root: Path | None = None

    @property
    def below(self) -> Path:
        """Its path from that folder."""
        return self.path.relative_to(self.root) if self.root else Path(self.path.name)

    @functools.cached_property
    def route(self) -> Path:
        """Its absolute path, through whatever links lie below that folder."""
        return real(self.root or self.path.parent) / self.below

    @functools.cached_property
    def target(self) -> Path:
        """Its absolute path, with no link in it."""
        return real(self.path)

    @functools.cached_property
    def checksum(self) -> str | None:
        """None if it cannot be read, or is a pipe, which can be read only once."""
        with contextlib.suppress(OSError):
            if self.path.is_file():
                with self.path.open("rb") as stream:
                    return hashlib.file_digest(stream, CHECKSUM).hexdigest()
        return None

    def names(self) -> Iterator[str]:
        """letters/a.txt, then 1901/letters/a.txt and so on, for when the shorter id belongs to another file."""
        path = Path(os.path.normpath(self.path.absolute()))
        parts = path.parts[1:]
        for depth in range(min(len(self.below.parts) + bool(self.root), len(parts)), len(parts) + 1):
            yield printable("/".join(parts[-depth:]))
        yield from numbered(printable(path.as_posix()))

    def stamp(self) -> str | None:
        """A token that changes when the file is written. None if it is so new that a write might not show."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        if abs(time.time_ns() - status.st_mtime_ns) < _CLOCK_TICK:
            return None
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0


def walk(root: Path, is_excluded: Callable[[Path], bool], on_error: Callable[[OSError], None]) -> Iterator[Found]:
    """The files below a folder in order, without hidden and lock files. Each linked folder is entered once."""
    visited, top = set(), real(root)
    for folder, subfolders, names in os.walk(root, onerror=on_error, followlinks=True):
        here = Path(folder)
        if (target := real(here)) in visited or is_excluded(here):
            subfolders.clear()
            continue
        visited.add(target)
        subfolders[:] = sorted(n for n in subfolders if _is_visible(n) and not _leads_back(here / n, top))
        for path in (here / name for name in sorted(filter(_is_visible, names))):
            # A broken link is reported. A pipe or socket is passed over.
            if (os.path.isfile(path) or not os.path.exists(path)) and not is_excluded(path):  # noqa: PTH110, PTH113
                yield Found(path, root)


def numbered(name: str) -> Iterator[str]:
    """a.txt, a.txt (2), a.txt (3) ..."""
    return itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))


def real(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises an error at a link to itself."""
    return Path(os.path.realpath(path))


def _leads_back(folder: Path, top: Path) -> bool:
    """A link to a folder that is walked anyway, or to one above it, which would bring in all of its neighbours."""
    if not os.path.islink(folder):  # noqa: PTH114
        return False
    target = real(folder)
    is_walked = target.is_relative_to(top) and all(map(_is_visible, target.relative_to(top).parts))
    return is_walked or top.is_relative_to(target)


def _is_visible(name: str) -> bool:
    is_temporary = name.startswith("~$") or name.endswith(("~", ".lock")) or name[0] == name[-1] == "#"
    return not (name.startswith(".") or is_temporary or name.lower() in _LITTER)
