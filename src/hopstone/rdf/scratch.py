"""Where the RDF of a store on a read-only disk goes: a private temporary folder, for as long as the store is open."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from hopstone.errors import StoreError

_PREFIX = "hopstone-rdf-"


class Scratch:
    def __init__(self) -> None:
        delete_abandoned()
        try:
            self._folder = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
            self._lock = FileLock(Path(self._folder.name, "owner"), thread_local=False)
            self._lock.acquire()
        except OSError as error:
            raise StoreError(
                f"The store is read-only, and there is no temporary folder for its RDF ({error}). Set TMPDIR to one."
            ) from error
        self.path = Path(self._folder.name, "rdf")

    def close(self) -> None:
        self._lock.release()
        self._folder.cleanup()


def delete_abandoned() -> None:
    """Delete the folders of processes that were killed."""
    for cache in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/rdf"):
        with contextlib.suppress(OSError), FileLock(cache.with_name("owner"), timeout=0):
            shutil.rmtree(cache.parent)
