"""CSV, TSV and xlsx files as people save them: any separator, empty rows, a title above the header or no header."""

import itertools
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from hopstone.errors import InputError
from hopstone.formats import isolation, separated, text, workbook
from hopstone.formats.file import File
from hopstone.formats.labels import Cells, find, key

_SAMPLE = 40  # rows


@dataclass(frozen=True)
class Table:
    """`rows` gives each row's number and its cells by heading, or an error if it has too many."""

    sheet: str | None  # if there are several
    headings: list[str]
    rows: Iterator[tuple[int, dict[str, str]] | InputError]


def tables(file: File, expected: Collection[str]) -> Iterator[Table]:
    wanted = {key(heading) for heading in expected}
    if file.head(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        with file.on_disk() as path:
            sheets: dict[str, Iterable[Cells]] = isolation.call(file.label, workbook.sheets, path, file.label)
    else:
        sheets = {"": separated.rows(text.lines(file), wanted)}
    for sheet, cells in sheets.items():
        rows = ((number, [cell.strip() for cell in row]) for number, row in cells if any(map(str.strip, row)))
        if sample := list(itertools.islice(rows, _SAMPLE)):
            at = find([row for _, row in sample], wanted)
            body = sample if at is None else sample[at + 1 :]
            headings = _headings([] if at is None else sample[at][1], body, may_widen=at is None or bool(sheet))
            label = f'{file.label}, sheet "{sheet}"' if len(sheets) > 1 else file.label
            keyed = (_keyed(number, row, headings, label, bool(sheet)) for number, row in itertools.chain(body, rows))
            yield Table(sheet if len(sheets) > 1 else None, headings, keyed)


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
