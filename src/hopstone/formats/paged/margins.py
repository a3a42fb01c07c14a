"""Running headers, footers, page numbers and watermarks, which would otherwise fall in the middle of sentences.

A row at the top or bottom of a page goes if it stands apart from the text and either repeats on the pages around it
or carries a number that keeps step with them.
"""

import re
from collections import Counter
from dataclasses import dataclass

from hopstone.english.dates import find_dates
from hopstone.formats.paged.page import Line, Page, rows

_MARGIN = 0.14  # of the page's height
_LARGE = 1.25  # times the usual size of type
_DEEPEST = 3  # rows
_NEAR = 4  # pages on either side
_NUMBER = re.compile(r"\W*(?:(?i:page|p\.) ?\d+|\d{1,3}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:of|/) ?\d+)?[^\w.]*")
_PRINTOUT = re.compile(r"(?:https?|file)://\S+(?: \d+(?:/| of )\d+)?$|\d+/\d+/\d+, \d+:\d\d")  # what a browser adds


@dataclass
class _Row:
    lines: list[Line]
    text: str
    place: float  # as a share of the page's height
    marks: set[object]  # what it would have in common with the same header on another page
    is_running: bool = False


def strip(pages: list[Page], body_size: float) -> None:
    edges = [_edges(page, index, body_size) for index, page in enumerate(pages)]
    for index, edge in enumerate(edges):
        near = edges[max(index - _NEAR, 0) : index] + edges[index + 1 : index + 1 + _NEAR]
        for row in edge:
            level = [other for page in near for other in page if abs(other.place - row.place) < 0.02]
            repeats = sum(bool(row.marks & other.marks) for other in level)
            is_printout = min(row.place, 1 - row.place) < 0.05 and _PRINTOUT.match(row.text)
            row.is_running = bool(is_printout or _NUMBER.fullmatch(row.text)) or 3 * repeats >= max(len(level), 1)
    asides = Counter(page.aside for page in pages)
    for page, edge in zip(pages, edges, strict=True):
        dropped = {id(line) for row in edge if row.is_running for line in row.lines if not line.table}
        page.lines = [line for line in page.lines if id(line) not in dropped]
        page.aside = page.aside if asides[page.aside] == 1 else ""


def _edges(page: Page, index: int, body_size: float) -> list[_Row]:
    """The outermost rows. Those that can only be the text's own have no marks, and count against their neighbours."""
    found = []
    every = rows(page.lines)
    for edge, inwards in enumerate((every, every[::-1])):
        apart = _apart(inwards)
        outer = [(lines, " ".join(line.text for line in lines)) for lines in inwards[: apart or 1]]
        if any(line.table for lines in inwards[:1] for line in lines):
            continue
        is_apart = apart and not any(_is_content(text, lines[0].size / body_size) for lines, text in outer)
        for depth, (lines, text) in enumerate(outer):
            place = lines[0].baseline / page.height
            inset = abs(edge - place)
            is_number = depth == 0 and inset < 2 * _MARGIN and _NUMBER.fullmatch(text)
            if is_number or (is_apart and inset < _MARGIN):
                found.append(_Row(lines, text, place, _marks(text.casefold(), index)))
            elif apart and inset < _MARGIN / 2 and len(every) > apart + 1 and lines[0].size <= _LARGE * body_size:
                found.append(_Row(lines, text, place, {text.casefold()}))  # a sentence must repeat word for word
            elif depth == 0:
                found.append(_Row(lines, "", place, set()))
    return found


def _apart(inwards: list[list[Line]]) -> int:
    """How many rows come before a gap."""
    for depth in range(1, min(_DEEPEST + 1, len(inwards))):
        outer, inner = inwards[depth - 1][0], inwards[depth][0]
        if abs(outer.baseline - inner.baseline) > 1.7 * min(outer.size, inner.size):
            return depth
    return 0


def _is_content(text: str, scale: float) -> bool:
    """A heading in large type, or a sentence in ordinary type."""
    return scale > _LARGE or (scale > 0.95 and text.endswith(".") and sum(map(str.islower, text.split())) > 2)


def _marks(text: str, index: int) -> set[object]:
    marks: set[object] = {text}
    if not any(date.month and date.day for date in find_dates(text.title())):  # the days of a diary keep step too
        for number in re.finditer(r"(?<!\d)\d{1,6}(?!\d)", text):
            before, after = text[: number.start()], text[number.end() :]
            marks.add((before, after, int(number[0]) - index))
            if not (before and after):  # the rest may be the title of a short chapter
                marks.add(int(number[0]) - index)
    return marks
