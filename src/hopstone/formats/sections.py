"""A grid as the tables that it holds, and each table as records.

One sheet may have a title, a header of two rows, a second table below the first or beside it, or labels down the side.
The rows are streamed: only a few are looked at to tell.
"""

import itertools
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.headings import TEXTS, is_familiar, is_naming, is_prose, plain
from hopstone.formats import header
from hopstone.formats.dating import with_dates
from hopstone.formats.header import EMPTY, GridCell, Line, Record, at, filled

_SAMPLE = 40  # rows
_WIDEST = 1 << 14  # columns that one cell may span
_NOTE_LABEL = r"(?i:notes?|sources?|n\.?b|key|legend)\s*[:.](\s|$)"
_NOTE_MARK = r"([*†‡§¹²³⁴⁵]+|\[\w\]|\(\w\)|\d\.? ).{1,60} [a-z]"

Numbered = tuple[int, Line]  # with the row's number as an editor shows it


@dataclass(frozen=True)
class Section:
    """One table. Its `records`, each with its row's number, are to be read before the next section is asked for."""

    titles: list[Numbered]
    headings: list[str]
    records: Iterator[tuple[int, Record]]


def spread(grid: Iterable[Sequence[GridCell]]) -> Iterator[Line]:
    """Rows as HTML has them, with each cell put in all the places that it spans."""
    hanging: dict[int, tuple[GridCell, int]] = {}  # by column, with the first row that it does not reach
    for row, cells in enumerate(grid):
        hanging = {column: each for column, each in hanging.items() if each[1] > row}
        column = 0
        for cell in cells:
            while column in hanging:
                column += 1
            end = max(column + 1, min(column + cell.columns, _WIDEST))
            hanging |= dict.fromkeys(range(column, end), (cell, row + cell.rows))
        yield [hanging.get(column, (EMPTY,))[0] for column in range(max(hanging, default=-1) + 1)]


def sections(lines: Iterable[Numbered], expected: Collection[str] = ()) -> Iterator[Section]:
    """A row with one of the `expected` headings, in their plain spelling, is taken for the header."""
    rows = _Rows(lines)
    while sample := rows.sample():
        grid = [line for _, line in sample]
        found = header.find(grid, expected)
        if len(sample) < _SAMPLE and (sideways := _sideways(grid, found)):
            rows.skip(len(sample))
            titles = list(itertools.takewhile(lambda row: _is_caption(row[1]), sample))
            headings = list(dict.fromkeys(heading for record in sideways for heading, _ in record))
            yield Section(titles, headings, with_dates((sample[0][0], record) for record in sideways))
            continue
        found = found or slice(0, 0)
        rows.skip(found.stop)
        headings = header.joined(grid[found])
        body = rows.body(grid[found], len(sample) - found.stop)
        below = grid[found.stop :]
        records = _records(_with_notes(body, headings, below), headings, _panels(headings, below))
        yield Section(sample[: found.start], headings, with_dates(records))
        deque(body, maxlen=0)


class _Rows:
    """The rows that are not empty, with a view of those to come."""

    def __init__(self, lines: Iterable[Numbered]) -> None:
        self._lines = iter(lines)
        self._ahead: deque[Numbered] = deque()
        self._after_gap: set[int] = set()

    def sample(self) -> list[Numbered]:
        """The next rows, as far as they are one table's."""
        ahead = self._peek(_SAMPLE)
        wide = [row for row, (_, line) in enumerate(ahead) if len(filled(line)) > 1]
        is_under_way = (row for row in range(wide[1] + 1, len(ahead)) if _has_data(ahead[:row])) if wide[1:] else ()
        return ahead[: next((row for row in is_under_way if self._starts_table(row, ahead[row - 1][1])), _SAMPLE)]

    def skip(self, count: int) -> None:
        for _ in range(count):
            self._after_gap.discard(self._ahead.popleft()[0])

    def body(self, tiers: Sequence[Line], sure: int) -> Iterator[Numbered]:
        """The rows up to the next table, less any repeats of the header. The first `sure` are this one's."""
        repeats = [[cell.text for cell in filled(tier)] for tier in tiers]
        above: Line = ()
        for count in itertools.count():
            if not self._peek(1) or (count >= sure and self._starts_table(0, above)):
                return
            number, above = self._ahead[0]
            self.skip(1)
            if [cell.text for cell in filled(above)] not in repeats:
                yield number, above

    def _starts_table(self, row: int, above: Line) -> bool:
        """Whether a header is at this row, or just after a caption that is."""
        is_apart = self._ahead[row][0] in self._after_gap
        if not is_apart and not all(cell.is_heading or is_familiar(cell.text) for cell in filled(self._ahead[row][1])):
            return False
        lines = [line for _, line in self._peek(row + 12)[row:]]
        lines = lines[sum(1 for _ in itertools.takewhile(_is_caption, lines[:3])) :]
        if len(lines) < 2 or len(cells := filled(lines[0])) < 2 or not any(map(filled, [above])):
            return False
        has_changed = any(header.has_figures(at(above, n).text) and c.text for n, c in enumerate(lines[0]))
        least = 1.5 * len(cells) if not is_apart else 0.5 if has_changed else 0.5 * len(cells)
        is_form = is_apart and header.has_labels_down(lines[:3]) and not header.has_labels_down([above])
        return is_form or header.weight(lines[0], lines[1:]) > least

    def _peek(self, count: int) -> list[Numbered]:
        is_apart = False
        while len(self._ahead) < count and (row := next(self._lines, None)):
            if any(cell.text for cell in row[1]):
                self._ahead.append(row)
                self._after_gap.update(row[:1] * is_apart)
            is_apart = not self._ahead or self._ahead[-1] is not row
        return list(itertools.islice(self._ahead, count))


