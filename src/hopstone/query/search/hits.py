"""Ranked passages, as the records that users get."""

from hopstone.query.search.conditions import Conditions
from hopstone.query.search.index import Index, Mask
from hopstone.query.search.ranking import Query
from hopstone.query.search.syntax import parse
from hopstone.records import Hit, Page
from hopstone.store import Store


def search(store: Store, index: Index, text: str, k: int, offset: int = 0) -> Page[Hit]:
    """The passages that match some plain words or a question."""
    query = Query(store, index, text)
    return _page(store, index, query, query.matching(), k, offset)


def search_with_operators(store: Store, index: Index, typed: str, k: int, offset: int = 0) -> Page[Hit]:
    """With operators, nothing matches by its meaning alone."""
    if (parsed := parse(typed)) is None:
        return search(store, index, typed, k, offset)
    conditions = Conditions(store, index, parsed)
    query = Query(store, index, conditions.text)
    return _page(store, index, query, conditions.met if parsed.required else conditions.met & query.worded(), k, offset)


def _page(store: Store, index: Index, query: Query, chosen: Mask, k: int, offset: int) -> Page[Hit]:
    ranked = query.ranked(offset + k, chosen)[offset:]
    passages = store.texts.passages(each.passage for each in ranked)
    hits = []
    for each in ranked:
        passage = passages[each.passage]
        trimmed = passage.text.strip()
        start = passage.start + passage.text.index(trimmed)
        via = each.via.entity if each.via else None
        place, cited = (start, start + len(trimmed)), store.citations.at(passage.document, start)
        hits.append(Hit(passage.name, trimmed, round(each.score, 4), *place, passage.title, via, cited.page, cited))
    total = int(chosen.sum())
    notes = (None if total else "Nothing matches.", index.scope.note)
    return Page(hits, total, " ".join(filter(None, notes)) or None)
