"""Where the sources disagree."""

from dataclasses import dataclass
from typing import Literal

from hopstone.records.graph import Fact
from hopstone.records.rendering import Shown

ConflictKind = Literal["value", "count", "denial", "office"]


@dataclass(frozen=True)
class Conflict(Shown):
    """Assertions that cannot all hold, each with its source and its quote.

    They give another `value` for a birth, a death or a parent, or another `count`; or one is a `denial` of the others;
    or they put two people in one `office` at once.
    """

    facts: tuple[Fact, ...]
    kind: ConflictKind = "value"
