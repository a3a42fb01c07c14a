"""Pages as one text: a paragraph is one line, whatever columns and pages it ran over."""

import dataclasses
import itertools

from hopstone.formats.paged import margins, notes, writing
from hopstone.formats.paged.breaks import PARAGRAPH, SPACE, Breaks, Column, InColumn
from hopstone.formats.paged.columns import as_given, columns
from hopstone.formats.paged.page import Line, Note, Page, usual_size
from hopstone.records import Document


def compose(name: str, pages: list[Page], stated_title: str = "") -> Document:
    """A title that the file states is believed only if the text opens with it."""
    body_size = usual_size(line for page in pages for line in page.lines)
    margins.strip(pages, body_size)
    feet: dict[Column, list[Line]] = {}
    for number, page in enumerate(pages):
        feet |= _columns(page, number, body_size)
    breaks = Breaks(list(feet))
    placed = _in_order(feet, breaks)
    items = [
        writing.Item(here[0], here[1].number, breaks.between(here, following) if following else "")
        for here, following in itertools.zip_longest(placed, placed[1:])
    ]
    document = writing.document(name, items, len(pages))
    return dataclasses.replace(
        document, title=_title(document.text, [line for line, _ in placed if not line.note], stated_title)
    )


def _columns(page: Page, number: int, body_size: float) -> dict[Column, list[Line]]:
    """Each with the notes at its foot. The last has the page's comments and stamp too."""
    found = as_given(page.lines) if page.is_ordered else columns(page.lines)
    stamp = [Line(page.aside, page.width, page.width, page.height, 1.0, note=Note())] if page.aside else []
    if not found:
        return {Column(page.notes + stamp, page, number, True): []} if page.notes or stamp else {}
    stretches = [Column(lines, page, number, len(found) == 1) for lines in found]
    feet = {column: notes.take(column, body_size) for column in stretches}
    feet[stretches[-1]] += page.notes + stamp
    return feet


def _in_order(feet: dict[Column, list[Line]], breaks: Breaks) -> list[InColumn]:
    """Footnotes go before a paragraph that runs on past them, so that it stays whole and they stay on their page."""
    placed: list[InColumn] = []
    for column, following in itertools.zip_longest(feet, list(feet)[1:]):
        placed += [(line, column) for line in column.lines]
        at = len(placed)
        if feet[column] and following and breaks.between(placed[-1], (following.lines[0], following)) == SPACE:
            at = _paragraph_start(placed, breaks)
        placed[at:at] = [(line, column) for line in feet[column]]
    return placed


def _paragraph_start(placed: list[InColumn], breaks: Breaks) -> int:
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
