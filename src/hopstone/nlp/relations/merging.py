"""The facts that were found in different ways, as one list."""

from collections import defaultdict

from hopstone.english.kinship import PROPERTIES
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.consistency import reconcile
from hopstone.nlp.relations.typed import VITAL

_OF_A_LIFE = {*VITAL, "P1636", "P4602"}  # and baptism and burial


def combined(read: list[Claim], scored: list[Claim]) -> list[Claim]:
    """What constructions `read` and what the network `scored`. The surer of two rivals stays.

    A word is read once: "with Oost, who was born in Bruges" is not his pupil's birth, and nor is a baptism.
    """
    lives = defaultdict(set)  # for each word that was read so, whose birth or death it states
    for claim in (each for each in read if each.property in _OF_A_LIFE):
        for word in claim.via:
            lives[claim.evidence[0], word].add(claim.head if claim.property in VITAL else None)

    spent = {(claim.evidence[0], word) for claim in read if claim.property in PROPERTIES for word in claim.via}

    def is_misread(claim: Claim) -> bool:
        if claim.property in PROPERTIES:
            return any((claim.evidence[0], word) in spent for word in claim.via)
        baptisms = {None} if claim.property in ("P20", "P570") else set()  # nobody takes one for a death
        whose = (lives[claim.evidence[0], word] - baptisms for word in claim.via)
        return claim.property in VITAL and any(each and claim.head not in each for each in whose)

    return reconcile([*read, *(claim for claim in scored if not is_misread(claim))])


def merged(typed: list[Claim], worded: list[Claim]) -> list[Claim]:
    """Typed facts come first. "Born in" is left out beside "place of birth", which was read from the same word."""
    return typed + [claim for claim in worded if not any(_says_the_same(other, claim) for other in typed)]


def _says_the_same(one: Claim, other: Claim) -> bool:
    return {one.head, one.tail} == {other.head, other.tail} and not one.via.isdisjoint(other.via)
