"""A page's characters as words, which are cut wherever their type is raised or struck out."""

import bisect
import ctypes
import itertools
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.formats.paged.page import Box, Word
from hopstone.formats.pdf.frame import Frame, turn

_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")  # PDFium writes U+0002 for a hyphen that ends a line
_ONE_SETTING = re.compile(r"[^\W\d]+")  # if its ends are alike
_UNMAPPED = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
_ACCENTS = dict(zip("´¨ˆ˜¸ˇ˚", "\u0301\u0308\u0302\u0303\u0327\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aceinorsuyzACEINORSUYZ])")
_PLAIN = str.maketrans(
    dict.fromkeys("\x02\xad\u2010", "-")
    | {"\uf0b7": "•"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_WINGDING = re.compile("[\uf052-\uf054\uf06f-\uf072\uf078\uf0a3\uf0a8\uf0fb-\uf0fe]")
_WINGDINGS = dict.fromkeys("\uf06f\uf070\uf071\uf072\uf0a3\uf0a8", "☐") | {"\uf0fb": "✗", "\uf0fc": "✓"}


class _Setting(NamedTuple):
    turns: float
    left: float
    baseline: float
    size: float

    def is_like(self, other: "_Setting") -> bool:
        """Small capitals are like large ones."""
        small, large = sorted((self.size, other.size))
        return abs(self.baseline - other.baseline) < 0.12 * large and large < 1.5 * small


class Text:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page.get_textpage()
        self._handle = handle = self._page.raw
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(self._page.count_chars()))
        text = _WINGDING.sub(self._wingding, text)
        self.is_garbled = len(_UNMAPPED.findall(text)) > 0.3 * len(text)  # its fonts do not say which letters they draw
        self._text = "" if self.is_garbled else text
        self._words = [(*match.span(), self._setting(match.start())) for match in _WORD.finditer(self._text)]
        spaces = [start - 1 for start, _, _ in self._words if self._text[start - 1 : start] == " "]
        guessed = {at + 1 for at in spaces if raw.FPDFText_IsGenerated(handle, at)}
        self._apart = guessed if len(guessed) < 0.7 * len(spaces) else set()  # where spaces are written, but not here
        self._is_tesseracts = bool(self._words) and b"GlyphLess" in self._font(self._words[0][0])
        counts = Counter(setting.turns for _, _, setting in self._words)
        self.turns = max(counts, key=counts.__getitem__, default=page.get_rotation() / 90)

    def aside(self, frame: Frame) -> str:
        """Whatever is written at an angle."""
        slanted = (_spelled(self._text[start:end]) for start, end, first in self._words if first.turns != frame.turns)
        return " ".join(filter(None, slanted))

    def words(self, frame: Frame, rules: list[Box], struck: list[Box]) -> list[Word]:
        """A word is struck out if it is in one of `struck`, or if a rule runs through it."""
        upright = ((start, end, first) for start, end, first in self._words if first.turns == frame.turns)
        pieces = [piece for word in upright for piece in self._pieces(*word)]
        found = [(start, end, self._word(frame, start, end, first)) for start, end, first in pieces]
        strokes = [*struck, *_strokes(rules, [word for _, _, word in found])]
        words: list[Word] = []
        for start, end, word in found:
            near = [box for box in strokes if box.top <= word.middle <= box.bottom and _share(box, word) > 0]
            words += self._struck(frame, start, end, word, near) if near else [word]
        return [word for word in words if word.text]

    def _pieces(self, start: int, end: int, first: _Setting) -> Iterator[tuple[int, int, _Setting]]:
        if end - start > 1 and not (
            _ONE_SETTING.fullmatch(self._text, start, end) and first.is_like(self._setting(end - 1))
        ):
            for at in range(start + 1, end):
                setting = self._setting(at)
                is_accent = self._text[at] in _ACCENTS or self._text[at - 1] in _ACCENTS
                if (not first.is_like(setting) and not is_accent) or self._is_page_number(at, first, setting):
                    yield start, at, first
                    start, first = at, setting
        yield start, end, first

    def _is_page_number(self, at: int, before: _Setting, setting: _Setting) -> bool:
        """An edition sets its source's page numbers in another size or colour, even against a year."""
        if not (self._text[at].isdigit() and at > 3 and self._text[at - 4 : at].strip(".,;").isalnum()):
            return False
        return setting.size < 0.9 * before.size or self._colour(at) != self._colour(at - 1)

    def _word(self, frame: Frame, start: int, end: int, first: _Setting) -> Word:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, end - 1, box)
        last, left = frame.box(box.left, box.top, box.right, box.bottom), first.left - frame.x
        text, is_glued = self._text[start:end], bool(start and _WORD.fullmatch(self._text, start - 1, start + 1))
        word = Word(_spelled(text), min(left, last.left), max(left, last.right), first.baseline - frame.y, first.size)
        if self._is_tesseracts and self._text[end : end + 1] == " " and end + 1 not in self._apart:
            word.right += (word.right - word.left) / (end - start)  # it fits a word and a space into the word's box
        word.is_apart = start in self._apart
        if start > 2 and self._text[start - 2 : start] == "\r\n":  # as PDFium may write where type is raised
            word.is_glued = self._abuts(frame, start - 3, word)
        elif is_glued:
            word.is_glued = True
            word.is_raised = text[0].isdigit() and self._is_page_number(start, self._setting(start - 1), first)
        return word

    def _abuts(self, frame: Frame, at: int, word: Word) -> bool:
        return abs(frame.box(*self._page.get_charbox(at, loose=True)).right - word.left) < 0.08 * word.size

    def _struck(self, frame: Frame, start: int, end: int, word: Word, strokes: list[Box]) -> Iterator[Word]:
        def is_struck(at: int) -> bool:
            box = frame.box(*self._page.get_charbox(at, loose=True))
            return any(stroke.left <= (box.left + box.right) / 2 <= stroke.right for stroke in strokes)

        for is_out, group in itertools.groupby(range(start, end), is_struck):
            places = list(group)
            part = self._word(frame, places[0], places[-1] + 1, self._setting(places[0]))
            part.is_raised = word.is_raised
            if is_out:
                part.mark("struck")
            yield part

    def _setting(self, index: int) -> _Setting:
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 4)) % 8 / 2
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        return _Setting(turns, *turn(x.value, y.value, turns), max(size, 1.0))

    def _colour(self, index: int) -> list[int]:
        channels = [ctypes.c_uint() for _ in "rgba"]
        raw.FPDFText_GetFillColor(self._handle, index, *channels)
        return [channel.value for channel in channels]

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return name.value

    def _wingding(self, match: re.Match[str]) -> str:
        is_sign = re.search(b"(?i)wingdings|opensymbol", self._font(match.start()))
        return _WINGDINGS.get(match[0], "☒") if is_sign else match[0]


def _share(box: Box, word: Word) -> float:
    return min(box.right, word.right) - max(box.left, word.left)


def _strokes(rules: list[Box], words: list[Word]) -> Iterator[Box]:
    """Rules through the small letters that end with their words, as a border or a line of ruled paper does not."""
    by_height = sorted(words, key=lambda word: word.middle)
    heights = [word.middle for word in by_height]
    for rule in (rule for rule in rules if rule.width > 2 * rule.height):
        near = by_height[bisect.bisect(heights, rule.middle - 12) : bisect.bisect(heights, rule.middle + 12)]
        crossed = [w for w in near if -0.22 < (rule.middle - w.middle) / w.size < 0.15 and _share(rule, w) > 0]
        if crossed and rule.width > 0.35 * crossed[0].size:
            covered = max(word.right for word in crossed) - min(word.left for word in crossed)
            if rule.width < covered + 3 * crossed[0].size:
                yield rule._replace(top=min(w.middle for w in crossed), bottom=max(w.middle for w in crossed))


def _spelled(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = _UNMAPPED.sub("", (word[:-1].replace("\xad", "") + word[-1]).translate(_PLAIN))
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(lambda pair: pair[2] + _ACCENTS[pair[1]], word))
