"""The files below a path, and the ids that they could have."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Found:
    """A file that is `depth` steps below the parent of the folder that was added, or 1 if it was named itself."""

    path: Path
    depth: int

    def names(self) -> Iterator[str]:
        """letters/a.txt, then 1901/letters/a.txt and so on, for when the shorter id belongs to another file."""
        parts = _absolute(self.path).parts[1:]
        for depth in range(min(self.depth, len(parts)), len(parts) + 1):
            yield printable("/".join(parts[-depth:]))
        yield printable(_absolute(self.path).as_posix())

    def location(self, store: Path) -> str:
        """Relative to the store's folder if the file is below it, so that the two can be moved together."""
        path, home = self.path.resolve(), store.resolve().parent
        return printable((path.relative_to(home) if path.is_relative_to(home) else path).as_posix())

    def stamp(self) -> str | None:
        """A token that changes when the file is written."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def walk(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Found]:
    """The files below a folder in order, without hidden and lock files. Each linked folder is entered once."""
    if not root.is_dir():
        yield Found(root, 1)
        return
    visited = set()
    for folder, subfolders, names in os.walk(root, onerror=on_error, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(filter(_is_visible, subfolders))
        for path in (Path(folder, name) for name in sorted(filter(_is_visible, names))):
            if path.is_file() or not path.exists():  # a broken link is reported; a pipe or socket is passed over
                yield Found(path, len(path.relative_to(root).parts) + 1)


def printable(text: str) -> str:
    """The text with a replacement mark for each lone surrogate, which neither SQLite nor a terminal accepts."""
    return _SURROGATE.sub("\ufffd", text)


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$"))
