"""Files to documents, a module for each format."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hopstone.errors import InputError
from hopstone.formats import html, jsonl, markdown, penman, text
from hopstone.records import Document

Reader = Callable[[Path, str], Iterator[Document | InputError]]

READERS: dict[str, Reader] = {
    ".txt": text.read,
    ".md": markdown.read,
    ".markdown": markdown.read,
    ".html": html.read,
    ".htm": html.read,
    ".jsonl": jsonl.read,
    ".amr": penman.read,
    ".penman": penman.read,
}


def can_read(path: Path) -> bool:
    return path.suffix.lower() in READERS


def read(path: Path, name: str) -> Iterator[Document | InputError]:
    """The documents of a file whose id is `name`, and an error for each part of it that cannot be read."""
    try:
        if not can_read(path):
            kinds = ", ".join(READERS)
            raise InputError(f"{path} is not a kind of file that Hopstone reads ({kinds}). Save it as one of those.")
        yield from READERS[path.suffix.lower()](path, name)
    except OSError as error:
        yield InputError.unreadable(path, error)
    except InputError as error:
        yield error
