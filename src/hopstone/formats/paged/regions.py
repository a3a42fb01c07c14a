"""A scanned page as OCR or a transcriber gives it: regions in the order of reading, with their lines and words.

Here it is made straight, and as wide as A4 in points.
"""

import itertools
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field

from hopstone.formats.paged import lines, tables
from hopstone.formats.paged.page import SOFT_HYPHEN, Box, Comment, Line, Sheet, TableCell, TickBox, Word, usual_size

_WIDTH = 595
_DESCENDS, _ASCENDS = re.compile(r"[gjpqyQ,;()\[\]/|]"), re.compile(r"[A-Z\dbdfhijklt()\[\]/|?!'\"“”‘’]")
_BREAK = re.compile(r"(?<=\w)[¬⸗\xad]$")
_FURNITURE = re.compile(r"(?i)page.?n|catch.?word|signature.?mark|numberingzone|quiremarks|digitizationartefact")
_BESIDE = re.compile(r"(?i)margin|foot.?note|end.?note|stamp|library")
_DROP_CAP = re.compile(r"(?i)drop.?cap")
_WORD = re.compile(r"\S+")


@dataclass
class Region:
    """`role` is the source's own word for what it is. A table's cell has its row and column, and how many it spans."""

    lines: list[list[Word]]
    role: str = ""
    cell: tuple[int, int, int, int] | None = None


@dataclass
class Scan:
    width: float
    height: float
    regions: list[Region]
    tables: list[tuple[int, list[Region]]] = field(default_factory=list)  # each after so many regions
    rules: list[Box] = field(default_factory=list)
    ticks: list[TickBox] = field(default_factory=list)
    aside: str = ""  # what is written across the rest
    has_guessed_strokes: bool = False
    is_guessed: bool = False  # the order of its regions is only Tesseract's

    def words(self) -> list[Word]:
        regions = [*self.regions, *(cell for _, table in self.tables for cell in table)]
        return [word for region in regions for line in region.lines for word in line]


def word_in(box: Box, text: str) -> Word:
    """Its baseline and size are worked out from the box around its ink, and from which of its letters rise or hang."""
    below, above = 0.21 * bool(_DESCENDS.search(text)), 0.7 if _ASCENDS.search(text) else 0.48
    size = max(box.height / (above + below), 1e-3)
    return Word(text, box.left, box.right, box.bottom - below * size, size)


def along(words: list[Word], line: Box, baseline: Box | None) -> list[Word]:
    """For a line whose words have no boxes of their own, or whose outline is drawn loosely, as round handwriting."""
    span = baseline if baseline and baseline.width else line
    letter, left = span.width / (sum(len(word.text) + 1 for word in words) - 1 or 1), span.left
    is_placed = len(words) > 1 and all(word.right > word.left for word in words)
    for word in words:
        if not is_placed:
            word.left, word.right = left, left + letter * len(word.text)
            left = word.right + letter
        word.baseline, word.size = baseline.middle if baseline else line.bottom - 0.2 * line.height, 2.2 * letter or 1
    return words


def words_of(line: Word, start: int = 0, end: int | None = None, is_raised: bool = False) -> list[Word]:
    """The words in a slice of a line."""
    words = [
        line.part(*word.span()) for word in _WORD.finditer(line.text, start, len(line.text) if end is None else end)
    ]
    for word in words:
        word.is_raised |= is_raised
    return words


def sheet(scan: Scan) -> Sheet:
    words = scan.words()
    _place_the_unplaced(scan)
    scale = _WIDTH / (scan.width or max((word.right for word in words), default=0) or _WIDTH)
    slope = _slope(scan)
    for word in words:
        left, _, right, word.baseline = _straight(
            Box(word.left, word.baseline, word.right, word.baseline), slope, scale
        )
        word.left, word.right, word.size = left, right, scale * word.size
    height = scale * scan.height or max((word.baseline for word in words), default=0) + 100
    found = Sheet(_WIDTH, height, [], is_scan=True, is_ordered=not scan.is_guessed or _has_many_columns(scan))
    found.aside, found.has_guessed_strokes = scan.aside, scan.has_guessed_strokes
    found.rules = [_thin(_straight(rule, slope, scale)) for rule in scan.rules]
    found.ticks = [tick._replace(box=_straight(tick.box, slope, scale)) for tick in scan.ticks]
    em = _size(words)
    for block, region in enumerate(scan.regions):
        across = [line for line in region.lines if _is_across(line, em)]
        region.lines = [line for line in region.lines if line not in across]
        found.aside = " ".join([found.aside, *(word.text for line in across for word in line)]).strip()
        _level(region, block, em)
        if not scan.ticks:
            _close_up(region.lines)
        own = [word for line in region.lines for word in line]
        if _BESIDE.search(region.role) and own:
            box = Box(own[0].left, own[0].baseline - own[0].size, own[0].right, own[0].baseline)
            found.comments.append(Comment(box, _lines(region)))
        elif not (_FURNITURE.search(region.role) and len(own) < 4):
            found.words += own
    found.tables = list(_tables(scan, em))
    return found


def _has_many_columns(scan: Scan) -> bool:
    """Tesseract finds its way through a newspaper, but on a plain page a drop cap or a table leads it astray."""
    blocks = [[line for line in region.lines if len(line) > 3] for region in scan.regions]
    spans = [(block[0][0].baseline, block[-1][0].baseline) for block in blocks if len(block) > 4]
    return any(sum(top <= level < bottom for top, bottom in spans) > 1 for level, _ in spans)


