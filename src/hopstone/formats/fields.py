"""A row of a table, or a JSON object, as a document: which of its fields is the text, the id, the title."""

import contextlib
import datetime
import re
from collections.abc import Iterable, Iterator, Mapping

from hopstone.errors import InputError
from hopstone.formats.file import Part
from hopstone.formats.labels import key
from hopstone.formats.text import tidied
from hopstone.records import Document

TEXTS = ("text", "full text", "body", "content", "contents", "transcript", "transcription")
_TITLES = ("title", "headline", "subject", "name")
_DETAILS = frozenset((*_TITLES, "author", "date"))
HEADINGS = (*TEXTS, *_TITLES, "id")
_SENTENCE, _PROSE = 3, 8  # words in an average cell of text, with a full stop and without
_MOST_FAULTS = 10  # that are reported one by one
_SPELLED_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def text_field(rows: list[Mapping[str, str]]) -> str | None:
    """The field that is named for text, or else the wordiest. None if all are as short as a register's."""
    words = {name: sum(len(row.get(name, "").split()) for row in rows) for row in rows for name in row}
    by_key = {key(name): name for name in words if words[name]}
    if named := [by_key[name] for name in TEXTS if name in by_key]:
        return named[0]
    wordiest = max(by_key.values(), key=words.__getitem__, default=None)
    if not wordiest or len(by_key) == 1:
        return wordiest
    cells = [cell for row in rows if (cell := row.get(wordiest))]
    are_sentences = sum(cell.endswith((".", "?", "!")) for cell in cells) > len(cells) / 2
    return wordiest if words[wordiest] >= (_SENTENCE if are_sentences else _PROSE) * len(cells) else None


def document(row: Mapping[str, str], column: str | None, default_id: str) -> Document:
    fields = {key(name): _one_line(value) for name, value in row.items() if name != column and key(name) in _DETAILS}
    title = next((fields[name] for name in _TITLES if fields.get(name)), None)
    id = next((value for name, value in row.items() if key(name) == "id" and name != column), "") or default_id
    if column is None:
        return Document(id, tidied(_whole(row)), title)
    author, date = fields.get("author") or None, iso(fields.get("date", ""))
    return Document(id, tidied(row.get(column, "")), title, author=author, date=date)


def _whole(row: Mapping[str, str]) -> str:
    """
    >>> _whole({"ID": "7", "Ship": "Petrel", "Lost": "", "Built": "1857", "column 5": "Hull"})
    'Ship: Petrel; Built: 1857; Hull'
    """
    cells = ((name, value) for name, value in row.items() if value and key(name) != "id")
    return "; ".join(value if re.fullmatch(r"column \d+", name) else f"{name}: {value}" for name, value in cells)


def _one_line(value: str) -> str:
    return tidied(" ".join(value.replace("\0", "").split()))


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
