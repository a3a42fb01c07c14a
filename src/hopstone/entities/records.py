"""Stored mentions and facts, as the records that users get."""

from collections import Counter
from collections.abc import Sequence

from hopstone.english.names import Name
from hopstone.records import Entity, Fact
from hopstone.store import Store
from hopstone.store.graph import StoredFact


def gender(store: Store, entity: Entity) -> str:
    """ "female" or "male" by the honorifics, the pronouns or the given name, or "" if nothing says."""
    profiles = store.identity.profiles(store.identity.profiles_of([entity.id])).values()
    votes: Counter[str] = Counter({Name.parse(entity.name).usual_gender: 1})
    for profile in profiles:
        votes[profile.gender] += 3
        votes[profile.pronouns] += 1 + profile.is_subject
    lead = votes["female"] - votes["male"]
    return "female" if lead > 0 else "male" if lead < 0 else ""


def facts(store: Store, stored: Sequence[StoredFact]) -> list[Fact]:
    """One fact for each statement that a document makes, with every sentence that makes it."""
    known = store.graph.known({id for fact in stored for id in (fact.head, fact.tail, fact.source) if id})
    quotes = store.texts.quotes({sentence for fact in stored for sentence in fact.evidence})
    grouped: dict[tuple[object, ...], list[StoredFact]] = {}
    for fact in stored:
        said = (fact.head, fact.label, fact.tail, fact.status, fact.source, fact.time)
        grouped.setdefault((quotes[fact.sentence].document, *said), []).append(fact)
    return [
        Fact(
            head=known[group[0].head].entity,
            tail=known[group[0].tail].entity,
            label=group[0].label,
            property=group[0].property,
            confidence=max(fact.confidence for fact in group),
            evidence=tuple(dict.fromkeys(quotes[sentence] for fact in group for sentence in fact.evidence)),
            status=group[0].status,
            source=known[group[0].source].entity if group[0].source else None,
            time=group[0].time,
        )
        for group in grouped.values()
    ]
