"""OpenDocument spreadsheets, which store each cell as it is shown."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.formats import package, text
from hopstone.formats.file import overgrown
from hopstone.formats.header import EMPTY, GridCell
from hopstone.formats.sheets.book import COMMENTS, HIDDEN, UNSAVED, Book, Merge

_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}
_WIDEST, _MOST_REPEATS = 1 << 14, 10_000  # columns; copies of a row that is not empty


def book(path: Path, label: str) -> Book:
    with package.opened(path, label) as archive:
        content = package.xml(archive, "content.xml", label)
    styles = {
        style.get("name"): {key: value for part in style for key, value in part.attrib.items()}
        for style in content.iter("style")
    }
    reader = _Reader(styles, label)
    for table in content.iterfind("body/spreadsheet/table"):
        if reader.style(table).get("display") == "false":
            reader.book.left_out[HIDDEN] += 1
        else:
            merges: list[Merge] = []
            reader.book.add(table.get("name", ""), reader.rows(table, merges), merges)
    return reader.book


class _Reader:
    def __init__(self, styles: dict[str | None, dict[str, str]], label: str) -> None:
        self.book = Book()
        self._styles, self._label = styles, label

    def style(self, element: Element) -> dict[str, str]:
        return self._styles.get(element.get("style-name", ""), {})

    def rows(self, table: Element, merges: list[Merge]) -> Iterator[tuple[int, list[GridCell]]]:
        defaults = [
            self._styles.get(column.get("default-cell-style-name", ""), {})
            for column in table.iter("table-column")
            for _ in range(min(_count(column, "columns-repeated"), _WIDEST))
        ]
        number = 0
        for row in table.iter("table-row"):
            cells: list[GridCell] = []
            column = 0
            for element in row:
                repeats = min(_count(element, "columns-repeated"), _WIDEST - column)
                if element.tag == "table-cell" and len(element):
                    own = self.style(element) if element.get("style-name") else [*defaults[column : column + 1], {}][0]
                    cells += [EMPTY] * (column - len(cells)) + [self._cell(element, own) for _ in range(repeats)]
                    height, width = _count(element, "rows-spanned"), _count(element, "columns-spanned")
                    merges += [(number, number + height, column, column + width)] * (height * width > 1)
                column += repeats
            if cells and _count(row, "rows-repeated") > _MOST_REPEATS:
                raise overgrown(self._label)
            yield from ((number + each, cells[:]) for each in range(_count(row, "rows-repeated") if cells else 0))
            number += _count(row, "rows-repeated")

    def _cell(self, element: Element, style: dict[str, str]) -> GridCell:
        self.book.left_out[COMMENTS] += len(element.findall("annotation"))
        if element.get("value-type") == "error":
            self.book.left_out[UNSAVED] += 1
            return EMPTY
        shown = text.tidied("\n".join(self._words(each, style) for each in element.findall("p"))).strip()
        has_all_parts = len(re.findall(r"\d+|[^\W\d]+", shown)) > 2
        date = element.get("date-value", "")[:10] if has_all_parts else ""
        return GridCell(shown, is_heading=style.get("font-weight") == "bold", date=date or None)

    def _words(self, element: Element, style: dict[str, str]) -> str:
        style = style | self.style(element)
        is_struck = (style.get("text-line-through-type") or style.get("text-line-through-style", "none")) != "none"
        is_raised = bool(re.match(r"super|[1-9]", style.get("text-position", "")))
        parts = [self.book.kept(element.text or "", is_struck, is_raised)]
        for child in element:
            parts += (
                _SPACES.get(child.tag) or self._words(child, style),
                self.book.kept(child.tail or "", is_struck, is_raised),
            )
        return "".join(parts)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"number-{what}", 1))
