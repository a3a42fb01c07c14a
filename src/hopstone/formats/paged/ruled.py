"""Tables whose cells are drawn. A cell spans as far as no rule stops it."""

import bisect
import itertools
from collections.abc import Iterator

from hopstone.formats.header import has_figures
from hopstone.formats.paged.page import Box, Line, TableCell
from hopstone.formats.paged.tables import as_line

_NEAR = 3.5  # points; a double rule is one
_MOST_RULES = 400  # each way; more are a map or a drawing
_MOST_LINES = 15  # in a cell; more are a column of a page

Segment = tuple[float, float, float]  # where it lies, and where it starts and ends


def tables(lines: list[Line], rules: list[Box]) -> list[Line]:
    """The lines, with a table in place of those that are its cells."""
    struck = [line for line in lines if any(mark.kind == "struck" for mark in line.marks)]
    level = [r for r in rules if r.width > r.height and not any(abs(r.middle - x.middle) < x.size / 4 for x in struck)]
    across = _merged([(rule.middle, rule.left, rule.right) for rule in level])
    down = _merged([((r.left + r.right) / 2, r.top, r.bottom) for r in rules if r.width <= r.height])
    if max(len(across), len(down)) > _MOST_RULES:
        return lines
    for floors, walls in _lattices(across, down):
        grid = _grid([line for line in lines if not line.table], floors, walls)
        if _is_table(grid):
            taken = {line for row in grid for cell in row for line in cell.lines}
            lines = [*(line for line in lines if line not in taken), as_line(grid)]
    return lines


def _places(values: list[float]) -> list[float]:
    found: list[float] = []
    for value in sorted(values):
        found += [value] * (not found or value - found[-1] > _NEAR)
    return found


def _merged(segments: list[Segment]) -> list[Segment]:
    places = _places([at for at, _, _ in segments])
    found: list[Segment] = []
    for at, start, end in sorted((places[bisect.bisect(places, at) - 1], start, end) for at, start, end in segments):
        if found and found[-1][0] == at and start <= found[-1][2] + _NEAR:
            found[-1] = at, found[-1][1], max(end, found[-1][2])
        else:
            found.append((at, start, end))
    return found


def _covers(segment: Segment, place: float) -> bool:
    return segment[1] - _NEAR <= place <= segment[2] + _NEAR


def _lattices(across: list[Segment], down: list[Segment]) -> list[tuple[list[Segment], list[Segment]]]:
    """The sets of rules that meet."""
    found: list[tuple[set[Segment], list[Segment]]] = []
    for wall in down:
        floors, walls = {floor for floor in across if _covers(floor, wall[0]) and _covers(wall, floor[0])}, [wall]
        for other in [other for other in found if other[0] & floors]:
            found.remove(other)
            floors, walls = floors | other[0], walls + other[1]
        found.append((floors, walls))
    return [(sorted(floors), walls) for floors, walls in found if floors]


def _edges(rules: list[Segment], crossing: list[Segment]) -> list[float]:
    """A table may have no border."""
    ends = min(start for _, start, _ in crossing) + _NEAR / 2, max(end for _, _, end in crossing) - _NEAR / 2
    return _places([*(at for at, _, _ in rules), *ends])


def _spans(edges: list[float], rules: list[Segment], level: float) -> Iterator[tuple[int, int]]:
    stops = {bisect.bisect(edges, rule[0]) - 1 for rule in rules if rule[1] < level < rule[2]}
    return itertools.pairwise(sorted({0, *stops, len(edges) - 1}))


def _grid(lines: list[Line], floors: list[Segment], walls: list[Segment]) -> list[list[TableCell]]:
    xs, ys = _edges(walls, floors), _edges(floors, walls)
    ends = [[end for _, end in _spans(ys, floors, (a + b) / 2)] for a, b in itertools.pairwise(xs)]
    cells: dict[tuple[int, int], TableCell] = {}
    grid: list[list[TableCell]] = []
    for row, (top, bottom) in enumerate(itertools.pairwise(ys)):
        grid.append([])
        for start, end in _spans(xs, walls, (top + bottom) / 2):
            if (row, start) not in cells:
                last = ends[start][bisect.bisect(ends[start], row)]
                grid[-1].append(TableCell([], end - start, last - row))
                cells |= dict.fromkeys(itertools.product(range(row, last), range(start, end)), grid[-1][-1])
    for line in sorted(lines, key=lambda line: (round(line.baseline / 3), line.left)):
        place = bisect.bisect(ys, line.middle) - 1, bisect.bisect(xs, min(line.left + line.size, line.right)) - 1
        if place in cells:
            cells[place].lines.append(line)
    return grid


def _is_table(grid: list[list[TableCell]]) -> bool:
    """Rules may instead frame blocks of text, or part only the columns of a ledger."""
    filled = [[cell.lines for cell in row if cell.lines] for row in grid]
    if sum(len(row) > 1 for row in filled) < 2 or any(len(cell) > _MOST_LINES for row in filled for cell in row):
        return False
    deep = ([cell for cell in row if cell[-1].baseline - cell[0].baseline > cell[0].size] for row in filled)
    return not any(len(row) > 1 and any(all(has_figures(x.text) for x in cell) for cell in row) for row in deep)
