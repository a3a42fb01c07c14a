"""Rows from a spreadsheet, JSON Lines or a JSON list, and rows to a spreadsheet."""

import csv
import io
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.english.headings import plain
from hopstone.english.names import fold
from hopstone.errors import InputError
from hopstone.formats import header
from hopstone.formats.file import File
from hopstone.formats.rows import grids
from hopstone.formats.sections import Numbered
from hopstone.formats.text import load
from hopstone.system.atomic import replacing
from hopstone.system.cells import inert

_SAMPLE = 40  # rows, among which the header is sought
_LONGEST_CELL = 32_000  # Excel's limit, nearly


class Row(NamedTuple):
    """The cells that are not empty, by heading in lower case and without punctuation, and `where` they are."""

    where: str
    cells: dict[str, Any]


def read(path: Path, expected: Collection[str]) -> list[Row]:
    """The `expected` headings help to find a sheet's header. Raises `InputError`."""
    try:
        is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        return list(_objects(path) if is_json else _rows(path, expected))
    except OSError as error:
        raise InputError.unreadable(path, error) from error


def row(where: str, cells: object) -> Row:
    if not isinstance(cells, Mapping):
        raise InputError(f'{where}: this is not an object. Write it as {{"name": "value", ...}}.')
    trimmed = ((name, cell.strip() if isinstance(cell, str) else cell) for name, cell in cells.items())
    return Row(where, {" ".join(fold(name)): cell for name, cell in trimmed if cell not in (None, "", [])})


def write(
    path: Path, columns: Mapping[str, int], rows: Sequence[Sequence[str]], choices: Mapping[str, str], source: Path
) -> None:
    """`columns` gives each heading's width, and `choices` what may be filled in under some. No cell is a formula."""
    table = [list(columns), *([inert(cell)[:_LONGEST_CELL] for cell in each] for each in rows)]
    if path.suffix.lower() == ".xlsx":
        save(path, _workbook(table, columns, choices), source)
    else:
        text = io.StringIO()
        csv.writer(text).writerows(table)
        save(path, text.getvalue().encode("utf-8-sig"), source)


def save(path: Path, content: bytes, source: Path | None = None) -> None:
    """The whole content, or else the file as it was. A new file is no more open than its `source`."""
    with replacing(path, source) as file:
        file.write(content)


def _rows(path: Path, expected: Collection[str]) -> Iterator[Row]:
    """Sheets without any expected heading, such as one of notes, are passed over if another has one."""
    wanted = frozenset(map(plain, expected))
    with path.open("rb") as stream:
        file = File(stream, path.name, str(path), path.name, path=path)
        sheets = {name: list(grid) for name, grid in grids(file, wanted).sheets.items()}
    found = [(name, *_headed(grid, wanted)) for name, grid in sheets.items()]
    fitting = [each for each in found if any(" ".join(fold(heading)) in expected for heading in each[1])]
    for name, headings, records in fitting or found:
        sheet = f', sheet "{name}"' if len(sheets) > 1 else ""
        for number, line in records:
            if not name and headings and header.filled(line[len(headings) :]):
                raise InputError(
                    f"{path}, line {number}: there are {len(line)} cells under {len(headings)} headings. "
                    "Put double quotes around a cell that contains the separator."
                )
            cells = {heading: cell.text for heading, cell in zip(headings, line, strict=False)}
            yield row(f"{path}{sheet}, row {number}", cells)


def _headed(grid: list[Numbered], expected: Collection[str]) -> tuple[list[str], list[Numbered]]:
    """The headings, and the rows below them that are not empty."""
    rows = [each for each in grid if header.filled(each[1])]
    first = [line for _, line in rows[:_SAMPLE]]
    found = (first and header.find(first, expected)) or slice(0, 0)
    return header.joined(first[found]), rows[found.stop :]


def _objects(path: Path) -> Iterator[Row]:
    """A list of objects, or objects one after another."""
    text, end, line = load(path).replace("\ufeff", " ").rstrip(), 0, 1
    while end < len(text):
        start = json.decoder.WHITESPACE.match(text, end).end()  # type: ignore[attr-defined]
        line += text.count("\n", end, start)
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large")
            raise InputError(f"{path}, line {line}: not JSON ({cause}). Put one whole object on each line.") from error
        if isinstance(value, list):
            yield from (row(f"{path}, item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield row(f"{path}, line {line}", value)
        line += text.count("\n", start, end)


def _workbook(table: list[list[str]], columns: Mapping[str, int], choices: Mapping[str, str]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    for cells in table:
        sheet.append(cells)
    for (heading, width), column in zip(columns.items(), sheet.columns, strict=True):
        letter = column[0].column_letter
        sheet.column_dimensions[letter].width = width
        column[0].font = Font(bold=True)
        for cell in column:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        if heading in choices:
            menu = DataValidation(type="list", formula1=f'"{choices[heading]}"', allow_blank=True)
            menu.add(f"{letter}2:{letter}{len(table) + 1}")
            sheet.add_data_validation(menu)
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
