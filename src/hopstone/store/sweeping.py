"""Which pages may hold stale copies of cells, and having the `sweeper` clean them.

Any page that has been written since the last sweep may. `meta` has the revision of that sweep. If a change began at
that revision and fitted in the WAL, the WAL lists all such pages. In any other case the whole file is swept.
"""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from hopstone.errors import StoreError
from hopstone.store import sweeper
from hopstone.store.database import WAL_PAGES, Database

_WAL_HEADER, _FRAME_HEADER = 32, 24  # bytes. A frame's begins with its page's number


class Sweeping:
    """The caller must hold the writer's lock."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._wal_has_all = False

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        """One change, during which no other process writes."""
        self._wal_has_all = self.is_done()
        try:
            yield
        finally:
            self._wal_has_all = False

    def is_done(self) -> bool:
        return bool(self._db.value("SELECT value FROM meta WHERE key = 'swept'") == self._db.revision())

    def sweep(self) -> bool:
        """False if it could not be done."""
        path = self._db.path.resolve()
        try:
            pages = "\n".join(map(str, self._pages_in(Path(f"{path}-wal")) if self._wal_has_all else ()))
            self._empty_wal()
            command = [sys.executable, "-I", "-S", sweeper.__file__, str(path)]
            if subprocess.run(command, input=pages.encode(), capture_output=True).returncode:
                return False
        except OSError:
            return False
        self._db.rows("PRAGMA shrink_memory")  # or the pages that it has cached would bring their gaps back
        self._db.rows("INSERT OR REPLACE INTO meta VALUES ('swept', ?)", self._db.revision())
        return True

    def rewrite(self) -> None:
        """Copy what is in use to new pages. That has the same effect, in far more time."""
        self._db.rows("VACUUM")
        self._empty_wal()

    def _pages_in(self, wal: Path) -> set[int]:
        """None at all if it has been long enough to be written over."""
        frames = range(_WAL_HEADER, wal.stat().st_size, _FRAME_HEADER + self._db.value("PRAGMA page_size"))
        data = wal.read_bytes() if len(frames) < WAL_PAGES else b""
        return {int.from_bytes(data[at : at + 4]) for at in frames if data}

    def _empty_wal(self) -> None:
        self._wal_has_all = False
        if self._db.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StoreError(f"Another process has been reading {self._db.path} for a long time. Let it finish.")
