r"""Which line breaks mean something.

A typist's hard wrap is only a space, but the break after a dateline, a heading or a list item ends a block:

>>> text = "Leeds\n3 May 1901\n\nThe parcel came on Friday, and with it the portrait of\nMiss Vane."
>>> [text[start:end] for start, end in blocks(text)]
['Leeds', '3 May 1901', 'The parcel came on Friday, and with it the portrait of\nMiss Vane.']
"""

import itertools
import re
import statistics
from collections.abc import Iterator

from hopstone.english import words

LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_BLANK_LINE = re.compile(r"\n\s*\n|\r[ \t]*\r|\f")
_ITEM = re.compile(r"[-*•]\s|\(?\d{1,2}[.)]\s|[QA][.:]\s|[A-Z][\w.]*( [A-Z][\w.]*){0,3}:\s")
_NARROWEST_PAGE, _USUAL_PAGE, _WIDEST_PAGE = 24, 64, 140


def blocks(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that no sentence runs out of."""
    paragraphs = list(_paragraphs(text))
    width = _wrap_width(paragraphs)
    for lines in paragraphs:
        start = lines[0].start()
        for line, following in itertools.pairwise(lines):
            if not _runs_on(line[0], following[0], width):
                yield start, line.end()
                start = following.start()
        yield start, lines[-1].end()


def _paragraphs(text: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    for line in LINE.finditer(text):
        if lines and _BLANK_LINE.search(text, lines[-1].end(), line.start()):
            yield lines
            lines = []
        lines.append(line)
    if lines:
        yield lines


def _wrap_width(paragraphs: list[list[re.Match[str]]]) -> int:
    """The width of the page, going by the lines that plainly run on."""
    pairs = (pair for lines in paragraphs for pair in itertools.pairwise(lines))
    widths = [len(line[0]) for line, following in pairs if following[0][0].islower()]
    return max(statistics.median_high(widths), _NARROWEST_PAGE) if widths else _USUAL_PAGE


def _runs_on(line: str, following: str, width: int) -> bool:
    """A line is wrapped if the sentence plainly goes on, or if the next word would not have fitted."""
    if following[0].islower() or line.split()[-1] in words("connector"):
        return True
    if _ITEM.match(following) and (not line[-1].islower() or _ITEM.match(line)):
        return False
    return len(line) <= _WIDEST_PAGE and len(line) + 1 + len(following.split()[0]) > 0.95 * width
