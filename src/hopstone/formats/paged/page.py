"""A page as it is printed. Distances are in points from its top left corner."""

import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from hopstone.english import words
from hopstone.formats.paged.marked import Marked

SOFT_HYPHEN = "\xad"  # ends a line whose last word is known to be broken
UNREAD = "?"  # the label of a note's mark that OCR could not make out
_MARKER = re.compile(r"\W|\(?\w{1,3}[.)]|\d{1,3}|.*[,:;.]")
_STOP = re.compile(r"(\w*)([.?!:。])[\"'”’)\]]*$")


@dataclass(slots=True, eq=False)
class Placed(Marked):
    """Text on one baseline. `size` is that of its type, and `block` numbers the region that a source put it in."""

    left: float
    right: float
    baseline: float
    size: float
    block: int = field(default=0, kw_only=True)

    @property
    def middle(self) -> float:
        """Of its small letters' height."""
        return self.baseline - 0.27 * self.size


@dataclass(slots=True, eq=False)
class Word(Placed):
    is_glued: bool = False  # to the word before it
    is_apart: bool = False  # from it, though the gap may be narrow
    is_raised: bool = False  # whatever its baseline says

    def scale(self, by: float) -> None:
        self.left, self.right, self.baseline, self.size = (
            by * self.left,
            by * self.right,
            by * self.baseline,
            by * self.size,
        )

    def part(self, start: int, end: int) -> "Word":
        """Its letters are taken to be of one width."""
        letter = (self.right - self.left) / len(self.text)
        left, right, marks = self.left + start * letter, self.left + end * letter, self.between(start, end)
        is_glued = not self.text[start - 1].isspace() if start else self.is_glued
        text, is_apart = self.text[start:end], self.is_apart and not start
        return dataclasses.replace(
            self, text=text, left=left, right=right, marks=marks, is_glued=is_glued, is_apart=is_apart
        )

    def split(self, pattern: re.Pattern[str]) -> list["Word"]:
        """What the pattern matches and what lies between, but for spaces."""
        edges = [0, *(edge for match in pattern.finditer(self.text) for edge in match.span()), len(self.text)]
        if len(edges) == 2:
            return [self]
        return [self.part(start, end) for start, end in itertools.pairwise(edges) if self.text[start:end].strip()]


@dataclass(eq=False)
class TableCell:
    lines: list["Line"]
    columns: int = 1
    rows: int = 1


@dataclass(eq=False)
class Note:
    """A footnote, or whatever is written beside the text: a comment, a note in the margin, a stamp."""

    label: str = ""
    author: str | None = None


@dataclass(slots=True, eq=False)
class Line(Placed):
    """A whole table or form takes the place of one line."""

    order: int = 0  # in which it was drawn
    is_row: bool = False  # it has semicolons for wide gaps
    label: str = ""  # the raised mark that opens it
    note: Note | None = None  # that it is part of
    table: list[list[TableCell]] | None = None
    is_form: bool = False  # then each row of its table is a label and a value


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, by: float) -> "Box":
        return Box(*(by * edge for edge in self))

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def holds(self, text: Placed, slack: float = 0.0) -> bool:
        x, y = (text.left + text.right) / 2, text.middle
        return self.left - slack <= x <= self.right + slack and self.top - slack <= y <= self.bottom + slack


class TickBox(NamedTuple):
    box: Box
    is_ticked: bool | None  # None if that cannot be told
    name: str = ""  # of its field, and then `value` is what a tick stands for
    value: str = ""


class Blank(NamedTuple):
    """A place on a form and what was filled in. `name` serves if no label is printed beside it."""

    box: Box
    value: Marked
    name: str = ""


class Comment(NamedTuple):
    """It is about the words in `box`, or else about those nearest to it."""

    box: Box
    lines: list[Line]
    author: str | None = None


@dataclass
class Sheet:
    """What a source finds on one page. The words are in the order of drawing, unless it `is_ordered` for reading."""

    width: float
    height: float
    words: list[Word]
    is_scan: bool = False  # then the sizes of type are rough
    is_ordered: bool = False
    has_guessed_strokes: bool = False
    rules: list[Box] = field(default_factory=list)
    ticks: list[TickBox] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    tables: list[Line] = field(default_factory=list)
    aside: str = ""  # a stamp, and whatever is written at an angle


