"""The catalogue, and a stretch of one document with its mentions."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable

from hopstone.entities import records
from hopstone.records import Fact
from hopstone.records.browsing import DocumentSummary, Excerpt, IndexEntry, Page, Reference, Sentence
from hopstone.store import Store
from hopstone.store.analyses import read_segments, read_turns
from hopstone.store.browsing import Browsing, Listed

_OPENING = 160  # characters


def catalogue(
    store: Store, containing: str, entity: str | None, ids: Iterable[str] | None, offset: int, limit: int
) -> Page[DocumentSummary]:
    browsing = Browsing(store.database)

    def opening(document: Listed) -> str:
        sentence = browsing.first_sentence(entity, document.row) if entity else None
        if sentence is not None:
            return store.texts.quotes([sentence])[sentence].text
        text = browsing.opening(document.row).removeprefix(f"{document.title}\n" if document.title else "")
        return textwrap.shorten(text, _OPENING, placeholder="…")

    def summary(document: Listed) -> DocumentSummary:
        author, recipient, date, place = browsing.shared_details(document.row)
        file, rows = browsing.file(document.row), len(store.texts.rows(document.row))
        name, title, words = document.name, document.title, document.words
        return DocumentSummary(name, title, words, opening(document), author, recipient, date, place, file, rows)

    listed, total = browsing.documents(containing, entity, ids, offset, limit)
    return Page(map(summary, listed), total)


def excerpt(store: Store, document: str, start: int, end: int | None) -> Excerpt:
    """Widened to whole passages, so that no sentence is cut."""
    browsing = Browsing(store.database)
    listed = browsing.document(document)
    length = browsing.length(listed.row)
    passages = browsing.passages(listed.row, min(start, length), length if end is None else min(end, length))
    first, text = passages[0][1] if passages else 0, "".join(text for _, _, text in passages)
    last = first + len(text)
    notes, deletions = browsing.apparatus(listed.row)
    return Excerpt(
        *(document, listed.title, length, first, last, text),
        _sentences(store, [row for row, _, _ in passages]),
        read_segments(store.database, listed.row, first, last),
        read_turns(store.database, listed.row, first, last),
        tuple(note for note in notes if (note.start < last and first < note.end) or first <= note.at <= last),
        tuple(deletion for deletion in deletions if first <= deletion.at < last + (last == length)),
    )


def index(store: Store, document: str) -> Page[IndexEntry]:
    browsing = Browsing(store.database)
    mentioned = browsing.mentioned_in(browsing.document(document).row)
    known = store.graph.known(id for id, _ in mentioned)
    return Page(IndexEntry(known[id].entity, times) for id, times in mentioned)


def facts_in(store: Store, document: str, start: int, end: int) -> list[Fact]:
    browsing = Browsing(store.database)
    passages = [row for row, *_ in browsing.passages(browsing.document(document).row, start, end)]
    rows = [row for row, _, first, last, *_ in browsing.sentences(passages) if first < end and start < last]
    return records.facts(store, [each for each in store.graph.facts_in(rows, None) if each.head != each.tail])


def _sentences(store: Store, passages: list[int]) -> tuple[Sentence, ...]:
    occurrences = store.graph.occurrences_in_passages(passages)
    stored = Browsing(store.database).sentences(passages)
    known = store.graph.known({each.entity for each in occurrences} | {speaker for *_, speaker in stored if speaker})
    references = defaultdict(list)
    for each in occurrences:
        references[each.sentence].append(Reference(each.start, each.end, each.form, known[each.entity].entity))
    quotes = store.texts.quotes(row for row, *_ in stored)
    return tuple(
        Sentence(
            position, start, end, quotes[row].page, tuple(references[row]), penman, known[by].entity if by else None
        )
        for row, position, start, end, penman, by in stored
    )
