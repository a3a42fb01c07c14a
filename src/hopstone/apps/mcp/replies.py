"""Records as JSON that is small enough for an assistant's context.

A reply that would be too long loses the ends of its texts and lists, and each object that lost something says
`"truncated": true`. A quote's `end` moves with its text, so its offsets still slice the document.
"""

import dataclasses
import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from hopstone.errors import InputError
from hopstone.records import Entity
from hopstone.system.controls import escaped

Reply = dict[str, Any]

LONGEST = 20_000  # characters of JSON

_ENVELOPE = 200  # room for a page's own fields
_CUTS = ((2000, 20), (600, 10), (300, 4), (150, 2), (80, 1))  # characters a text and items a list, tried in turn


def fields(record: Any) -> Reply:
    """A record's fields, less those that say nothing. A missing `text` or `answer` says that there is none."""
    values = ((field.name, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {name: value for name, value in values if name in ("text", "answer") or not _is_empty(value)}


def bounded(value: object, room: int = LONGEST) -> Reply:
    """A record or a mapping."""
    for width, most in _CUTS:
        reply: Reply = _plain(value, width, most)
        if _size(reply) <= room:
            return reply
    raise InputError(f"The result does not fit in {LONGEST:,} characters. Ask for less.")


def paged(heading: Mapping[str, object], name: str, items: Iterable[object], offset: int, total: int) -> Reply:
    """The heading, and as many of the items as fit. `next_offset` is there if they stop short of the `total`."""
    reply = bounded(heading, LONGEST // 2)
    kept = reply[name] = []
    room = left = LONGEST - _ENVELOPE - _size(reply)
    for item in items:
        plain = bounded(item, room)
        left -= _size(plain) + len(", ")
        if kept and left < 0:
            break
        kept.append(plain)
    return reply | ({"next_offset": offset + len(kept)} if offset + len(kept) < total else {})


def fitting(text: str) -> str:
    """The text, or less of it if JSON's escapes would make it take more than half of a reply."""
    while _size({"text": text}) > LONGEST // 2:
        text = text[: len(text) // 2]
    return text


def as_text(reply: Reply) -> str:
    return escaped(json.dumps(reply, ensure_ascii=False))


def _plain(value: object, width: int, most: int) -> Any:
    if isinstance(value, Entity):
        value = {"id": value.id, "name": value.name, "type": value.type}
    elif dataclasses.is_dataclass(value):
        value = {name: round(each, 3) if isinstance(each, float) else each for name, each in fields(value).items()}
    match value:
        case Mapping():
            return _object(value, width, most)
        case list() | tuple():
            return [_plain(item, width, most) for item in value[:most]]
        case str():
            return value[:width]
        case float() if not math.isfinite(value):
            return str(value)
    return value


def _object(whole: Mapping[str, Any], width: int, most: int) -> Reply:
    """Whatever else is cut, an `id` and a `document` stay whole, since other tools take them."""
    kept = {name: _plain(value, width, most) for name, value in whole.items()}
    kept |= {name: whole[name] for name in ("id", "document") if isinstance(whole.get(name), str)}
    cut = [
        name for name, value in whole.items() if isinstance(value, str | list | tuple) and len(kept[name]) < len(value)
    ]
    if "text" in cut and isinstance(kept.get("start"), int) and "end" in kept:
        kept["end"] = kept["start"] + len(kept["text"])
    return kept | ({"truncated": True} if cut else {})


def _is_empty(value: object) -> bool:
    return value is None or value == ()


def _size(reply: Reply) -> int:
    return len(as_text(reply))
