"""The parts of a DOCX or PPTX file, and how they refer to one another."""

import posixpath
import zipfile
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from hopstone.formats import package

PICTURES = {"pic": "picture", "imagedata": "picture", "chart": "chart", "relIds": "diagram", "contentPart": "ink note"}


class Parts:
    def __init__(self, archive: zipfile.ZipFile, label: str) -> None:
        self.label = label
        self._archive, self._names = archive, set(archive.namelist())
        self._relations: dict[str, Element] = {}

    def main(self, usual: str) -> tuple[str, Element]:
        name = next(iter(self.related("", "officeDocument").values()), usual)
        return name, package.xml(self._archive, name, self.label)

    def content(self, name: str) -> bytes:
        return package.content(self._archive, name, self.label) if name in self._names else b""

    def tree(self, name: str) -> Element:
        return package.xml(self._archive, name, self.label) if name in self._names else Element("none")

    def related(self, name: str, kind: str) -> dict[str | None, str]:
        """By id, the parts or addresses of one kind that a part refers to. Each part has ids of its own."""
        folder, base = posixpath.split(name)
        if name not in self._relations:
            self._relations[name] = self.tree(posixpath.join(folder, "_rels", f"{base}.rels"))
        found = (each for each in self._relations[name] if each.get("Type", "").endswith(f"/{kind}"))
        targets = {each.get("Id"): each.get("Target", "") for each in found}
        if kind == "hyperlink":
            return targets
        return {id: posixpath.normpath(posixpath.join(folder, unquote(to))).lstrip("/") for id, to in targets.items()}

    def beside(self, name: str, kind: str) -> str:
        """The one part of a kind that belongs to another, such as its styles."""
        return next(iter(self.related(name, kind).values()), posixpath.join(posixpath.dirname(name), f"{kind}.xml"))


def value(element: Element | None, path: str) -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else found.get("val", "")


def is_on(element: Element | None, path: str) -> bool:
    return element is not None and element.find(path) is not None and value(element, path) not in ("0", "false", "off")
