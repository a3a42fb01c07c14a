"""Where uploads wait to be read."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from typing import IO

CHUNK = 1 << 20  # bytes


class Spool:
    """One file holds them all. It is in no folder, so it goes with the process, however that ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()
        self._held = 0

    def put(self, source: IO[bytes]) -> range:
        """Copy a file from its start, and return where the copy lies."""
        source.seek(0)
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            shutil.copyfileobj(source, self._file)
            self._file.flush()
            self._held += 1
            return range(start, self._file.tell())

    def chunks(self, place: range) -> Iterator[bytes]:
        for start in place[::CHUNK]:
            with self._lock:
                self._file.seek(start)
                chunk = self._file.read(min(CHUNK, place.stop - start))
            yield chunk

    def release(self) -> None:
        """One is done with. When all are, their space is given back."""
        with self._lock:
            self._held -= 1
            if not self._held:
                self._file.truncate(0)

    def close(self) -> None:
        with self._lock:
            self._file.close()
