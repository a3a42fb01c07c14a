"""The order in which a page is read.

Lines that cross a gutter, such as a title, cut the page into bands. A band is read as two columns if its sides were
drawn one after the other, or if both are running text. Otherwise it is a table, and is read row by row.
"""

import itertools
import statistics
from collections import Counter

from hopstone.formats.paged.page import Line, joined, rows, usual_size

_GUTTERS_TRIED = 6
_MOST_SPLITS = 8
_NARROWEST = 6  # ems

Band = tuple[list[Line], list[Line]]  # its two columns; the second is empty where it has only one


def columns(lines: list[Line], splits: int = _MOST_SPLITS) -> list[list[Line]]:
    """The stretches of a page that are read from top to bottom, in order."""
    if not lines:
        return []
    em, margin = usual_size(lines), min(line.left for line in lines)
    edges = Counter(int(line.left) for line in lines if line.left > margin + _NARROWEST * em)
    ways = [_bands(lines, edge - 0.3 * em) for edge, _ in edges.most_common(_GUTTERS_TRIED if splits else 0)]
    best = max(ways, key=_in_columns, default=[])
    if not _in_columns(best):
        return [[joined(row) for row in rows(lines)]]
    return [column for band in best for side in band for column in columns(side, splits - 1)]


def _in_columns(bands: list[Band]) -> int:
    return sum(len(left) + len(right) for left, right in bands if right)


def _bands(lines: list[Line], gutter: float) -> list[Band]:
    def crosses(row: list[Line]) -> bool:
        return any(line.left < gutter < line.right for line in row)

    bands: list[Band] = []
    for is_crossed, group in itertools.groupby(rows(lines), crosses):
        band = [line for row in group for line in row]
        left, right = [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]
        if not is_crossed and _are_columns(left, right):
            bands.append((left, right))
        elif bands and not bands[-1][1]:
            bands[-1][0].extend(band)
        else:
            bands.append((band, []))
    return bands


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if len(left) < 2 or not right:
        return False
    tops, bottoms = ([end(line.baseline for line in side) for side in (left, right)] for end in (min, max))
    if max(tops) > min(bottoms) + 1:  # one is above the other, like the two addresses of a letter
        return False
    if max(line.order for line in left) < min(line.order for line in right):
        return tops[1] < bottoms[0] - 1
    return _is_prose(left) and _is_prose(right)


def _is_prose(side: list[Line]) -> bool:
    lines = [joined(row) for row in rows(side)]
    flowing = sum(line.text[0].islower() or line.text[-1] in ".?!" for line in lines)
    return statistics.median(len(line.text.split()) for line in lines) >= 4 and flowing >= 0.4 * len(lines)
