"""The catalogue, and a stretch of one document with its mentions."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable

from hopstone.records.browsing import DocumentSummary, Excerpt, Page, Reference, Sentence
from hopstone.store import Store
from hopstone.store.browsing import Listed, Shelves

_OPENING = 160  # characters


def catalogue(
    store: Store, containing: str, entity: str | None, ids: Iterable[str] | None, offset: int, limit: int
) -> Page[DocumentSummary]:
    shelves = Shelves(store.database)

    def opening(document: Listed) -> str:
        sentence = shelves.first_sentence(entity, document.row) if entity else None
        if sentence is not None:
            return store.texts.quotes([sentence])[sentence].text
        text = shelves.opening(document.row).removeprefix(f"{document.title}\n" if document.title else "")
        return textwrap.shorten(text, _OPENING, placeholder="…")

    listed, total = shelves.documents(containing, entity, ids, offset, limit)
    return Page((DocumentSummary(each.name, each.title, each.words, opening(each)) for each in listed), total)


def excerpt(store: Store, document: str, start: int, end: int | None) -> Excerpt:
    """Widened to whole passages, so that no sentence is cut."""
    shelves = Shelves(store.database)
    listed = shelves.document(document)
    length = shelves.length(listed.row)
    passages = shelves.passages(listed.row, min(start, length), length if end is None else min(end, length))
    first, text = passages[0][1] if passages else 0, "".join(text for _, _, text in passages)
    sentences = _sentences(store, [row for row, _, _ in passages])
    return Excerpt(document, listed.title, length, first, first + len(text), text, sentences)


def _sentences(store: Store, passages: list[int]) -> tuple[Sentence, ...]:
    occurrences = store.graph.occurrences_in_passages(passages)
    known = store.graph.known({each.entity for each in occurrences})
    references = defaultdict(list)
    for each in occurrences:
        references[each.sentence].append(Reference(each.start, each.end, each.form, known[each.entity].entity))
    stored = Shelves(store.database).sentences(passages)
    quotes = store.texts.quotes(row for row, *_ in stored)
    return tuple(
        Sentence(position, start, end, quotes[row].page, tuple(references[row]), penman)
        for row, position, start, end, penman in stored
    )
