"""A row of a table, or a JSON object, as a document: which of its fields is the text, the id, the title."""

import contextlib
import datetime
import re
from collections.abc import Iterable, Iterator, Mapping

from hopstone.errors import InputError
from hopstone.formats.file import Part
from hopstone.formats.header import key
from hopstone.formats.text import tidied
from hopstone.records import Document

TEXTS = ("text", "full text", "body", "content", "contents", "transcript", "transcription")
_TITLES = ("title", "headline", "subject", "name")
HEADINGS = (*TEXTS, *_TITLES, "id")
_PROSE = 4  # words in an average cell
_MOST_FAULTS = 10  # that are reported one by one
_SPELLED_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def text_field(rows: list[Mapping[str, str]]) -> str | None:
    """The field that is named for text, or else the wordiest. None if all are as short as a register's."""
    words = {name: sum(len(row.get(name, "").split()) for row in rows) for row in rows for name in row}
    by_key = {key(name): name for name in words if words[name]}
    if named := [by_key[name] for name in TEXTS if name in by_key]:
        return named[0]
    wordiest = max(by_key.values(), key=words.__getitem__, default=None)
    filled = sum(bool(row.get(wordiest or "")) for row in rows)
    return wordiest if wordiest and (words[wordiest] >= _PROSE * filled or len(by_key) == 1) else None


def document(row: Mapping[str, str], column: str | None, default_id: str) -> Document:
    """With no text column, the whole row is the text: "Ship: Petrel; Built: 1857"."""
    fields = {key(name): value for name, value in row.items() if name != column}
    if column is None:
        cells = (
            value if re.fullmatch(r"column \d+", name) else f"{name}: {value}"
            for name, value in row.items()
            if value and key(name) != "id"
        )
        text = "; ".join(cells)
    else:
        text = row.get(column, "")
    title = next((fields[name] for name in _TITLES if fields.get(name)), None)
    author, date = (fields.get("author"), iso(fields.get("date", ""))) if column else (None, None)
    return Document(
        fields.get("id") or default_id, tidied(text), title and tidied(title), author=author or None, date=date
    )


def iso(date: str) -> str | None:
    """As much of a date as is certain.

    >>> iso("3rd May, 1901"), iso("1901-05-03T10:00"), iso("25.12.1901"), iso("03/05/1901"), iso("soon")
    ('1901-05-03', '1901-05-03', '1901-12-25', '1901', None)
    """
    plain = " ".join(re.findall(r"\d+|(?<!\d)[^\W\d]{3,}", date)[:3])
    readings = set()
    for spelling in ("%Y %m %d", "%d %m %Y", "%m %d %Y", *_SPELLED_DATES) if plain else ():
        with contextlib.suppress(ValueError):
            readings.add(datetime.datetime.strptime(plain, spelling).date().isoformat())
    year = re.search(r"\b\d{4}\b", date)
    return readings.pop() if len(readings) == 1 else year[0] if year else None


def without_flood(parts: Iterable[Part], label: str, remedy: str) -> Iterator[Part]:
    faults = 0
    for part in parts:
        faults += isinstance(part, InputError)
        if faults <= _MOST_FAULTS or not isinstance(part, InputError):
            yield part
    if faults > _MOST_FAULTS:
        yield InputError(f"{label}: {faults - _MOST_FAULTS:,} more lines cannot be read. {remedy}")
