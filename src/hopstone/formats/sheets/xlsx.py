"""Excel's workbooks, strict or not. A formula gives the value that was last saved for it."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from hopstone.formats import package, text
from hopstone.formats.header import EMPTY, GridCell
from hopstone.formats.sheets import shown
from hopstone.formats.sheets.book import COMMENTS, HIDDEN, UNSAVED, Book, Merge

_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL = {
    b"spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"officeDocument/relationships": b"http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}


def book(path: Path, label: str) -> Book:
    found = Book()
    with package.opened(path, label) as archive, path.open("rb") as stream:
        package.check_prologs(archive, label)
        is_strict = _STRICT in package.content(archive, "_rels/.rels", label)
        source = _transitional(archive, label) if is_strict else stream
        workbook = openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False, rich_text=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                found.left_out[HIDDEN] += 1
                continue
            with sheet._get_source() as part:
                parser = _Parser(part, sheet, found)
                found.add(sheet.title, parser.rows(), parser.merges())
        for name in (name for name in archive.namelist() if re.search(r"/comments?\d*\.xml$", name)):
            found.left_out[COMMENTS] += len(package.xml(archive, name, label).findall(".//comment"))
    return found


def _transitional(archive: zipfile.ZipFile, label: str) -> IO[bytes]:
    """A strict workbook differs in little but its namespaces, and openpyxl knows only the usual ones."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            content = package.content(archive, name, label)
            for strict, usual in _USUAL.items():
                content = content.replace(_STRICT + strict, usual)
            copy.writestr(name, content)
    return buffer


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's own, which streams a sheet. Its public way of streaming tells nothing of merged cells."""

    def __init__(self, part: IO[bytes], sheet: Any, found: Book) -> None:
        workbook = sheet.parent
        formats = workbook._date_formats, workbook._timedelta_formats
        super().__init__(part, sheet._shared_strings, True, workbook.epoch, *formats, rich_text=True)
        self._sheet, self._found = sheet, found

    def rows(self) -> Iterator[tuple[int, list[GridCell]]]:
        for number, row in self.parse():
            cells = {each["column"]: _cell(ReadOnlyCell(self._sheet, **each), self._found) for each in row}
            width = max((column for column, cell in cells.items() if cell.text), default=0)
            yield number - 1, [cells.get(column, EMPTY) for column in range(1, width + 1)]

    def merges(self) -> Iterator[Merge]:
        for each in self.merged_cells.mergeCell if self.merged_cells else ():
            yield each.min_row - 1, each.max_row, each.min_col - 1, each.max_col

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            self._found.left_out[UNSAVED] += 1
        return cell


def _cell(cell: Any, found: Book) -> GridCell:
    if (value := cell.value) is None or cell.data_type == "e":
        found.left_out[UNSAVED] += value is not None
        return EMPTY
    font = cell.font
    if isinstance(value, CellRichText):
        value = "".join(_kept(str(run), getattr(run, "font", font), found) for run in value)
    elif not _kept(str(value), font, found):
        return EMPTY
    value = text.tidied(unescape(value)) if isinstance(value, str) else value
    return shown.cell(value, cell.number_format, bool(font.b))


def _kept(words: str, font: Any, found: Book) -> str:
    return found.kept(words, font.strike, font.vertAlign == "superscript")
