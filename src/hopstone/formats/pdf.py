"""PDF: PDFium says where each word stands, and `paged` puts them in order."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.errors import InputError
from hopstone.formats import isolation, ocr
from hopstone.formats.file import File, Part
from hopstone.formats.paged import Line, Page, compose

_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")  # PDFium writes U+0002 for a hyphen that ends a line
_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|[.,;:?!)”’\"])(\d{1,3})$")
_UNMAPPED = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
_ACCENTS = dict(zip("´¨ˆ˜¸ˇ˚", "\u0301\u0308\u0302\u0303\u0327\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aceinorsuyzACEINORSUYZ])")
_PLAIN = str.maketrans(
    dict.fromkeys("\x02\xad\u2010", "-")
    | {"\uf0b7": "•"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_STAMP = 150  # characters; a full-page image with no more text than this is a scan with a stamp on it
_OUTLINES = 300  # so many drawn shapes on a page without text are probably letters
_DPI, _MOST_PIXELS = 300, 30e6


class _Word(NamedTuple):
    text: str
    turns: float  # quarter turns from upright
    start: float  # along its line
    end: float
    baseline: float
    size: float


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, _read, path, file.name, file.label, ocr.program())


def _read(path: Path, name: str, label: str, tesseract: str | None) -> list[Part]:
    pages, scanned, unread = [], [], []
    with _open(path, label) as pdf:
        for index in range(len(pdf)):
            isolation.headway()
            source = pdf[index]
            page, is_garbled = _page(source)
            if is_garbled or _is_scan(source, page):
                scanned.append(index + 1)
                seen = ocr.recognise(tesseract, _image(source)) if tesseract else None
                if seen and seen.lines:
                    page = seen
                else:
                    unread.append(index + 1)
            pages.append(page)
            source.close()
        for bookmark in pdf.get_toc():
            if (place := bookmark.get_dest()) and (at := place.get_index()) is not None and at < len(pages):
                pages[at].bookmarks.append(" ".join(bookmark.get_title().split()))
        document = compose(name, pages, pdf.get_metadata_value("Title").strip())
    if unread and (len(unread) == len(pages) or not document.text):
        cause = f"has no text that Tesseract can read. {ocr.ILLEGIBLE}" if tesseract else f"was not read. {ocr.INSTALL}"
        raise InputError(f"{label} is a scan, and {cause}")
    if not document.text:
        raise InputError(f"{label} has no text: its pages are blank, or only drawn on. Add a copy that has some.")
    if unread and not tesseract:
        return [
            document,
            InputError(f"{label} has a scan on {ocr.numbered(unread)}, which was not read. {ocr.INSTALL}"),
        ]
    return [document, *ocr.notices(label, scanned, unread)]


def _open(path: Path, label: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(
                f"{label} is encrypted. Open it with its password, and save a copy without one."
            ) from error
        raise


def _page(source: pdfium.PdfPage) -> tuple[Page, bool]:
    """Also whether its fonts fail to say which letters they draw."""
    text_page = source.get_textpage()
    handle = text_page.raw
    text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(text_page.count_chars()))
    is_garbled = len(_UNMAPPED.findall(text)) > 0.3 * len(text)
    words = [] if is_garbled else [w for match in _WORD.finditer(text) if (w := _word(handle, match)).text]
    turns = max(counts := Counter(word.turns for word in words), key=counts.__getitem__, default=0)
    left, bottom, right, top = source.get_bbox()
    (x0, x1), (y0, y1) = map(sorted, zip(_turn(left, top, turns), _turn(right, bottom, turns), strict=True))
    page = Page(max(x1 - x0, 1), max(y1 - y0, 1), [], " ".join(word.text for word in words if word.turns != turns))
    for word in words:
        if word.turns == turns:
            _place(Line(word.text, word.start - x0, word.end - x0, word.baseline - y0, word.size), page.lines)
    return page, is_garbled


def _place(word: Line, lines: list[Line]) -> None:
    line = lines[-1] if lines else None
    em = max(word.size, line.size if line else 0)
    if (
        not line
        or abs(word.baseline - line.baseline) > 0.5 * em
        or max(word.left - line.right, line.left - word.right) > em
    ):
        word.order = len(lines)
        lines.append(word)
    elif not (word.text.isdigit() and word.size < 0.85 * line.size and word.baseline < line.baseline - 0.15 * em):
        if len(word.text) > len(line.text):
            line.size, line.baseline = word.size, word.baseline
        line.text += f" {word.text}"
        line.left, line.right = min(line.left, word.left), max(line.right, word.right)


def _word(handle: object, match: re.Match[str]) -> _Word:
    """A raised number that points to a footnote is left off."""
    text, first, last = match[0], match.start(), match.end() - 1
    turns, start, baseline, size = _setting(handle, first)
    if text[-1].isdigit() and (mark := _NOTE_MARK.search(text)):
        _, _, mark_baseline, mark_size = _setting(handle, last)
        if mark_size < 0.9 * size and mark_baseline < baseline - 0.15 * size:
            text = text[: mark.start(1)]
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(handle, last, box)
    ends = start, _turn(box.left, box.top, turns)[0], _turn(box.right, box.bottom, turns)[0]
    return _Word(_spelled(text), turns, min(ends), max(ends), baseline, size)


def _setting(handle: object, index: int) -> tuple[float, float, float, float]:
    """A character's direction, origin and size."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetCharOrigin(handle, index, x, y)
    turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 4)) % 8 / 2
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    return turns, *_turn(x.value, y.value, turns), max(size, 1.0)


def _turn(x: float, y: float, turns: float) -> tuple[float, float]:
    """A point as rightwards and downwards for someone who reads text that is turned so far."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[int(turns)]


def _spelled(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = _UNMAPPED.sub("", (word[:-1].replace("\xad", "") + word[-1]).translate(_PLAIN))
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(lambda pair: pair[2] + _ACCENTS[pair[1]], word))


def _is_scan(source: pdfium.PdfPage, page: Page) -> bool:
    characters = sum(len(line.text) for line in page.lines)
    if characters > _STAMP:
        return False
    objects = list(source.get_objects())
    images = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    if not characters:
        return bool(images) or len(objects) > _OUTLINES
    if any(each.type == raw.FPDF_PAGEOBJ_TEXT and _is_invisible(each) for each in objects):  # OCR has been done
        return False
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in (i.get_bounds() for i in images))
    return bool(covered > 0.6 * page.width * page.height)


def _is_invisible(text: pdfium.PdfObject) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text.raw) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _image(source: pdfium.PdfPage) -> bytes:
    """The page as a PGM file."""
    scale = min(_DPI / 72, math.sqrt(_MOST_PIXELS / max(math.prod(source.get_size()), 1)))
    bitmap = source.render(scale=scale, grayscale=True, force_bitmap_format=raw.FPDFBitmap_Gray)
    pixels = bytes(bitmap.buffer)
    rows = (pixels[at : at + bitmap.width] for at in range(0, bitmap.stride * bitmap.height, bitmap.stride))
    return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + b"".join(rows)
