"""TEI, P4 or P5. Each text of a corpus is a document, and so is each letter or trial of a volume.

| Markup | Gives |
|---|---|
| `choice`, `app` | `corr`, `reg`, `expan` or `lem`. The readings that are left out are counted |
| `del`, `delSpan`; `note`; `pb` | Deletions; notes; pages |
| `persName`, `placeName`, `orgName`, a typed `name` or `rs` | Tagged names, with `ref` or `key` as the key |
| `correspDesc`; else the header, `dateline`, `salute` and `signed` | Author, recipient, date and place |
| `sp`, `u`; `table`, `listPerson` | Turns; rows |
| `gap` | "[illegible]" or "[…]" |
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from hopstone.formats import isolation, xml
from hopstone.formats.file import File, Part
from hopstone.formats.markup import omissions, teiheader
from hopstone.formats.markup.edition import Edition, Reading
from hopstone.formats.markup.writer import Writer

_TEXTS = ("TEI", "TEI.2")
_ITEMS = ("letter", "trialaccount")


def read(file: File) -> Iterator[Part]:
    yield from isolation.call(file.label, _parts, file.content(), file.name, file.label)


def _parts(data: bytes, name: str, label: str) -> list[Part]:
    root = xml.parsed(data, label)
    edition = Edition(root)
    units = [unit for each in root.iter() if each is root or each.tag in _TEXTS for unit in _units(each)]
    edition.apart = {element for element, _ in units}
    documents = []
    left_out: Counter[str] = Counter()
    for element, header in units:
        isolation.headway()
        out = Writer()
        out.left_out = left_out
        Reading(edition).read(element, out)
        if (document := out.document(name)).text:
            details = teiheader.details(element, header, edition)
            documents.append((element.get("id"), replace(document, **details)))
    if teiheader.has_notes(root):
        left_out["the notes in the header"] = 1
    numbered = (replace(each, id=f"{name}#{id or number}") for number, (id, each) in enumerate(documents, 1))
    return [*(numbered if len(units) > 1 else (each for _, each in documents)), *omissions.notices(label, left_out)]


def _units(text: Element) -> Iterator[tuple[Element, Element | None]]:
    """Each with its header. That of a volume does not describe the letters in it."""
    header = text.find("teiHeader")
    yield text, header
    is_one_letter = header is not None and len(header.findall(".//correspDesc")) == 1
    items = [] if is_one_letter else [item for each in text.findall("text") for item in _items(each)]
    yield from ((item, None) for item in items if len(items) > 1)


def _items(element: Element) -> Iterator[Element]:
    for child in element:
        is_item = child.tag.startswith("div") and child.get("type", "").lower() in _ITEMS
        yield from [child] if is_item or (element.tag, child.tag) == ("group", "text") else _items(child)
