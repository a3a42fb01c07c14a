"""Word's DOCX, as it reads with tracked changes accepted."""

import contextlib
import email
import email.policy
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from hopstone.formats import html, isolation, kinds, limits, package, rtf, text
from hopstone.formats.file import File, Part
from hopstone.formats.markup import office, tables, ticks
from hopstone.formats.markup.numbering import integer
from hopstone.formats.markup.wordstyles import Styles
from hopstone.formats.markup.writer import LINE, Writer
from hopstone.formats.ooxml import PICTURES, Parts, is_on, value

_UNSEEN = frozenset("Fallback pPr rPr sdtPr sdtEndPr sectPr rt".split())
_SIGNS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_BOXES = {"FE": True, "FD": True, "78": True, "52": True, "53": True, "54": True, "A8": False, "6F": False, "A3": False}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, parts, path, file.name, file.label)


def parts(path: Path, name: str, label: str) -> list[Part]:
    with package.opened(path, label) as archive:
        package_parts, writer = Parts(archive, label), Writer()
        heading = _Reader(package_parts).read(writer)
        title = package_parts.tree("docProps/core.xml").findtext("title")
        pages = package_parts.tree("docProps/app.xml").findtext("Pages")
    return office.parts(writer, name, label, heading, title, pages)


@dataclass
class _Field:
    """Its instruction comes first, and then what it shows, from `start`."""

    instruction: str = ""
    start: int | None = None
    out: Writer | None = None


