"""The workbooks of Excel 2003 and before."""

import io
from pathlib import Path
from typing import Any

import xlrd

from hopstone.errors import InputError
from hopstone.formats import text
from hopstone.formats.header import EMPTY, GridCell
from hopstone.formats.sheets import shown
from hopstone.formats.sheets.book import COMMENTS, HIDDEN, UNSAVED, Book

_SUPERSCRIPT = 1


def book(path: Path, label: str) -> Book:
    try:
        workbook = xlrd.open_workbook(file_contents=path.read_bytes(), formatting_info=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        raise InputError(f"{label} is encrypted, or is no workbook ({error}). Save it with no password.") from error
    found = Book()
    for sheet in workbook.sheets():
        if sheet.visibility:
            found.left_out[HIDDEN] += 1
            continue
        found.left_out[COMMENTS] += len(sheet.cell_note_map)
        rows = ([_cell(sheet, row, column, found) for column in range(sheet.ncols)] for row in range(sheet.nrows))
        found.add(sheet.name, enumerate(rows), sheet.merged_cells)
    return found


def _cell(sheet: Any, row: int, column: int, found: Book) -> GridCell:
    cell, workbook = sheet.cell(row, column), sheet.book
    if (value := cell.value) == "":
        return EMPTY
    style = workbook.xf_list[cell.xf_index]
    font = workbook.font_list[style.font_index]
    if cell.ctype == xlrd.XL_CELL_TEXT:
        runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ())]
        ends = [*(start for start, _ in runs[1:]), len(value)]
        parts = ((value[start:end], workbook.font_list[each]) for (start, each), end in zip(runs, ends, strict=True))
        value = text.tidied("".join(_run(words, each, found) for words, each in parts if words))
    elif cell.ctype == xlrd.XL_CELL_ERROR or not _run(str(value), font, found):
        found.left_out[UNSAVED] += cell.ctype == xlrd.XL_CELL_ERROR
        return EMPTY
    elif cell.ctype == xlrd.XL_CELL_DATE:
        value = xlrd.xldate_as_datetime(value, workbook.datemode)
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    return shown.cell(value, workbook.format_map[style.format_key].format_str or "General", font.weight > 400)


def _run(words: str, font: Any, found: Book) -> str:
    return found.kept(words, is_struck=font.struck_out, is_raised=font.escapement == _SUPERSCRIPT)
