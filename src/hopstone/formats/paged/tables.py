"""Tables with no rules, whose cells only line up, and how they differ from blocks that stand side by side."""

import itertools
import re
import statistics
from collections.abc import Iterator

from hopstone.english.headings import is_familiar
from hopstone.formats.header import has_figures
from hopstone.formats.paged.page import (
    Line,
    TableCell,
    ends_sentence,
    gaps,
    is_filled_in,
    is_marker,
    is_speech,
    joined,
    runs_on,
)

Row = list[Line]
Span = tuple[float, float]

_LEADERS = re.compile(r"(?:\. ?){4}")
_ADDRESSING = re.compile(r"(?i)(?:from|to|cc|re|subject|q|a)[.:]")
_MOST_BLOCK_LINES = 8
_SAMPLE = 30  # rows
_FARTHEST = 3.5  # ems from one row to the next


def as_line(grid: list[list[TableCell]]) -> Line:
    lines = [line for row in grid for cell in row for line in cell.lines]
    first, left, right = lines[0], min(line.left for line in lines), max(line.right for line in lines)
    top, order = min(line.baseline for line in lines), min(line.order for line in lines)
    return Line(first.text, left, right, top, first.size, order, table=grid, block=first.block)


def read(rows: list[Row]) -> list[Line]:
    """A line for each table, and one for each row that is in none."""
    lines: list[Line] = []
    for stretch in stretches(rows):
        if table := table_of(stretch):
            lines.append(table)
        else:
            lines += (line for row in stretch for line in _apart(row))
    return lines


def _apart(row: Row) -> Iterator[Line]:
    if text := [line for line in row if not line.table]:
        yield joined(text)
    yield from (line for line in row if line.table)


def stretches(rows: list[Row]) -> Iterator[list[Row]]:
    """The runs of rows that could be a table, and each other row by itself."""
    at = 0
    while at < len(rows):
        start = end = last = at
        if _has_cells(rows[at]):
            while end + 1 < len(rows) and _goes_with(rows[end + 1], rows[last], rows[end]):
                end += 1
                last = end if _has_cells(rows[end]) else last
        while end > last and rows[end][0].left < rows[last][0].right and rows[end][0].order != rows[last][0].order + 1:
            end -= 1
        yield rows[start : end + 1]
        at = end + 1


def _has_cells(row: Row) -> bool:
    if len(row) < 2 or any(line.table or _LEADERS.search(line.text) for line in row):
        return False
    is_led = len(row) == 2 and is_marker(row[0].text) and not is_familiar(row[0].text)
    return not (is_led or is_speech(row) or is_filled_in(row)) and (
        any(gaps(row)) or not any(ends_sentence(line.text) for line in row[:-1])
    )


def _goes_with(row: Row, full: Row, above: Row) -> bool:
    if row[0].baseline - above[0].baseline > _FARTHEST * row[0].size or any(line.table for line in row):
        return False
    if max(row[0].size, above[0].size) > 1.3 * min(row[0].size, above[0].size):
        return False
    spanning = [line for line in row if sum(_overlap((line.left, line.right), cell) for cell in full) > 1]
    return not spanning or (_has_cells(row) and all(line.text.count(" ") < 4 for line in spanning))


def _overlap(span: Span, line: Line) -> bool:
    return span[0] < line.right and line.left < span[1]


def _columns(rows: list[Row]) -> list[Span]:
    """Rows with fewer cells than most may have some that span."""
    usual = statistics.median_high(len(row) for row in rows if len(row) > 1)
    spans: list[Span] = []
    for left, right in sorted((line.left, line.right) for row in rows if len(row) >= usual for line in row):
        if spans and left < spans[-1][1]:
            spans[-1] = spans[-1][0], max(right, spans[-1][1])
        else:
            spans.append((left, right))
    return spans


def _covered(line: Line, columns: list[Span]) -> list[int]:
    under = [at for at, span in enumerate(columns) if _overlap(span, line)]
    return under or [min(range(len(columns)), key=lambda at: abs(sum(columns[at]) - line.left - line.right))]


def table_of(rows: list[Row]) -> Line | None:
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2 or len(columns := _columns(rows)) < 2 or is_running(rows):
        return None
    if not is_plain(rows) and (len(full) < 3 or sum(any(gaps(row)) for row in full) < len(full) / 2):
        return None
    if len(columns) == 2 and any(_ADDRESSING.fullmatch(row[0].text) for row in full):
        return None
    return as_line([_cells(record, columns) for record in _records(rows, columns)])


def _records(rows: list[Row], columns: list[Span]) -> list[Row]:
    """A cell may wrap, and its lines may begin above those of its neighbours."""
    records: list[Row] = []
    early: Row = []
    openings = [at for at, row in enumerate(rows) if _covered(row[0], columns)[0] == 0]
    for at, row in enumerate(rows):
        following = next((rows[each] for each in openings if each >= at), row)
        opens = following is row and at in openings
        is_sparse = len(row) <= len(columns) / 2 and not (opens or all(has_figures(line.text) for line in row))
        is_by_rows = bool(records) and records[-1][-1].order < following[0].order
        above, below = (abs(rows[each][0].baseline - row[0].baseline) for each in (at - 1, min(at + 1, len(rows) - 1)))
        is_set_off = (
            is_sparse and following is not row and (bool(early) or above > max(1.2 * below, 1.45 * row[0].size))
        )
        is_early = bool(records) and ((is_by_rows and following[0].order < row[0].order) or is_set_off)
        is_close = records and row[0].baseline - records[-1][-1].baseline < 0.85 * row[0].size
        if is_early or (early and not opens):
            early += row
        elif records and not early and (is_sparse or is_close or _wraps(row, records, rows[at + 1 : at + 2])):
            records[-1] += row
        else:
            records.append(early + row)
            early = []
    return records + [early] * bool(early)


