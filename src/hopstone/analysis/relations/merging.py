"""A document's typed facts and worded statements, as one list for each sentence."""

from collections import defaultdict
from collections.abc import Iterable

from hopstone.analysis.relations.claim import Claim
from hopstone.analysis.sentences import Sentence


def by_sentence(typed: Iterable[Claim], worded: Iterable[Claim]) -> dict[Sentence, list[Claim]]:
    """Typed facts come first. "Born in" is left out beside "place of birth", which was read from the same word."""
    filed: dict[Sentence, list[Claim]] = defaultdict(list)
    for claim in typed:
        filed[claim.evidence[0]].append(claim)
    for claim in worded:
        others = filed[claim.evidence[0]]
        if not any(other.property and _says_the_same(other, claim) for other in others):
            others.append(claim)
    return filed


def _says_the_same(one: Claim, other: Claim) -> bool:
    return {one.head, one.tail} == {other.head, other.tail} and not one.via.isdisjoint(other.via)