class _Reader:
    def __init__(self, parts: Parts, depth: int = 0) -> None:
        self._parts, self._depth = parts, depth
        self._main, self._root = parts.main("word/document.xml")
        self._styles = Styles(*(parts.tree(parts.beside(self._main, kind)) for kind in ("styles", "numbering")))
        holders = {tag: parts.beside(self._main, kind) for tag, kind in _NOTES.items()}
        self._notes = {
            (tag, note.get("id")): (part, note) for tag, part in holders.items() for note in parts.tree(part)
        }
        self._addresses = {part: parts.related(part, "hyperlink") for part in (self._main, *holders.values())}
        self._chunks = parts.related(self._main, "aFChunk")
        self._part, self._style, self._heading = self._main, "", ""
        self._fields: list[_Field] = []

    def read(self, out: Writer) -> str:
        """Gives the first top-level heading."""
        self._write(self._root, out)
        margins = (name for kind in ("header", "footer") for name in self._parts.related(self._main, kind).values())
        if any(re.search(r"[^\W\d]", each.text or "") for name in margins for each in self._parts.tree(name).iter("t")):
            out.leave_out(office.HEADERS)
        return self._heading

    def _write(self, element: Element, out: Writer) -> None:
        match tag := element.tag:
            case "p":
                self._paragraph(element, out)
            case "r":
                self._run(element, out)
            case "tbl":
                tables.write(out, tables.merged([self._row(row, out) for row in _within(element, "tr")]))
            case "del" | "moveFrom" | "sup":
                with out.looking(struck=tag != "sup" or None, raised=tag == "sup" or None):
                    self._inside(element, out)
            case "hyperlink" | "fldSimple":
                start = out.here()
                self._inside(element, out)
                out.link(
                    start, self._addresses[self._part].get(element.get("id")) or office.address(element.get("instr"))
                )
            case "txbxContent":
                self._aside(element, self._part, out, is_note=False)
            case "altChunk":
                self._chunk(self._chunks.pop(element.get("id"), ""), out)
            case "object" | "subDoc":
                out.leave_out("embedded object")
            case _ if tag in PICTURES:
                out.leave_out(PICTURES[tag])
            case _ if tag not in _UNSEEN and not is_on(element, "sdtPr/showingPlcHdr"):  # a form's prompt
                self._inside(element, out)

    def _inside(self, element: Element, out: Writer) -> None:
        for child in element:
            self._write(child, out)

    def _paragraph(self, paragraph: Element, out: Writer) -> None:
        properties, self._style = self._styles.of_paragraph(paragraph), value(paragraph, "pPr/pStyle")
        is_title = self._styles.is_title(self._style)
        is_joined = any(paragraph.find(f"pPr/rPr/{tag}") is not None for tag in ("del", "moveFrom"))
        if is_on(properties, "pageBreakBefore"):
            out.page()
        if not is_joined:
            out.label(self._styles.number(properties))
        start = out.here()
        self._inside(paragraph, out)
        if is_title and not self._heading:
            self._heading = " ".join(out.since(start).split())
        frame = properties.find("framePr")
        if not is_joined and (frame is None or frame.get("dropCap", "none") == "none"):
            out.space()
        out.label("")
        if paragraph.find("pPr/sectPr") is not None and value(paragraph, "pPr/sectPr/type") != "continuous":
            out.page()

    def _run(self, run: Element, out: Writer) -> None:
        look = self._styles.of_run(run, self._style)
        is_hidden = is_on(look, "vanish")
        is_raised = value(look, "vertAlign") == "superscript" or integer(value(look, "position"), 0) > 3
        with out.looking(is_on(look, "strike") or is_on(look, "dstrike") or None, is_raised or None):
            for child in run:
                if child.tag in ("fldChar", "instrText"):
                    self._field(child, out)
                elif note := self._notes.pop((child.tag, child.get("id")), None):
                    self._aside(note[1], note[0], out, is_note=True)
                    if child.get("customMarkFollows") in ("1", "true"):
                        break
                elif is_hidden and (child.text or "").strip():
                    out.leave_out(office.HIDDEN)
                elif not is_hidden and all(field.start is not None for field in self._fields):
                    self._content(child, out)

    def _content(self, element: Element, out: Writer) -> None:
        tag = element.tag
        if tag in ("t", "delText") or tag in _SIGNS:
            out.write(_SIGNS.get(tag) or element.text)
        elif tag in ("br", "cr", "lastRenderedPageBreak"):
            out.space(LINE if tag in ("br", "cr") else "")
            if tag == "lastRenderedPageBreak" or element.get("type") == "page":
                out.page()
        elif tag == "sym":
            is_ticked = _BOXES.get(element.get("char", "")[-2:].upper())
            if is_ticked is not None and element.get("font", "").startswith("Wingdings"):
                out.write(ticks.box(is_ticked))
            else:
                out.leave_out("symbol")
        else:
            self._write(element, out)

    def _field(self, element: Element, out: Writer) -> None:
        stage = element.get("fldCharType")
        if stage == "begin":
            self._fields.append(_Field())
            out.write(_filled_in(element))
        elif self._fields and stage == "separate":
            self._fields[-1].start, self._fields[-1].out = out.here(), out
        elif self._fields and stage == "end":
            if (field := self._fields.pop()).start is not None and field.out is out:
                out.link(field.start, office.address(field.instruction))
        elif self._fields:
            self._fields[-1].instruction += element.text or ""

    def _aside(self, element: Element, part: str, out: Writer, is_note: bool) -> None:
        outer = self._part, self._style, self._fields
        self._part, self._fields = part, []
        content = Writer(out)
        content.is_struck &= element.tag != "comment"
        self._inside(element, content)
        out.aside(content, is_note, element.get("author"))
        self._part, self._style, self._fields = outer

    def _row(self, row: Element, out: Writer) -> list[tuple[tables.TableCell, str]]:
        skipped = integer(value(row, "trPr/gridBefore"), 0)
        cells = [(tables.TableCell(Writer(out), skipped), "")] if skipped else []
        for cell in _within(row, "tc"):
            with (content := Writer(out)).looking(struck=row.find("trPr/del") is not None or None):
                self._inside(cell, content)
            is_heading = is_on(row, "trPr/tblHeader") or self._is_bold(cell)
            merges = {"above": cell.find("tcPr/vMerge"), "left": cell.find("tcPr/hMerge")}
            part_of = (side for side, merge in merges.items() if merge is not None and merge.get("val") != "restart")
            columns = integer(value(cell, "tcPr/gridSpan"))
            cells.append((tables.TableCell(content, columns, 1, is_heading), next(part_of, "")))
        return cells

    def _is_bold(self, cell: Element) -> bool:
        runs = [(run, p) for p in cell.findall("p") for run in p.iter("r") if run.findtext("t", "").strip()]
        return bool(runs) and all(is_on(self._styles.of_run(run, value(p, "pPr/pStyle")), "b") for run, p in runs)

    def _chunk(self, name: str, out: Writer) -> None:
        """Another file, which Word takes into the text when it opens this one."""
        data, label = self._parts.content(name), f"{self._parts.label}/{name}"
        ending = kinds.by_opening(data[: kinds.OPENING])
        if ending == ".zip" and self._depth < limits.NESTING:
            with contextlib.closing(zipfile.ZipFile(io.BytesIO(data))) as archive:
                _Reader(Parts(archive, label), self._depth + 1).read(out)
        elif ending == ".rtf":
            rtf.write(out, data, label)
        elif kinds.ending(name) in (".mht", ".mhtml"):
            body = email.message_from_bytes(data, policy=email.policy.default).get_body(("html", "plain"))
            html.write(out, body.get_content() if body else "", label)
        elif ending == ".html" or kinds.ending(name) in (".htm", ".html", ".xhtml"):
            html.write(out, text.marked_up(data, label), label)
        elif data and ending == ".txt":
            out.insert(text.decoded(data, label).strip())
        else:
            out.leave_out("embedded object")


def _within(element: Element, tag: str) -> Iterator[Element]:
    """Rows or cells, which a form may wrap in content controls and repeating sections."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _within(child, tag)


def _filled_in(field: Element) -> str:
    """A tick or a choice from a list, which the older form fields do not hold as text."""
    if (box := field.find("ffData/checkBox")) is not None:
        return ticks.box(is_on(box, "checked" if box.find("checked") is not None else "default"))
    entries = field.findall("ffData/ddList/listEntry")[integer(value(field, "ffData/ddList/result"), 0) :]
    return entries[0].get("val", "") if entries else ""