def _place_the_unplaced(scan: Scan) -> None:
    """A transcript may have no coordinates. Then its lines are set one below another."""
    if not any(word.right for word in scan.words()):
        scan.width, scan.height, baseline = _WIDTH, 0, 100
        for region in (*scan.regions, *(cell for _, table in scan.tables for cell in table)):
            for line in region.lines:
                left, baseline = 50, baseline + 12
                for word in line:
                    word.left, word.right, word.baseline, word.size = left, left + 5 * len(word.text), baseline, 10
                    left = round(word.right) + 5
            baseline += 12


def _slope(scan: Scan) -> float:
    ends = [(line[0], line[-1]) for region in scan.regions for line in region.lines if len(line) > 2]
    slopes = [
        (b.baseline - a.baseline) / (b.right + b.left - a.right - a.left) * 2 for a, b in ends if b.left > a.right
    ]
    return statistics.median(slopes or [0])


def _straight(box: Box, slope: float, scale: float) -> Box:
    right, up = slope * box.middle, slope * (box.left + box.right) / 2
    return Box(*(scale * each for each in (box.left + right, box.top - up, box.right + right, box.bottom - up)))


def _thin(rule: Box) -> Box:
    x, y = (rule.left + rule.right) / 2, rule.middle
    return Box(rule.left, y, rule.right, y) if rule.width > rule.height else Box(x, rule.top, x, rule.bottom)


def _size(words: list[Word]) -> float:
    """A typewriter's letters, and so its spaces, are wide for their height."""
    sizes = [max(word.size, 2 * (word.right - word.left) / len(word.text)) for word in words if len(word.text) > 1]
    return statistics.median(sizes or [usual_size(words)])


def _is_across(line: list[Word], em: float) -> bool:
    """Whether it runs down the page, as a column of figures does that OCR took for a line."""
    return len(line) > 1 and line[-1].right - line[0].left < 2 * em < abs(line[-1].baseline - line[0].baseline)


def _level(region: Region, block: int, em: float) -> None:
    """Give each line one baseline and the region one size, which is the page's unless it is plainly another."""
    words = [word for line in region.lines for word in line]
    size = _size(words)
    size = em if 0.88 < size / em < 1.25 or (len(words) < 3 and size < em) else size
    for line in filter(None, region.lines):
        baseline, own = statistics.median_low(word.baseline for word in line), _size(line)
        own = own if len(line) > 1 and not 0.8 < own / size < 1.35 else size
        for word in line:
            is_capital = word is line[0] and len(word.text) == 1 and word.text.isupper() and word.size > 1.8 * em
            if _DROP_CAP.search(region.role) or is_capital:
                word.size = max(word.size, 2 * em)
            else:
                is_small = len(line) > 1 and word.text.isdigit() and word.size < 0.8 * size
                word.is_raised |= is_small and word.baseline < baseline - 0.2 * size
                word.baseline, word.size = baseline, own
            word.block, word.is_apart = block, False
        line[-1].text = _BREAK.sub(SOFT_HYPHEN, line[-1].text)


def _close_up(lines: list[list[Word]]) -> None:
    """Justified prose has wide spaces. Only one that goes on through the lines around it is a gutter."""
    lines = list(filter(None, lines))
    if sum(line[0].text[0].islower() for line in lines) < max(2, 0.4 * len(lines)):
        return
    closed = []
    for at, line in enumerate(lines):
        around = [word for other in lines[max(at - 2, 0) : at + 3] for word in other]
        for word, following in itertools.pairwise(line):
            middle, half = (word.right + following.left) / 2, word.size / 4
            if any(other.left < middle + half and middle - half < other.right for other in around):
                closed.append((word, following.left - 2 * half))
    for word, right in closed:
        word.right = max(word.right, right) if right - word.right < 4 * word.size else word.right


def _lines(region: Region) -> list[Line]:
    return [line for words in region.lines if words and (line := lines.line(words, 0)).text]


def _tables(scan: Scan, em: float) -> Iterator[Line]:
    for after, regions in scan.tables:
        cells = {region.cell: region for region in regions if region.cell}
        for region in regions:
            _level(region, -after - 1, em)
        grid = _grid(cells)
        if any(cell.lines for row in grid for cell in row):
            table = tables.as_line(grid)
            table.order = after
            yield table


def _grid(regions: dict[tuple[int, int, int, int], Region]) -> list[list[TableCell]]:
    """Cells that are empty may be missing."""
    ys, xs = (sorted({place[axis] for place in regions}) for axis in (0, 1))
    starts = {place[:2]: (place, region) for place, region in regions.items()}
    covered: set[tuple[int, int]] = set()
    grid: list[list[TableCell]] = [[] for _ in ys]
    for row, y in zip(grid, ys, strict=True):
        for x in (x for x in xs if (y, x) not in covered):
            (_, _, height, width), region = starts.get((y, x), ((y, x, 1, 1), Region([])))
            down, across = [b for b in ys if y <= b < y + height], [a for a in xs if x <= a < x + width]
            covered.update((b, a) for b in down for a in across)
            row.append(TableCell(_lines(region), len(across) or 1, len(down) or 1))
    return grid
