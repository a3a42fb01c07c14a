"""JSON: one document or record, a list of them, an object that holds such lists, or an object from ids to them."""

import dataclasses
import json
from collections.abc import Iterator
from typing import cast

from hopstone.english.headings import is_naming
from hopstone.errors import InputError
from hopstone.formats import fields, jsonl, limits, text
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.header import GridCell
from hopstone.formats.rows import Sheet
from hopstone.formats.sections import sections
from hopstone.records import Document

_Grid = list[list[object]]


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
    lists = list(_lists(value, file.text_column, ()))
    if jsonl.has_text(value, file.text_column) or _is_record(value):
        for part in jsonl.Objects(file, "item").documents(iter([(1, value)])):
            is_numbered = isinstance(part, Document) and part.id == f"{file.name}#1"
            yield dataclasses.replace(part, id=file.name) if is_numbered else part  # type: ignore[type-var]
    elif value != [] and not any(items for _, items in lists):
        raise InputError(f'{file.label} holds no documents. Write it as [{{"text": "..."}}], or give --text-column.')
    else:
        yield from fields.without_flood(_listed(file, lists), file.label, "Give each item a text.")


def _listed(file: File, lists: list[tuple[str, list[object]]]) -> Iterator[Part]:
    """The items of the main list are numbered plainly, and those of any other after its name."""
    full = [(name, items) for name, items in lists if items]
    full.sort(key=lambda each: (not jsonl.has_text(each[1][0], file.text_column), -len(each[1])))
    for at, (name, items) in enumerate(full):
        if all(isinstance(item, list) for item in items):
            lines = ([GridCell(str(each).strip() * (each is not None)) for each in row] for row in cast(_Grid, items))
            yield from Sheet(file, name if at else "").documents(sections(enumerate(lines, 1), fields.HEADINGS))
        else:
            objects = ({"text": each} if isinstance(each, str) else each for each in items)
            yield from jsonl.Objects(file, "item", name if at else "").documents(enumerate(objects, 1))
    if others := [name for name, items in lists if name and not items]:
        yield Notice(f"{file.label}: what is in no list of objects was left out ({', '.join(others)[:80]}).")


def _lists(value: object, wanted: str | None, path: tuple[str, ...]) -> Iterator[tuple[str, list[object]]]:
    """Each list of documents or rows, by its path. Any other value comes as an empty list."""
    name = ".".join(path)
    if isinstance(value, list) and (
        not path or any(isinstance(each, dict | list) or _is_prose(each) for each in value)
    ):
        yield name, value
    elif not isinstance(value, dict) or len(path) > limits.DEPTH:
        yield from [(name, [])] if value not in (None, [], "") else []
    elif value and all(jsonl.has_text(each, wanted) or _is_prose(each) or _is_record(each) for each in value.values()):
        yield name, [{"id": id} | (each if isinstance(each, dict) else {"text": each}) for id, each in value.items()]
    else:
        for key, inner in value.items():
            yield from _lists(inner, wanted, (*path, key))


def _is_record(value: object) -> bool:
    """Whether it is an object that names someone or something, and holds no list of others."""
    if not isinstance(value, dict) or not any(is_naming(key) and isinstance(value[key], str) for key in value):
        return False
    return not any(isinstance(each, list) and each and isinstance(each[0], dict) for each in value.values())


def _is_prose(value: object) -> bool:
    return isinstance(value, str) and value.count(" ") > 1