def _has_data(rows: list[Numbered]) -> bool:
    """Whether these are a table already, and not just the notes above one."""
    lines = [line for _, line in rows if len(filled(line)) > 1]
    found = header.find(lines)
    return found.stop < len(lines) if found else len(lines) > 2


def _is_caption(line: Line) -> bool:
    return len(filled(line)) == 1


def _sideways(lines: list[Line], found: slice | None) -> list[Record]:
    """Labels down the side: one record if each has one value, or else a record for each column."""
    lines = list(itertools.dropwhile(_is_caption, lines))
    if lines and header.heads_pairs(lines[0]):
        lines = lines[1:]
    elif not lines or _is_headed(lines):
        return []
    left = min((next(n for n, cell in enumerate(line) if cell.text) for line in lines), default=0)
    lines = [
        [c for n, c in enumerate(line[left:], left) if n == left or c.columns == 1 or c is not line[n - 1]]
        for line in lines
    ]
    width = max((n + 1 for line in lines for n, cell in enumerate(line) if cell.text), default=0)
    if not header.has_labels_down(lines) or (found and len(lines) < 2):
        return []
    if all(header.has_labels_down(lines, column) for column in range(2, width, 2)):
        pairs = ((at(line, n), at(line, n + 1)) for line in lines for n in range(0, width, 2))
        return [[_pair(label, value) for label, value in pairs]]
    return [[_pair(line[0], at(line, column)) for line in lines] for column in range(1, width)]


def _is_headed(lines: list[Line]) -> bool:
    """ "Relation | Name" is a header, but not "Status | Married" if "Name" is below it."""
    is_heading = any(is_familiar(cell.text) or cell.is_heading for cell in filled(lines[0])[1:2])
    is_named_below = any("name" in plain(text) and is_naming(text) for text in (filled(line)[0].text for line in lines))
    return is_heading and (not is_named_below or any(is_naming(cell.text) for cell in filled(lines[0])))


def _pair(label: GridCell, value: GridCell) -> tuple[str, GridCell]:
    """A label with no value is a field that was left blank, unless it is more like a remark."""
    is_remark = not value.text and not header.is_label(label.text)
    return ("", label) if is_remark else (" ".join(label.text.split()).rstrip(": "), value)


def _panels(headings: list[str], body: Sequence[Line]) -> list[slice]:
    """Tables side by side: each has its own column of names, after an empty column or under the same headings."""
    cuts = [0]
    first = next(filter(None, headings), "")
    for column in range(1, len(headings)):
        is_apart = not headings[column - 1] and not any(at(line, column - 1).text for line in body)
        is_again = headings[column] == first != headings[column - 1]
        has_names = all(any(map(is_naming, side)) for side in (headings[cuts[-1] : column], headings[column:]))
        if headings[column] and has_names and (is_apart or is_again):
            cuts.append(column)
    return [slice(start, end) for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _with_notes(body: Iterable[Numbered], headings: list[str], sample: Sequence[Line]) -> Iterator[Numbered]:
    """A note at the foot of a table, or among its rows, is made to span it as a caption does."""
    first = next((column for column, heading in enumerate(headings) if heading), 0)
    values = [at(line, first).text for line in sample if len(filled(line)) > 1]
    if sum(map(bool, headings)) < 2 or not values or 2 * sum(map(_is_wordy, values)) > len(values):
        yield from body
        return
    is_note, last = False, None
    for number, line in body:
        text, cells = at(line, first).text, filled(line)
        is_apart = is_note or (last is not None and number > last + 1)
        is_marked = bool(re.match(f"{_NOTE_LABEL}|{_NOTE_MARK}", text))
        if len(cells) == 1:
            is_note = is_marked or is_prose(text) or ": " in text or (is_apart and _is_wordy(text))
        else:  # a CSV file's note may have a comma
            is_note = is_marked and is_apart and len(line) < len(headings)
        if is_note and cells[0].columns < len(headings):
            line = [GridCell(", ".join(cell.text for cell in cells), len(headings))]
        yield number, line
        last = number


def _is_wordy(text: str) -> bool:
    """ "Compiled by J. Pell", but not "Jan van Eyck"."""
    found = text.split()
    return len(found) > 2 and any(word.islower() and word not in words("particle") for word in found)


def _records(body: Iterable[Numbered], headings: list[str], panels: list[slice]) -> Iterator[tuple[int, Record]]:
    above: Line = ()
    texts = {column for column, heading in enumerate(headings) if plain(heading) in TEXTS}
    for number, line in body:
        if _is_caption(line) and filled(line)[0].columns >= max(2, sum(map(bool, headings))):
            yield number, [("", filled(line)[0])]
            continue
        above = [_undittoed(cell, at(above, n)) if n not in texts else cell for n, cell in enumerate(line)]
        record = [
            (headings[n] if n < len(headings) else "", at(above, n)) for n in range(max(len(line), len(headings)))
        ]
        yield from ((number, record[panel]) for panel in panels if any(cell.text for _, cell in record[panel]))


def _undittoed(cell: GridCell, above: GridCell) -> GridCell:
    return above if above.text and len(cell.text) < 8 and cell.text.lower().rstrip(".") in words("cell.ditto") else cell
