"""What identity is unsure of."""

from dataclasses import dataclass
from typing import Literal

from hopstone.records.graph import Entity, Quote


@dataclass(frozen=True)
class Suggestion:
    """A question of identity for a user to settle.

    If it is `likely`, `entity` and `other` are two entities that may be one. If it is `doubtful`, they are the same
    entity, and its mentions in `documents` may be somebody else's. `probability` is that of their being one person.
    `quotes` has a sentence about each side: first the better known, then the one in `documents`.
    """

    kind: Literal["likely", "doubtful"]
    entity: Entity
    other: Entity
    documents: tuple[str, ...]
    probability: float
    reasons: tuple[str, ...]
    quotes: tuple[Quote, ...]
