"""What hops between relatives add up to: a father's mother is a paternal grandmother.

Each hop is some steps, to a parent, child, spouse or sibling, and a row of steps has a name.
"""

import dataclasses
import re
from collections.abc import Callable, Sequence

from hopstone.english.kinship import Kin, Move, named, term
from hopstone.records import Entity, Fact
from hopstone.records.kinds import VALUES

# Steps that leave open whether the tie is by blood: the two that it may be, and the property that covers both.
_EITHER: dict[tuple[Move, ...], tuple[str, str, str]] = {
    ("parent", "child"): ("sibling", "half-sibling", "P3373"),
    ("sibling", "sibling"): ("sibling", "half-sibling", "P3373"),
    ("parent", "spouse"): ("parent", "step-parent", "P1038"),
    ("sibling", "parent"): ("parent", "step-parent", "P1038"),
    ("spouse", "child"): ("child", "stepchild", "P1038"),
}


def is_kin(label: str) -> bool:
    return _kin(label) is not None


def step(hop: Fact) -> Kin | None:
    """What a hop's tail is to its head, or None if they are not relatives. "X of" reads the other way."""
    kin = _kin(hop.label)
    if kin is None or {hop.head.type, hop.tail.type} & set(VALUES):
        return None
    return kin if hop.inverse == hop.label.endswith((" of", " to")) else kin.converse()


def as_property(hop: Fact, gender: Callable[[Entity], str]) -> Fact:
    """A hop between relatives under its usual label, read from head to tail. Any other hop as it is."""
    kin = step(hop)
    if kin is None:
        return hop
    kin = dataclasses.replace(kin, gender=kin.gender or gender(hop.tail))
    return dataclasses.replace(hop, label=kin.label, property=kin.property, inverse=False)


def name(steps: Sequence[Kin]) -> tuple[str, str] | None:
    """What the last person is to the first, with its Wikidata property.

    >>> name([term("father"), term("mother")]), name([term("father"), term("wife")])
    (('paternal grandmother', 'P1038'), ('mother or stepmother', 'P1038'))
    """
    moves, gender = tuple(move for each in steps for move in each.moves), steps[-1].gender
    if any(each.by for each in steps):
        return None
    if moves in _EITHER:
        *terms, property_ = _EITHER[moves]
        return " or ".join(Kin(kin.moves, gender).term for kin in map(term, terms) if kin), property_
    if moves == ("parent", "sibling", "spouse"):
        return f"{Kin(moves[:2], gender).term} by marriage", "P1038"
    kin = named(moves, gender)
    side = {"male": "paternal ", "female": "maternal "}.get(steps[0].gender, "")
    has_side = moves in (("parent", "parent"), ("parent", "sibling"))
    return (side * has_side + kin.term, kin.property) if kin else None


def _kin(label: str) -> Kin | None:
    noun = re.sub(r" (of|to)$", "", label)
    return term("spouse" if noun == "married" else noun)
