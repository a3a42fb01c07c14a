"""What every reader takes, and what it gives."""

import contextlib
import dataclasses
import io
import sys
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


class Empty(Notice):
    """A file, or a file inside it, gave nothing at all."""


class Allowance:
    """The bytes that may yet be unpacked from a file, which all the archives inside it share."""

    def __init__(self, size: int) -> None:
        self.left = max(limits.SMALL, limits.EXPANSION * size)

    def spend(self, size: int, label: str) -> None:
        self.left -= size
        if self.left < 0:
            raise overgrown(label)


def overlong(label: str) -> InputError:
    return InputError(f"{label} has more than {limits.DOCUMENT:,} characters, the most for a document. Split it.")


def overgrown(label: str) -> InputError:
    return InputError(
        f"{label} unpacks to more than {limits.EXPANSION} times its size, which is the limit. "
        "If you trust it, unpack it yourself and add what it holds."
    )


@dataclass(frozen=True)
class File:
    """Bytes to read, from a disk, an archive or a message. `name` is their id, and `label` is for messages."""

    stream: IO[bytes]  # seekable, and at its start
    name: str
    label: str
    filename: str = ""  # whose ending tells its kind; without one, its content does
    text_column: str | None = None
    path: Path | None = None  # if the stream is just a file on disk
    depth: int = 0
    allowance: Allowance = dataclasses.field(default_factory=lambda: Allowance(0))

    def inner(self, stream: IO[bytes], filename: str, step: str = "") -> "File":
        """A file that this one holds. `step` is what its id adds to this one's."""
        name, label = self.name + step, self.label + step
        return File(stream, name, label, filename, self.text_column, None, self.depth + 1, self.allowance)

    def head(self, size: int = 4096) -> bytes:
        head = bytearray()
        with contextlib.suppress(EOFError):  # a packed file that breaks off can be read as far as it goes
            while len(head) < size and (chunk := self.stream.read(min(size - len(head), 4096))):
                head += chunk
        self.stream.seek(0)
        return bytes(head)

    def content(self) -> bytes:
        with io.BytesIO() as buffer:
            copy(self.stream, buffer, limits.TEXT, self.label)
            return buffer.getvalue()

    @contextlib.contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A path to these bytes, for another process or a library that reads in no order. Do not resolve it."""
        if self.path:
            _check(self.path.stat().st_size, limits.BINARY, self.label)
            yield self.path.absolute()
            return
        with _scratch() as path:
            with path.open("wb") as target:
                copy(self.stream, target, limits.BINARY, self.label)
            yield path


Part = Document | InputError | Notice
Reader = Callable[[File], Iterator[Part | File]]  # a `File` among the parts is one that was inside, to be read in turn


@contextlib.contextmanager
def spooled(stream: IO[bytes], label: str) -> Iterator[IO[bytes]]:
    """A seekable copy of a stream."""
    with tempfile.SpooledTemporaryFile(limits.SMALL) as target:
        copy(stream, target, limits.BINARY, label)
        target.seek(0)
        yield target


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    """An empty file. On Linux it is in no folder, so that it goes with this process, however that ends."""
    if sys.platform == "linux":
        with tempfile.TemporaryFile() as file:
            yield Path("/proc/self/fd").resolve() / str(file.fileno())
    else:
        with tempfile.TemporaryDirectory(prefix="hopstone-") as folder:
            yield Path(folder, "copy")


def copy(source: IO[bytes], target: IO[bytes], limit: int, label: str) -> None:
    while chunk := source.read(1 << 16):
        target.write(chunk)
        _check(target.tell(), limit, label)


def _check(size: int, limit: int, label: str) -> None:
    if size > limit:
        raise InputError(f"{label} is larger than {limits.megabytes(limit)}, the most for one of its kind. Split it.")
