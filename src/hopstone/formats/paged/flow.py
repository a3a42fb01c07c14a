"""Pages as one text: a paragraph is one line, whatever columns and pages it ran over."""

import itertools
import re

from hopstone.formats.paged import margins
from hopstone.formats.paged.breaks import PARAGRAPH, SPACE, Breaks, Column, Placed
from hopstone.formats.paged.columns import columns
from hopstone.formats.paged.hyphens import Hyphens
from hopstone.formats.paged.page import Line, Page, usual_size
from hopstone.records import Document

_SMALL_PRINT = 0.92  # of the usual size
_BROKEN = re.compile(r"\w-$")


def compose(name: str, pages: list[Page], stated_title: str = "") -> Document:
    """A title that the file states is believed only if the text opens with it."""
    body_size = usual_size(line for page in pages for line in page.lines)
    margins.strip(pages, body_size)
    stretches = [column for number, page in enumerate(pages) for column in _columns(page, number)]
    notes = {column: _take_notes(column, body_size) for column in stretches}
    breaks = Breaks(stretches)
    placed = _in_order(notes, breaks)
    hyphens = Hyphens([line.text for line, _ in placed])
    parts: list[str] = []
    starts: list[int] = []
    length = 0
    for here, following in itertools.zip_longest(placed, placed[1:]):
        starts += [length] * (here[1].number + 1 - len(starts))
        text, gap = here[0].text, breaks.between(here, following) if following else ""
        if gap == SPACE and _BROKEN.search(text[-2:]):
            text, gap = text if hyphens.belongs(text, following[0].text) else text[:-1], ""
        elif gap == SPACE and re.fullmatch(r"\S[—–/]", text[-2:]):
            gap = ""
        parts.append(text + gap)
        length += len(parts[-1])
    text = "".join(parts)
    starts += [length] * (len(pages) - len(starts))
    return Document(name, text, _title(text, [line for line, _ in placed], stated_title), pages=tuple(starts))


def _columns(page: Page, number: int) -> list[Column]:
    found = _as_given(page.lines) if page.is_scan else columns(page.lines)
    if page.aside:
        found = found or [[]]
        found[-1].append(Line(page.aside, page.width, page.width, page.height, 1.0))  # as a footnote
    return [Column(lines, page, number, len(found) == 1) for lines in found]


def _as_given(lines: list[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for line in lines:
        if not found or line.baseline < found[-1][-1].baseline:
            found.append([])
        found[-1].append(line)
    return found


def _take_notes(column: Column, body_size: float) -> list[Line]:
    """Cut off the small print at the foot of a column."""
    last = max((i for i, line in enumerate(column.lines) if line.size > _SMALL_PRINT * body_size), default=None)
    if last is None or column.page.is_scan:
        return []
    column.lines, notes = column.lines[: last + 1], column.lines[last + 1 :]
    return notes


def _in_order(notes: dict[Column, list[Line]], breaks: Breaks) -> list[Placed]:
    """Footnotes go before a paragraph that runs on past them, so that it stays whole and they stay on their page."""
    placed: list[Placed] = []
    for column, following in itertools.zip_longest(notes, list(notes)[1:]):
        placed += [(line, column) for line in column.lines]
        at = len(placed)
        if notes[column] and following and breaks.between(placed[-1], (following.lines[0], following)) == SPACE:
            at = _paragraph_start(placed, breaks)
        placed[at:at] = [(line, column) for line in notes[column]]
    return placed


def _paragraph_start(placed: list[Placed], breaks: Breaks) -> int:
    """Where the last paragraph begins, or else its end if it began on an earlier page."""
    for at in reversed(range(len(placed))):
        if placed[at][1].number != placed[-1][1].number:
            break
        if not at or breaks.between(placed[at - 1], placed[at]) != SPACE:
            return at
    return len(placed)


def _title(text: str, lines: list[Line], stated: str) -> str | None:
    opening = text[:200].partition(PARAGRAPH)[0].replace("\n", " ")
    if opening and opening.casefold() == stated.casefold():
        return stated
    rest = list(itertools.dropwhile(lambda line: line.text in opening, lines))
    return opening if rest and lines[0].size > 1.15 * max(line.size for line in rest) else None
