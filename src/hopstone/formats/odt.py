"""OpenDocument text, as it reads with tracked changes accepted. A note follows the paragraph that refers to it."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.errors import InputError
from hopstone.formats import isolation, office, package
from hopstone.formats.file import File
from hopstone.records import Document

_UNSEEN = frozenset(
    """annotation automatic-styles binary-data desc forms index-title-template note-citation ruby-text scripts title
    tracked-changes""".split()
)
_SIGNS = {"s": " ", "tab": " ", "line-break": "<br>"}
_MOST_REPEATS = 64


def read(file: File) -> Iterator[Document]:
    with file.on_disk() as path:
        yield isolation.call(file.label, _read, path, file.name, file.label)


def _read(path: Path, name: str, label: str) -> Document:
    with package.opened(path, label) as archive:
        names = archive.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.content(
            archive, "META-INF/manifest.xml", label
        ):
            raise InputError(f"{label} is encrypted. Open it with its password, and save a copy without one.")
        content = package.xml(archive, "content.xml", label)
        title = package.xml(archive, "meta.xml", label).findtext("meta/title") if "meta.xml" in names else None
    return office.document(_Writer(content).write(content), name, title)


class _Writer:
    def __init__(self, content: Element) -> None:
        derived = (style.get("name") for style in content.iter("style") if style.get("parent-style-name") == "Title")
        self._title_styles = {"Title", *derived}
        self._waiting: list[Element] = []  # notes and text boxes, until their paragraph or table ends
        self._depth = 0

    def write(self, element: Element) -> str:
        tag = element.tag
        if tag in _UNSEEN:
            return ""
        if tag in ("p", "h", "table"):
            return self._block(element)
        if tag == "a":
            return office.link(element.get("href"), self._inside(element))
        if tag in ("note-body", "text-box") and self._depth:
            self._waiting.append(element)
            return ""
        return _SIGNS.get(tag) or self._inside(element)

    def _inside(self, element: Element) -> str:
        return escape(element.text or "") + "".join(self.write(child) + escape(child.tail or "") for child in element)

    def _block(self, element: Element) -> str:
        self._depth += 1
        if element.tag == "table":
            rows = [self._cells(row) for row in _rows(element)]
            block = office.table(rows, element.find("table-header-rows") is not None)
        else:
            is_top = element.tag == "h" and element.get("outline-level", "1") == "1"
            tag = "h1" if is_top or element.get("style-name") in self._title_styles else "p"
            block = f"<{tag}>{self._inside(element)}</{tag}>"
        self._depth -= 1
        if not self._depth:
            waiting, self._waiting = self._waiting, []
            block += "".join(map(self._inside, waiting))
        return block

    def _cells(self, row: Element) -> list[str]:
        repeats = (min(int(cell.get("number-columns-repeated", 1)), _MOST_REPEATS) for cell in row)
        return [each for cell, times in zip(row, repeats, strict=True) for each in [self._inside(cell)] * times]


def _rows(group: Element) -> Iterator[Element]:
    for child in group:
        yield from [child] if child.tag == "table-row" else _rows(child)