@dataclass
class Page:
    width: float
    height: float
    lines: list[Line]  # a wide gap ends one, as it may be a gutter
    notes: list[Line] = field(default_factory=list)  # the lines of its comments
    aside: str = ""
    bookmarks: list[str] = field(default_factory=list)
    is_scan: bool = False
    is_ordered: bool = False
    has_unread_ticks: bool = False
    has_guessed_strokes: bool = False  # words look struck out in its picture


AnyPlaced = TypeVar("AnyPlaced", bound=Placed)


def usual_size(texts: Iterable[Placed]) -> float:
    sizes: Counter[float] = Counter()
    for each in texts:
        sizes[round(each.size, 1)] += len(each.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


def rows(lines: Iterable[AnyPlaced]) -> list[list[AnyPlaced]]:
    """The lines that stand side by side, from top to bottom and from left to right."""
    found: list[list[AnyPlaced]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < 0.5 * max(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.left) for row in found]


def phrase(words: Iterable[Word]) -> Marked:
    whole = Marked("")
    for word in words:
        whole.add(word, "" if word.is_glued else " ")
    return whole


def united(row: list[Line], gaps: Iterable[str] = itertools.repeat(" ")) -> Line:
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda line: len(line.text))
    right = max(line.right for line in row)
    whole = dataclasses.replace(row[0], right=right, baseline=main.baseline, size=main.size, order=main.order)
    for gap, line in zip(gaps, row[1:], strict=False):
        whole.add(line, "" if line.text[0] in ",;.)" and line.text[1:2] in " " else gap)
    return whole


def gaps(row: list[Line]) -> list[bool]:
    """Whether each gap in a row is as wide as those between the cells of a table."""
    size = max(row, key=lambda line: len(line.text)).size
    if is_filled_in(row):
        return [False] * (len(row) - 1)
    is_stretched = len(row) > 2 and all(" " not in line.text for line in row) and any(c.text.islower() for c in row)
    return [b.left - a.right > (4 if is_stretched else 1.5) * size for a, b in itertools.pairwise(row)]


def is_filled_in(row: list[Line]) -> bool:
    """Whether it is a sentence with blanks: "I,   Ada Vane   , of Leeds"."""
    return any(re.match(r"[,;] ", line.text) for line in row[1:])


def is_speech(row: list[Line]) -> bool:
    """Whether it is a speaker in the margin, and what they say: "PELL    I am a cooper"."""
    return (
        len(row) == 2
        and row[0].text.isupper()
        and bool(re.match(r"[A-Z]\S* [a-z]+[ ,.?]|[A-Z].*[a-z]{2}[.?!]$", row[1].text))
    )


def is_marker(text: str) -> bool:
    """Whether it leads into what follows, as a bullet, a number or a label does."""
    return bool(_MARKER.fullmatch(text))


def joined(row: list[Line]) -> Line:
    """A row as one line, with semicolons between what look like the cells of a table."""
    if is_speech(row) and row[0].text[-1].isalpha() and gaps(row)[0]:
        return united(row, [": "])
    are_cells = [is_wide and not is_marker(line.text) for is_wide, line in zip(gaps(row), row, strict=False)]
    whole = united(row, ("; " if is_cell else " " for is_cell in are_cells))
    whole.is_row |= any(are_cells)
    return whole


def ends_sentence(text: str) -> bool:
    """
    >>> ends_sentence("she said “no.”"), ends_sentence("a letter from Mrs."), ends_sentence("signed by A.")
    (True, False, False)
    """
    if not (stop := _STOP.search(text[-24:])):
        return False
    is_short_form = (len(stop[1]) == 1 and stop[1].isupper()) or stop[1] in words("abbreviation")
    return not (stop[2] == "." and is_short_form)


def is_unfinished(text: str) -> bool:
    return text.rpartition(" ")[2] in words("unfinished")


def runs_on(text: str, following: str) -> bool:
    """Whether a sentence plainly goes on from one line to the next.

    >>> runs_on("She was born in", "Leeds."), runs_on("Ada Vane", "Tom Vane"), runs_on("cooper", "weaver")
    (True, False, False)
    """
    if ends_sentence(text) or text.count(" ") < 2:
        return False
    return following[0].islower() or text[-1] in ",-" + SOFT_HYPHEN or is_unfinished(text)
