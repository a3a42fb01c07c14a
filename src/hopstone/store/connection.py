"""Connecting to a store's file, whether or not it may be written.

To read a file in WAL mode, SQLite makes `-wal` and `-shm` files beside it. On a read-only disk it cannot, and beside a
read-only file it leaves them behind, read-only too. So they are used if they are there, and otherwise SQLite is told
to take no locks. Whoever reads so must watch the files' `Stamps` in their place.
"""

import contextlib
import os
import sqlite3
from pathlib import Path
from typing import NamedTuple

from hopstone.errors import StoreError
from hopstone.system.permissions import inherit

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_PATIENCE = 60  # seconds to wait for another writer's transaction

Stamp = tuple[int, int, int] | None


class Stamps(NamedTuple):
    """The inode, size and time of the file and of each of SQLite's beside it. None for one that is not there."""

    file: Stamp
    wal: Stamp
    journal: Stamp
    has_shm: bool

    @property
    def allow_locks(self) -> bool:
        return bool(self.journal or (self.wal and self.has_shm))


def read_only_stamps(path: Path) -> Stamps | None:
    """None if the store may be written, which takes leave to write in its folder too."""
    real = path.resolve()
    if not real.exists() or (os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)):
        return None
    file, wal, journal, shm = (_stamp(Path(f"{real}{ending}")) for ending in ("", "-wal", "-journal", "-shm"))
    return Stamps(file, wal, journal, shm is not None)


def connect(path: Path, read_only: Stamps | None) -> sqlite3.Connection:
    real = path.resolve()
    if read_only is None:
        for ending in ("-wal", "-shm"):  # which another program may have made while the store was read-only
            inherit(Path(f"{real}{ending}"), real)
        return _opened(real.as_uri())
    if read_only.allow_locks:
        return _opened(f"{real.as_uri()}?mode=ro")
    if read_only.wal:  # a copy that lacks the -shm. `immutable` would pass over the commits in its log
        connection = _opened(f"{real.as_uri()}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection
    return _opened(f"{real.as_uri()}?immutable=1")


def copy_in_memory(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Closes the original."""
    with contextlib.closing(connection):
        connection.backup(copy := _opened(":memory:"))
    return copy


def is_database(path: Path) -> bool:
    """SQLite is asked, because merely to open and close a file would drop this process's locks on it."""
    try:
        with contextlib.closing(_opened(f"{path.resolve().as_uri()}?immutable=1")) as connection:
            return bool(connection.execute("PRAGMA page_count").fetchone()[0])
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, each)) for each in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise StoreError(
            f"Hopstone needs SQLite {needed} or later, and this Python has {found}. "
            "Use a newer Python, such as one from python.org, conda-forge or `uv python install`."
        )


def _opened(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, timeout=_PATIENCE, isolation_level=None, uri=True)
    connection.execute("PRAGMA temp_store = MEMORY")  # or sorts and undo logs would take text to the temporary folder
    return connection


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
