"""What hops between relatives add up to: a father's mother is a paternal grandmother.

Each hop is one step, to a parent, child, spouse or sibling, and a row of steps has a name.
"""

import dataclasses
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from hopstone.records import Entity, Fact
from hopstone.records.kinds import VALUES

Move = Literal["parent", "child", "spouse", "sibling"]

# What the tail is to the head, and the tail's gender if the label gives it. "X of" reads the other way.
_MOVES: dict[str, tuple[Move, str]] = {
    "father": ("parent", "male"),
    "mother": ("parent", "female"),
    "parent": ("parent", ""),
    "son": ("child", "male"),
    "daughter": ("child", "female"),
    "child": ("child", ""),
    "husband": ("spouse", "male"),
    "wife": ("spouse", "female"),
    "widow": ("spouse", "female"),
    "consort": ("spouse", ""),
    "spouse": ("spouse", ""),
    "married": ("spouse", ""),
    "brother": ("sibling", "male"),
    "sister": ("sibling", "female"),
    "sibling": ("sibling", ""),
}
_BACK: dict[Move, Move] = {"parent": "child", "child": "parent", "spouse": "spouse", "sibling": "sibling"}
_PROPERTIES = {"child": "P40", "spouse": "P26", "sibling": "P3373", "father": "P22", "mother": "P25"}
# The name for a man, for a woman and for either, and the Wikidata property. P1038 is "relative".
_NAMES: dict[str, tuple[str, str, str, str]] = {
    "parent parent": ("grandfather", "grandmother", "grandparent", "P1038"),
    "child child": ("grandson", "granddaughter", "grandchild", "P1038"),
    "spouse parent": ("father-in-law", "mother-in-law", "parent-in-law", "P1038"),
    "child spouse": ("son-in-law", "daughter-in-law", "child-in-law", "P1038"),
    "spouse sibling": ("brother-in-law", "sister-in-law", "sibling-in-law", "P1038"),
    "sibling spouse": ("brother-in-law", "sister-in-law", "sibling-in-law", "P1038"),
    "parent sibling": ("uncle", "aunt", "uncle or aunt", "P1038"),
    "sibling child": ("nephew", "niece", "nephew or niece", "P1038"),
    "parent child": ("brother or half-brother", "sister or half-sister", "sibling or half-sibling", "P3373"),
    "sibling sibling": ("brother or half-brother", "sister or half-sister", "sibling or half-sibling", "P3373"),
    "parent spouse": ("father or stepfather", "mother or stepmother", "parent or step-parent", "P1038"),
    "sibling parent": ("father or stepfather", "mother or stepmother", "parent or step-parent", "P1038"),
    "spouse child": ("son or stepson", "daughter or stepdaughter", "child or stepchild", "P1038"),
    "parent parent parent": ("great-grandfather", "great-grandmother", "great-grandparent", "P1038"),
    "child child child": ("great-grandson", "great-granddaughter", "great-grandchild", "P1038"),
    "parent parent sibling": ("great-uncle", "great-aunt", "great-uncle or great-aunt", "P1038"),
    "parent sibling child": ("cousin", "cousin", "cousin", "P1038"),
    "parent sibling spouse": ("uncle by marriage", "aunt by marriage", "uncle or aunt by marriage", "P1038"),
}


@dataclass(frozen=True)
class Step:
    move: Move
    gender: str  # of the one stepped to, if the hop says


def is_kin(label: str) -> bool:
    return _noun(label) in _MOVES


def step(hop: Fact) -> Step | None:
    """The step from a hop's head to its tail, or None if it is not between relatives."""
    noun = _noun(hop.label)
    if noun not in _MOVES or {hop.head.type, hop.tail.type} & set(VALUES):
        return None
    move, gender = _MOVES[noun]
    return Step(move, gender) if hop.inverse == (noun != hop.label) else Step(_BACK[move], "")


def as_property(hop: Fact, gender: Callable[[Entity], str]) -> Fact:
    """A hop between relatives under Wikidata's label, read from head to tail. Any other hop as it is."""
    taken = step(hop)
    if taken is None:
        return hop
    label: str | None = taken.move
    if taken.move == "parent":
        label = {"male": "father", "female": "mother"}.get(taken.gender or gender(hop.tail))
    return dataclasses.replace(hop, label=label, property=_PROPERTIES[label], inverse=False) if label else hop


def name(steps: Sequence[Step]) -> tuple[str, str] | None:
    """What the last person is to the first, with its Wikidata property.

    >>> name([Step("parent", "male"), Step("parent", "female")])
    ('paternal grandmother', 'P1038')
    """
    moves = " ".join(each.move for each in steps)
    if moves not in _NAMES:
        return None
    man, woman, either, property = _NAMES[moves]
    label = {"male": man, "female": woman}.get(steps[-1].gender, either)
    side = {"male": "paternal ", "female": "maternal "}.get(steps[0].gender, "")
    return (side if moves in ("parent parent", "parent sibling") else "") + label, property


def _noun(label: str) -> str:
    return re.sub(r" (of|to)$", "", label)
