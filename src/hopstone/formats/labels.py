"""Finding the row of a table that holds its headings."""

import re
import unicodedata
from collections import Counter

Cells = tuple[int, list[str]]  # a row's number as an editor shows it, and its cells


def key(heading: str) -> str:
    """
    >>> key(" Full_Text ")
    'full text'
    """
    return " ".join(unicodedata.normalize("NFC", heading).casefold().replace("_", " ").split())


def find(rows: list[list[str]], expected: set[str]) -> int | None:
    """The first row that is about as wide as the table and reads like labels. One with an expected label wins."""
    filled = [[cell for cell in row if cell] for row in rows]
    width = Counter(map(len, reversed(filled))).most_common(1)[0][0]
    labelled = [at for at, cells in enumerate(filled) if are_labels(cells)]
    wide = [at for at, cells in enumerate(filled) if len(cells) > 0.7 * width]
    named = [at for at in labelled if expected.intersection(map(key, filled[at])) and at <= wide[:4][-1]]
    if named:
        return max(named, key=lambda at: len(filled[at]))
    first_full = next(at for at in wide if len(filled[at]) >= width)
    return next((at for at in labelled if at in wide and at <= first_full and at + 1 < len(rows)), None)


def are_labels(row: list[str]) -> bool:
    return sum(map(_is_label, row)) > 0.7 * len(row)


def _is_label(cell: str) -> bool:
    words = cell.split()
    return (
        len(words) <= 5 and not re.search(r"\d{3}|^\d+$", cell) and not (words[2:] and cell.endswith((".", "?", "!")))
    )
