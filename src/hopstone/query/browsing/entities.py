"""An entity's names, mentions, facts and neighbours, a page at a time."""

import dataclasses
import sys

from hopstone.english.names import fold, name_key
from hopstone.entities import records
from hopstone.query.scope import Scope
from hopstone.records import Fact, Mention
from hopstone.records.assertions import Factuality
from hopstone.records.browsing import EntitySummary, Page
from hopstone.store import Store
from hopstone.store.browsing import Browsing

TOGETHER, _TOGETHER_CONFIDENCE = "mentioned with", 0.3  # as for a hop that no fact supports


def complete(store: Store, text: str, type: str | None, offset: int, limit: int) -> list[EntitySummary]:
    browsing, end = Browsing(store.database), min(offset + limit, sys.maxsize)
    if not text.strip():
        return summaries(store, browsing.best_known(type, end)[offset:])
    return summaries(store, browsing.completions(name_key(text), type, end)[offset:]) if fold(text) else []


def summaries(store: Store, ids: list[str]) -> list[EntitySummary]:
    browsing, known = Browsing(store.database), store.graph.known(ids)
    own = (store.graph.own_document(id) for id in ids)
    first = {each.entity: browsing.first_sentence(each.entity, each.document) or 0 for each in own if each}
    quotes = store.texts.quotes(first.values())
    return [EntitySummary(known[id].entity, known[id].documents, quotes.get(first.get(id, 0))) for id in ids]


def mentions(store: Store, entity: str, offset: int, limit: int) -> Page[Mention]:
    found, total = Browsing(store.database).mentions(entity, offset, limit)
    quotes = store.texts.quotes({sentence for sentence, *_ in found})

    def mention(sentence: int, start: int, end: int, form: str) -> Mention:
        quote = quotes[sentence]
        return Mention(quote.text[start - quote.start : end - quote.start], start, end, form, quote)

    return Page((mention(*each) for each in found), total)


def facts(
    store: Store,
    document: str | None,
    entity: str | None,
    status: Factuality | None,
    scope: Scope,
    offset: int,
    limit: int,
) -> Page[Fact]:
    claims, total = Browsing(store.database).claims(document, entity, status, scope.segments, offset, limit)
    stored = store.graph.facts_at(row for rows in claims for row in rows)
    return Page(records.facts(store, [stored[row] for rows in claims for row in sorted(rows)]), total, scope.note)


def neighbours(store: Store, entity: str, offset: int, limit: int) -> Page[Fact]:
    """Each as a hop that leads away from the entity."""
    near, total = Browsing(store.database).neighbours(entity, offset, limit)
    known = store.graph.known([entity, *(each.entity for each in near)])
    quotes = store.texts.quotes(each.sentence for each in near)
    stored = store.graph.facts_at(each.fact for each in near if each.fact)
    hops = []
    for each in near:
        here, there = known[entity].entity, known[each.entity].entity
        if each.fact is None:
            evidence = (quotes[each.sentence],)
            hops.append(Fact(here, there, TOGETHER, None, _TOGETHER_CONFIDENCE, evidence, status=each.status))
        else:
            [fact] = records.facts(store, [stored[each.fact]])
            hops.append(dataclasses.replace(fact, head=here, tail=there, inverse=bool(each.is_inverse)))
    return Page(hops, total)
