"""One writer at a time, for the whole of an `add` and not just for each of its transactions.

The lock is the operating system's, on a hidden file beside the store, so it ends with its process however that ends.
"""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hopstone.errors import StoreError
from hopstone.system.permissions import inherit

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 60.0  # seconds


class WriterLock:
    def __init__(self, store: Path) -> None:
        self._store = store

    @contextlib.contextmanager
    def held(self, task: str) -> Iterator[None]:
        """Waits for any other writer, and at last raises a `StoreError` that says who that is."""
        from filelock import Timeout

        lock, note = _lock(self._store), _beside(self._store, "writer")
        inherit(Path(lock.lock_file), self._store)  # it may have been made read-only along with the store
        try:
            lock.acquire(timeout=PATIENCE)
        except Timeout:
            holder = writer(self._store) or "another process"
            raise StoreError(f"{self._store} is held by {holder}. Try again when that has finished.") from None
        except OSError as error:
            raise StoreError(
                f"{self._store} cannot be locked for writing ({error.strerror}). "
                "Check that you may write in its folder, and that the disk has room."
            ) from error
        try:
            with contextlib.suppress(OSError):  # on a full disk, SQLite's own error will say so
                note.write_text(f"process {os.getpid()}, {task} since {time.strftime('%H:%M:%S')}", encoding="utf-8")
            for file in (Path(lock.lock_file), note):
                inherit(file, self._store)
            yield
        finally:
            with contextlib.suppress(OSError):
                note.unlink()
            lock.release()


def writer(store: Path) -> str | None:
    """Who holds a store now, as in "process 4711, adding since 09:30:05"."""
    try:
        note = _beside(store, "writer").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    try:
        with _lock(store).acquire(timeout=0):
            return None  # the note is that of a process that was killed
    except TimeoutError:
        return note or "another process"
    except OSError:
        return None


def _lock(store: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(_beside(store, "lock"))


def _beside(store: Path, ending: str) -> Path:
    real = store.resolve()
    return real.with_name(f".{real.name}.{ending}")
