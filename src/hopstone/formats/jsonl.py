"""JSON Lines: an object a line. Those with a `text` are documents. If none has one, they are the rows of a table."""

import itertools
import json
from collections import deque
from collections.abc import Iterable, Iterator

from hopstone.english.headings import TEXTS, plain
from hopstone.errors import InputError
from hopstone.formats import fields, limits, text
from hopstone.formats.dating import is_unsettled, with_dates
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.header import GridCell, Record
from hopstone.formats.rows import SAMPLE, Sheet
from hopstone.formats.sections import Section

_LONGEST_LIST = 100  # items; a longer one in an object is a vector, or a text's tokens


def read(file: File) -> Iterator[Part]:
    items = ((number, _parsed(line)) for number, line in enumerate(text.lines(file), 1) if line.strip())
    return fields.without_flood(Objects(file, "line").documents(items), file.label, "Check that it is JSON Lines.")


def has_text(item: object, wanted: str | None) -> bool:
    strings = [plain(name) for name, value in item.items() if isinstance(value, str)] if isinstance(item, dict) else []
    return _text_key(strings, wanted) is not None


class Objects:
    """A list of objects, each of which a message calls a `unit`. It has a `name` if its file has a list before it."""

    def __init__(self, file: File, unit: str, name: str = "") -> None:
        self._file, self._name = file, name
        self._place = f'{file.label}, "{name}", {unit}' if name else f"{file.label}, {unit}"
        self._unit = unit
        self._waiting: deque[Part] = deque()
        self._noticed: set[str] = set()

    def documents(self, items: Iterator[tuple[int, object]]) -> Iterator[Part]:
        sample = list(itertools.islice(items, SAMPLE))
        headings = list(dict.fromkeys(name for _, item in sample if isinstance(item, dict) for name in item))
        is_table = not (self._file.text_column or set(TEXTS) & set(map(plain, headings)))
        records = with_dates(self._records(itertools.chain(sample, items), is_table))
        table = Sheet(self._file, self._name).documents([Section([], headings, records)])
        for part in table if is_table else self._texts(records):
            yield from (self._waiting.popleft() for _ in range(len(self._waiting)))
            yield part
        yield from self._waiting

    def _texts(self, records: Iterable[tuple[int, Record]]) -> Iterator[Part]:
        file, seen = self._file, dict[str, int]()
        for number, record in records:
            column = _text_key(fields.keys(record), file.text_column)
            document = fields.document(record, column, fields.numbered(file.name, self._name, number))
            if (first := seen.setdefault(document.id, number)) != number:
                cause = f'the id "{document.id}" was already used on {self._unit} {first}. Give it another.'
                yield InputError(f"{self._place} {number}: {cause}")
                continue
            if column not in ("text", plain(file.text_column or "")):
                self._notice(f'the text was taken from "{column}". --text-column names another field')
            if any(is_unsettled(cell) for _, cell in record):
                self._notice(fields.UNCLEAR_DATES)
            yield document

    def _records(self, items: Iterable[tuple[int, object]], is_table: bool) -> Iterator[tuple[int, Record]]:
        for number, item in items:
            try:
                _check(item, self._file.text_column, is_table)
                yield number, list(self._flat(item, "", 0))
            except ValueError as error:
                self._waiting.append(InputError(f"{self._place} {number}: {error}."))

    def _flat(self, value: object, heading: str, depth: int) -> Iterator[tuple[str, GridCell]]:
        """{"birth": {"place": "Louth"}} has a cell under "birth place", and a list has one for each item."""
        if depth > limits.DEPTH:
            raise ValueError(f"it is nested more than {limits.DEPTH} levels deep. Flatten it")
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from self._flat(inner, f"{heading} {plain(name)}" if heading else name, depth + 1)
        elif isinstance(value, list) and len(value) > _LONGEST_LIST:
            self._notice(f'lists of more than {_LONGEST_LIST} items under "{heading}" were left out')
        elif isinstance(value, list):
            for inner in value:
                yield from self._flat(inner, heading, depth + 1)
        elif value is not None:
            shown = text.tidied(value) if isinstance(value, str) else json.dumps(value)
            yield heading, GridCell(shown if _text_key([plain(heading)], self._file.text_column) else shown.strip())

    def _notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            self._waiting.append(Notice(f"{self._file.label}: {message}."))


def _text_key(keys: list[str], wanted: str | None) -> str | None:
    return next((name for name in ((plain(wanted), "text") if wanted else TEXTS) if name in keys), None)


def _check(item: object, wanted: str | None, is_table: bool) -> None:
    if isinstance(item, ValueError):
        raise item
    if not isinstance(item, dict) or not (is_table or has_text(item, wanted)):
        raise ValueError(
            f'there is no "{wanted or "text"}" string. Write each as {{"id": "...", "title": "...", '
            '"text": "..."}, or name the field with --text-column'
        )
    if not is_table and any(plain(name) in ("id", "title") and isinstance(item[name], list | dict) for name in item):
        raise ValueError('"id" and "title" must each be a string or a number')


def _parsed(line: str) -> object:
    try:
        return json.loads(line.lstrip("\ufeff"), strict=False)  # joined files have a byte order mark in the middle
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", "a number too long")
        return ValueError(f"not valid JSON ({cause}). Put one whole object on each line")
