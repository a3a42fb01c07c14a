"""A workbook's cells read as they are shown, whichever program saved it."""

import datetime
import io
import subprocess
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from hopstone import Document, formats
from hopstone.formats import Notice
from hopstone.formats.sheets import shown

ROWS = [
    "Name: Olive Orme; Birth Date: May 1901; Birth Place: Louth; Share: 12.5%; Rent: £1,250.00",
    "Name: Phoebe Pell; Birth Date: 04/06/02; Birth Place: Louth; Share: 1893; Rent: Hull",
    "Ship: Tern; Built: 1860",
]


def register():
    book = openpyxl.Workbook()
    sheet = book.active
    marked = CellRichText("1893", TextBlock(InlineFont(vertAlign="superscript"), "4"))
    corrected = CellRichText(TextBlock(InlineFont(strike=True), "York "), "Hull")
    for row in [
        ["Name", "Birth", None, "Share", "Rent"],
        [None, "Date", "Place"],
        ["Olive Orme", datetime.date(1901, 5, 1), "Louth", 0.125, 1250],
        ["Phoebe Pell", datetime.date(1902, 6, 4), None, marked, corrected],
        [],
        ["Ship", "Built", "Lost"],
        ["Tern", 1860, 1871],
    ]:
        sheet.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:D2", "E1:E2", "C3:C4"):
        sheet.merge_cells(cells)
    for cell, code in {"B3": "mmmm yyyy", "B4": "dd/mm/yy", "D3": "0.0%", "E3": '"£"#,##0.00'}.items():
        sheet[cell].number_format = code
    sheet["C7"].font = Font(strike=True)
    sheet["A3"].comment = Comment("Check this.", "Ada")
    book.create_sheet("Drafts").append(["Old", "rows"])
    book["Drafts"].sheet_state = "hidden"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def check(content, suffix):
    parts = list(formats.read_stream(io.BytesIO(content), "a", suffix=suffix))
    rows = [part for part in parts if not isinstance(part, Notice)]
    assert [row.text if isinstance(row, Document) else row for row in rows] == ROWS
    assert rows[1].cells[1].date == "1902-06-04"
    assert {part.message for part in parts if isinstance(part, Notice)} == {
        f"a: {what} were left out ({count})."
        for what, count in {"hidden sheets": 1, "comments": 1, "struck-out words": 2, "raised note marks": 1}.items()
    }


def test_xlsx():
    check(register(), ".xlsx")


def test_strict_xlsx():
    with zipfile.ZipFile(io.BytesIO(register())) as usual, zipfile.ZipFile(buffer := io.BytesIO(), "w") as strict:
        for name in usual.namelist():
            part = usual.read(name)
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(b"schemas.openxmlformats.org/%b/2006" % kind, b"purl.oclc.org/ooxml/%b" % kind)
            strict.writestr(name, part)
    check(buffer.getvalue(), ".xlsx")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_as_libreoffice_saves_it(kind, soffice, tmp_path, tmp_path_factory):
    (tmp_path / "a.xlsx").write_bytes(register())
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'calc').as_uri()}"
    subprocess.run([soffice, profile, "--convert-to", kind, "--outdir", "out", "a.xlsx"], cwd=tmp_path, check=True)
    check((tmp_path / f"out/a.{kind}").read_bytes(), f".{kind}")


def test_a_formula_with_no_value_is_reported():
    book = openpyxl.Workbook()
    for row in (["Name", "Age"], ["Olive Orme", "=1+1"]):
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    notice, row = formats.read_stream(io.BytesIO(buffer.getvalue()), "a", suffix=".xlsx")
    assert ("without a value" in notice.message, row.text) == (True, "Name: Olive Orme")


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (1851.0, "General", "1851"),
        (0.1 + 0.2, "General", "0.3"),
        (-2.5, "0", "-3"),
        (0.5, "#.##", "0.5"),
        (12, "@", "12"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-5, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_)', "$(5)"),
        (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_)', "$-"),
        (48, '0 "tons"', "48 tons"),
        (5551234, "000-0000", "555-1234"),
        (12345, "0.00E+00", "1.23E+04"),
        (datetime.datetime(1901, 5, 3), "[$-409]d\\-mmm\\-yyyy;@", "3-May-1901"),
        (datetime.datetime(1901, 5, 3), "dddd, mmmm d, yyyy", "Friday, May 3, 1901"),
        (datetime.datetime(1901, 5, 3), "mm-dd-yy", "1901-05-03"),
        (datetime.time(14, 5), "h:mm AM/PM", "2:05 PM"),
        (datetime.timedelta(hours=30), "[h]:mm", "30:00"),
    ],
)
def test_a_format_code(value, code, expected):
    assert shown.cell(value, code, False).text == expected
