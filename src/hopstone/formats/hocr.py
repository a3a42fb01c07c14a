"""hOCR: HTML whose classes say what OCR found, and whose titles say where. Tesseract's own output is read here too."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from hopstone.formats import limits, package, text, transcripts
from hopstone.formats.file import File, Part
from hopstone.formats.paged import regions
from hopstone.formats.paged.marked import Marked
from hopstone.formats.paged.page import Box, Word

_BLOCKS = frozenset({"ocr_carea", "ocrx_block", "ocr_column", "ocr_pageno", "ocr_footer", "ocr_dropcap"})
_LINES = frozenset({"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"})
_WORDS = frozenset({"ocrx_word", "ocr_word"})
_STRUCK = frozenset({"s", "strike"})  # <del> is a reading that the engine rejected
_UNREAD = frozenset({"del", "script", "style", "title"})
_SURE = 70  # of 100; below it, a line across the page is a column of figures or specks
_VOID = frozenset({"br", "meta", "img", "link", "hr"})


@dataclass
class Recognised:
    """A page, the quarter turns anticlockwise at which its text lay, and how sure of its words the engine was."""

    scan: regions.Scan
    turns: int
    confidence: float


@dataclass
class _Element:
    tag: str
    kind: str = ""
    title: str = ""
    children: list["_Element | str"] = field(default_factory=list)

    def numbers(self, name: str) -> list[float]:
        stated = re.search(rf"(?:^|;)\s*{name} ([^;]*)", self.title)
        return transcripts.numbers(stated and stated[1])

    def find(self, kinds: frozenset[str] | set[str]) -> Iterator["_Element"]:
        """The innermost elements of these kinds."""
        for child in (child for child in self.children if isinstance(child, _Element)):
            yield from list(child.find(kinds)) or [child] * (child.kind in kinds)

    def texts(self, tags: frozenset[str] = frozenset()) -> Iterator[tuple[str, frozenset[str]]]:
        """Each stretch of its text, with the tags around it."""
        for child in self.children:
            if isinstance(child, str):
                yield child, tags
            elif child.tag not in _UNREAD:
                yield from child.texts(tags | {child.tag})


class _Parser(HTMLParser):
    """Most hOCR is XHTML, with empty elements that a browser's parser would leave open, and some is not XML."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label, self.open = label, [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        kind = next((name for name in (given.get("class") or "").split() if name.startswith("ocr")), "")
        if tag == "p" == self.open[-1].tag:
            self.open.pop()
        self.open[-1].children.append(element := _Element(tag, kind, given.get("title") or ""))
        self.open += [element] * (tag not in _VOID)
        if len(self.open) > limits.DEPTH:
            raise package.too_deep(self.label)

    def handle_endtag(self, tag: str) -> None:
        if matching := [at for at, element in enumerate(self.open) if element.tag == tag]:
            del self.open[matching[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def read(file: File) -> Iterator[Part]:
    return transcripts.read(file, scans)


def scans(data: bytes, label: str) -> Iterator[regions.Scan]:
    return (page.scan for page in pages(data, label))


def pages(data: bytes, label: str) -> Iterator[Recognised]:
    parser = _Parser(label)
    parser.feed(source := text.marked_up(data, label))
    parser.close()
    for page in list(parser.open[0].find({"ocr_page"})) or parser.open[:1]:
        angles = Counter(_turns(line) for line in page.find(_LINES) for _ in _content(line).split())
        upright = _Upright(_box(page).right, _box(page).bottom, max(angles, key=angles.__getitem__, default=0))
        size, blocks = upright(_box(page)), list(_blocks(page))
        scan = regions.Scan(size.right, size.bottom, [], is_guessed="tesseract" in source[:2000])
        for role, lines in blocks:
            scan.regions.append(regions.Region([_words(x, upright) for x in lines if _turns(x) == upright.turns], role))
        across = [line for _, lines in blocks for line in lines if _turns(line) != upright.turns]
        scan.aside = transcripts.tidied(
            " ".join(_content(line) for line in across if not 0 < _confidence(line) < _SURE)
        )
        scan.rules = [upright(_box(rule)) for rule in page.find({"ocr_separator"})]
        yield Recognised(scan, upright.turns, _confidence(page))


def _turns(line: _Element) -> int:
    return int(sum(line.numbers("textangle")) / 90) % 4


def _confidence(element: _Element) -> float:
    return statistics.fmean([sum(w.numbers("x_wconf")) for w in element.find(_WORDS) if _content(w).strip()] or [0])


@dataclass
class _Upright:
    width: float
    height: float
    turns: int

    def __call__(self, box: Box) -> Box:
        width, height = self.width, self.height
        for _ in range(self.turns):
            box, width, height = Box(height - box.bottom, box.left, height - box.top, box.right), height, width
        return box


def _box(element: _Element) -> Box:
    return Box(*[*element.numbers("bbox"), 0, 0, 0, 0][:4])


def _content(element: _Element) -> str:
    return "".join(stretch for stretch, _ in element.texts())


def _blocks(parent: _Element, role: str = "") -> Iterator[tuple[str, list[_Element]]]:
    """The lines of each block. Any element with words or text of its own serves as a line."""
    lines: list[_Element] = []
    for child in (_Element("", children=[each]) if isinstance(each, str) else each for each in parent.children):
        if child.tag in _UNREAD or not _content(child).strip():
            continue
        if not any(child.find(_LINES | _BLOCKS | {"ocr_par"})) and (child.kind or child.tag not in ("html", "body")):
            found = [(child.kind, [child])]
        else:
            found = list(_blocks(child, child.kind if child.kind in _BLOCKS else role))
        if child.kind in _BLOCKS or len(found) > 1:
            yield from [(role, lines)] * bool(lines) + found
            lines = []
        else:
            lines += (line for _, each in found for line in each)
    yield from [(role, lines)] * bool(lines)


def _words(line: _Element, upright: _Upright) -> list[Word]:
    elements = list(line.find(_WORDS))
    words = [word for element in elements or [line] for word in _pieces(element, upright(_box(element)))]
    box, baseline, size = upright(_box(line)), line.numbers("baseline"), sum(line.numbers("x_size"))
    if words and not (elements and all(_box(element).height for element in elements)):
        words = regions.along(words, box, None)
    elif len(baseline) == 2 and size and not upright.turns:
        for word in words:
            level = box.bottom + baseline[1] + baseline[0] * ((word.left + word.right) / 2 - box.left)
            if len(word.text) > 2 or abs(word.baseline - level) < 0.25 * size:
                word.baseline = level
    return words


def _pieces(element: _Element, box: Box) -> list[Word]:
    """A word is cut where it is raised. The white space between the elements of its letters means nothing."""
    is_word = element.kind in _WORDS
    whole, raised, is_spaced = Marked(""), [], False
    for stretch, tags in element.texts():
        piece = Marked(transcripts.tidied(stretch))
        if tags & _STRUCK:
            piece.mark("struck")
        gap, is_spaced = " " * (not is_word and (is_spaced or stretch[:1].isspace())), stretch[-1:].isspace()
        if piece.text:
            whole.add(piece, gap)
            raised += [(len(whole.text) - len(piece.text), len(whole.text))] * ("sup" in tags)
    word = regions.word_in(box, whole.text)
    word.marks = whole.marks
    edges = [0, *(edge for span in raised for edge in span), len(whole.text)]
    pieces = []
    for at, span in enumerate(itertools.pairwise(edges)):
        pieces += regions.words_of(word, *span, is_raised=bool(at % 2))
    return pieces
