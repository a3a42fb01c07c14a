"""A person's family tree, from the kinship that the documents assert."""

import dataclasses
from collections.abc import Iterator

from hopstone.english import kinship
from hopstone.entities import records
from hopstone.query.scope import Scope
from hopstone.records import Entity, Fact, Quote
from hopstone.records.dossiers import Relative
from hopstone.store import Store

_REACH = 3  # facts between the subject and the farthest relative
_VITALS = ("P569", "P19", "P570", "P20")  # the date and place of birth, and of death


def family(store: Store, subject: Entity, scope: Scope) -> tuple[list[Relative], list[Fact]]:
    """The relatives that English has a word for, eldest generation first, and one fact for each link among them."""
    reached: dict[Entity, tuple[kinship.Kin, tuple[Quote, ...]]] = {subject: (kinship.Kin(()), ())}
    facts: dict[Entity, list[Fact]] = {}
    for distance in range(_REACH + 1):
        for person in [each for each in reached if each not in facts]:
            facts[person] = records.facts(store, scope.facts(store, store.graph.facts(entities=[person.id])))
            way, evidence = reached[person]
            for fact, other, step in _steps(person, facts[person]) if distance < _REACH else ():
                if other not in reached and (kin := _onwards(way, step)):
                    gender = kin.gender or records.gender(store, other)
                    reached[other] = dataclasses.replace(kin, gender=gender), (*evidence, *fact.evidence)
    relatives = [
        Relative(
            person,
            kin.term if kin.moves else "",
            kin.generation,
            kin.gender if kin.moves else records.gender(store, person),
            tuple(dict.fromkeys(evidence)),
            tuple(each for each in facts[person] if each.head == person and each.property in _VITALS),
        )
        for person, (kin, evidence) in reached.items()
    ]
    links: dict[object, Fact] = {}
    for person in reached:
        for fact, other, step in _steps(person, facts[person]):
            if other in reached:
                links.setdefault((frozenset([person, other]), len(step.moves), step.by), fact)
    return sorted(relatives, key=lambda each: -each.generation), list(links.values())


def _steps(person: Entity, facts: list[Fact]) -> Iterator[tuple[Fact, Entity, kinship.Kin]]:
    """Each of a person's relatives with what they are to that person, the closest and surest first."""
    found = []
    for fact in facts:
        if fact.property in kinship.PROPERTIES and (kin := kinship.term(fact.label)):
            found.append((fact, fact.tail, kin) if fact.head == person else (fact, fact.head, kin.converse()))
    found = [each for each in found if each[1].type == "person"]
    return iter(sorted(found, key=lambda each: (len(each[2].moves), each[0].head != person, -each[0].confidence)))


def _onwards(way: kinship.Kin, step: kinship.Kin) -> kinship.Kin | None:
    """Nothing is concluded through a foster or god-parent, nor where the word would claim more than is known.

    A father's son may be a brother or a half-brother, and a father's wife a mother or a stepmother.
    """
    if not way.moves:
        return step
    turn = (way.moves[-1], step.moves[0])
    is_unsure = turn in (("parent", "child"), ("parent", "spouse"), ("spouse", "child"), ("sibling", "parent"))
    return None if way.by or step.by or is_unsure else kinship.named(way.moves + step.moves, step.gender)
