"""Facts about people, read from the constructions that state them."""

from collections.abc import Sequence

from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, casts
from hopstone.nlp.relations.constructions.offices import offices
from hopstone.nlp.relations.constructions.particulars import particulars
from hopstone.nlp.relations.constructions.relatives import relatives
from hopstone.nlp.relations.constructions.roles import roles
from hopstone.nlp.relations.constructions.trials import trials

__all__ = ["Cast", "casts", "stated"]


def stated(scenes: Sequence[Cast]) -> list[Claim]:
    """What a document's sentences state. Kinship is given from one side only."""
    read = [claim for cast in scenes for claim in (*relatives(cast), *roles(cast), *particulars(cast), *offices(cast))]
    return [*read, *trials(scenes)]
