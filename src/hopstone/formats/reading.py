"""Choosing a file's reader, and turning whatever goes wrong into an error that costs only that file."""

import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.formats.file import File, Part, Reader, spooled

READERS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}
READERS |= {".pdf": "pdf"} | dict.fromkeys([".png", ".jpg", ".jpeg", ".tif", ".tiff"], "ocr")
READERS |= {".jsonl": "jsonl", ".amr": "penman", ".penman": "penman"}


def can_read(path: Path) -> bool:
    return path.suffix.lower() in READERS


def read(path: Path, name: str, *, text_column: str | None = None) -> Iterator[Part]:
    """The documents of a file whose id is `name`, an error for each part that cannot be read, and any notices."""
    try:
        with path.open("rb") as stream:
            yield from _parts(File(stream, name, str(path), path.suffix.lower(), text_column, path))
    except OSError as error:
        yield InputError.unreadable(path, error)


def read_stream(
    stream: IO[bytes], name: str, *, suffix: str | None = None, text_column: str | None = None
) -> Iterator[Part]:
    """Like `read`, for a stream such as standard input. Without a `suffix`, its kind is told from its content."""
    with spooled(stream) as copy:
        yield from _parts(File(copy, name, name, suffix or ".txt", text_column))


def _parts(file: File) -> Iterator[Part]:
    try:
        if file.suffix not in READERS:
            kinds = ", ".join(READERS)
            raise InputError(
                f"{file.label} is not a kind of file that Hopstone reads ({kinds}). Save it as one of those."
            )
        reader: Reader = importlib.import_module(f"hopstone.formats.{READERS[file.suffix]}").read
        for part in reader(file):
            yield from _parts(part) if isinstance(part, File) else [part]
    except InputError as error:
        yield error
