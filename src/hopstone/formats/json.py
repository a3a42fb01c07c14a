"""JSON: one document, a list of them, an object that holds such a list, or an object from ids to documents."""

import dataclasses
import json
from collections.abc import Iterator

from hopstone.errors import InputError
from hopstone.formats import fields, jsonl, rows, text
from hopstone.formats.file import File, Part
from hopstone.formats.tables import Table
from hopstone.records import Document


def read(file: File) -> Iterator[Part]:
    if not (source := text.whole(file)).strip():
        return
    try:
        value = json.loads(source, strict=False)
    except RecursionError as error:
        raise InputError(f"{file.label} is nested too deeply to read. Save it as a flat list of objects.") from error
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or "\n" in source[: error.pos].strip():
            raise InputError(f"{file.label}, line {error.lineno}: not valid JSON ({error.msg}). Mend it.") from error
        file.stream.seek(0)
        yield from jsonl.read(file)
        return
    if jsonl.text_key(value, file.text_column):
        for part in jsonl.documents(file, [(1, value)], "item"):
            is_numbered = isinstance(part, Document) and part.id == f"{file.name}#1"
            yield dataclasses.replace(part, id=file.name) if is_numbered else part  # type: ignore[type-var]
    else:
        yield from fields.without_flood(_listed(file, _items(value, file)), file.label, "Give each item a text.")


def _items(value: object, file: File) -> list[object]:
    while isinstance(value, dict):
        lists = [each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        if lists:
            value = max(lists, key=lambda each: (bool(jsonl.text_key(each[0], file.text_column)), len(each)))
        elif value and all(jsonl.text_key(each, file.text_column) or _is_prose(each) for each in value.values()):
            return [{"id": id} | (each if isinstance(each, dict) else {"text": each}) for id, each in value.items()]
        else:
            value = next(iter(value.values())) if len(value) == 1 else None
    if not isinstance(value, list):
        raise InputError(f'{file.label} holds no documents. Write it as [{{"text": "..."}}], or give --text-column.')
    return [{"text": each} if isinstance(each, str) else each for each in value]


def _listed(file: File, items: list[object]) -> Iterator[Part]:
    """Objects that name no text are read as the rows of a table are."""
    objects = [jsonl.scalars(item) for item in items if isinstance(item, dict)]
    if file.text_column or len(objects) < len(items) or any(jsonl.text_key(each, None) for each in objects):
        return jsonl.documents(file, enumerate(items, 1), "item")
    headings = list(dict.fromkeys(name for each in objects for name in each))
    return rows.documents(file, Table(None, headings, enumerate(objects, 1)))


def _is_prose(value: object) -> bool:
    return isinstance(value, str) and value.count(" ") > 1
