"""Word's DOCX, as it reads with tracked changes accepted. A note follows the paragraph that refers to it."""

import posixpath
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.formats import isolation, office, package
from hopstone.formats.file import File
from hopstone.records import Document

_UNSEEN = frozenset("del moveFrom Fallback pPr rPr sdtPr sectPr rt".split())
_SIGNS = {"tab": " ", "ptab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def read(file: File) -> Iterator[Document]:
    with file.on_disk() as path:
        yield isolation.call(file.label, _read, path, file.name, file.label)


def _read(path: Path, name: str, label: str) -> Document:
    with package.opened(path, label) as archive:
        parts = _Parts(archive, label)
        main = next(iter(parts.related("", "officeDocument").values()), "word/document.xml").lstrip("/")
        body = _Writer(parts, main).write(package.xml(archive, main, label))
        return office.document(body, name, parts.tree("docProps/core.xml").findtext("title"))


class _Parts:
    def __init__(self, archive: zipfile.ZipFile, label: str) -> None:
        self._archive, self._label = archive, label

    def tree(self, name: str) -> Element:
        return package.xml(self._archive, name, self._label) if name in self._archive.namelist() else Element("none")

    def related(self, name: str, kind: str) -> dict[str | None, str]:
        folder, base = posixpath.split(name)
        relations = self.tree(posixpath.join(folder, "_rels", f"{base}.rels"))
        return {
            each.get("Id"): each.get("Target", "") for each in relations if each.get("Type", "").endswith(f"/{kind}")
        }


class _Writer:
    def __init__(self, parts: _Parts, main: str) -> None:
        self._addresses = parts.related(main, "hyperlink")
        self._styles = {  # their ids are translated, and their names are not
            style.get("styleId"): _value(style, "name").lower() for style in parts.tree("word/styles.xml")
        }
        self._notes = {
            (f"{note.tag}Reference", note.get("id")): note
            for name in ("word/footnotes.xml", "word/endnotes.xml")
            for note in parts.tree(name)
        }
        self._waiting: list[Element] = []  # notes and text boxes, until their paragraph or table ends
        self._depth = 0

    def write(self, element: Element) -> str:
        tag = element.tag
        if tag in _UNSEEN or (tag == "r" and _is_on(element, "rPr/vanish")):
            return ""
        if tag == "t":
            return escape(element.text or "")
        if tag in ("p", "tbl"):
            return self._block(element)
        if tag == "hyperlink":
            return office.link(self._addresses.get(element.get("id")), self._inside(element))
        aside = element if tag == "txbxContent" else self._notes.pop((tag, element.get("id")), None)
        if aside is not None:
            self._waiting.append(aside)
            return ""
        return _SIGNS.get(tag) or self._inside(element)

    def _inside(self, element: Element) -> str:
        return "".join(map(self.write, element))

    def _block(self, element: Element) -> str:
        self._depth += 1
        if element.tag == "tbl":
            block = self._table(element)
        else:
            style = _value(element, "pPr/pStyle")
            tag = "h1" if self._styles.get(style, style.lower()) in ("title", "heading 1", "heading1") else "p"
            block = f"<{tag}>{self._inside(element)}</{tag}>"
        self._depth -= 1
        if not self._depth:
            waiting, self._waiting = self._waiting, []
            block += "".join(map(self._inside, waiting))
        return block

    def _table(self, table: Element) -> str:
        found = _within(table, "tr")
        rows: list[list[str]] = []
        for row in found:
            cells: list[str] = []
            for cell in _within(row, "tc"):
                merge, above = cell.find("tcPr/vMerge"), rows[-1][len(cells) :] if rows else []
                goes_on = merge is not None and merge.get("val") != "restart" and above
                cells.append(above[0] if goes_on else self._inside(cell))
                cells += [""] * min(int(_value(cell, "tcPr/gridSpan") or 1) - 1, 63)
            rows.append(cells)
        is_headed = len(found) > 1 and (_is_on(found[0], "trPr/tblHeader") or _is_bold(found[0]) > _is_bold(found[1]))
        return office.table(rows, is_headed)


def _within(element: Element, tag: str) -> list[Element]:
    """Rows or cells, which a form may wrap in content controls."""
    return [
        found for child in element for found in ([child] if child.tag == tag else child.findall(f"sdtContent/{tag}"))
    ]


def _value(element: Element, path: str) -> str:
    return "" if (found := element.find(path)) is None else found.get("val", "")


def _is_on(element: Element, path: str) -> bool:
    return element.find(path) is not None and _value(element, path) not in _OFF


def _is_bold(row: Element) -> bool:
    return all(_is_on(run, "rPr/b") for run in row.iter("r") if run.findtext("t", "").strip())
