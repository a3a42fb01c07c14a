"""PowerPoint's PPTX as one document, with a page for each slide. What the speaker's notes say follows their slide."""

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.formats import isolation, package
from hopstone.formats.file import File, Part
from hopstone.formats.markup import office, omissions, tables
from hopstone.formats.markup.numbering import Count, Level, integer
from hopstone.formats.markup.writer import LINE, Writer
from hopstone.formats.ooxml import PICTURES, Parts

_FURNITURE = ("sldNum", "dt", "ftr", "hdr", "sldImg")
_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PATTERNS = {"ParenBoth": "(%{})", "ParenR": "%{})"}


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, _parts, path, file.name, file.label)


def _parts(path: Path, name: str, label: str) -> list[Part]:
    with package.opened(path, label) as archive:
        parts, out = Parts(archive, label), Writer()
        main, root = parts.main("ppt/presentation.xml")
        slides = parts.related(main, "slide")
        people = (each for kind in ("commentAuthors", "authors") for each in parts.tree(parts.beside(main, kind)))
        authors = {each.get("id"): each.get("name") for each in people}
        titles = []
        for number, each in enumerate(root.findall("sldIdLst/sldId"), 1):
            out.page(str(number))
            titles.append(_slide(parts, slides.pop(each.get("id"), ""), authors, out))
    document = out.document(name)
    title = titles[0] if titles and titles[0] else None
    return [dataclasses.replace(document, title=title), *omissions.notices(label, out.left_out)]


def _slide(parts: Parts, name: str, authors: dict[str | None, str | None], out: Writer) -> str:
    """Gives its title."""
    title = _Shapes(parts, name).read(out)
    for notes in parts.related(name, "notesSlide").values():
        _Shapes(parts, notes).read(content := Writer(out))
        out.aside(content)
    for comments in parts.related(name, "comments").values():
        for comment in (each for each in parts.tree(comments).iter() if each.tag in ("cm", "reply")):
            (content := Writer(out)).write(comment.findtext("text"))
            for body in comment.findall("txBody"):
                _Shapes(parts, comments).text(body, content)
            out.aside(content, author=authors.get(comment.get("authorId")))
    out.space()
    return title


class _Shapes:
    def __init__(self, parts: Parts, name: str) -> None:
        self._parts, self._name, self._title = parts, name, ""
        self._addresses = parts.related(name, "hyperlink")

    def read(self, out: Writer) -> str:
        for tree in self._parts.tree(self._name).findall("cSld/spTree"):
            self._group(tree, out)
        return self._title

    def _group(self, group: Element, out: Writer) -> None:
        for shape in sorted(group, key=_position):
            kind = _placeholder(shape)
            if kind in _FURNITURE:
                if kind in ("ftr", "hdr") and "".join(shape.itertext()).strip():
                    out.leave_out(office.HEADERS)
            elif shape.tag in ("grpSp", "AlternateContent", "Choice"):
                self._group(shape, out)
            elif (body := shape.find("txBody")) is not None:
                start = out.here()
                self.text(body, out)
                if kind in ("title", "ctrTitle"):
                    self._title = self._title or " ".join(out.since(start).split())
            elif shape.tag != "Fallback":
                self._graphic(shape, out)

    def _graphic(self, shape: Element, out: Writer) -> None:
        if (table := shape.find(".//tbl")) is not None:
            is_headed = any(each.get("firstRow") in ("1", "true") for each in table.findall("tblPr"))
            rows = enumerate(table.findall("tr"))
            tables.write(out, [list(self._cells(row, is_headed and not number, out)) for number, row in rows])
        elif (diagram := shape.find(".//relIds")) is not None:
            data = self._parts.tree(self._parts.related(self._name, "diagramData").get(diagram.get("dm"), ""))
            for body in data.findall("ptLst/pt/t"):
                self.text(body, out)
        elif shape.find(".//oleObj") is not None:
            out.leave_out("embedded object")
        elif what := next((PICTURES[each.tag] for each in shape.iter() if each.tag in PICTURES), None):
            out.leave_out(what)

    def _cells(self, row: Element, is_heading: bool, out: Writer) -> Iterator[tables.TableCell]:
        for cell in row.findall("tc"):
            if not {"1", "true"} & {cell.get("hMerge"), cell.get("vMerge")}:
                content = Writer(out)
                for body in cell.findall("txBody"):
                    self.text(body, content)
                yield tables.TableCell(content, integer(cell.get("gridSpan")), integer(cell.get("rowSpan")), is_heading)

    def text(self, body: Element, out: Writer) -> None:
        count = Count()
        for paragraph in body.findall("p"):
            if "".join(paragraph.itertext()).strip():
                out.label(_number(paragraph, count))
            for run in paragraph:
                self._run(run, out)
            out.space()
            out.label("")

    def _run(self, run: Element, out: Writer) -> None:
        look = next((each.attrib for each in run.findall("rPr")), {})
        links = run.findall("rPr/hlinkClick")
        start = out.here() if links else 0
        with out.looking(
            look.get("strike", "noStrike") != "noStrike", bool(re.match("[1-9]", look.get("baseline", "")))
        ):
            out.write(run.findtext("t"))
        for link in links:
            out.link(start, self._addresses.get(link.get("id")))
        out.space(LINE if run.tag == "br" else "")


def _placeholder(shape: Element) -> str | None:
    return next((each.get("type", "body") for each in shape.findall("*/nvPr/ph")), None)


def _position(shape: Element) -> tuple[bool, int, int]:
    """The title, and then from the top down. A file has shapes in the order in which they were drawn."""
    corner = next((each.attrib for path in ("*/xfrm/off", "xfrm/off") for each in shape.findall(path)), {})
    return (
        _placeholder(shape) not in ("title", "ctrTitle"),
        integer(corner.get("y"), 0) // 100_000,
        integer(corner.get("x"), 0),
    )


def _number(paragraph: Element, count: Count) -> str:
    depth = next((integer(each.get("lvl"), 0) for each in paragraph.findall("pPr")), 0) + 1
    if (rule := paragraph.find("pPr/buAutoNum")) is None:
        count.numbers.pop(depth, None)
        return ""
    kind = rule.get("type", "")
    pattern = _PATTERNS.get(kind.removeprefix("arabic") if kind.startswith("arabic") else kind[7:], "%{}.").format(
        depth
    )
    return count.next({depth: Level(pattern, _STYLES.get(kind[:7], "1"), integer(rule.get("startAt")))}, depth)
