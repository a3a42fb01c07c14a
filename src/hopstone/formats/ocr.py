"""Scans, read by Tesseract where it is installed."""

import itertools
import re
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from hopstone.errors import InputError
from hopstone.formats import isolation, limits
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.paged import Line, Page, compose

INSTALL = "Install Tesseract (`apt install tesseract-ocr`, `brew install tesseract`) and add it again."
ILLEGIBLE = "If it is handwritten or faint, add a transcript or a sharper scan."
IMAGE = re.compile(rb"(?:\x89PNG\r\n\x1a\n|\xff\xd8\xff|II\*\x00|MM\x00\*).{16}", re.DOTALL)
_SURE, _LEGIBLE = 70, 45  # Tesseract's confidence in a page's words, out of 100


def program() -> str | None:
    return shutil.which("tesseract")


def read(file: File) -> Iterator[Part]:
    if not IMAGE.match(file.head()):  # Tesseract would take anything else for a list of files to open
        raise InputError(f"{file.label} is not a PNG, JPEG or TIFF image. Save it as one of those.")
    if not (tesseract := program()):
        raise InputError(f"{file.label} is an image, and was not read. {INSTALL}")
    with file.on_disk() as path:
        yield from isolation.call(file.label, _read, path, file.name, file.label, tesseract, file.depth > 0)


def _read(path: Path, name: str, label: str, tesseract: str, is_inside: bool) -> list[Part]:
    with path.open("rb") as stream:
        is_tiff = stream.read(2) in (b"II", b"MM")
    pages: list[Page] = []
    while (is_tiff or not pages) and (page := recognise(tesseract, path, len(pages) if is_tiff else None)):
        pages.append(page)
    if not pages:
        raise InputError(f"{label} is a damaged image, which Tesseract cannot open. Save a fresh copy.")
    blank = [number for number, page in enumerate(pages, 1) if not page.lines]
    if len(blank) == len(pages):
        report = Notice if is_inside else InputError  # a photograph in a mailbox cannot be mended or taken out
        return [report(f"{label} has no text that Tesseract can read, and was left out. {ILLEGIBLE}")]
    return [compose(name, pages), *notices(label, list(range(1, len(pages) + 1)), blank)]


def notices(label: str, scanned: list[int], blank: list[int]) -> Iterator[Notice]:
    if done := sorted(set(scanned) - set(blank)):
        yield Notice(f"{label}: Tesseract read {numbered(done)} by OCR. Check quotes against the original.")
    if blank:
        yield Notice(f"{label}: Tesseract found no text on {numbered(blank)}. {ILLEGIBLE}")


def numbered(pages: list[int]) -> str:
    """
    >>> numbered([4]), numbered([1, 2, 3, 7])
    ('page 4', 'pages 1–3, 7')
    """
    runs = [[page for _, page in run] for _, run in itertools.groupby(enumerate(pages), lambda at: at[1] - at[0])]
    shown = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:12])
    return f"page{'s' * (len(pages) > 1)} {shown}{' and more' * (len(runs) > 12)}"


def recognise(tesseract: str, image: Path | bytes, frame: int | None = None) -> Page | None:
    """A page, which has no lines if it is illegible, or None if there is no such image."""
    options = [] if frame is None else ["-c", f"tessedit_page_number={frame}"]
    page, confidence = _run(tesseract, image, options)
    if page and page.lines and confidence < _SURE:  # perhaps it lies on its side
        page, confidence = max((page, confidence), _run(tesseract, image, [*options, "--psm", "1"]), key=lambda r: r[1])
    if page and confidence < _LEGIBLE:
        page.lines = []
    return page


def _run(tesseract: str, image: Path | bytes, options: list[str]) -> tuple[Page | None, float]:
    isolation.headway()
    source, piped = (str(image), b"") if isinstance(image, Path) else ("stdin", image)
    command = [tesseract, source, "stdout", *options, "-c", "tessedit_create_tsv=1"]
    done = subprocess.run(command, input=piped, capture_output=True, timeout=0.9 * limits.SECONDS, check=False)
    if b"Failed loading language" in done.stderr and done.returncode:
        raise InputError("Tesseract has no data for English. Install it (`apt install tesseract-ocr-eng`).")
    table = [row.split("\t") for row in done.stdout.decode(errors="replace").splitlines()[1:]]
    if not table:
        return None, 0
    words = [row for row in table if row[0] == "5" and row[11:] and row[11].strip()]
    width, height = int(table[0][8]), int(table[0][9])
    lines = [list(line) for _, line in itertools.groupby(words, lambda row: row[2:5])]
    is_turned = sum(int(row[9]) > int(row[8]) for row in words) > len(words) / 2
    page = _turned(lines) if is_turned else _page(lines, width, height)
    return page, statistics.fmean(float(row[10]) for row in words) if words else 0


def _page(lines: list[list[list[str]]], width: int, height: int) -> Page:
    """Scaled to the width of A4 in points. The ink's height is no guide to a line's size, so all get the page's."""
    scale = 595 / width
    size = 1.2 * scale * statistics.median([max(int(word[9]) for word in line) for line in lines] or [1])
    page = Page(595, height * scale, [], is_scan=True)
    for line in lines:
        left, right = min(int(word[6]) for word in line), max(int(word[6]) + int(word[8]) for word in line)
        baseline = statistics.median_low(int(word[7]) + int(word[9]) for word in line)
        page.lines.append(Line(_text(line), left * scale, right * scale, baseline * scale, size))
    return page


def _turned(lines: list[list[list[str]]]) -> Page:
    """The boxes of a page on its side are the image's, so its lines are set afresh in Tesseract's paragraphs."""
    page = Page(595, 12 * 2 * len(lines) + 200, [], is_scan=True)
    baseline = 100
    for _, paragraph in itertools.groupby(lines, lambda line: line[0][2:4]):
        for line in paragraph:
            page.lines.append(Line(_text(line), 50, 50 + 5 * len(_text(line)), baseline := baseline + 12, 10))
        baseline += 12
    return page


def _text(line: list[list[str]]) -> str:
    return " ".join(word[11].strip() for word in line)
