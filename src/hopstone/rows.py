"""The rows of a text, each with its cells: those that its reader marked, or else those that were typed as rows."""

import bisect
import re
from collections.abc import Iterator, Sequence

from hopstone.english.headings import is_familiar, is_prose
from hopstone.records.documents import Cell, Row

Rows = dict[Row, list[Cell]]

_LABEL = r"[^\W\d][\w'’ /.-]{0,30}"
_LINE = re.compile(rf"(?m)^{_LABEL}: [^\n]*; {_LABEL}: [^\n]*")
_CELL = re.compile(rf"(?:^|; )({_LABEL}): ")


def rows_of(text: str, rows: Sequence[Row] = (), cells: Sequence[Cell] = ()) -> Rows:
    """Without any that overlaps another, or is nothing but prose.

    >>> rows_of("Ship: Tern; Built: 1860")[Row(0, 23)][1]
    Cell(start=19, end=23, column='Built', date=None)
    """
    found: Rows = {}
    end = 0
    for row, own in marked(rows, cells) if rows else _typed(text):
        if row.start >= end and not all(is_prose(text[cell.start : cell.end]) for cell in own):
            found[row], end = own, row.end
    return found


def marked(rows: Sequence[Row], cells: Sequence[Cell]) -> Iterator[tuple[Row, list[Cell]]]:
    """Each row in order, with the cells that lie in it."""
    cells = sorted(cells, key=lambda cell: cell.start)
    starts = [cell.start for cell in cells]
    for row in sorted(rows, key=lambda row: row.start):
        inside = cells[bisect.bisect_left(starts, row.start) : bisect.bisect_left(starts, row.end)]
        yield row, [cell for cell in inside if cell.start < cell.end <= row.end]


def _typed(text: str) -> Iterator[tuple[Row, list[Cell]]]:
    """Lines such as "Name: Ada Vane; Born: 1850". Two speakers' names on one line are no headings."""
    for line in _LINE.finditer(text):
        labels, at = list(_CELL.finditer(line[0])), line.start()
        ends = [*(label.start() for label in labels[1:]), len(line[0].rstrip())]
        cells = [Cell(at + label.end(), at + end, label[1]) for label, end in zip(labels, ends, strict=True)]
        if 2 * sum(is_familiar(cell.column) for cell in cells) >= len(cells):
            yield Row(at, cells[-1].end), [cell for cell in cells if cell.start < cell.end]
