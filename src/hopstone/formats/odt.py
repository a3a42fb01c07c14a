"""OpenDocument text, packed or flat, as it reads with tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.errors import InputError
from hopstone.formats import isolation, package
from hopstone.formats.file import File, Part
from hopstone.formats.markup import office, tables, ticks
from hopstone.formats.markup.numbering import Count, Level, integer
from hopstone.formats.markup.writer import LINE, Writer

_UNSEEN = frozenset(
    """binary-data change-info desc forms index-title-template note-citation number ruby-text script title
    tracked-changes""".split()
)
_MOST_REPEATS = 64


def read(file: File) -> Iterator[Part]:
    if file.head(2) != b"PK":
        yield from isolation.call(file.label, _flat, file.content(), file.name, file.label)
        return
    with file.on_disk() as path:
        yield from isolation.call(file.label, _packed, path, file.name, file.label)


def _packed(path: Path, name: str, label: str) -> list[Part]:
    with package.opened(path, label) as archive:
        names, manifest = archive.namelist(), "META-INF/manifest.xml"
        if manifest in names and b"encryption-data" in package.content(archive, manifest, label):
            raise InputError(f"{label} is encrypted. Open it with its password, and save a copy without one.")
        root = Element("document")
        for part in (*(each for each in ("meta.xml", "styles.xml") if each in names), "content.xml"):
            root.extend(package.xml(archive, part, label))
    return _parts(root, name, label)


def _flat(data: bytes, name: str, label: str) -> list[Part]:
    return _parts(package.parsed(data, label), name, label)


def _parts(root: Element, name: str, label: str) -> list[Part]:
    reader, writer = _Reader(root), Writer()
    for body in root.findall("body"):
        reader.write(body, writer)
    margins = (each for page in root.iter("master-page") for each in page if each.tag.startswith(("header", "footer")))
    if any(re.search(r"[^\W\d]", "".join(each.itertext())) for each in margins):
        writer.leave_out(office.HEADERS)
    pages = next((each.get("page-count") for each in root.iter("document-statistic")), None)
    return office.parts(writer, name, label, reader.heading, root.findtext("meta/title"), pages)


class _Reader:
    def __init__(self, root: Element) -> None:
        self.heading = ""
        self._styles = {(style.get("family"), style.get("name")): style for style in root.iter("style")}
        self._levels = {style.get("name"): _levels(style) for style in root.iter("list-style")}
        self._outline, self._headings = next(map(_levels, root.iter("outline-style")), {}), Count()
        self._deleted = {region.get("id"): region.find("deletion") for region in root.iter("changed-region")}
        self._controls = {each.get("id"): each for form in root.iter("forms") for each in form.iter()}
        self._counts: dict[str | None, Count] = defaultdict(Count)  # by a list's id, and by its style

    def write(self, element: Element, out: Writer) -> None:
        match tag := element.tag:
            case "p" | "h":
                self._paragraph(element, out)
            case "span" | "a":
                start = out.here() if tag == "a" else 0
                self._styled(element, self._style("text", element), out)
                out.link(start, element.get("href"))
            case "list":
                self._list(element, out)
            case "table":
                tables.write(out, list(self._rows(element, out)))
            case "note-body" | "annotation" | "text-box" | "custom-shape":
                content = Writer(out)
                content.is_struck &= tag != "annotation"
                for child in element if tag != "annotation" else (*element.findall("p"), *element.findall("list")):
                    self.write(child, content)
                out.aside(content, tag in ("note-body", "annotation"), element.findtext("creator"))
            case "change" if (deleted := self._deleted.pop(element.get("change-id"), None)) is not None:
                with out.looking(struck=True):
                    out.write(" ".join("".join(each.itertext()) for each in deleted if each.tag != "change-info"))
            case "frame" if element.find("text-box") is None and element.find("table") is None:
                out.leave_out("picture" if element.find("object") is None else "embedded object")
            case _:
                self._other(element, out)

    def _other(self, element: Element, out: Writer) -> None:
        tag = element.tag
        if tag in ("s", "tab"):
            out.write(" ")
        elif tag == "line-break":
            out.space(LINE)
        elif tag == "soft-page-break":
            out.page()
        elif tag == "control" and (control := self._controls.get(element.get("control"))) is not None:
            is_ticked = control.get("current-state") == "checked" or control.get("current-selected") == "true"
            shown = ticks.box(is_ticked) + control.get("label", "")
            out.write(shown if control.tag in ("checkbox", "radio") else f" {control.get('current-value', '')} ")
        elif element.get("display") == "none" or element.get("is-hidden") == "true":
            if "".join(element.itertext()).strip():
                out.leave_out(office.HIDDEN)
        elif tag not in _UNSEEN:
            self._inside(element, out)

    def _inside(self, element: Element, out: Writer) -> None:
        out.write(element.text)
        for child in element:
            self.write(child, out)
            out.write(child.tail)

    def _style(self, family: str, element: Element) -> dict[str, str]:
        """Its properties and those of its parents, with the name of each as a key."""
        found: dict[str, str] = {}
        name = element.get("style-name")
        while name and name not in found:
            found[name] = "style"
            if (style := self._styles.get((family, name))) is None:
                break
            found = {key: value for each in (style, *style) for key, value in each.attrib.items()} | found
            name = style.get("parent-style-name")
        return found

    def _styled(self, element: Element, style: dict[str, str], out: Writer) -> None:
        if style.get("display") == "none":
            out.leave_out(office.HIDDEN)
            return
        line, position = style.get("text-line-through-style"), style.get("text-position")
        is_raised = None if position is None else bool(re.match(r"super|[1-9]", position))
        with out.looking(None if line is None else line != "none", is_raised):
            self._inside(element, out)

    def _paragraph(self, paragraph: Element, out: Writer) -> None:
        style, level = self._style("paragraph", paragraph), integer(paragraph.get("outline-level"))
        out.space()
        if style.get("break-before") == "page" or style.get("master-page-name"):
            out.page()
        if paragraph.tag == "h" and paragraph.get("is-list-header") != "true" and not out.is_labelled:
            out.label(self._headings.next(self._outline, level))
        start = out.here()
        self._styled(paragraph, style, out)
        if not self.heading and ((paragraph.tag == "h" and level == 1) or "Title" in style):
            self.heading = " ".join(out.since(start).split())
        out.space()
        out.label("")
        if style.get("break-after") == "page":
            out.page()

    def _list(self, element: Element, out: Writer, outer: tuple[str | None, Count, int] | None = None) -> None:
        name, count, depth = outer or (element.get("style-name"), Count(), 1)
        if not outer:
            if element.get("continue-list") or element.get("continue-numbering") == "true":
                count = self._counts[element.get("continue-list") or name]
            self._counts[element.get("id")] = self._counts[name] = count
        levels = self._levels.get(element.get("style-name") or name, self._outline if name == "Outline" else {})
        for item in element:
            if item.tag == "list-item" and (item.find("p") is not None or item.find("h") is not None):
                out.label(count.next(levels, depth, integer(item.get("start-value"), 0) or None))
            for child in item:
                if child.tag == "list":
                    self._list(child, out, (name, count, depth + 1))
                else:
                    self.write(child, out)

    def _rows(self, group: Element, out: Writer) -> Iterator[list[tables.TableCell]]:
        for child in group:
            if child.tag == "table-row":
                yield [self._cell(each, group, out) for each in child.findall("table-cell") for _ in _repeats(each)]
            else:
                yield from self._rows(child, out)

    def _cell(self, cell: Element, group: Element, out: Writer) -> tables.TableCell:
        self._inside(cell, content := Writer(out))
        is_bold = [self._style("paragraph", each).get("font-weight") == "bold" for each in cell.findall("p")]
        is_heading = group.tag == "table-header-rows" or (any(is_bold) and all(is_bold))
        columns, rows = (integer(cell.get(f"number-{each}-spanned")) for each in ("columns", "rows"))
        return tables.TableCell(content, columns, rows, is_heading)


def _repeats(cell: Element) -> range:
    return range(min(integer(cell.get("number-columns-repeated")), _MOST_REPEATS))


def _levels(style: Element) -> dict[int, Level]:
    levels = {}
    for each in style:
        depth, numerals = integer(each.get("level")), each.get("num-format", "")
        shown = range(max(depth - integer(each.get("display-levels")), 0) + 1, min(depth, 10) + 1)
        pattern = each.get("num-prefix", "") + ".".join(f"%{at}" for at in shown) + each.get("num-suffix", "")
        levels[depth] = Level(pattern if numerals else "", numerals, integer(each.get("start-value")))
    return levels
