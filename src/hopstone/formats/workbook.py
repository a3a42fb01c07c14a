"""The cells of an xlsx workbook's visible sheets. A formula gives the value that was last saved for it."""

import datetime
from collections.abc import Iterable
from pathlib import Path

from hopstone.formats import isolation, package, text
from hopstone.formats.labels import Cells


def sheets(path: Path, label: str) -> dict[str, Iterable[Cells]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    found: dict[str, Iterable[Cells]] = {}
    with package.opened(path, label) as archive, path.open("rb") as stream:
        package.check_prologs(archive, label)
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets:
            sheet.reset_dimensions()  # many programs state them wrongly
            rows = []
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if number % 1000 == 0:
                    isolation.headway()
                if width := max((at for at, cell in enumerate(row, 1) if cell is not None), default=0):
                    rows.append((number, [text.tidied(unescape(_shown(cell))) for cell in row[:width]]))
            if rows and sheet.sheet_state == "visible":
                found[sheet.title] = rows
    return found


def _shown(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)
