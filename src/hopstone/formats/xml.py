"""XML of no format that Hopstone knows, as text. An element of short fields is a record, under their tags' names."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.etree.ElementTree import Element

from hopstone.errors import InputError
from hopstone.formats import isolation, limits, package, text
from hopstone.formats.file import File, Part, overlong
from hopstone.formats.markup import omissions, tables
from hopstone.formats.markup.edition import BLOCKS, Edition, Reading
from hopstone.formats.markup.writer import Writer

_DOCTYPE = re.compile(r"(?s)<!DOCTYPE[^\[>]*+(?:\[(.*?)\]\s*)?>")
_DECLARED = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)""")
_ENTITY = re.compile(
    r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!(?:lt|gt|amp|quot|apos);)([a-zA-Z][\w.-]*+);"
)
_LONGEST_FIELD = 200  # characters
_DETAILS = frozenset("date year month day place town parish county country first middle last given family".split())
_PLUMBING = frozenset("id lang space version class style schemaLocation noNamespaceSchemaLocation".split())


def read(file: File) -> Iterator[Part]:
    yield from isolation.call(file.label, _parts, file.content(), file.name, file.label)


def parsed(data: bytes, label: str) -> Element:
    """Older editions spell characters as entities, their own or HTML's. No entity may lead to another, or to a file."""
    source = text.marked_up(data, label)
    declared: dict[str, str | None] = {}
    if doctype := _DOCTYPE.search(source, 0, limits.MB):
        declared = {each[1]: each[2] if each[3] is None else each[3] for each in _DECLARED.finditer(doctype[1] or "")}
        source = source[: doctype.start()] + "\n" * doctype[0].count("\n") + source[doctype.end() :]
    left = limits.DOCUMENT

    def expanded(entity: re.Match[str]) -> str:
        nonlocal left
        if not (name := entity[1]) or (name not in declared and f"{name};" not in html5):
            return entity[0]
        value = declared[name] if name in declared else "".join(f"&#{ord(each)};" for each in html5[f"{name};"])
        if value is None or _ENTITY.search(value):
            raise InputError(f"{label} declares XML entities that lead to others, or to files. Save it without them.")
        if (left := left - len(value)) < 0:
            raise overlong(label)
        return value

    return package.parsed(_ENTITY.sub(expanded, source), label)


def _parts(data: bytes, name: str, label: str) -> list[Part]:
    root, out = parsed(data, label), Writer()
    _write(root, Reading(Edition(root)), out)
    document = out.document(name)
    return [document, *omissions.notices(label, out.left_out)] if document.text else []


def _write(element: Element, reading: Reading, out: Writer) -> None:
    """An element with text of its own is a paragraph, in which tags mean what they would in TEI."""
    out.space()
    if _has_text(element) or element.tag in ("p", "table"):
        reading.write(element, out)
        if any(_attributes(element)):
            out.leave_out("the attributes of its paragraphs")
        return
    fields = {child: _field(child) for child in element}
    record = [*_attributes(element), *(field for found in fields.values() for field in found)]
    if len({name for name, _ in record}) > 1:
        tables.form(out, record)
    else:
        fields = {child: [] for child in element}
        tables.form(out, [(f"{element.tag} {name}", value) for name, value in _attributes(element)])
    for child in (child for child, found in fields.items() if not found):
        _write(child, reading, out)
    out.space()


def _field(element: Element, outer: str = "") -> list[tuple[str, str]]:
    """<born>1850</born> is one field, and <birth><date>…</date><place>…</place></birth> is two."""
    name, value = f"{outer} {element.tag}".strip(), " ".join((element.text or "").split())
    if len(element) == 0:
        is_field = value and len(value) <= _LONGEST_FIELD and element.tag not in BLOCKS - {"place", "person", "event"}
        return [(name, value), *((f"{name} {key}", each) for key, each in _attributes(element))] if is_field else []
    tags = [child.tag.lower() for child in element]
    if outer or _has_text(element) or not set(tags) <= _DETAILS or len(set(tags)) < len(tags):
        return []
    found = [_field(child, name) for child in element]
    return [field for each in found for field in each] if all(found) else []


def _attributes(element: Element) -> list[tuple[str, str]]:
    return [
        (name, " ".join(value.split()))
        for name, value in element.attrib.items()
        if name not in _PLUMBING and value.strip()
    ]


def _has_text(element: Element) -> bool:
    return any(each and not each.isspace() for each in (element.text, *(child.tail for child in element)))
