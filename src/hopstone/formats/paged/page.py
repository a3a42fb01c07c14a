"""A page as it is printed. Distances are from its top left corner."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

_MARKER = re.compile(r"\W|\(?\w{1,3}[.)]|.*[,:;.]")


@dataclass(slots=True)
class Line:
    """Words on one baseline. `order` is its place in the order of drawing, and `size` is that of its type."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int = 0
    is_row: bool = False  # of a table


@dataclass
class Page:
    width: float
    height: float
    lines: list[Line]  # a wide gap ends one, as it may be a gutter
    aside: str = ""  # whatever is written at an angle
    bookmarks: list[str] = field(default_factory=list)
    is_scan: bool = False  # then the lines are whole and in reading order, and their sizes are rough


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


def rows(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that stand side by side, from top to bottom and from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < 0.5 * max(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.left) for row in found]


def joined(row: list[Line]) -> Line:
    """A row as one line, with semicolons between what look like the cells of a table."""
    main = max(row, key=lambda line: len(line.text))
    whole = Line(row[0].text, row[0].left, row[0].right, main.baseline, main.size, main.order)
    is_stretched = len(row) > 2 and all(" " not in line.text for line in row) and any(c.text.islower() for c in row)
    for before, line in itertools.pairwise(row):
        is_cell = line.left - before.right > (4 if is_stretched else 1.5) * main.size
        is_cell = is_cell and not _MARKER.fullmatch(before.text)
        whole.text += ("; " if is_cell else " ") + line.text
        whole.right = max(whole.right, line.right)
        whole.is_row |= is_cell
    return whole
