"""What OCR does not report or trips over, read from a page's pixels: rules, strokes, tick boxes and raised marks."""

import re
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hopstone.formats.paged.marked import Mark
from hopstone.formats.paged.page import UNREAD, Box, TickBox, Word
from hopstone.formats.paged.regions import Scan

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Pixel = TypeVar("Pixel", np.uint8, np.bool_)

_CONTRAST = 50  # the least between ink and paper, out of 255
_EMPTY, _TICKED = 0.015, 0.05  # shares of a box's inside that are inked
_MOST_RUNS = 20_000  # that are looked into; more are a picture
_THIN, _STROKE, _RULE, _WALL = 0.16, 1.4, 4, 1.2  # ems: a line's thickness, and the least length of each kind
_MARK_READ_AS = re.compile(r".*?(?:\d{4}|[^\W\d]{3}|\w[.,;:)])([\d°®*?!%§'’\"”+]{1,3})[.,;:]?")
_BOX_READ_AS = re.compile(r"[^a-zA-Z\d]*[OQ0JLCUXKM]?[^a-zA-Z\d]*")


class Ink:
    """`clean` is the page without the lines and boxes that were found on it."""

    def __init__(self, pixels: Grey) -> None:
        self._pixels, self._mask, self.clean = pixels, _inked(pixels), pixels.copy()
        self._paper = int(np.median(pixels[::7, ::7]))
        stems, width = _runs(self._mask.T)[2], min(pixels.shape)
        self._em = max(
            float(np.percentile(stems[stems > 2], 95)) / 0.65 if stems.max(initial=0) > 2 else 0, width / 120, 8
        )
        self._ticks = [TickBox(box, is_ticked(pixels, box)) for box in self._squares()]
        for box, *_ in self._ticks:
            _crop(self.clean, box.grown(box.width / 8))[:] = self._paper
            _crop(self._mask, box.grown(box.width / 8))[:] = False
        self._strokes: list[Box] = []
        self._rules: list[Box] = []
        self._lift_lines()

    def amend(self, scan: Scan) -> None:
        """Tell OCR's reading of the page what it has missed."""
        scan.rules, scan.ticks = self._rules, list(self._ticks)
        for line in (line for region in scan.regions for line in region.lines if line):
            em = float(np.median([word.size for word in line]))
            scan.ticks += self._rounded_boxes(line, em)
            line[:] = [part for word in line for part in self._parted(word, em)]
            for word in line:
                word.marks += (struck := tuple(mark for box in self._strokes if (mark := _struck(word, box))))
                scan.has_guessed_strokes |= bool(struck)

    def drop_caps(self, scan: Scan) -> Iterator[tuple[list[Word], Box, Grey]]:
        """Each line with a large letter before it that OCR has passed over, and the letter's place and picture."""
        rest, em = _inked(self.clean), self._em
        for word in scan.words():
            _crop(rest, Box(word.left - 2, word.baseline - word.size, word.right + 2, word.baseline + 0.3 * word.size))[
                :
            ] = False
        for line in (line for region in scan.regions for line in region.lines if line[2:]):
            left, top = max(line[0].left - 5 * em, 0), max(line[0].baseline - 1.3 * em, 0)
            ys, xs = np.nonzero(_crop(rest, Box(left, top, line[0].left - 1, top + 5 * em)))
            if len(xs) > 0.3 * em * em and 0 < ys.min() < em and 1.4 * em < np.ptp(ys) < 4.2 * em and xs.min():
                box = Box(left + xs.min(), top + ys.min(), left + xs.max() + 1, top + ys.max() + 1)
                if box.right > line[0].left - em:
                    yield line, box, np.pad(_crop(self.clean, box), round(em), constant_values=self._paper)

    def _squares(self) -> list[Box]:
        rows, starts, lengths = _runs(self._mask)
        found: list[Box] = []
        for at in np.nonzero((0.55 * self._em <= lengths) & (lengths <= 2.5 * self._em))[0][:_MOST_RUNS]:
            left, top, side = int(starts[at]), int(rows[at]), int(lengths[at])
            is_known = any(abs(box.left - left) < side / 2 and top <= box.bottom + 2 for box in found[-50:])
            if not is_known and (box := _square(self._mask, left, top, side)):
                found.append(box)
        return found

    def _lift_lines(self) -> None:
        """A level line is a stroke if letters cross it. Their stems stay where it is rubbed out."""
        em = self._em
        for box in _lines(self._mask, _STROKE * em):
            thin, crossings = _thin_parts(self._mask, box, round(_THIN * em))
            is_stroke = crossings >= max(2, 0.8 * box.width / em)
            if thin.any(axis=0).mean() > (0.3 if box.width > _RULE * em else 0.42) and (
                is_stroke or box.width > _RULE * em
            ):
                (self._strokes if is_stroke else self._rules).append(box)
                _crop(self.clean, box.grown(1))[thin] = self._paper
        for box in _lines(self._mask.T, _WALL * em):
            thin, _ = _thin_parts(self._mask.T, box, round(_THIN * em))
            wall = Box(box.top, box.left, box.bottom, box.right)
            if thin.any(axis=0).mean() > 0.6 and (box.width > _RULE * em or any(map(wall.grown(3).meets, self._rules))):
                self._rules.append(wall)
                _crop(self.clean.T, box.grown(1))[thin | (box.height < 2 * _THIN * em)] = self._paper

    def _rounded_boxes(self, line: list[Word], em: float) -> list[TickBox]:
        """OCR takes those for letters or signs. They count if some are ticked and some are not."""
        found = []
        for word in (word for word in line if len(word.text) < 4 and _BOX_READ_AS.fullmatch(word.text)):
            left, top = word.left - 0.2 * em, word.baseline - 1.1 * em
            ys, xs = np.nonzero(_crop(self._mask, Box(left, top, word.right + 0.2 * em, word.baseline + 0.3 * em)))
            if len(xs) and np.ptp(ys) > 0.6 * em and 0.93 < np.ptp(xs) / np.ptp(ys) < 1.1:
                box = Box(left + xs.min(), top + ys.min(), left + xs.max() + 1, top + ys.max() + 1)
                found.append(TickBox(box, is_ticked(self._pixels, box)))
        return found if len({tick.is_ticked for tick in found}) > 1 else []

    def _parted(self, word: Word, em: float) -> list[Word]:
        """OCR reads a raised figure as any small sign, or as a figure on the line."""
        if not (misread := _MARK_READ_AS.fullmatch(word.text)):
            return [word]
        start, end = misread.span(1)
        ink = _crop(self._mask, Box(word.left, word.baseline - 1.1 * em, word.right + 1, word.baseline + 0.05 * em))
        _, lefts, widths = _runs(ink.max(axis=0, initial=False)[None])
        glyphs = [np.nonzero(ink[:, at : at + width].any(axis=1))[0] for at, width in zip(lefts, widths, strict=True)]
        raised = 0
        for rows in reversed(glyphs[: len(glyphs) - (end < len(word.text))]):
            if rows[-1] > 0.92 * em or np.ptp(rows) < 0.33 * em:  # it stands on the line, or is a quotation mark
                break
            raised += 1
        if not raised:
            return [word]
        start = max(start, end - raised) if word.text[start - 1 : end].isdigit() else start
        kept, label = word.part(0, start), word.text[start:end]
        kept.refer(label if label.isdigit() else UNREAD)
        kept.text, kept.right = kept.text + word.text[end:], word.right
        return [kept]


