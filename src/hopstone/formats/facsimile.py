"""The picture of a page, with a quote's words marked on it.

The stored text has no coordinates, so the page is read again and the quote is aligned with its words.
"""

import difflib
import io
import itertools
import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageOps

from hopstone.formats import isolation, ocr
from hopstone.formats.paged.page import Word
from hopstone.formats.pdf.frame import Frame
from hopstone.formats.pdf.words import Text

_DPI, _OCR_DPI = 144, 300
_WIDEST = 1600  # pixels
_YELLOW = (255, 226, 120)
_SHORTEST_RUN = 3  # words that must agree in a row, unless the quote has fewer


def has_pages(path: Path) -> bool:
    return path.suffix.lower() in (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff")


def facsimile(path: Path, label: str, page: int, before: str, quote: str, after: str) -> bytes:
    """A PNG. The text `before` and `after` the quote on that page tells it from the same words elsewhere."""
    return isolation.call(label, _draw, path, label, page, (before, quote, after), ocr.program())


def _draw(path: Path, label: str, page: int, texts: tuple[str, str, str], tesseract: str | None) -> bytes:
    is_pdf = path.suffix.lower() == ".pdf"
    picture, words = _pdf_page(path, page, _DPI) if is_pdf else (_scan(path, label, page), [])
    marked = list(_aligned(words, *texts))
    if not marked and tesseract and texts[1]:
        picture = _pdf_page(path, page, _OCR_DPI)[0] if is_pdf else picture
        if seen := ocr.recognise(tesseract, np.asarray(picture.convert("L"))):
            picture = picture.rotate(-90 * seen.turns, expand=True)
            marked = list(_aligned(seen.scan.words(), *texts))
    shown = ImageChops.multiply(picture, _highlighter(picture.size, marked))
    shown.thumbnail((_WIDEST, 4 * _WIDEST))
    shown.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _pdf_page(path: Path, number: int, dpi: int) -> tuple[Image.Image, list[Word]]:
    with pdfium.PdfDocument(path.open("rb"), autoclose=True) as pdf:
        pdf.init_forms()
        page = pdf[number - 1]
        text = Text(page)
        frame = Frame(page, text.turns)
        scale = min(dpi / 72, math.sqrt(ocr.MOST_PIXELS / (frame.width * frame.height)))
        words = text.words(frame, [], [])
        for word in words:
            word.scale(scale)
        rotation = (90 * int(frame.turns) - page.get_rotation()) % 360
        return page.render(scale=scale, rotation=rotation).to_pil().convert("RGB"), words


def _scan(path: Path, label: str, number: int) -> Image.Image:
    with path.open("rb") as file:
        image = ocr.opened(file, label)
        image.seek(number - 1)
        grey = Image.fromarray(ocr.grey(image))
        is_coloured = image.mode in ("RGB", "CMYK")
        return (ImageOps.exif_transpose(image).resize(grey.size) if is_coloured else grey).convert("RGB")


def _aligned(words: list[Word], before: str, quote: str, after: str) -> Iterator[Word]:
    """The words that agree with the quote, and the few between them that do not, as one broken at a line's end."""
    tokens = [(token, word) for word in words for token in _tokens(word.text)]
    first, last = len(_tokens(before)), len(_tokens(before)) + len(_tokens(quote))
    stored = [*_tokens(before), *_tokens(quote), *_tokens(after)]
    printed = [token for token, _ in tokens]
    for offset, wanted in ((0, stored), (first, stored[first:last])):  # the latter, if columns were put in order
        blocks = difflib.SequenceMatcher(None, wanted, printed, autojunk=False).get_matching_blocks()
        runs = [each for each in blocks if each.size >= min(_SHORTEST_RUN, last - first)]
        places = [b + n for a, b, size in runs for n in range(size) if first <= offset + a + n < last]
        if places:
            gaps = (range(a, b) for a, b in itertools.pairwise(places) if b - a <= 2 * _SHORTEST_RUN)
            yield from dict.fromkeys(tokens[at][1] for at in sorted({*places, *itertools.chain(*gaps)}))
            return


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _highlighter(size: tuple[int, int], words: list[Word]) -> Image.Image:
    layer = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(layer)
    for word in words:
        left, right = sorted((word.left, word.right))
        margin, top, bottom = 0.2 * word.size, word.baseline - 0.85 * word.size, word.baseline + 0.25 * word.size
        draw.rectangle((left - margin, top, right + margin, bottom), _YELLOW)
    return layer
