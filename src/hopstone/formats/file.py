"""What every reader takes, and what it gives."""

import contextlib
import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import limits
from hopstone.records import Document


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about a file, which is not a failure."""

    message: str


@dataclass(frozen=True)
class File:
    """Bytes to read, from a disk, an archive or a message. `name` is their id, and `label` is for messages."""

    stream: IO[bytes]  # seekable, and at its start
    name: str
    label: str
    suffix: str
    text_column: str | None = None
    path: Path | None = None  # if the stream is just a file on disk
    depth: int = 0

    def head(self, size: int = 4096) -> bytes:
        head = self.stream.read(size)
        self.stream.seek(0)
        return head

    def content(self, limit: int = limits.TEXT) -> bytes:
        with io.BytesIO() as buffer:
            self._copy(buffer, limit)
            return buffer.getvalue()

    @contextlib.contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A path to these bytes, for another process or a library that reads in no order."""
        if self.path:
            self._check(self.path.stat().st_size, limits.BINARY)
            yield self.path.absolute()
            return
        with tempfile.TemporaryDirectory(prefix="hopstone-") as folder:
            with (copy := Path(folder, "copy")).open("wb") as target:
                self._copy(target, limits.BINARY)
            yield copy

    def _copy(self, target: IO[bytes], limit: int) -> None:
        while chunk := self.stream.read(limits.MB):
            target.write(chunk)
            self._check(target.tell(), limit)

    def _check(self, size: int, limit: int) -> None:
        if size > limit:
            most = limits.megabytes(limit)
            raise InputError(f"{self.label} is larger than {most}, the most for a file of its kind. Split it.")


Part = Document | InputError | Notice
Reader = Callable[[File], Iterator[Part | File]]  # a `File` among the parts is one that was inside, to be read in turn


@contextlib.contextmanager
def spooled(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A seekable copy of a pipe."""
    with tempfile.SpooledTemporaryFile(limits.SMALL) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy
