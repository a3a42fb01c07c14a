"""JSON Lines: an object a line, with `text` and, if it has them, `id`, `title`, `author` and `date`."""

import json
from collections.abc import Iterable, Iterator

from hopstone.errors import InputError
from hopstone.formats import fields, text
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.labels import key
from hopstone.records import Document


def read(file: File) -> Iterator[Part]:
    rows = ((number, _parsed(line)) for number, line in enumerate(text.lines(file), 1) if line.strip())
    return fields.without_flood(documents(file, rows, "line"), file.label, "Check that it is JSON Lines.")


def documents(file: File, rows: Iterable[tuple[int, object]], unit: str) -> Iterator[Part]:
    seen: dict[str, int] = {}
    reported = {"text", key(file.text_column or "")}
    for number, row in rows:
        try:
            column, document = _document(row, file, number)
            if (first := seen.setdefault(document.id, number)) != number:
                raise ValueError(f'the id "{document.id}" was already used on {unit} {first}. Give it another')
        except ValueError as error:
            yield InputError(f"{file.label}, {unit} {number}: {error}.")
            continue
        if key(column) not in reported:
            reported.add(key(column))
            yield Notice(f'{file.label}: the text was taken from "{column}". --text-column names another field.')
        yield document


def text_key(row: object, wanted: str | None) -> str | None:
    strings = (
        {key(name): name for name, value in row.items() if isinstance(value, str)} if isinstance(row, dict) else {}
    )
    names = (key(wanted), "text") if wanted else fields.TEXTS
    return next((strings[name] for name in names if name in strings), None)


def scalars(row: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in row.items() if isinstance(value, str | int | float)}


def _parsed(line: str) -> object:
    try:
        return json.loads(line.lstrip("\ufeff"), strict=False)  # joined files have a byte order mark in the middle
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", "a number too long")
        return ValueError(f"not valid JSON ({cause}). Put one whole object on each line")


def _document(row: object, file: File, number: int) -> tuple[str, Document]:
    if isinstance(row, ValueError):
        raise row
    if not isinstance(row, dict) or not (column := text_key(row, file.text_column)):
        raise ValueError(
            f'there is no "{file.text_column or "text"}" string. Write each as {{"id": "...", "title": "...", '
            '"text": "..."}, or name the field with --text-column'
        )
    if any(key(name) in ("id", "title") and isinstance(value, list | dict) for name, value in row.items()):
        raise ValueError('"id" and "title" must each be a string or a number')
    return column, fields.document(scalars(row), column, f"{file.name}#{number}")
