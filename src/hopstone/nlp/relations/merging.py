"""The facts that were found in different ways, as one list."""

from collections.abc import Sequence

from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.consistency import reconcile
from hopstone.nlp.relations.particulars import particulars
from hopstone.nlp.relations.parties import Cast
from hopstone.nlp.relations.relatives import relatives
from hopstone.nlp.relations.roles import roles
from hopstone.nlp.relations.trials import trials


def with_constructions(casts: Sequence[Cast], scored: list[Claim]) -> list[Claim]:
    """What constructions state, and what the network `scored`. The surer of two rivals stays."""
    read = [claim for cast in casts for claim in (*relatives(cast), *roles(cast), *particulars(cast))]
    return reconcile([*read, *trials(casts), *scored])


def merged(typed: list[Claim], worded: list[Claim]) -> list[Claim]:
    """Typed facts come first. "Born in" is left out beside "place of birth", which was read from the same word."""
    return typed + [claim for claim in worded if not any(_says_the_same(other, claim) for other in typed)]


def _says_the_same(one: Claim, other: Claim) -> bool:
    return {one.head, one.tail} == {other.head, other.tail} and not one.via.isdisjoint(other.via)
