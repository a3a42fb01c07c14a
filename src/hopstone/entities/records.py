"""Stored mentions and facts, as the records that users get."""

from collections.abc import Sequence

from hopstone.records import Fact, Mention
from hopstone.store import Store
from hopstone.store.graph import StoredFact


def mentions(store: Store, entity: str) -> list[Mention]:
    occurrences = store.graph.occurrences_of([entity])
    quotes = store.texts.quotes({each.sentence for each in occurrences})
    found: list[Mention] = []
    for each in occurrences:
        quote = quotes[each.sentence]
        is_nested = bool(found) and found[-1].quote.document == quote.document and each.end <= found[-1].end
        if not is_nested:
            text = quote.text[each.start - quote.start : each.end - quote.start]
            found.append(Mention(text, each.start, each.end, each.form, quote))
    return found


def facts(store: Store, stored: Sequence[StoredFact]) -> list[Fact]:
    """One fact for each statement that a document makes, with every sentence that makes it."""
    known = store.graph.known({id for fact in stored for id in (fact.head, fact.tail)})
    quotes = store.texts.quotes({fact.sentence for fact in stored})
    grouped: dict[tuple[str, ...], list[StoredFact]] = {}
    for fact in stored:
        grouped.setdefault((quotes[fact.sentence].document, fact.head, fact.label, fact.tail), []).append(fact)
    return [
        Fact(
            head=known[group[0].head].entity,
            tail=known[group[0].tail].entity,
            label=group[0].label,
            property=group[0].property,
            confidence=max(fact.confidence for fact in group),
            evidence=tuple(dict.fromkeys(quotes[fact.sentence] for fact in group)),
        )
        for group in grouped.values()
    ]
