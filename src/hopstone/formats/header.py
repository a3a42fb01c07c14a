"""Which cells of a table are its headings.

Few files say. So a row is weighed against the rows below it: "Born" over years is a heading, and 1851 is not.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.headings import is_blank, is_familiar, plain, terms
from hopstone.english.names import fold, is_given_name, is_widely_known

_FIGURES = re.compile(r"\W{0,2}\d[\d\W]*(?:[a-zA-Z]{1,4}\W*[\d\W]*){0,3}|.*\b\d{4}\b.*")
_PAIR_HEADINGS = frozenset({"field", "label", "key", "attribute", "property", "item"})


@dataclass(frozen=True, eq=False, slots=True)
class GridCell:
    """A cell that spans so many `columns` and `rows`. `is_heading` if its file marks it as one, or sets it in bold.

    `date` is its ISO form, where more is known than its text shows.
    """

    text: str
    columns: int = 1
    rows: int = 1
    is_heading: bool = False
    date: str | None = None


EMPTY = GridCell("")
Line = Sequence[GridCell]  # a row with a cell for each column, so that one which spans is there several times
Record = list[tuple[str, GridCell]]  # each cell under its heading, which may be empty


def filled(line: Line) -> list[GridCell]:
    return [cell for cell in dict.fromkeys(line) if cell.text]


def at(line: Line, column: int) -> GridCell:
    return line[column] if column < len(line) else EMPTY


def find(lines: Sequence[Line], expected: Collection[str] = ()) -> slice | None:
    """The rows that hold the headings. Whatever is above them is a title."""
    counts = [len(filled(line)) for line in lines]
    several = [count for count in counts if count > 1]  # unlike a title or a note at the foot
    width = Counter(reversed(several if 2 * len(several) > len(counts) else counts)).most_common(1)[0][0]
    wide = [row for row, count in enumerate(counts) if count > 0.7 * width]
    first_full = next(row for row in wide if counts[row] >= width)
    named = [row for row in range(wide[:4][-1] + 1) if _has_expected(lines[row], expected)]
    candidates = named or [row for row in range(first_full + 1) if counts[row] > min(1, width - 1)]
    weights = {row: weight(lines[row], lines[row + 1 :]) for row in candidates}
    if len(lines) == 1 and not named and _is_motley(lines[0]):
        return None
    top = max(candidates, key=lambda row: (weights[row], counts[row]), default=None)
    if top is None or not (named or weights[top] > 0):
        return None
    bottom = top
    while top and _is_tier(lines[top - 1], lines[top], lines[top + 1 :]):
        top -= 1
    while lines[bottom + 2 :] and _is_tier(lines[bottom], lines[bottom + 1], lines[bottom + 2 :]):
        bottom += 1
    return slice(top, bottom + 1)


def weight(line: Line, below: Sequence[Line]) -> float:
    """How much a row looks like the headings of those below it. Above 0, it more likely is than not."""
    cells = {cell: column for column, cell in enumerate(line) if cell.text}
    is_marked = all(cell.is_heading for cell in cells) and not all(c.is_heading for row in below for c in filled(row))
    evidence = [_weight(cell.text, [at(row, column).text for row in below]) for cell, column in cells.items()]
    years = [cell for cell in cells if re.fullmatch(r"\d{4}", cell.text)]
    is_series = len(years) > 1 and evidence[0] > 0  # Parish, 1851, 1861
    return sum(evidence) + 2 * len(years) * is_series + 2 * len(cells) * is_marked


def _weight(text: str, column: list[str]) -> float:
    values = [value for value in column if value]
    are_figures = sum(map(has_figures, values)) > len(values) / 2
    if is_familiar(text) and text not in values:
        return 0.5 if sum(map(is_familiar, values)) > len(values) / 2 else 2
    if has_figures(text):
        return -2 if are_figures else 0
    if _is_name(text):
        return -2
    if text in values or not is_label(text) or is_blank(text):
        return -1
    if are_figures or (values and not any(map(is_label, values))):
        return 1
    if _shape(text) in map(_shape, values) and 2 * len(set(values)) > len(values):
        return -0.5 if _shape(text) == "Aa Aa" else 0
    return 0.5


def _is_motley(line: Line) -> bool:
    """Petrel | schooner | Whitby. Headings are written alike."""
    cells = filled(line)
    is_plain = not any(cell.is_heading or is_familiar(cell.text) for cell in cells[:1])
    return is_plain and len({cell.text[0].islower() for cell in cells}) > 1


def _shape(text: str) -> str:
    return "aa" if text.islower() else "AA" if text.isupper() else "Aa Aa" if " " in text else "Aa"


def _is_name(text: str) -> bool:
    is_given = any(map(is_given_name, fold(text))) and not is_familiar(fold(text)[-1])
    return text[0].isupper() and (is_given or is_widely_known(text))


def has_figures(text: str) -> bool:
    """Whether it is a number, a sum or a date."""
    return len(text) < 40 and bool(_FIGURES.fullmatch(text))


def is_label(text: str) -> bool:
    length = len(text.split())
    is_sentence = length > 2 and text.endswith((".", "!"))
    return is_familiar(text) or (length <= 6 and not has_figures(text) and not is_sentence)


def are_labels(texts: Sequence[str]) -> bool:
    return sum(map(is_label, texts)) > 0.7 * len(texts)


def _has_expected(line: Line, expected: Collection[str]) -> bool:
    texts = [cell.text for cell in filled(line)]
    return are_labels(texts) and any(plain(text) in expected for text in texts if len(text) < 60)


def _is_tier(upper: Line, lower: Line, below: Sequence[Line]) -> bool:
    """Whether two rows are one header: "Birth" over "Date" and "Place". A CSV file has blanks for its spans."""
    above, own = filled(upper), [cell for cell in filled(lower) if cell not in upper]
    is_title = len(above) == 1 and at(upper, next(n for n, cell in enumerate(lower) if cell.text)).text
    if is_title or not own or not are_labels([cell.text for cell in above]):
        return False
    if any(cell.rows > 1 for cell in above) and any(cell.columns > 1 for cell in above):
        return True
    if weight(lower, below) < len(own):
        return False
    has_gaps = not all(cell.text for cell in (upper[0], *lower[: len(upper)])) or len({c.text for c in own}) < len(own)
    is_marked = all(cell.is_heading for cell in (*above, *own))
    return is_marked or any(cell.columns > 1 for cell in above) or (has_gaps and weight(upper, below) > 0)


def joined(tiers: Sequence[Line]) -> list[str]:
    """A heading for each column, from a header of one row or more."""
    columns: list[list[GridCell]] = []
    for column in range(max(map(len, tiers), default=0)):
        cells = [at(tier, column) for tier in tiers]
        for tier, cell in enumerate(cells[:-1] if columns and cells[-1].text else ()):
            left = columns[-1]
            if cell.text:
                break
            if left[tier].columns == left[tier].rows == 1 and left[-1].text:
                cells[tier] = left[tier]
        columns.append(cells)
    return [" ".join(" ".join(dict.fromkeys(cell.text for cell in cells)).split()).rstrip(": ") for cells in columns]


def has_labels_down(lines: Sequence[Line], column: int = 0) -> bool:
    """Whether a column has labels for the values to its right, as a form's has."""
    cells = [cell for line in lines if len(filled(line)) > 1 and (cell := at(line, column)).text]
    texts = [cell.text for cell in cells]
    if not cells or not are_labels(texts) or len(set(texts)) < 0.7 * len(texts):
        return False
    is_pairs = all(len(filled(line)) <= 2 for line in lines)
    if not is_pairs and "_".join(fold(texts[-1])) in words("cell.total"):  # it may close any table
        cells.pop()
    signs = [
        is_familiar(c.text) or c.text.endswith(":") or (is_pairs and c.is_heading and not _is_name(c.text))
        for c in cells
    ]
    return sum(signs) >= max(len(cells) / 2, min(2, len(lines)))


def heads_pairs(line: Line) -> bool:
    """Field | Value"""
    texts = [cell.text for cell in filled(line)]
    return len(texts) == 2 and all(map(is_familiar, texts)) and _PAIR_HEADINGS.issuperset(terms(texts[0]))
