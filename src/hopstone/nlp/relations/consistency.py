"""What can be true together. Each fact is read or scored by itself, and so they may contradict each other."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from hopstone.english.kinship import PROPERTIES, Kin, term
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import sex

_ONLY_ONE = {"P22", "P25", "P569", "P570"}  # father, mother, and the dates of birth and death
_YOUNGEST_PARENT = 10  # years


def reconcile(claims: Iterable[Claim]) -> list[Claim]:
    """The claims that no surer one contradicts, with kinship stated from both sides."""
    kept: dict[Hashable, Claim] = {}
    answers: dict[Hashable, Hashable] = {}
    for claim in sorted(claims, key=lambda claim: -claim.confidence):
        sides = [claim, *_converse(claim)]
        settled = dict(question for side in sides for question in _questions(side))
        is_free = all(answers.get(question, answer) == answer for question, answer in settled.items())
        if is_free and claim.head is not claim.tail and not any(map(_is_too_young, sides)):
            answers |= settled
            for side in sides:
                kept.setdefault((side.head, side.label, side.tail, side.evidence[0]), side)
    return list(kept.values())


def _kin(claim: Claim) -> Kin | None:
    return term(claim.label) if claim.property in PROPERTIES else None


def _questions(claim: Claim) -> Iterator[tuple[Hashable, Hashable]]:
    """The questions with only one answer that a sentence settles: who is Ada's father? which of the two is older?

    Two sentences may name different fathers. Documents do contradict themselves, and their readers should see it.
    """
    if claim.property in _ONLY_ONE:
        yield (claim.head, claim.property, claim.evidence[0]), claim.tail
    if (kin := _kin(claim)) and len(kin.moves) == 1:
        yield (claim.head, claim.tail, claim.evidence[0]), kin.moves


def _is_too_young(claim: Claim) -> bool:
    """Whether the tail is a parent or grandparent who was not born well before the head."""
    kin, child, parent = _kin(claim), claim.head.born, claim.tail.born
    return bool(kin and set(kin.moves) == {"parent"} and child and parent and parent[0] + _YOUNGEST_PARENT > child[1])


def _converse(claim: Claim) -> Iterator[Claim]:
    """Tom's child Ada has Tom as her father."""
    if kin := _kin(claim):
        kin = kin.converse(sex(claim.head))
        yield replace(claim, head=claim.tail, tail=claim.head, label=kin.label, property=kin.property)
