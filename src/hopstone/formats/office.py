"""What DOCX and ODT share. Each is turned into plain HTML, which `html` knows how to set out as text."""

import dataclasses
import re
from html import escape

from hopstone.formats.html import from_html
from hopstone.records import Document

_TAG = re.compile(r"<[^>]*>")


def document(body: str, name: str, stated_title: str | None) -> Document:
    """A title in a file's properties is often its template's, so it is believed only if the text opens with it."""
    read = from_html(body, name)
    stated = " ".join((stated_title or "").split())
    is_title = stated and read.text[: len(stated) + 1].partition("\n")[0].casefold() == stated.casefold()
    return dataclasses.replace(read, title=stated) if is_title else read


def link(address: str | None, content: str) -> str:
    return f'<a href="{escape(address)}">{content}</a>' if address else content


def table(rows: list[list[str]], is_headed: bool) -> str:
    """The paragraphs of a cell run together, unless the table only lays out the page."""
    if all(len(row) < 2 for row in rows) or any("<table>" in cell for row in rows for cell in row):
        return "".join(cell for row in rows for cell in row)
    is_headed = is_headed or _looks_headed([[_TAG.sub("", cell).strip() for cell in row] for row in rows])
    lines = []
    for number, row in enumerate(rows):
        tag = "th" if is_headed and not number else "td"
        lines.append("".join(f"<{tag}>{re.sub(r'</?(?:p|h[12]|br)>', ' ', cell)}</{tag}>" for cell in row))
    return "<table><tr>" + "<tr>".join(lines) + "</table>"


def _looks_headed(rows: list[list[str]]) -> bool:
    """Few people mark the row of headings. Two columns may as well be labels and values, so they need more proof."""
    top, *rest = rows
    if not rest or not all(len(cell.split()) <= 4 and not re.search(r"\d|:$", cell) for cell in top):
        return False
    if len(top) != 2:
        return len(top) > 2
    columns = ([cell for cell in column if cell] for column in zip(*rest, strict=False))
    has_figures = any(column and all(re.search(r"\d", cell) for cell in column) for column in columns)
    return " " not in top[1] and (has_figures or top[0].casefold() == "name")
