"""Where the boxes and lines of a dossier's two figures go: the family tree, and the network."""

import itertools
import math
from dataclasses import dataclass
from statistics import mean

from hopstone.api.pages import wording
from hopstone.english import kinship
from hopstone.records import Dossier, Entity, Fact

WIDTH, HEIGHT = 150, 46  # of a box
_ACROSS, _DOWN = WIDTH + 20, HEIGHT + 44


@dataclass(frozen=True)
class Box:
    """`x` and `y` are its centre."""

    x: float
    y: float
    name: str
    caption: str
    is_subject: bool = False


@dataclass(frozen=True)
class Figure:
    """Each line is an SVG path, with whether it is dotted because the link is indirect."""

    boxes: list[Box]
    lines: list[tuple[str, bool]]

    @property
    def frame(self) -> tuple[int, int, int, int]:
        """Its left, top, width and height."""
        xs, ys = [each.x for each in self.boxes], [each.y for each in self.boxes]
        width, height = max(xs) - min(xs) + _ACROSS, max(ys) - min(ys) + _DOWN
        return round(min(xs) - _ACROSS / 2), round(min(ys) - _DOWN / 2), round(width), round(height)


def family_tree(dossier: Dossier) -> Figure:
    """Each generation is a centred row. Children stand in the order of their parents, and a spouse beside the other."""
    boxes: dict[Entity, Box] = {}
    for generation, group in itertools.groupby(dossier.family, key=lambda each: each.generation):
        row = {each.entity: each for each in group}
        above = {person: [boxes[each].x for each in _linked(dossier, person) if each in boxes] for person in row}
        order: list[Entity] = []
        for person in sorted(row, key=lambda each: (not above[each], mean(above[each] or [0]))):
            order += [
                each for each in (person, *_linked(dossier, person, "spouse")) if each in row and each not in order
            ]
        for at, person in enumerate(order):
            x = (at - (len(order) - 1) / 2) * _ACROSS
            boxes[person] = Box(x, -generation * _DOWN, person.name, row[person].label, person == dossier.entity)
    lines = [(_joint(boxes[each.head], boxes[each.tail]), not _is_direct(each)) for each in dossier.kin]
    return Figure(list(boxes.values()), lines)


def network(dossier: Dossier) -> Figure:
    """Correspondents, then associates, around the subject. Those who are only named together get a dotted line."""
    ties = {(each.tail.name, each.label): wording.is_loose(each) for each in dossier.associates}
    names = (
        end.name for each in dossier.correspondence for end in (each.author, each.recipient) if end != dossier.entity
    )
    ties = dict.fromkeys(((name, "letters") for name in names), False) | ties
    columns = [list(ties)[0::2], list(ties)[1::2]]
    boxes, lines = [Box(0, 0, dossier.entity.name, "", True)], []
    for side, column in zip((-1, 1), columns, strict=True):
        for at, (name, label) in enumerate(column):
            y = (at - (len(column) - 1) / 2) * (HEIGHT + 8)
            x = side * _ACROSS * (1.1 + 0.6 * math.cos(y / (len(column) * HEIGHT) * 2))
            boxes.append(Box(x, y, name, "" if ties[name, label] else label))
            lines.append((f"M0 0L{x - side * WIDTH / 2:.0f} {y:.0f}", ties[name, label]))
    return Figure(boxes, lines)


def _linked(dossier: Dossier, person: Entity, label: str | None = None) -> list[Entity]:
    facts = (each for each in dossier.kin if label in (None, each.label) and person in (each.head, each.tail))
    return [each.tail if each.head == person else each.head for each in facts]


def _is_direct(fact: Fact) -> bool:
    kin = kinship.term(fact.label)
    return kin is not None and kin.moves in (("parent",), ("child",), ("spouse",)) and not kin.by


def _joint(one: Box, other: Box) -> str:
    """Straight between neighbours, arched over those between, and curved down to another generation."""
    if one.y == other.y and abs(one.x - other.x) <= _ACROSS:
        return f"M{one.x:.0f} {one.y:.0f}H{other.x:.0f}"
    if one.y == other.y:
        top = one.y - HEIGHT / 2
        return f"M{one.x:.0f} {top:.0f}v-10H{other.x:.0f}v10"
    upper, lower = sorted((one, other), key=lambda each: each.y)
    start, end = upper.y + HEIGHT / 2, lower.y - HEIGHT / 2
    middle = (start + end) / 2
    return f"M{upper.x:.0f} {start:.0f}C{upper.x:.0f} {middle:.0f} {lower.x:.0f} {middle:.0f} {lower.x:.0f} {end:.0f}"
