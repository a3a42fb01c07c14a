"""The relations between head and tail that a bag of paths supports.

A path yields one by kinship, by containment (born in a town, so born in its country), or by a rule learned from
labelled documents (a member of a country's party is usually its citizen). Paths that agree strengthen each other.
"""

import dataclasses
import functools
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files

from hopstone.english import labels, words
from hopstone.english.names import name_key
from hopstone.query.bridges import kinship
from hopstone.records import Entity, Fact, Path, Relation
from hopstone.records.assertions import INFERRED

# Properties whose value is a place, and which hold of any place around that one too.
SOMEWHERE = frozenset(["P19", "P20", "P119", "P131", "P159", "P276", "P551", "P740", "P840", "P937"])
WITHIN, AROUND = frozenset(["P17", "P30", "P131", "P706", "P1376"]), frozenset(["P36", "P150"])
_TO_A_COUNTRY = frozenset(["P17", "P27", "P495"])
_LEAST = 0.15

Rules = dict[str, list[tuple[str, str, float]]]


def infer(paths: Sequence[Path], gender: Callable[[Entity], str]) -> list[Relation]:
    """Best first. A path counts for less the further its score is below the best one's."""
    doubts: dict[tuple[str, str | None], list[float]] = defaultdict(list)
    stated = set()
    for path in paths:
        weight = math.prod(hop.confidence for hop in path.hops) * math.sqrt(path.score / (paths[0].score or 1))
        for relation in _relations(path.hops, gender):
            doubts[relation.label, relation.property].append(1 - weight * relation.confidence)
            stated |= set() if relation.inferred else {relation.label}
    found = [
        Relation(label, property, round(1 - math.prod(each), 2), inferred=label not in stated)
        for (label, property), each in doubts.items()
    ]
    return sorted((relation for relation in found if relation.confidence >= _LEAST), key=lambda r: -r.confidence)


def rule_key(*hops: tuple[str, bool]) -> str:
    """
    >>> rule_key(("P102", False), ("P17", True))
    'P102 ^P17'
    """
    return " ".join("^" * is_inverse + property for property, is_inverse in hops)


def _relations(hops: Sequence[Fact], gender: Callable[[Entity], str]) -> Iterator[Relation]:
    first, *rest = hops
    own = first.label.removesuffix(INFERRED)
    if not rest:
        if first.property and not first.inverse:
            yield Relation(own, first.property, 1.0, inferred=own != first.label)
        return
    steps = [step for hop in hops if (step := kinship.step(hop))]
    if len(steps) == len(hops):
        steps = [
            dataclasses.replace(s, gender=s.gender or gender(hop.tail)) for s, hop in zip(steps, hops, strict=True)
        ]
        if named := kinship.name(steps):
            yield Relation(*named, 1.0)
    elif first.property in SOMEWHERE and not first.inverse and all(map(_goes_outward, rest)):
        yield Relation(own, first.property, 1.0)
    if not steps and all(hop.property for hop in hops):
        key = rule_key(*((hop.property or "", hop.inverse) for hop in hops))
        for id, label, share in _rules().get(key, ()):
            is_repeat = id == first.property and id in SOMEWHERE
            if not is_repeat and (id not in _TO_A_COUNTRY or _ends_in_a_country(hops[-1])):
                yield Relation(label, id, share)


def _ends_in_a_country(hop: Fact) -> bool:
    key = name_key(hop.tail.name)
    return (
        key in labels("nationality")
        or key in words("nationality")
        or (hop.property in _TO_A_COUNTRY and not hop.inverse)
    )


def _goes_outward(hop: Fact) -> bool:
    return hop.property in (AROUND if hop.inverse else WITHIN)


@functools.cache
def _rules() -> Rules:
    rules: Rules = json.loads((files("hopstone.models") / "weights" / "rules" / "rules.json").read_text("utf-8"))
    return rules
