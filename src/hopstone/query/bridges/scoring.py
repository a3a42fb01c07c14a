"""How much it means that two entities share a third."""

import math

from hopstone.english import words
from hopstone.english.names import fold, is_widely_known, name_key
from hopstone.records.kinds import VALUES
from hopstone.store.graph import Known

_BY_TYPE = {"person": 1.0, "group": 0.0, **dict.fromkeys(VALUES, 0.0)}
_OTHER, _TOWN = 0.8, 0.3
_WITHOUT_A_PAGE = 0.7
_SMALLEST_COLLECTION = 50  # documents; in a handful, being in three of them does not make a hub


def specificity(bridge: Known, spread: float, documents: int) -> float:
    """1 for a person with a page whose `spread` is few of the `documents`. 0 for a year, a country or "the Court"."""
    total = max(documents, _SMALLEST_COLLECTION)
    rarity = min(math.log(total / spread) / math.log(total / 2), 1.0)
    kind = _BY_TYPE.get(bridge.entity.type, _OTHER)
    if is_widely_known(bridge.entity.name) and not (bridge.entity.type == "person" and bridge.pages):
        return 0.0
    if not bridge.pages and name_key(bridge.entity.name) in words("commonplace", "paperwork", "noun.organization"):
        return 0.0
    if is_area(bridge):
        kind = _TOWN
    return kind * rarity * (1 if bridge.pages else _WITHOUT_A_PAGE)


def is_area(known: Known) -> bool:
    """A town or region, as against a house or a street."""
    return known.entity.type == "place" and words("building").isdisjoint(fold(known.entity.name)[1:])
