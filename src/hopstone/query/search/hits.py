"""Ranked passages, as the records that users get."""

from hopstone.query.search.index import Index
from hopstone.query.search.ranking import Query
from hopstone.records import Hit, Page
from hopstone.store import Store


def search(store: Store, index: Index, text: str, k: int) -> Page[Hit]:
    ranked = Query(store, index, text).ranked(k)
    passages = store.texts.passages(each.passage for each in ranked)
    hits = []
    for each in ranked:
        passage = passages[each.passage]
        trimmed = passage.text.strip()
        if not trimmed and not passage.title:
            continue
        start = passage.start + passage.text.index(trimmed)
        via = each.via.entity if each.via else None
        place, page = (start, start + len(trimmed)), store.texts.page_at(passage.document, start)
        hits.append(Hit(passage.name, trimmed, round(each.score, 4), *place, passage.title, via, page))
    return Page(hits, note=index.scope.note)
