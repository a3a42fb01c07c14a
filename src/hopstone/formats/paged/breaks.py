"""What the end of a printed line means: only a space, a new line, or a new paragraph."""

import itertools
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass

from hopstone.formats.paged.page import SOFT_HYPHEN, Line, Page, ends_sentence, is_unfinished

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_NARROWEST = 20  # ems; the lines of a narrower block, such as an address, were ended by its writer
_ITEM = re.compile(r"[•◦▪‣●■*]\s|\(?(?:\d{1,2}|[a-z])[.)]\s|[QA][.:]\s|[A-Z][A-Z. ]{2,30}:\s")
_LEADERS = re.compile(r"(?:\. ?){4} ?\w+$")  # of a table of contents


@dataclass(eq=False)
class Column:
    lines: list[Line]
    page: Page
    number: int  # of its page, from 0
    is_alone: bool
    right: float = 0.0  # where a full line ends

    def __post_init__(self) -> None:
        self.left = min(line.left for line in self.lines)

    def wrapped(self) -> list[tuple[Line, Line]]:
        """The pairs of lines through which a sentence plainly runs."""
        return [pair for pair in itertools.pairwise(self.lines) if pair[1].text[0].islower() and not pair[0].table]


InColumn = tuple[Line, Column]


class Breaks:
    def __init__(self, columns: list[Column]) -> None:
        ends: dict[object, list[float]] = defaultdict(list)
        for column in columns:
            ends[_kind(column)] += [line.right for line, _ in column.wrapped()]
        usual = {kind: _high(rights) for kind, rights in ends.items() if rights}
        for column in columns:
            column.right = _margin(column, usual.get(_kind(column)))
        self._leadings = {column: _leading(column.wrapped()) for column in columns}
        self._leading = _leading([pair for column in columns for pair in column.wrapped()], 1) or 1.3
        self._foot = _high([column.lines[-1].baseline / column.page.height for column in columns] or [1])

    def between(self, before: InColumn, after: InColumn) -> str:
        (line, column), (following, next_column) = before, after
        is_scan = column.page.is_scan or next_column.page.is_scan
        goes_on = following.text[0].islower() and not ends_sentence(line.text)
        goes_on |= is_unfinished(line.text) and line.text.count(" ") > 2 and not line.is_row
        if line.note or following.note or line.table or following.table:
            return SPACE if line.note and line.note is following.note else PARAGRAPH
        if line.text.endswith(SOFT_HYPHEN):
            return SPACE
        if _is_bookmarked(*before) or _is_bookmarked(*after):
            return PARAGRAPH
        if max(line.size, following.size) > (1.5 if is_scan else 1.12) * min(line.size, following.size):
            return SPACE if goes_on and is_scan else PARAGRAPH
        if (
            line.block != following.block
            and column.page is next_column.page
            and not goes_on
            and ends_sentence(line.text)
        ):
            return PARAGRAPH
        if column is next_column:
            drop = (following.baseline - line.baseline) / line.size
            if drop > 1.25 * (self._leadings[column] or self._leading) and not (
                goes_on and _is_full(before, following)
            ):
                return PARAGRAPH
        elif not goes_on and line.baseline / column.page.height < self._foot - 0.1 and ends_sentence(line.text):
            return PARAGRAPH
        return _by_shape(before, after, goes_on)


def _margin(column: Column, usual: float | None) -> float:
    """Where its full lines end. Few lines do not tell, so columns like it do, unless they are far wider."""
    own, widest = [line.right for line, _ in column.wrapped()], max(line.right for line in column.lines)
    if len(own) >= 5:
        return _high(own)
    if usual and not (own and not column.is_alone and usual - column.left > 1.5 * (widest - column.left)):
        return usual
    narrowest = column.left + _NARROWEST * column.lines[0].size * (not own)
    return max(widest, 0.6 * column.page.width if column.is_alone else narrowest)


def _by_shape(before: InColumn, after: InColumn, goes_on: bool) -> str:
    (line, column), (following, next_column) = before, after
    is_full, stops = _is_full(before, following), ends_sentence(line.text)
    new_line = LINE if column is next_column and not stops else PARAGRAPH
    if _ITEM.match(following.text) and (stops or not is_full):
        return new_line
    if goes_on:
        return SPACE
    if line.is_row or following.is_row or _LEADERS.search(line.text[-20:]):
        return PARAGRAPH
    is_indented = (following.left - next_column.left) - (line.left - column.left) > 0.7 * line.size
    if is_indented and stops:
        return PARAGRAPH
    return SPACE if is_full else new_line


def _is_full(placed: InColumn, following: Line) -> bool:
    """Whether the next word would not have fitted. Within a sentence, a ragged margin is given more slack."""
    line, column = placed
    measure = column.right - column.left
    word = (len(following.text.split()[0]) + 1) * (following.right - following.left) / len(following.text)
    slack = 0.03 if ends_sentence(line.text) else 0.2
    return line.right + word > column.right - slack * measure and line.right - line.left > 0.55 * measure


def _is_bookmarked(line: Line, column: Column) -> bool:
    return any(line.text.casefold() == title.casefold() for title in column.page.bookmarks)


def _kind(column: Column) -> object:
    return column.is_alone, round(column.left / 30), round(column.page.width / 30)


def _high(values: list[float]) -> float:
    return sorted(values)[int(0.9 * len(values))]


def _leading(pairs: list[tuple[Line, Line]], fewest: int = 3) -> float | None:
    drops = [(following.baseline - line.baseline) / line.size for line, following in pairs]
    return statistics.median_low(drops) if len(drops) >= fewest else None