def _wraps(row: Row, records: list[Row], later: list[Row]) -> bool:
    """Whether each of its lines goes on with the sentence above, or was drawn straight after it, cell by cell."""
    record = records[-1]
    above = [[x for x in record if _overlap((line.left, line.right), x)][-1:] for line in row]
    pairs = [(over[0], line) for over, line in zip(above, row, strict=True) if over]
    orders = [[line.order for line in each] for each in (*records[-2:-1], record + row, *later)]
    is_by_cells = any(max(first) < min(second) for first, second in itertools.pairwise(orders))
    is_drawn = is_by_cells and len(row) < len(record) and all(line.order == over.order + 1 for over, line in pairs)
    return len(pairs) == len(row) and (is_drawn or all(runs_on(over.text, line.text) for over, line in pairs))


def _headings(line: Line, columns: list[Span]) -> list[Line]:
    """Those of neighbouring columns may be only a space apart."""
    words, under = line.text.split(), [columns[at] for at in _covered(line, columns)]
    if (
        len(words) != len(under)
        or len(words) < 2
        or line.marks
        or not all(w.istitle() and is_familiar(w) for w in words)
    ):
        return [line]
    return [Line(word, *span, line.baseline, line.size, line.order) for word, span in zip(words, under, strict=True)]


def _cells(record: Row, columns: list[Span]) -> list[TableCell]:
    cells = [TableCell([]) for _ in columns]
    for line in (part for whole in record for part in _headings(whole, columns)):
        first, *others = _covered(line, columns)
        cells[first].lines.append(line)
        cells[first].columns = max(cells[first].columns, 1 + len(others))
    kept: list[TableCell] = []
    for at, cell in enumerate(cells):
        if sum(each.columns for each in kept) > at:
            kept[-1].lines += cell.lines
        else:
            kept.append(cell)
    return kept


def is_plain(rows: list[Row]) -> bool:
    """Whether they have what only a table has: headings, labels down the left, or a column of figures beside words."""
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2 or _have_own_labels(full):
        return False
    if is_header(full[0]):
        return True
    if sum(is_familiar(row[0].text) for row in full) > max(len(full) / 2, 1):
        return len({row[0].text for row in full}) > 0.7 * len(full)
    width = statistics.mode(map(len, full))
    columns = zip(*(row for row in full if len(row) == width), strict=True)
    shares = [statistics.fmean(has_figures(line.text) for line in column) for column in columns]
    return max(shares) > 0.65 and min(shares) < 0.3


def is_running(rows: list[Row]) -> bool:
    """Whether sentences run on past the rows that are full, as they do not in a table."""
    width = statistics.median_high([len(row) for row in rows if len(row) > 1] or [2])
    full = [at for at, row in enumerate(rows) if at and len(row) >= width][:_SAMPLE]
    if not full or is_header(next(row for row in rows if len(row) >= width)):
        return False
    return sum(any(_carries_on(line, rows, at) for line in rows[at]) for at in full) > 0.4 * len(full)


def _carries_on(line: Line, rows: list[Row], at: int) -> bool:
    """Whether it goes on with the line above, which had no room for its first word."""
    span = line.left, line.right
    over = [x for row in rows[max(at - 2, 0) : at] for x in row if _overlap(span, x)][-1:]
    if not over or not runs_on(over[0].text, line.text) or line.baseline - over[0].baseline > 2.2 * line.size:
        return False
    column = [x for row in rows[max(at - 6, 0) : at + 6] for x in row if len(row) > 1 and _overlap(span, x)]
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_list = over[0].text[0].islower() and not any(re.search(r"[.,;:?]", x.text) for x in [*over, *column])
    return not is_list and over[0].right + word > max(x.right for x in [line, *column]) - 3 * line.size


def is_header(row: Row) -> bool:
    return (
        sum(is_familiar(line.text) and line.text[0].isupper() and line.text[-1] != ":" for line in row) > len(row) / 2
    )


def are_parallel(rows: list[Row]) -> bool:
    """Whether lines are more like those beside them than those below, as in two addresses or two signatures."""
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2 or len({len(row) for row in full}) > 1:
        return False
    if all(line.text.endswith(":") for line in full[0]) or _have_own_labels(full):
        return True
    across = statistics.fmean(_likeness(a, b) for row in full for a, b in itertools.pairwise(row))
    down = [_likeness(a, b) for upper, lower in itertools.pairwise(full) for a, b in zip(upper, lower, strict=True)]
    return len(full) <= _MOST_BLOCK_LINES and across > statistics.fmean(down) + 0.3


def _have_own_labels(rows: list[Row]) -> bool:
    """Name: Jonas Pell | Name: Ada Vane"""
    return all(re.match(r"[^\d:]+: ", line.text) for row in rows[1:] for line in row)


def _likeness(one: Line, other: Line) -> int:
    first, second = (
        (x[0].isdigit(), x[-1].isdigit(), x[-1] in ",.", " " in x, x[0].isupper()) for x in (one.text, other.text)
    )
    return sum(a == b for a, b in zip(first, second, strict=True))
