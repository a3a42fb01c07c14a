"""Gathering what the documents say of one person."""

import dataclasses
import sys

from hopstone.english import kinship
from hopstone.query.browsing import entities
from hopstone.query.browsing.family import family
from hopstone.query.browsing.overview import correspondence
from hopstone.query.browsing.timeline import timeline
from hopstone.query.conflicts import conflicts_of
from hopstone.query.scope import EVERYTHING
from hopstone.records import Entity, Fact
from hopstone.records.dossiers import Dossier
from hopstone.store import Store
from hopstone.store.overview import Counts

_MOST_ASSOCIATES, _MOST_NAMESAKES = 24, 5
_LETTERS = ("wrote to", "wrote on", "wrote in", "wrote from")  # which the correspondence has


def dossier(store: Store, bearers: list[Entity]) -> Dossier:
    """Of the first of a name's bearers."""
    person, id = bearers[0], bearers[0].id
    life = timeline(store, id, None, 0, sys.maxsize)
    dated = {each.quote for each in life}
    facts = [
        each
        for each in entities.facts(store, None, id, None, EVERYTHING, 0, sys.maxsize)
        if not (each.property in kinship.PROPERTIES and (each.status == "asserted" or each.head != person))
        and each.label not in _LETTERS
        and not (each.time and dated.intersection(each.evidence))
        and (each.tail.type != "date" or dated.isdisjoint(each.evidence))
    ]
    relatives, kin = family(store, person, EVERYTHING)
    letters = Counts(store.database).letters(each.document for each in store.graph.presence_of([id]))
    exchanged = [each for each in correspondence(store, letters) if person in (each.author, each.recipient)]
    shown = {each.entity for each in relatives} | {end for each in exchanged for end in (each.author, each.recipient)}
    near = entities.neighbours(store, id, 0, 10 * _MOST_ASSOCIATES)
    associates = [each for each in near if _is_associate(each) and each.tail not in shown]
    return Dossier(
        person,
        tuple(life),
        tuple(_together(facts)),
        tuple(relatives if kin else []),
        tuple(kin),
        tuple(exchanged),
        tuple(associates[:_MOST_ASSOCIATES]),
        tuple(conflicts_of(store, id)),
        _namesakes(bearers[1:]),
    )


def _is_associate(hop: Fact) -> bool:
    """An organization needs a fact, since any unknown name may be taken for one."""
    return hop.tail.type == "person" or (hop.tail.type == "organization" and hop.label != entities.TOGETHER)


def _together(facts: list[Fact]) -> list[Fact]:
    """One fact for what several documents say alike, on the same word."""
    alike: dict[object, Fact] = {}
    for fact in facts:
        first = alike.get(key := (fact.head, fact.label, fact.tail, fact.status, fact.source))
        alike[key] = dataclasses.replace(first, evidence=first.evidence + fact.evidence) if first else fact
    return list(alike.values())


def _namesakes(others: list[Entity]) -> str | None:
    listed = "; ".join(f"{each.name} (id {each.id})" for each in others[:_MOST_NAMESAKES])
    more = f"; and {len(others) - _MOST_NAMESAKES:,} more" if len(others) > _MOST_NAMESAKES else ""
    return f"The name also fits {listed}{more}." if others else None
