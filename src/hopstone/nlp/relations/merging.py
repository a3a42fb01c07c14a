"""A sentence's typed facts and worded statements, as one list."""

from hopstone.nlp.relations.claim import Claim


def merged(typed: list[Claim], worded: list[Claim]) -> list[Claim]:
    """Typed facts come first. "Born in" is left out beside "place of birth", which was read from the same word."""
    return typed + [claim for claim in worded if not any(_says_the_same(other, claim) for other in typed)]


def _says_the_same(one: Claim, other: Claim) -> bool:
    return {one.head, one.tail} == {other.head, other.tail} and not one.via.isdisjoint(other.via)