def is_blank(pixels: Grey) -> bool:
    return not _inked(pixels).any()


def inked_boxes(pixels: Grey, boxes: list[Box]) -> int:
    mask = _inked(pixels)
    return sum(bool(_crop(mask, box).any()) for box in boxes)


def is_ticked(pixels: Grey, box: Box) -> bool | None:
    """None if there is too little ink to tell."""
    paper = np.percentile(_crop(pixels, box.grown(box.width / 2)), 80)
    share = float(np.mean(_crop(pixels, box.grown(-0.22 * min(box.width, box.height))) < paper - 1.5 * _CONTRAST))
    return True if share >= _TICKED else False if share <= _EMPTY else None


def _inked(pixels: Grey) -> Mask:
    dark, paper = int(pixels.min()), int(np.percentile(pixels[::3, ::3], 80))
    return pixels < min((dark + paper) / 2 + 15, paper - _CONTRAST)


def _crop(pixels: NDArray[Pixel], box: Box) -> NDArray[Pixel]:
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    return pixels[top:bottom, left:right]


def _runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and length of each level run."""
    edges = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))).ravel()))
    rows, starts = np.divmod(edges[::2], mask.shape[1] + 2)
    return rows, starts, edges[1::2] - edges[::2]


def _lines(mask: Mask, shortest: float) -> list[Box]:
    """Long runs that touch, as those of a thick or sloping line do."""
    rows, starts, lengths = _runs(mask)
    done: list[Box] = []
    growing: list[Box] = []
    for at in np.nonzero(lengths >= shortest)[0][:_MOST_RUNS]:
        run = Box(int(starts[at]), int(rows[at]), int(starts[at] + lengths[at]), int(rows[at]) + 1)
        done += (box for box in growing if box.bottom < run.top)
        growing = [box for box in growing if box.bottom >= run.top]
        for box in [box for box in growing if box.meets(run)]:
            growing.remove(box)
            run = run.joined(box)
        growing.append(run)
    return done + growing


def _thin_parts(mask: Mask, line: Box, thickness: int) -> tuple[Mask, int]:
    """The pixels in and around a line that belong to nothing else, and how many things touch each side of it."""
    box = line.grown(1)
    around = Box(box.left, max(box.top - thickness, 0), box.right, box.bottom + thickness)
    ink, inside = _crop(mask, around), round(max(box.top, 0) - around.top)
    columns, tops, lengths = _runs(ink.T)
    thin = np.zeros_like(ink)
    for step in range(-1, thickness + 1):
        within = (lengths <= thickness) & (step <= lengths)
        thin[np.clip(tops[within] + step, 0, len(ink) - 1), columns[within]] = True
    spans = np.zeros((2, ink.shape[1]), bool)  # whether each column's ink goes on above the line, and below it
    first, last = (inside + 1 + offset for offset in (0, line.height))
    is_joined = (tops < last) & (tops + lengths > first) & (lengths > thickness)
    is_bare = (tops < last) & (tops + lengths > first) & (lengths <= thickness)
    level = np.interp(columns, columns[is_bare], (tops + lengths / 2)[is_bare]) if is_bare.any() else tops
    spans[0, columns[is_joined & (tops < level - 0.6 * thickness)]] = True
    spans[1, columns[is_joined & (tops + lengths > level + 0.6 * thickness)]] = True
    return thin[inside : inside + len(_crop(mask, box))], min(len(_runs(side[None])[0]) for side in spans)


def _square(mask: Mask, left: int, top: int, side: int) -> Box | None:
    """It has four straight sides, square corners and nothing joined on. No letter has those."""
    edge, reach = max(side // 8, 2), round(1.25 * side)
    patch = mask[top : top + reach, left : left + side]
    is_walled = patch[:, :edge].any(axis=1) & patch[:, -edge:].any(axis=1)
    floors = np.nonzero(patch[: int(np.argmin(np.append(is_walled, False))) + 1].mean(axis=1) > 0.85)[0]
    if side < 10 or not len(floors) or not 0.82 * side <= (height := int(floors[-1]) + 1) < reach:
        return None
    square = patch[:height]
    corners = square[:edge, :edge], square[:edge, -edge:], square[-edge:, :edge], square[-edge:, -edge:]
    beside = mask[top : top + height, max(left - edge - 1, 0) : left + side + edge + 1][:, [0, -1]]
    is_hollow = square[edge:-edge, edge:-edge].mean() < 0.7 and square[edge:-edge].mean(axis=1).max() < 0.97
    is_drawn = all(_is_side(np.rot90(square, turns)) for turns in range(4))
    if is_hollow and is_drawn and min(corner.mean() for corner in corners) > 0.15 and beside.mean() < 0.15:
        return Box(left, top, left + side, top + height)
    return None


def _is_side(square: Mask) -> bool:
    """Whether its left side is thin and at its very edge, as a letter's stem is not."""
    starts = square.argmax(axis=1)
    ends = (~square & (np.arange(square.shape[1]) > starts[:, None])).argmax(axis=1)
    return bool(np.percentile(starts, 80) <= 1 + len(square) / 25 and np.median(ends - starts) <= 1 + len(square) / 8)


def _struck(word: Word, stroke: Box) -> Mark | None:
    """A correction may follow with no space, so a stroke may take part of a word."""
    if abs(stroke.middle - word.middle) > 0.3 * word.size + stroke.height / 2 or word.right <= word.left:
        return None
    letters = len(word.text)
    start, end = (min(max((x - word.left) / (word.right - word.left), 0), 1) for x in (stroke.left, stroke.right))
    if 0.25 < end - start < 0.8 and re.search(r".[A-Z]|\d", word.text):
        return Mark("struck", round(start * letters), round(end * letters))
    return Mark("struck", 0, len(word.text.rstrip(".,;:")) if end < 0.97 else letters) if end - start > 0.5 else None
