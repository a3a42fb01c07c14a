"""What is taken from a workbook of any kind, and what is not."""

import bisect
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from hopstone.formats import isolation
from hopstone.formats.header import EMPTY, GridCell, at
from hopstone.formats.sections import Numbered

HIDDEN, COMMENTS, UNSAVED = "hidden sheets", "comments", "errors, and formulas that were saved without a value"

Merge = tuple[int, int, int, int]  # the first row and the one after the last, and the same for columns, from 0


@dataclass
class Book:
    """`left_out` counts, by kind, what was not read."""

    sheets: dict[str, Iterable[Numbered]] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)

    def add(self, name: str, rows: Iterable[tuple[int, list[GridCell]]], merges: Iterable[Merge]) -> None:
        """Rows are numbered from 0. The `merges` are not asked for until the rows have been read."""
        grid = {}
        for count, (number, cells) in enumerate(rows):
            if count % 1000 == 0:
                isolation.headway()
            if width := max((column for column, cell in enumerate(cells, 1) if cell.text), default=0):
                grid[number] = cells[:width]
        if grid:
            _merge(grid, merges)
            self.sheets[name] = list(_with_gaps(grid))

    def kept(self, words: str, is_struck: bool, is_raised: bool) -> str:
        """Some words of a cell, unless they are struck out or a note's mark. The "th" of "4th" is raised too."""
        if words.strip() and (is_struck or (is_raised and not re.search(r"[^\W\d]", words))):
            self.left_out["struck-out words" if is_struck else "raised note marks"] += 1
            return ""
        return words


def _merge(grid: dict[int, list[GridCell]], merges: Iterable[Merge]) -> None:
    numbers, width = list(grid), max(map(len, grid.values()))
    for top, bottom, left, right in merges:
        if (first := at(grid.get(top, ()), left)).text:
            right = min(right, max(width, left + 1))
            cell = replace(first, columns=right - left, rows=bottom - top)
            for number in numbers[bisect.bisect_left(numbers, top) : bisect.bisect_left(numbers, bottom)]:
                grid[number] += [EMPTY] * (right - len(grid[number]))
                grid[number][left:right] = [cell] * cell.columns


def _with_gaps(grid: dict[int, list[GridCell]]) -> Iterator[Numbered]:
    for number, cells in grid.items():
        if number - 1 not in grid:
            yield number, []
        yield number + 1, cells
