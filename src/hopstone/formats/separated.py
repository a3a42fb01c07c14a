"""The cells of a CSV or TSV file, whichever separator it has."""

import csv
import itertools
import re
from collections import Counter, deque
from collections.abc import Iterator

from hopstone.english.headings import plain
from hopstone.formats import limits
from hopstone.formats.header import are_labels

_SAMPLE = 200  # lines
_ONE_COLUMN = "\x1f"  # a separator that no text has

Cells = tuple[int, list[str]]  # a row's number as an editor shows it, and its cells


def rows(lines: Iterator[str], expected: frozenset[str]) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE))
    sample = list(itertools.islice(lines, _SAMPLE))
    if sample and (stated := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])):
        separator, sample[0] = stated[1], "\n"
    else:
        separator = max(_ONE_COLUMN + "\t;,|", key=lambda each: _fit(sample, each, expected))
    return _split(itertools.chain(sample, lines), separator)


def _fit(sample: list[str], separator: str, expected: frozenset[str]) -> tuple[bool, int, int]:
    """Whether a separator brings out an expected heading, how many rows it cuts to one width, and that width."""
    rows = [[cell.strip() for cell in row] for _, row in _split(iter(sample), separator) if "".join(row).strip()]
    widths = Counter(map(len, rows))
    headers = [row for row in rows[:8] if are_labels(row) and (len(row) > 1 or separator == _ONE_COLUMN)]
    is_named = any(expected.intersection(map(plain, row)) for row in headers)
    fitting = {len(row) for row in headers} | {width for width, count in widths.items() if count >= 0.9 * len(rows)}
    return is_named, *max(((widths[width], width) for width in fitting if width > 1), default=(0, 0))


def _split(lines: Iterator[str], separator: str) -> Iterator[Cells]:
    """A line whose quotes do not pair up is cut at each separator, so that it cannot swallow the lines after it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=separator != "\t"):
                yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, _loosely(taken[0], separator)
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _loosely(line: str, separator: str) -> list[str]:
    """Quotes count only where they enclose a whole cell.

    >>> _loosely('1,"Vane, Ada" ,"No" she said', ",")
    ['1', 'Vane, Ada', '"No" she said']
    """
    s = re.escape(separator)
    cells = re.finditer(rf'(?:^|{s})(?: *"((?:[^"]|"")*+)" *(?={s}|$)|([^{s}]*))', line.rstrip("\n"))
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
