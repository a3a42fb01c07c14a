"""PAGE XML, with the tables and the tags that Transkribus adds to it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hopstone.formats import package, transcripts
from hopstone.formats.file import File, Part
from hopstone.formats.paged import regions
from hopstone.formats.paged.marked import Mark
from hopstone.formats.paged.page import Box, Word

_TAG = re.compile(r"([\w-]{1,50}) ?\{([^{}]*)\}")  # person {offset:4; length:8;}
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_NAMES = ("person", "place", "organization")
_READINGS = {"abbrev": "expansion", "sic": "correction"}
_CELL = {"row": "rowIndex", "col": "columnIndex", "rowSpan": "rowSpan", "colSpan": "colSpan"}

Tags = list[tuple[str, dict[str, str]]]


def read(file: File) -> Iterator[Part]:
    return transcripts.read(file, scans)


def scans(data: bytes, label: str) -> Iterator[regions.Scan]:
    for page in package.parsed(data, label).iter("Page"):
        width, height = ([*transcripts.numbers(page.get(key)), 0][0] for key in ("imageWidth", "imageHeight"))
        scan = regions.Scan(width, height, [])
        ranks = {name: rank for rank, name in enumerate(_listed(page.find("ReadingOrder")))}
        for element in sorted(_regions(page), key=lambda each: (ranks.get(each.get("id"), len(ranks)), _index(each))):
            if cells := _cells(element):
                scan.tables.append((len(scan.regions), cells))
            else:
                scan.regions.append(regions.Region(_lines(element), _role(element)))
        yield scan


def _listed(group: Element | None) -> Iterator[str | None]:
    for member in sorted(() if group is None else group, key=lambda each: transcripts.numbers(each.get("index"))):
        yield from [member.get("regionRef")] * ("regionRef" in member.attrib)
        yield from _listed(member)


def _regions(parent: Element) -> Iterator[Element]:
    """A region's own text repeats that of any regions in it."""
    for element in parent:
        if element.tag.endswith("Region"):
            is_table = any(map(_place, element))
            inner = [child for child in _regions(element) if not (is_table and _place(child))]
            if is_table or not inner or element.find("TextLine") is not None:
                yield element
            yield from inner


def _place(cell: Element) -> tuple[int, int, int, int] | None:
    role = cell if cell.tag == "TableCell" else cell.find("Roles/TableCellRole")
    if role is None:
        return None
    found = (transcripts.numbers(role.get(key) or role.get(standard)) for key, standard in _CELL.items())
    row, column, height, width = (int(values[0]) if values else 0 for values in found)
    return row, column, max(height, 1), max(width, 1)


def _cells(table: Element) -> list[regions.Region]:
    return [regions.Region(_lines(cell), cell=place) for cell in table if (place := _place(cell))]


def _tags(element: Element) -> Tags:
    return [
        (name, {key.strip(): value.strip() for key, _, value in (pair.partition(":") for pair in body.split(";"))})
        for name, body in _TAG.findall(element.get("custom", ""))
    ]


def _index(element: Element) -> list[float]:
    return transcripts.numbers(dict(_tags(element)).get("readingOrder", {}).get("index", element.get("index")))


def _role(region: Element) -> str:
    return f"{region.get('type', '')} {dict(_tags(region)).get('structure', {}).get('type', '')}"


def _text(element: Element) -> str:
    """The first of several readings is the best."""
    readings = sorted(element.findall("TextEquiv"), key=lambda each: transcripts.numbers(each.get("index")))
    return (readings[0].findtext("Unicode") or readings[0].findtext("PlainText") or "") if readings else ""


def _outline(element: Element, tag: str = "Coords") -> Box | None:
    if (outline := element.find(tag)) is None:
        return None
    return transcripts.around(outline.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in outline))


def _lines(region: Element) -> list[list[Word]]:
    if lines := [words for line in sorted(region.findall("TextLine"), key=_index) if (words := _words(line))]:
        return lines
    box, texts = (
        _outline(region) or Box(0, 0, 0, 0),
        list(filter(None, map(transcripts.tidied, _text(region).split("\n")))),
    )
    height, letter = box.height / max(len(texts), 1), box.width / max(map(len, texts), default=1)
    return [
        regions.words_of(Word(text, box.left, box.left + letter * len(text), box.top + height * at, 2.2 * letter or 1))
        for at, text in enumerate(texts, 1)
    ]


def _words(line: Element) -> list[Word]:
    text, tags = _text(line), _tags(line)
    if not text.strip():
        text = " ".join(map(_text, line.findall("Word")))
    tags += _styles(line, text)
    baseline = _outline(line, "Baseline")
    [whole] = regions.along([Word(text, 0, 0, 0, 1)], _outline(line) or baseline or Box(0, 0, 0, 0), baseline)
    spans = [(name, fields, span) for name, fields in tags if (span := _span(fields, len(text)))]
    for name, fields, (start, end) in spans:
        if name in _NAMES or fields.get("strikethrough") == "true":
            whole.marks += (Mark("name", start, end, name) if name in _NAMES else Mark("struck", start, end),)
    words = _pieces(whole, spans)
    for word in words:
        word.text = transcripts.tidied(word.text)
        word.marks = word.between(0, len(word.text))
    return [part for word in words for part in regions.words_of(word)]


def _styles(line: Element, text: str) -> Tags:
    """The standard's styles, of a line or a word, as Transkribus would tag them."""
    tags, end = [], 0
    for element in (*line.findall("Word"), line):
        own = text if element is line else _text(element)
        if (start := text.find(own, 0 if element is line else end)) >= 0:
            end = start + len(own)
            span = {"offset": str(start), "length": str(len(own))}
            tags += [("textStyle", style.attrib | span) for style in element.findall("TextStyle")]
    return tags


def _span(fields: dict[str, str], length: int) -> tuple[int, int] | None:
    values = transcripts.numbers(f"{fields.get('offset')} {fields.get('length')}")
    start, end = (int(values[0]), min(int(sum(values)), length)) if len(values) == 2 else (0, 0)
    return (start, end) if 0 <= start < end else None


def _pieces(whole: Word, spans: list[tuple[str, dict[str, str], tuple[int, int]]]) -> list[Word]:
    """A line, cut where it is raised and where the editor gives another reading."""
    pieces, at = [], 0
    for name, fields, (start, end) in sorted(spans, key=lambda each: each[2]):
        reading = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), fields.get(_READINGS.get(name, ""), ""))
        if start >= at and (reading or fields.get("superscript") == "true"):
            piece = whole.part(start, end)
            if reading:
                piece.text, piece.marks = reading, tuple(m._replace(start=0, end=len(reading)) for m in piece.marks)
            piece.is_raised = not reading
            pieces += [*regions.words_of(whole, at, start), piece]
            at = end
    return pieces + regions.words_of(whole, at)
