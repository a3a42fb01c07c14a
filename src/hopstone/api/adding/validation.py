"""What every document goes through before it is analysed, whether it came from a file or from a program."""

import dataclasses
import datetime
import itertools
import re
from typing import Any, cast

from hopstone.errors import InputError
from hopstone.formats import limits
from hopstone.records.documents import ANNOTATIONS, DETAILS, Document, offsets

_LONGEST_LABEL = 10_000  # characters of an id, a title or an author
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def printable(text: str) -> str:
    """A name or a message without control characters."""
    return _CONTROL.sub(" ", _storable(text))


def typed(document: Document) -> Document:
    """The document as it can be stored. Raises `InputError` if a field has the wrong type: a caller's mistake."""
    id, text, title = document.id, document.text, document.title
    if not (isinstance(id, str) and id and isinstance(text, str) and isinstance(title, str | None)):
        raise InputError(f"The document {id!r} needs a non-empty string as its id, and strings as its text and title.")
    fields: dict[str, Any] = {}
    for name in DETAILS:
        value = getattr(document, name)
        value = value.isoformat() if isinstance(value, datetime.date) else value
        if not isinstance(value, str | None):
            raise InputError(f"The document {id!r} needs a string as its {name}, or None.")
        fields[name] = printable(value) if value else None
    for name, kind in (*ANNOTATIONS.items(), ("pages", int)):
        values = getattr(document, name)
        if not (isinstance(values, tuple | list) and all(_is_a(kind, value) for value in values)):
            raise InputError(f"The {name} of the document {id!r} must be a tuple of {kind.__name__}s.")
        fields[name] = tuple(values if kind is int else map(_printable_annotation, values))
    return Document(printable(id), _storable(text), title and printable(title), **fields)


def fault(document: Document) -> str | None:
    """Why a document cannot be added, with the remedy."""
    id, text = document.id[:200], document.text
    if len(text) > limits.DOCUMENT:
        return f"{id} has more than {limits.DOCUMENT:,} characters, the most for a document. Split it."
    if _CONTROL.subn("", text)[1] > max(8, len(text) // 20):
        return f"{id} is full of control characters, so it is not text. Check how it was decoded."
    for name in ("id", "title", *DETAILS):
        if len(getattr(document, name) or "") > _LONGEST_LABEL:
            return f"The {name} of {id} is longer than {_LONGEST_LABEL:,} characters. Shorten it."
    if any(one > other for one, other in itertools.pairwise((0, *document.pages, len(text)))):
        return f"The pages of {id} must be offsets into its text, in order: from 0 to {len(text):,}."
    for name in ANNOTATIONS:
        for at in map(offsets, getattr(document, name)):
            if not all(0 <= each <= len(text) for each in at.values()) or at.get("start", 0) > at.get("end", 0):
                where = " to ".join(map(str, at.values()))
                return f"One of the {name} of {id} is at {where}. Give offsets from 0 to {len(text):,}."
    for date in (document.date, *(each.date for each in document.segments)):
        if date and not _is_iso(date):
            return f"The date of {id}, {date[:40]!r}, is not in ISO form. Write it as 1901-05-03, 1901-05 or 1901."
    return None


def _is_a(kind: type, value: object) -> bool:
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return isinstance(value, kind) and all(isinstance(getattr(value, f.name), cast(type, f.type)) for f in fields)


def _printable_annotation(annotation: Any) -> Any:
    strings = {name: printable(value) for name, value in vars(annotation).items() if isinstance(value, str)}
    return dataclasses.replace(annotation, **strings)


def _storable(text: str) -> str:
    """The text with a replacement mark for each lone surrogate, which neither SQLite nor a terminal accepts."""
    return _SURROGATE.sub("\ufffd", text)


def _is_iso(date: str) -> bool:
    if not re.fullmatch(r"\d{4}(-\d\d(-\d\d([T ].+)?)?)?", date):
        return False
    try:
        datetime.datetime.fromisoformat(date + "-01-01"[len(date) - 4 :])
    except ValueError:
        return False
    return True
