"""A .gz or .bz2 file, unpacked as it is read."""

import bz2
import contextlib
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any, cast

from hopstone.formats import kinds, limits
from hopstone.formats.file import File, overgrown


def read(file: File) -> Iterator[File]:
    suffix = kinds.ending(file.filename)
    filename = "inner.tar" if suffix == ".tgz" else PurePath(file.filename).stem if suffix else ""
    magic = file.head(3)
    if not magic.startswith((b"\x1f\x8b", b"BZh")):  # a browser has unpacked it, and left the name
        yield file.inner(file.stream, filename)
        return
    opener = bz2.open if magic == b"BZh" else gzip.open
    with opener(file.stream, "rb") as unpacked:
        _refuse_early(file, cast(IO[bytes], unpacked))
        yield file.inner(io.BufferedReader(_Metered(file, cast(IO[bytes], unpacked))), filename)


def _refuse_early(file: File, unpacked: IO[bytes]) -> None:
    """Judge by the opening, so that no document of an overgrown file is added before it is refused."""
    with contextlib.suppress(EOFError, OSError, zlib.error):  # what comes before the damage can still be read
        unpacked.seek(limits.SMALL + 1)
    if unpacked.tell() > max(limits.SMALL, limits.EXPANSION * file.stream.tell()):
        raise overgrown(file.label)
    unpacked.seek(0)


class _Metered(io.RawIOBase):
    """Charges the allowance once for each byte, however often it is read."""

    def __init__(self, file: File, unpacked: IO[bytes]) -> None:
        self._file, self._unpacked, self._charged = file, unpacked, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._unpacked.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        size: int = self._unpacked.readinto1(buffer)  # type: ignore[attr-defined]
        fresh = max(self._unpacked.tell() - self._charged, 0)
        self._charged += fresh
        self._file.allowance.spend(fresh, self._file.label)
        return size
