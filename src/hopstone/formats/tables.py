"""CSV, TSV and xlsx files as people save them: any separator, empty rows, a title above the header or no header."""

import csv
import datetime
import itertools
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hopstone.errors import InputError
from hopstone.formats import isolation, limits, package, text
from hopstone.formats.file import File

Cells = tuple[int, list[str]]  # a row's number as an editor shows it, and its cells
_SAMPLE = 40  # rows


@dataclass(frozen=True)
class Table:
    """`rows` gives each row's number and its cells by heading, or an error if it has too many."""

    sheet: str | None  # if there are several
    headings: list[str]
    rows: Iterator[tuple[int, dict[str, str]] | InputError]


def key(heading: str) -> str:
    """
    >>> key(" Full_Text ")
    'full text'
    """
    return " ".join(unicodedata.normalize("NFC", heading).casefold().replace("_", " ").split())


def read_rows(path: Path, expected: Collection[str] = ()) -> list[dict[str, str]]:
    """Every row that is not empty, by headings in lower case. `expected` headings help to find the header.

    Raises `InputError`.
    """
    rows = []
    try:
        with path.open("rb") as stream:
            for table in tables(File(stream, path.name, str(path), path.name, path=path), expected):
                for row in table.rows:
                    if isinstance(row, InputError):
                        raise row
                    rows.append({heading.lower(): cell for heading, cell in row[1].items()})
    except OSError as error:
        raise InputError.unreadable(path, error) from error
    return rows


def tables(file: File, expected: Collection[str]) -> Iterator[Table]:
    if file.head(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        with file.on_disk() as path:
            sheets: dict[str, Iterable[Cells]] = isolation.call(file.label, _sheets, path, file.label)
    else:
        sheets = {"": _separated(text.lines(file))}
    for sheet, cells in sheets.items():
        rows = ((number, _trimmed(row)) for number, row in cells if any(map(str.strip, row)))
        if sample := list(itertools.islice(rows, _SAMPLE)):
            at = _header([row for _, row in sample], {key(heading) for heading in expected})
            body = sample if at is None else sample[at + 1 :]
            headings = _headings([] if at is None else sample[at][1], body, may_widen=at is None or bool(sheet))
            label = f'{file.label}, sheet "{sheet}"' if len(sheets) > 1 else file.label
            keyed = (_keyed(number, row, headings, label, bool(sheet)) for number, row in itertools.chain(body, rows))
            yield Table(sheet if len(sheets) > 1 else None, headings, keyed)


def _trimmed(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row]


def _header(rows: list[list[str]], expected: set[str]) -> int | None:
    """The first row that is about as wide as the table and reads like labels. One with an expected label wins."""
    filled = [[cell for cell in row if cell] for row in rows]
    width = Counter(map(len, reversed(filled))).most_common(1)[0][0]
    labelled = [at for at, cells in enumerate(filled) if sum(map(_is_label, cells)) > 0.7 * len(cells)]
    wide = [at for at, cells in enumerate(filled) if len(cells) > 0.7 * width]
    named = [at for at in labelled if expected.intersection(map(key, filled[at])) and at <= wide[:4][-1]]
    if named:
        return max(named, key=lambda at: len(filled[at]))
    first_full = next(at for at in wide if len(filled[at]) >= width)
    return next((at for at in labelled if at in wide and at <= first_full and at + 1 < len(rows)), None)


def _is_label(cell: str) -> bool:
    words = cell.split()
    return (
        len(words) <= 5 and not re.search(r"\d{3}|^\d+$", cell) and not (words[2:] and cell.endswith((".", "?", "!")))
    )


def _headings(header: list[str], body: list[Cells], may_widen: bool) -> list[str]:
    """Each column gets a name of its own."""
    width = max([len(header), *(len(row) for _, row in body if may_widen)])
    headings: dict[str, str] = {}
    for number, cell in enumerate(header + [""] * (width - len(header)), 1):
        name = " ".join(cell.split()) or f"column {number}"
        name = f"{name} {number}" if key(name) in headings else name
        headings[key(name)] = name
    return list(headings.values())


def _keyed(
    number: int, row: list[str], headings: list[str], label: str, is_sheet: bool
) -> tuple[int, dict[str, str]] | InputError:
    if any(row[len(headings) :]) and not is_sheet:
        return InputError(
            f"{label}, line {number}: there are {len(row)} cells under {len(headings)} headings. "
            "Put double quotes around a cell that contains the separator."
        )
    return number, dict(zip(headings, itertools.chain(row, itertools.repeat("")), strict=False))


def _separated(lines: Iterator[str]) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE))
    sample = list(itertools.islice(lines, 5 * _SAMPLE))
    if sample and (stated := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])):
        separator, sample[0] = stated[1], "\n"
    else:
        separator = max("\t;,|", key=lambda each: _fit(sample, each))
        separator = separator if _fit(sample, separator)[0] else "\x1f"
    return _split(itertools.chain(sample, lines), separator)


def _fit(sample: list[str], separator: str) -> tuple[int, int]:
    """How many rows a separator cuts to the width of a header, or else to one width if that is all of them."""
    rows = [_trimmed(row) for _, row in _split(iter(sample), separator) if any(map(str.strip, row))]
    widths = Counter(map(len, rows))
    headed = {len(row) for row in rows[:8] if sum(map(_is_label, row)) > 0.7 * len(row)}
    fitting = [width for width, count in widths.items() if width in headed or count >= 0.9 * len(rows)]
    if rows and len(rows[0]) == 1 and len(rows[0][0].split()) == 1 and not widths.keys() & headed - {1}:
        return 0, 0  # one heading, over prose
    return max(((widths[width], width) for width in fitting if width > 1), default=(0, 0))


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


def _sheets(path: Path, label: str) -> dict[str, Iterable[Cells]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheets: dict[str, Iterable[Cells]] = {}
    with package.opened(path, label), package.refusing_entities(label), path.open("rb") as stream:
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets:
            sheet.reset_dimensions()  # many programs state them wrongly
            rows = []
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if number % 1000 == 0:
                    isolation.headway()
                if width := max((at for at, cell in enumerate(row, 1) if cell is not None), default=0):
                    rows.append((number, [text.tidied(unescape(_shown(cell))) for cell in row[:width]]))
            if rows and sheet.sheet_state == "visible":
                sheets[sheet.title] = rows
    return sheets


def _shown(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)
