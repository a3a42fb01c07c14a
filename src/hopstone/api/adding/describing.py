"""A user's corrections to who wrote a document, to whom, when and where. They decide whom "I" means."""

import dataclasses
import difflib
from collections.abc import Iterator, Mapping

from hopstone.api.adding.recipe import recipe
from hopstone.api.adding.workers import Job, Workers, analyse_all
from hopstone.entities.blocking import blocks
from hopstone.errors import InputError
from hopstone.records.documents import DETAILS, Document, Segment
from hopstone.store import Store
from hopstone.system.controls import require_utf8

_OPENING = 400  # characters by which a letter is found again in an edited volume


def describe(store: Store, name: str, at: int | None, details: Mapping[str, str]) -> None:
    """Atomic. A detail that is empty goes back to what the document says."""
    document, origin = store.documents.get(name), store.documents.origin(name)
    assert origin
    described = _described(document, _extent(store, name, at), details) if details.keys() & DETAILS else document
    outcome = None
    if described != document:
        [[(_, outcome)]] = analyse_all([Job(described, None)], origin.parser, Workers(1))
    if isinstance(outcome, str):
        raise InputError(outcome)
    with store.database.writing():
        if outcome:
            store.documents.put(described, origin, outcome, recipe(), blocks)
        _shelve(store, name, details)


def parts(store: Store, name: str) -> list[str]:
    """The ids of the documents from a file or a folder, unless a document has that id itself."""
    require_utf8(name)
    files = [] if store.documents.origin(name) else store.files.under(name)
    return [each for file in files for each in store.documents.names(file.location)]


def shelve(store: Store, names: list[str], details: Mapping[str, str]) -> None:
    """Give several documents one title or shelf mark. Atomic."""
    if details.keys() & DETAILS:
        raise InputError(
            "A file of many documents, or a folder, takes only a title and a shelf mark. "
            f'For any other detail name one document, such as "{names[0]}".'
        )
    with store.database.writing():
        for name in names:
            _shelve(store, name, details)


def _shelve(store: Store, name: str, details: Mapping[str, str]) -> None:
    title, shelf_mark = store.citations.shelved(name)
    title, shelf_mark = details.get("title", title), details.get("shelf_mark", shelf_mark)
    store.citations.shelve(store.citations.row(name), title or None, shelf_mark or None)


def carried(before: Document, text: str) -> Iterator[Segment | None]:
    """Each correction at its letter's place in a new edition of the text, or None if that letter is gone."""
    for segment in before.segments:
        if (segment.start, segment.end) == (0, len(before.text)):
            yield dataclasses.replace(segment, end=len(text))
            continue
        opening = before.text[segment.start : segment.end][:_OPENING]
        if text.count(opening) == 1:
            start, size = text.index(opening), len(opening)
        else:
            _, start, size = difflib.SequenceMatcher(None, opening, text, autojunk=False).find_longest_match()
        is_found = 2 * size >= len(opening) and text.count(text[start : start + size]) == 1
        yield dataclasses.replace(segment, start=start, end=start + size) if is_found else None


def _extent(store: Store, name: str, at: int | None) -> Segment:
    extents = store.citations.extents(store.citations.row(name))
    if at is None and len(extents) > 1:
        raise InputError(
            f"{name} holds {len(extents):,} letters or articles. Say which one: `at` is any character of it."
        )
    if found := next((each for each in extents if at is None or each.start <= at < each.end), None):
        return found
    raise InputError(f"{name} has no text{'' if at is None else f' at character {at:,}'}, so it has no such details.")


def _described(document: Document, extent: Segment, details: Mapping[str, str]) -> Document:
    others = [each for each in document.segments if not extent.start <= each.start < extent.end]
    earlier = next((each for each in document.segments if each not in others), extent)
    values = {name: details.get(name, getattr(earlier, name)) or None for name in DETAILS}
    own = [Segment(extent.start, extent.end, **values)] if any(values.values()) else []
    return dataclasses.replace(document, segments=tuple(sorted([*others, *own], key=lambda each: each.start)))
