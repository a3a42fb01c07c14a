"""What ALTO, PAGE XML and hOCR share: each is the text of scanned pages, with where it stands on them."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from hopstone.formats import isolation, text
from hopstone.formats.file import Empty, File, Notice, Part
from hopstone.formats.paged import Page, compose, lay_out, regions
from hopstone.formats.paged.page import Box
from hopstone.records import Document

Scans = Callable[[bytes, str], Iterable[regions.Scan]]  # from a file's bytes and its label

_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")


def read(file: File, scans: Scans) -> Iterator[Part]:
    yield from isolation.call(file.label, _read, scans, file.content(), file.name, file.label)


def _read(scans: Scans, data: bytes, name: str, label: str) -> list[Part]:
    pages = []
    for scan in scans(data, label):
        isolation.headway()
        pages.append(lay_out(regions.sheet(scan)))
    document = compose(name, pages)
    if not document.text and not document.deletions:
        return [Empty(f"{label} has no text: its pages are blank, or have not been transcribed.")]
    return parts(label, document, pages)


def parts(label: str, document: Document, pages: list[Page]) -> list[Part]:
    """A document, if it has any text, and what has been left out of it."""
    found: list[Part] = [document] if document.text else [Notice(f"{label} has no text but what is struck out.")]
    if unread := [number for number, page in enumerate(pages, 1) if page.has_unread_ticks]:
        cause = f"no tick can be read in some boxes on {numbered(unread)}"
        found.append(Notice(f"{label}: {cause}, so none of their options is taken as an answer."))
    if struck := [number for number, page in enumerate(pages, 1) if page.has_guessed_strokes]:
        found.append(
            Notice(f"{label}: some words on {numbered(struck)} look struck out, so nothing is answered from them.")
        )
    return found


def numbers(written: str | None) -> list[float]:
    return [float(number) for number in _NUMBER.findall(written or "")]


def around(points: str | None) -> Box | None:
    """
    >>> around("10,50 90,52 90,20")
    Box(left=10.0, top=20.0, right=90.0, bottom=52.0)
    """
    values = numbers(points)
    return Box(min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])) if values[1:] else None


def tidied(words: str) -> str:
    """On one line. A soft hyphen at its end is kept."""
    return " ".join(text.tidied(words).split()) + "\xad" * words.rstrip().endswith("\xad")


def numbered(pages: list[int]) -> str:
    """
    >>> numbered([4]), numbered([1, 2, 3, 7])
    ('page 4', 'pages 1–3, 7')
    """
    runs = [[page for _, page in run] for _, run in itertools.groupby(enumerate(pages), lambda at: at[1] - at[0])]
    shown = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:12])
    return f"page{'s' * (len(pages) > 1)} {shown}{' and more' * (len(runs) > 12)}"
