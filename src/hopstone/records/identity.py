"""What the graph is unsure of."""

from dataclasses import dataclass
from typing import Literal

from hopstone.records.graph import Entity, Fact, Quote

SuggestionKind = Literal["likely", "doubtful", "conflict", "unsure"]


@dataclass(frozen=True)
class Suggestion:
    """A question for a user to settle.

    If it is `likely`, `entity` and `other` are two entities that may be one. If it is `doubtful`, they are the same
    entity, and its mentions in `documents` may be somebody else's. `probability` is that of their being one person.
    `quotes` has a sentence about each side: first the better known, then the one in `documents`.

    A `conflict` has the `facts` that cannot all hold, and an `unsure` one a fact that its quote may not state. Their
    `entity` and `other` are the ends of the first fact, and `probability` is the least confidence.
    """

    kind: SuggestionKind
    entity: Entity
    other: Entity
    documents: tuple[str, ...]
    probability: float
    reasons: tuple[str, ...]
    quotes: tuple[Quote, ...]
    facts: tuple[Fact, ...] = ()
