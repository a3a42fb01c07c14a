"""The order in which a page is read.

Lines that cross a gutter, such as a title, cut the page into bands. A band is read as two columns if its sides were
drawn one after the other, hold running text, or are alike line for line. Otherwise it is a table, and is read by rows.
"""

import itertools
import statistics
from collections import Counter
from collections.abc import Iterator

from hopstone.formats.paged import tables
from hopstone.formats.paged.page import Line, joined, rows, usual_size

_GUTTERS_TRIED = 6
_MOST_SPLITS = 8
_NARROWEST, _FAR = 6, 4  # ems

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
        return [tables.read(rows(lines))]
    return [column for band in best for side in band for column in columns(side, splits - 1)]


def as_given(lines: list[Line]) -> list[list[Line]]:
    """The same for a scan, whose blocks are in order already. OCR takes a table's columns for blocks, though."""
    blocks = [list(block) for _, block in itertools.groupby(lines, lambda line: line.block)]
    prose = {line for block in blocks if len(block) > 5 and _is_prose(block) for line in block}
    for stretch in tables.stretches(rows(line for line in lines if line not in prose)):
        if tables.is_plain(stretch) and (table := tables.table_of(stretch)):
            taken = {line for row in stretch for line in row}
            lines = [*(line for line in lines if line not in taken), table]
    found: list[list[Line]] = []
    for _, block in itertools.groupby(sorted(lines, key=lambda line: line.order), lambda line: line.block):
        for column in columns(list(block)):
            if found and _is_below(column[0], found[-1]):
                found[-1] += column
            else:
                found.append(column)
    return found


def _is_below(line: Line, column: list[Line]) -> bool:
    return line.baseline > column[-1].baseline + 0.5 * line.size


def _in_columns(bands: list[Band]) -> int:
    return sum(len(left) + len(right) for left, right in bands if right)


def _bands(lines: list[Line], gutter: float) -> list[Band]:
    def crosses(row: list[Line]) -> bool:
        return any(line.left < gutter < line.right for line in row)

    bands: list[Band] = []
    groups = ((is_crossed, list(group)) for is_crossed, group in itertools.groupby(rows(lines), crosses))
    for is_crossed, band in ((is_crossed, band) for is_crossed, group in groups for band in _tiers(group, gutter)):
        left, right = [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]
        if not is_crossed and _are_columns(left, right):
            bands.append((left, right))
        elif bands and not bands[-1][1]:
            bands[-1][0].extend(band)
        else:
            bands.append((band, []))
    return bands


def _tiers(band: list[list[Line]], gutter: float) -> Iterator[list[Line]]:
    """Pairs of blocks may stand one above another. Each pair was then drawn whole, one side after the other."""
    firsts = list(itertools.accumulate((min(line.order for line in row) for row in reversed(band)), min))[::-1]
    tier: list[Line] = []
    for row, first in zip(band, firsts, strict=True):
        if tier and max(line.order for line in tier) < first and not tables.is_header(band[0]):
            left, right = ([x.order for x in tier if (x.left < gutter) == side] for side in (True, False))
            is_far = row[0].baseline - tier[-1].baseline > _FAR * row[0].size
            if right and (is_far or (left[1:] and right[1:] and max(left) < min(right))):
                yield tier
                tier = []
        tier += row
    yield tier


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if not left or not right or len(left) + len(right) < 3:
        return False
    tops, bottoms = ([end(line.baseline for line in side) for side in (left, right)] for end in (min, max))
    if max(tops) > min(bottoms) + 1:  # one is above the other, like the two addresses of a letter
        return False
    band = rows(left + right)
    shared = [row for row in band if row[0] in left and row[-1] in right]
    gutter = min(line.left for line in right) - max(line.right for line in left)
    if (
        0 < len(shared) < 4
        and gutter < 1.3 * right[0].size
        and all(row[-1].order == row[0].order + 1 for row in shared)
    ):
        return False  # two spaces after a full stop
    is_running = tables.is_running(band)
    if not is_running and 2 * len(shared) > len(rows(right)) and tables.is_plain(shared):
        return _are_twins(shared)
    if len(left) < 2:
        return is_running
    first, second = sorted(([line.order for line in side] for side in (left, right)), key=min)
    if max(first) < min(second):
        return tops[1] < bottoms[0] - 1 or is_running
    is_staggered = not shared and any(
        b[0].baseline - a[0].baseline < 0.9 * a[0].size for a, b in itertools.pairwise(band)
    )
    return is_running or is_staggered or (_is_prose(left) and _is_prose(right)) or tables.are_parallel(shared)


def _are_twins(band: list[list[Line]]) -> bool:
    """Two tables with the same headings."""
    headings = [line.text for line in band[0]]
    return len(headings) > 3 and headings[: len(headings) // 2] * 2 == headings


def _is_prose(side: list[Line]) -> bool:
    lines = [joined(row) for row in rows(side)]
    flowing = sum(line.text[0].islower() or line.text[-1] in ".?!" for line in lines)
    return statistics.median(len(line.text.split()) for line in lines) >= 4 and flowing >= 0.4 * len(lines)
