"""A row of a table, or a JSON object, as a document: which of its fields is the text, the id, the title."""

import dataclasses
import re
from collections.abc import Iterable, Iterator

from hopstone.english.dates import first_date
from hopstone.english.headings import TEXTS, is_prose, name_columns, plain, senses
from hopstone.errors import InputError
from hopstone.formats.file import Part
from hopstone.formats.grids import written
from hopstone.formats.header import EMPTY, GridCell, Record
from hopstone.records import Document

_TITLES = ("title", "headline", "subject", "name")
_DETAILS = frozenset((*_TITLES, "id", "author", "recipient", "date"))
HEADINGS = frozenset((*TEXTS, *_TITLES, "id"))
UNCLEAR_DATES = "dates that are ambiguous, as 03/05/1901 is and 1901-05-03 is not, kept only their year"
_MOST_FAULTS = 10  # that are reported one by one


def keys(record: Record) -> list[str]:
    """Each column's heading in its plain spelling, or else its number."""
    return [plain(heading) or str(number) for number, (heading, _) in enumerate(record, 1)]


def numbered(file: str, sheet: str, number: int) -> str:
    """The id of a row that has none."""
    return f"{file}#{sheet}/{number}" if sheet else f"{file}#{number}"


def text_field(records: list[Record]) -> str | None:
    """The key of the column that is named for text, or else of the wordiest, if that is prose."""
    columns: dict[str, list[str]] = {}
    for record in records:
        for key, (_, cell) in zip(keys(record), record, strict=True):
            if cell.text:
                columns.setdefault(key, []).append(cell.text)
    if named := [key for key in TEXTS if key in columns]:
        return named[0]
    wordiest = max(columns, key=lambda key: sum(map(len, columns[key])), default="")
    texts = columns.get(wordiest, [])
    return wordiest if sum(map(is_prose, texts)) > len(texts) / 2 else None


def document(record: Record, column: str | None, default_id: str, *, is_named: bool = True) -> Document:
    """A text with its details, followed by any other cells; or, in a register, the whole row.

    The `column` of text `is_named` by its heading or by the user, or else it was guessed.
    """
    keyed = list(zip(keys(record), record, strict=True))
    prose = next((cell for key, (_, cell) in keyed if key == column), EMPTY)
    others = [(key, field) for key, field in keyed if field[1] is not prose and field[1].text]
    details = {key: cell for key, (_, cell) in reversed(others)}
    id = details.get("id", EMPTY).text or default_id
    title = next((_one_line(details[key]) for key in _TITLES if key in details), None)
    found = Document(id, prose.text, title)
    if prose.text:
        date = details.get("date", EMPTY)
        author, recipient = (_one_line(details.get(key, EMPTY)) for key in ("author", "recipient"))
        found = dataclasses.replace(found, author=author, recipient=recipient, date=date.date or iso(date.text))
    name = _name([field for _, field in others])
    if column and _DETAILS.issuperset(details) and (is_named or not name):
        return found
    if prose.text and is_named and not name:
        rest = written([[field for key, field in others if key not in _DETAILS]], len(prose.text) + 2)
        return dataclasses.replace(found, text=f"{prose.text}\n\n{rest.text}", rows=rest.rows, cells=rest.cells)
    row = written([record])
    return dataclasses.replace(found, text=row.text, title=name or title, rows=row.rows, cells=row.cells)


def _name(record: Record) -> str | None:
    """That of the row's person, if it has a column for one."""
    columns = name_columns(tuple(heading for heading, _ in record)).get("", [])
    return " ".join(_one_line(record[at][1]) or "" for at in columns if "thing" not in senses(record[at][0])) or None


def _one_line(cell: GridCell) -> str | None:
    return " ".join(cell.text.replace("\0", "").split()) or None


def iso(date: str) -> str | None:
    """As much of a date as is certain.

    >>> iso("3rd May, 1901"), iso("1901-05-03T10:00"), iso("25.12.1901"), iso("03/05/1901"), iso("soon")
    ('1901-05-03', '1901-05-03', '1901-12-25', '1901', None)
    """
    year = re.search(r"\b\d{4}\b", date)
    found = first_date(date.title())
    return found.iso if found else year[0] if year else None


def without_flood(parts: Iterable[Part], label: str, remedy: str) -> Iterator[Part]:
    faults = 0
    for part in parts:
        faults += isinstance(part, InputError)
        if faults <= _MOST_FAULTS or not isinstance(part, InputError):
            yield part
    if faults > _MOST_FAULTS:
        yield InputError(f"{label}: {faults - _MOST_FAULTS:,} more lines cannot be read. {remedy}")
