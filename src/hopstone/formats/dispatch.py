"""Reading a file and all that it holds. Whatever goes wrong becomes an error that costs only that part."""

import dataclasses
import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import isolation, kinds, limits
from hopstone.formats.file import Allowance, Empty, File, Part, Reader, overlong, spooled
from hopstone.records import Document

_UNLABELLED = ("text", "markdown", "subtitles", "rows", "json", "jsonl")  # whose text cannot name its encoding


def can_read(path: Path) -> bool:
    """Whether a file in a folder is worth trying. One with no ending must be a mailbox."""
    if kinds.ending(path.name):
        return kinds.is_known(path.name)
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return kinds.by_opening(stream.read(kinds.OPENING)) == ".mbox"
    except OSError:
        return False


def read(path: Path, name: str, *, text_column: str | None = None) -> Iterator[Part]:
    """The documents of a file whose id is `name`, an error for each part that cannot be read, and any notices.

    Nothing is read before it is asked for. Apart from its id, a document depends only on the file's content.
    """
    try:
        with path.open("rb") as stream:
            if path.is_file():
                allowance = Allowance(path.stat().st_size)
                yield from _parts(File(stream, name, str(path), path.name, text_column, path, 0, allowance), set())
            else:
                yield from read_stream(stream, name, suffix=path.suffix, text_column=text_column)
    except OSError as error:
        yield InputError.unreadable(path, error)


def read_stream(
    stream: IO[bytes], name: str, *, suffix: str | None = None, text_column: str | None = None
) -> Iterator[Part]:
    """Like `read`, for a stream such as standard input. Without a `suffix`, its kind is told from its content."""
    filename = f"stream.{suffix.lstrip('.')}" if suffix else ""
    try:
        with spooled(stream, name) as copy:
            allowance = Allowance(copy.seek(0, 2))
            copy.seek(0)
            yield from _parts(File(copy, name, name, filename, text_column, allowance=allowance), set())
    except OSError as error:
        yield InputError.unreadable(name, error)
    except InputError as error:
        yield error


def _parts(file: File, ids: set[str]) -> Iterator[Part]:
    try:
        if file.depth > limits.NESTING:
            raise InputError(f"{file.label} is packed more than {limits.NESTING} levels deep. Unpack it yourself.")
        module = kinds.module(file)
        reader: Reader = importlib.import_module(f"hopstone.formats.{module}").read
        if module in _UNLABELLED:
            from hopstone.formats.text import doubts

            yield from doubts(file)
        part = None
        for part in reader(file) if module == "text" or file.head(1) else ():
            if isinstance(part, File):
                yield from _parts(part, ids)
                if file.allowance.left < 0:
                    return
            else:
                yield _checked(part, file, ids) if isinstance(part, Document) else part
        if part is None:
            yield Empty(f"{file.label} is empty, or holds no documents.")
    except InputError as error:
        yield error
    except OSError as error:
        yield InputError.unreadable(file.label, error) if error.strerror else isolation.damaged(file.label, error)
    except ImportError:
        raise
    except Exception as error:  # decompressors and parsers raise errors of many kinds
        yield isolation.damaged(file.label, error)


def _checked(document: Document, file: File, ids: set[str]) -> Document | InputError:
    """Two members of an archive may have the same name, or rows with the same id."""
    if len(document.text) > limits.DOCUMENT:
        return overlong(file.label if document.id == file.name else f'{file.label}, in "{document.id}",')
    while document.id in ids:
        id = f"{document.id}#{len(ids) + 1}" if document.id.startswith(file.name) else f"{file.name}#{document.id}"
        document = dataclasses.replace(document, id=id)
    ids.add(document.id)
    return document
