"""Reading CodRED's files, so that a malformed record is reported with its file, line and field."""

import functools
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from hopstone.errors import InputError
from hopstone.lab.codred.records import Claim, Document, describe
from hopstone.lab.datasets import read_text

T = TypeVar("T")
_SPACE = re.compile(r"\s*")
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def locate(folder: Path, *names: str) -> Path | None:
    """The first of these files that exists, plain or gzipped."""
    return next((path for name in names for end in ("", ".gz") if (path := folder / (name + end)).is_file()), None)


def check(kind: type[T], value: Any, where: str) -> T:
    """The value as a record of this kind."""
    try:
        record: T = _adapter(kind).validate_python(value)
    except ValidationError as error:
        raise InputError(f"{where}: {describe(dict(error.errors()[0]), getattr(kind, '_fields', ()))}.") from error
    return record


def parse(text: str | bytes, where: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{where}: not valid JSON ({getattr(error, 'msg', 'not UTF-8')}).") from error


def array(path: Path) -> Iterator[tuple[str, Any]]:
    """Each value of a JSON array with its place, which also numbers it, since these files are often one line."""
    text = read_text(path)
    decoder = json.JSONDecoder()
    at = _after_space(text, 0)
    if not text.startswith("[", at):
        raise InputError(f"{path}:1: the file must be a JSON array, starting with [.")
    line, counted, number = 1, 0, 0
    at = _after_space(text, at + 1)
    while not text.startswith("]", at):
        number += 1
        try:
            if number > 1 and not text.startswith(",", at):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
            start = _after_space(text, at + (number > 1))
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{error.lineno}, record {number}: not valid JSON ({error.msg}).") from error
        line, counted = line + text.count("\n", counted, start), start
        yield f"{path}:{line}, record {number}", value
        at = _after_space(text, end)
    if (rest := _after_space(text, at + 1)) < len(text):
        line += text.count("\n", counted, rest)
        raise InputError(f"{path}:{line}: there is more after the end of the array. Remove it.")


def _after_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def claims(path: Path) -> Iterator[Claim]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if fields := line.split():
            yield check(Claim, fields, f"{path}:{number}")


class Library:
    """Documents by title. They stay on disk, and only their entities' counts are kept in memory."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, int]] = {}
        self.names: dict[str, str] = {}
        self._places: dict[str, tuple[Path, int]] = {}

    def add(self, path: Path, wanted: Callable[[str], bool] = lambda title: True) -> list[str]:
        """Check and index a JSON Lines file, and return the titles taken. It wins over earlier files."""
        if path.suffix == ".gz":
            raise InputError(f"{path} is compressed, and documents are read from it at random. Run gunzip on it.")
        taken, offset = [], 0
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                where = f"{path}:{number}"
                if line.strip() and wanted((document := check(Document, parse(line, where), where)).title):
                    self._index(document, path, offset)
                    taken.append(document.title)
                offset += len(line)
        return taken

    def __getitem__(self, title: str) -> Document:
        path, offset = self._places[title]
        with path.open("rb") as lines:
            lines.seek(offset)
            return Document.model_validate_json(lines.readline())

    def _index(self, document: Document, path: Path, offset: int) -> None:
        mentions = document.mentions()
        self._places[document.title] = path, offset
        self.counts[document.title] = {item: len(each) for item, each in mentions.items()}
        for item, each in mentions.items():
            self.names.setdefault(item, each[0].name)
