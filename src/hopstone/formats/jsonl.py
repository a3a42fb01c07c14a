"""JSON Lines: an object a line, with `text` and, if it has them, `id` and `title`."""

import json
import unicodedata
from collections.abc import Iterator

from hopstone.errors import InputError
from hopstone.formats.file import File
from hopstone.formats.text import whole
from hopstone.records import Document

_MOST_FAULTS = 10  # that are reported one by one


def read(file: File) -> Iterator[Document | InputError]:
    seen: dict[str, int] = {}
    faults = 0
    for number, line in enumerate(whole(file).split("\n"), 1):
        if not line.strip():
            continue
        try:
            document = _document(line, f"{file.name}#{number}")
            if seen.setdefault(document.id, number) != number:
                raise ValueError(
                    f'the id "{document.id}" was already used on line {seen[document.id]}. Give it another'
                )
        except ValueError as error:
            faults += 1
            if faults <= _MOST_FAULTS:
                yield InputError(f"{file.label}, line {number}: {error}.")
        else:
            yield document
    if faults > _MOST_FAULTS:
        yield InputError(
            f"{file.label}: {faults - _MOST_FAULTS:,} more lines cannot be read. Check that it is JSON Lines."
        )


def _document(line: str, default_id: str) -> Document:
    try:
        row = json.loads(line, strict=False)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(
            f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')}). Put one whole object on each line"
        ) from error
    fields = {key.strip().lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    text, id, title = (fields.get(key) for key in ("text", "id", "title"))
    if not isinstance(text, str):
        raise ValueError('there is no "text" string. Write each line as {"id": "...", "title": "...", "text": "..."}')
    if isinstance(id, list | dict) or isinstance(title, list | dict):
        raise ValueError('"id" and "title" must each be a string or a number')
    title = None if title in (None, "") else unicodedata.normalize("NFC", str(title))
    return Document(default_id if id in (None, "") else str(id), unicodedata.normalize("NFC", text), title)
