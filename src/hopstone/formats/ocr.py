"""Scans, read by Tesseract where it is installed."""

import itertools
import math
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from hopstone.errors import InputError
from hopstone.formats import hocr, ink, isolation, limits, transcripts
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.paged import Page, compose, lay_out, regions
from hopstone.formats.transcripts import numbered

INSTALL = "Install Tesseract (`apt install tesseract-ocr`, `brew install tesseract`) and add it again."
ILLEGIBLE = "If it is handwritten or faint, add a transcript or a sharper scan."
MOST_PIXELS = 30e6  # a larger page is scaled down
_MOST_DROP_CAPS = 6  # on a page
SURE, _LEGIBLE = 70, 45  # Tesseract's confidence in a page's words, out of 100


def program() -> str | None:
    return shutil.which("tesseract")


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, _read, path, file.name, file.label, program(), file.depth > 0)


def _read(path: Path, name: str, label: str, tesseract: str | None, is_inside: bool) -> list[Part]:
    with path.open("rb") as stream, opened(stream, label) as image:
        if not tesseract:
            raise InputError(f"{label} is an image, and was not read. {INSTALL}")
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        found = [recognise(tesseract, grey(frame)) for frame in frames]
    blank = [number for number, each in enumerate(found, 1) if not each]
    if len(blank) == len(found):
        report = Notice if is_inside else InputError  # a photograph in a mailbox cannot be mended or taken out
        return [report(f"{label} has no text that Tesseract can read, and was left out. {ILLEGIBLE}")]
    pages = [lay_out(regions.sheet(each.scan)) if each else Page(1, 1, []) for each in found]
    return [*transcripts.parts(label, compose(name, pages), pages), *notices(label, [*range(1, len(pages) + 1)], blank)]


def opened(stream: IO[bytes], label: str) -> Image.Image:
    try:
        return Image.open(stream, formats=("PNG", "JPEG", "TIFF"))
    except UnidentifiedImageError as error:
        raise InputError(
            f"{label} is not a PNG, JPEG or TIFF image, or is damaged. Save it as one of those."
        ) from error
    except Image.DecompressionBombError as error:
        raise InputError(f"{label} has more than 178 million pixels. Save a smaller copy.") from error


def grey(frame: Image.Image) -> ink.Grey:
    """The way up that its camera says, and on white if it is transparent."""
    image = ImageOps.exif_transpose(frame)
    if image.mode.startswith(("I", "F")):  # more than 8 bits a pixel
        levels = np.asarray(image, np.float32)
        image = Image.fromarray((255 * levels / max(levels.max(), 1)).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    flat, scale = image.convert("L"), math.sqrt(MOST_PIXELS / math.prod(image.size))
    return np.asarray(ImageOps.scale(flat, scale) if scale < 1 else flat)


def notices(label: str, scanned: list[int], blank: list[int]) -> Iterator[Notice]:
    if done := sorted(set(scanned) - set(blank)):
        yield Notice(f"{label}: Tesseract read {numbered(done)} by OCR. Check quotes against the original.")
    if blank:
        yield Notice(f"{label}: Tesseract found no text on {numbered(blank)}. {ILLEGIBLE}")


def recognise(tesseract: str, pixels: ink.Grey) -> hocr.Recognised | None:
    """A page, or None if it is illegible."""
    if ink.is_blank(pixels):
        return None
    page = _upright(tesseract, pixels)
    turns = page.turns
    if not turns and page.scan.words() and page.confidence < SURE:  # perhaps it is upside down
        turns = _run(tesseract, pixels, "--psm", "1").turns
    if turns:
        page = max(page, _upright(tesseract, np.rot90(pixels, -turns)), key=lambda each: each.confidence - each.turns)
    return page if page.confidence >= _LEGIBLE else None


def _upright(tesseract: str, pixels: ink.Grey) -> hocr.Recognised:
    marks = ink.Ink(pixels)
    page = _run(tesseract, marks.clean)
    if not page.turns:
        for line, box, picture in list(itertools.islice(marks.drop_caps(page.scan), _MOST_DROP_CAPS)):
            letters = "".join(word.text for word in _run(tesseract, picture, "--psm", "10").scan.words())
            if len(capital := set(letters.replace("|", "I").upper())) == 1 and (letter := capital.pop()).isalpha():
                line.insert(0, regions.word_in(box, letter))
        marks.amend(page.scan)
    return page


def _run(tesseract: str, pixels: ink.Grey, *options: str) -> hocr.Recognised:
    isolation.headway()
    image = b"P5 %d %d 255\n" % pixels.shape[::-1] + pixels.tobytes()
    command = [tesseract, "stdin", "stdout", *options, "-c", "tessedit_create_hocr=1"]
    done = subprocess.run(command, input=image, capture_output=True, timeout=0.9 * limits.SECONDS, check=False)
    if b"Failed loading language 'eng'" in done.stderr and done.returncode:
        raise InputError("Tesseract has no data for English. Install it (`apt install tesseract-ocr-eng`).")
    return next(hocr.pages(done.stdout, "Tesseract's output"))
