"""Going back from a stored document to the page of the file that it was read from."""

import functools
from collections.abc import Callable
from pathlib import Path

from hopstone.api.adding.locations import Locations
from hopstone.api.adding.walk import Found
from hopstone.errors import InputError
from hopstone.formats import facsimile as pictures
from hopstone.store import Store


def facsimile(store: Store, name: str, start: int, end: int, page: int | None) -> Callable[[], bytes]:
    """A call that draws the page. It may run OCR, and needs no store."""
    path, document = _original(store, name), store.documents.get(name)
    text, edges = document.text, [*(document.pages or [0]), len(document.text)]
    if not 0 <= start <= end <= len(text):
        raise InputError(f"{name} has no characters {start} to {end}. Give offsets from 0 to {len(text):,}.")
    number = max(sum(edge <= start for edge in edges[:-1]), 1) if page is None else page
    if not 0 < number < len(edges):
        raise InputError(f"{name} has no page {number}. It has {len(edges) - 1}.")
    first, last = edges[number - 1 : number + 1]
    start, end = (min(max(each, first), last) for each in (start, end))
    return functools.partial(pictures.facsimile, path, name, number, text[first:start], text[start:end], text[end:last])


def _original(store: Store, name: str) -> Path:
    origin = store.documents.origin(name)
    file = store.files.at(origin.location) if origin else None
    if not file or not file.route:
        raise InputError(f"{name} was not added from a file on this machine, so only its text is kept.")
    path = Locations(store).path(file.location)
    if file.name != name or not pictures.has_pages(path):
        raise InputError(f"{name} is not a PDF or a scan of its own, so it has no page to show.")
    if not path.is_file():
        raise InputError(f"{path} is not there any more. Put it back, or add it from where it is now.")
    if Found(path).checksum != file.checksum:
        raise InputError(f"{path} has changed since it was added. Add it again.")
    return path
