"""One page of a PDF: its own text, or what OCR finds in its picture, or both."""

import itertools
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.formats import ink, ocr
from hopstone.formats.paged import Sheet, lines, regions
from hopstone.formats.paged.page import Box, TickBox, Word
from hopstone.formats.pdf.annotations import Annotations, annotations
from hopstone.formats.pdf.drawings import drawings
from hopstone.formats.pdf.frame import Frame
from hopstone.formats.pdf.words import Text

_SCAN, _PICTURE = 0.6, 0.15  # shares of a page that its pictures cover
_OVERPRINTED = 0.2  # a picture with words on so much of it is their background
_MARGIN = 0.12  # of the page, where a stamp goes
_OUTLINES = 300  # so many drawn shapes on a page without text are probably letters
_LETTER = 612  # points across a sheet of paper
_OCR_DPI, _INK_DPI = 300, 200


@dataclass
class Reading:
    sheet: Sheet
    added: Annotations
    is_scan: bool = False  # all or most of it is a picture with no text of its own
    has_picture: bool = False  # of some size, which may show text
    is_recognised: bool = False


def read(page: pdfium.PdfPage, tesseract: str | None) -> Reading:
    text = Text(page)
    frame = Frame(page, text.turns)
    drawn, added = drawings(frame), annotations(frame)
    words = text.words(frame, drawn.rules + added.strokes, added.struck)
    sheet = Sheet(frame.width, frame.height, words, rules=drawn.rules, aside=text.aside(frame))
    reading = Reading(sheet, added)
    share = sum(map(_area, drawn.pictures)) / (frame.width * frame.height)
    if share > _PICTURE and drawn.hidden_texts and (picture := _under_layer(sheet, frame)):
        _as_recognised(sheet, *picture)
    elif text.is_garbled or (not words and (drawn.pictures or drawn.shapes > _OUTLINES)):
        reading.is_scan = True
    elif share > _PICTURE and _overprinted(drawn.pictures, words) < _OVERPRINTED:
        reading.is_scan, reading.has_picture = share > _SCAN, True
    if tesseract and (reading.is_scan or reading.has_picture):
        reading.is_recognised = _recognise(reading, frame, [] if text.is_garbled else drawn.texts, tesseract)
    if not reading.is_recognised:
        sheet.ticks += _ticks(drawn.boxes, words, frame)
    added.add_to(sheet)
    return reading


def _area(box: Box) -> float:
    return box.width * box.height


def _overprinted(pictures: list[Box], words: list[Word]) -> float:
    large = sorted(pictures, key=_area)[-50:]
    over = (word for word in words if word.size < 20 and any(picture.holds(word) for picture in large))
    return sum((word.right - word.left) * word.size for word in over) / sum(map(_area, pictures))


def _is_in_margin(word: Word, sheet: Sheet) -> bool:
    return not _MARGIN < word.middle / sheet.height < 1 - _MARGIN


def _ticks(boxes: list[Box], words: list[Word], frame: Frame) -> list[TickBox]:
    """Whatever draws a tick, it shows in the page's picture. A row of boxes for the letters of a word has none."""
    boxes = [box for box in boxes if 0 < box.left < box.right < frame.width and 0 < box.top < box.bottom < frame.height]
    boxes = [box for box in boxes if not _is_comb(box, boxes) and not _is_written_in(box, words)]
    if not boxes:
        return []
    pixels, scale = frame.pixels(_INK_DPI)
    return [TickBox(box, ink.is_ticked(pixels, box.scaled(scale))) for box in sorted(boxes, key=_area, reverse=True)]


def _is_comb(box: Box, boxes: list[Box]) -> bool:
    beside = (abs(other.left - box.left) for other in boxes if abs(other.top - box.top) < 1)
    return any(0.8 * box.width < step < 1.3 * box.width for step in beside)


def _is_written_in(box: Box, words: list[Word]) -> bool:
    return any(box.holds(word) and word.text.isalnum() and word.text not in "xXvV" for word in words)


def _under_layer(sheet: Sheet, frame: Frame) -> tuple[ink.Grey, float] | None:
    """The page's picture, if its hidden words are OCR's and not a stamp: they lie on ink, and not only in margins."""
    if all(_is_in_margin(word, sheet) for word in sheet.words):
        return None
    pixels, scale = frame.pixels(_INK_DPI * _LETTER / min(frame.width, frame.height))  # its size may be made up
    boxes = [Box(w.left, w.baseline - 0.7 * w.size, w.right, w.baseline).scaled(scale) for w in sheet.words]
    return (pixels, scale) if 2 * ink.inked_boxes(pixels, boxes) > len(boxes) else None


def _as_recognised(sheet: Sheet, pixels: ink.Grey, scale: float) -> None:
    """A scan that OCR has given a layer of text. Its ticks, strokes and raised marks are still only in the picture."""
    for word in sheet.words:
        word.scale(scale)
    height, width = pixels.shape
    scan = regions.Scan(width, height, [regions.Region(lines.runs(sheet.words, []))], is_guessed=True)
    ink.Ink(pixels).amend(scan)
    _take(sheet, regions.sheet(scan))


def _take(sheet: Sheet, seen: Sheet) -> None:
    scale = sheet.width / seen.width
    for word in seen.words:
        word.scale(scale)
    sheet.words, sheet.height, sheet.is_scan, sheet.is_ordered = seen.words, scale * seen.height, True, seen.is_ordered
    sheet.rules, sheet.aside = [rule.scaled(scale) for rule in seen.rules], f"{sheet.aside} {seen.aside}".strip()
    sheet.has_guessed_strokes = seen.has_guessed_strokes
    sheet.ticks = [tick._replace(box=tick.box.scaled(scale)) for tick in seen.ticks]


def _recognise(reading: Reading, frame: Frame, texts: list[object], tesseract: str) -> bool:
    """The page's own text is hidden from OCR. On a scan it is a stamp, unless it fills in a blank."""
    sheet, own = reading.sheet, reading.sheet.words
    for text in texts:
        raw.FPDFPageObj_SetIsActive(text, False)
    seen = ocr.recognise(tesseract, frame.pixels(_OCR_DPI, with_annotations=False)[0])
    for text in texts:
        raw.FPDFPageObj_SetIsActive(text, True)
    if not seen or (not reading.is_scan and (seen.confidence < ocr.SURE or len(seen.scan.words()) < 3)):
        return False
    _take(sheet, regions.sheet(seen.scan))
    for word in sheet.words:
        if any(box.holds(word) for box in reading.added.struck):
            word.mark("struck")
    kept = _without_stamp(own, sheet) if reading.is_scan else own
    sheet.is_ordered &= not kept
    sheet.words += kept
    return True


def _without_stamp(own: list[Word], sheet: Sheet) -> list[Word]:
    """Words that are typed on the line of a scanned form are kept in place."""
    runs = lines.runs(own, [])
    filled = [run for run in runs if not _is_in_margin(run[0], sheet) and _fills_in(run, sheet.words)]
    is_body = sum(len(run) for run in runs if not _is_in_margin(run[0], sheet)) > 2 * len(sheet.words) + 20
    kept = runs if is_body else filled  # a letter on a scanned letterhead
    sheet.aside = " ".join([*(word.text for run in runs if run not in kept for word in run), sheet.aside]).strip()
    return list(itertools.chain.from_iterable(kept))


def _fills_in(run: list[Word], seen: list[Word]) -> bool:
    level = [word for word in seen if abs(word.baseline - run[0].baseline) < 0.6 * word.size]
    return bool(level) and not any(w.left < run[-1].right and run[0].left < w.right and w.text.isalnum() for w in level)
