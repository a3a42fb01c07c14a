"""GEDCOM, in which genealogists exchange family trees: a record for each person, with their kin by name.

Each name is tagged with a key, so that a person is one entity in all the records. An id such as "@I1@" recurs in every
tree, so the key is a digest of the tree's first name, a colon, and a digest of the person's whole record.
"""

import codecs
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import ansel

from hopstone.english import labels, words
from hopstone.errors import InputError
from hopstone.formats import fields, text
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.grids import written
from hopstone.formats.header import GridCell
from hopstone.records.documents import TaggedName

_LINE = re.compile(r"\s*(\d\d?)\s+(?:(@[^@]+@)\s+)?(\w+)(?: (.*))?")
_HEADINGS = {tag.upper(): heading for heading in labels("gedcom") for tag in words(f"gedcom.{heading}")}
_DETAILS = {"DATE": "date", "PLAC": "place", "ADDR": "address", "AGE": "age", "CAUS": "cause", "NOTE": "note"}
_QUALIFIERS = {"ABT": "about", "CAL": "about", "EST": "about", "BEF": "before", "AFT": "after", "BET": "between"}
_SEXES = {"M": "male", "F": "female"}
_SPOUSES = {"HUSB": "Father", "WIFE": "Mother"}
_READ_WITH_OTHERS = frozenset({"NAME", "SEX", "FAMC", "FAMS", "HUSB", "WIFE", "CHIL"})
_BOOKKEEPING = frozenset({"CHAN", "CREA", "RIN", "UID", "_UID", "_UPD"})

Fields = Iterator[tuple[str, str]]


class _Name(str):
    """That of the person who has this `id`."""

    id: str


@dataclass
class _Node:
    tag: str
    value: str = ""
    children: list["_Node"] = field(default_factory=list)

    def all(self, *tags: str) -> list["_Node"]:
        return [child for child in self.children if child.tag in tags]

    def get(self, *tags: str) -> str:
        return next((child.value.strip() for child in self.all(*tags)), "")


def read(file: File) -> Iterator[Part]:
    records, stray = _parsed(_decoded(file))
    people = [id for id, record in records.items() if record.tag == "INDI"]
    if stray and not records:
        raise InputError(f'{file.label} is not GEDCOM: line {stray[0]} is not like "0 HEAD". Export it again.')
    tree = _Tree(records)
    known = {id: [each for each in tree.person(id) if each[1]] for id in people}
    source = _digest([(id, own[:1]) for id, own in known.items()][:1])
    keys = {id: f"gedcom-{source}:{_digest((id, own))}" for id, own in known.items()}
    for id in filter(known.get, people):
        pointers = {GridCell(value): value.id if isinstance(value, _Name) else "" for _, value in known[id]}
        record = list(zip((heading for heading, _ in known[id]), pointers, strict=True))
        named = ((at, len(cell.text), keys.get(pointers[cell])) for cell, at in written([record]).placed)
        names = tuple(TaggedName(at, at + size, "person", key) for at, size, key in named if key)
        yield replace(fields.document(record, None, f"{file.name}#{id.strip('@')}"), names=names)
    if stray:
        yield Notice(f"{file.label}: lines that are not GEDCOM were left out ({len(stray):,}, from line {stray[0]}).")
    if tree.left_out:
        yield Notice(f"{file.label}: these tags were left out: {', '.join(sorted(tree.left_out))}.")


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()


def _decoded(file: File) -> str:
    content = file.content()
    declared = re.search(rb"[\r\n]\s*1 CHAR (\w+)", content[:4096])
    ansel.register()
    encoding = {b"ANSEL": "gedcom", b"IBMPC": "cp437", b"MACINTOSH": "mac-roman"}.get(declared[1] if declared else b"")
    is_unicode = codecs.utf_8_decode(content, "ignore", True)[0].encode() == content  # whatever it says
    if encoding and not is_unicode:
        return text.tidied(content.decode(encoding, "replace"))
    return text.decoded(content, file.label)


def _parsed(source: str) -> tuple[dict[str, _Node], list[int]]:
    """The records by their ids, and the numbers of the lines that belong to none."""
    records, stray = {}, []
    open_: list[_Node] = []
    for number, line in enumerate(source.split("\n"), 1):
        if not (match := _LINE.fullmatch(line)) or int(match[1]) > len(open_):
            stray += [number] * bool(line.strip("\x1a\0 \t"))
            continue
        del open_[int(match[1]) :]
        node = _Node(match[3].upper(), (match[4] or "").replace("@@", "@"))
        if not open_:
            records[match[2] if match[2] and match[2] not in records else str(number)] = node
        elif node.tag in ("CONT", "CONC"):
            open_[-1].value += "\n" * (node.tag == "CONT") + node.value
        else:
            open_[-1].children.append(node)
        open_.append(node)
    return records, stray


class _Tree:
    def __init__(self, records: dict[str, _Node]) -> None:
        self._records = records
        self._families: dict[str, list[tuple[str, str]]] = {}  # of each person, after the tag that they have in it
        self.left_out: set[str] = set()
        for id, family in records.items():
            for member in family.all("HUSB", "WIFE", "CHIL") if family.tag == "FAM" else ():
                self._families.setdefault(member.value.strip(), []).append((member.tag, id))

    def person(self, id: str) -> Fields:
        person = self._records[id]
        for at, name in enumerate(person.all("NAME")):
            yield ("Alias", _name(name)) if at else ("Name", self._named(_Node("", id)))
            yield "Nickname", name.get("NICK")
        yield "Sex", _SEXES.get(person.get("SEX")[:1].upper(), "")
        yield from self._events(person)
        for tag, family_id in self._families.get(id, ()):
            family = self._records[family_id]
            if tag == "CHIL":
                how = self._pedigree(id, family_id)
                for parent in family.all(*_SPOUSES):
                    yield f"{how} {self._parent(parent)}".strip().capitalize(), self._named(parent)
            else:
                yield from (("Spouse", self._named(each)) for each in family.all(*_SPOUSES) if each.value.strip() != id)
                yield from self._events(family)
                for child in family.all("CHIL"):
                    yield (
                        f"{self._pedigree(child.value.strip(), family_id)} child".strip().capitalize(),
                        self._named(child),
                    )

    def _parent(self, pointer: _Node) -> str:
        """A family has a HUSB and a WIFE, whatever their sexes."""
        sex = self._target(pointer).get("SEX")[:1].upper()
        return {"M": "Father", "F": "Mother"}.get(sex) or _SPOUSES[pointer.tag]

    def _pedigree(self, child: str, family: str) -> str:
        links = self._records.get(child, _Node("")).all("FAMC")
        how = next((link.get("PEDI").lower() for link in links if link.value.strip() == family), "")
        return {"adopted": "adoptive", "foster": "foster", "step": "step"}.get(how, "")

    def _events(self, record: _Node) -> Fields:
        for event in record.children:
            heading = event.get("TYPE") if event.tag in ("EVEN", "FACT") else _HEADINGS.get(event.tag, "")
            heading = heading.replace("_", " ").capitalize()
            if not heading:
                self.left_out.update({event.tag} - _READ_WITH_OTHERS - _BOOKKEEPING)
                continue
            said = self._value(event)
            yield heading, "yes" if said == "Y" and not event.all(*_DETAILS) else "" if said == "Y" else said
            for detail in event.children:
                if detail.tag in _DETAILS or detail.tag in ("SOUR", "SNOTE"):
                    yield f"{heading} {_DETAILS.get(detail.tag) or _HEADINGS[detail.tag]}", self._value(detail)
                elif detail.tag != "TYPE":
                    self.left_out.add(f"{event.tag}.{detail.tag}")

    def _value(self, node: _Node) -> str:
        if node.tag == "DATE":
            return _date(node.value)
        if node.tag == "PLAC":
            return ", ".join(filter(None, map(str.strip, node.value.split(","))))
        target = self._target(node)
        return target.get("TITL", "ABBR") or target.value.strip()

    def _named(self, pointer: _Node) -> str:
        id = pointer.value.strip()
        name = _Name(next(map(_name, self._records.get(id, _Node("")).all("NAME")), ""))
        name.id = id
        return name

    def _target(self, node: _Node) -> _Node:
        """What a pointer points to, or else the node itself."""
        is_pointer = re.fullmatch(r"@[^@#]+@", node.value.strip())
        return self._records.get(node.value.strip(), _Node("")) if is_pointer else node


def _name(name: _Node) -> str:
    """
    >>> _name(_Node("NAME", "Olive/Orme/"))
    'Olive Orme'
    """
    return " ".join((name.value.replace("/", " ").strip() or f"{name.get('GIVN')} {name.get('SURN')}").split())


def _date(value: str) -> str:
    """
    >>> _date("ABT 3 MAY 1851"), _date("BET 1850 AND 1852"), _date("@#DJULIAN@ 1 JAN 1700")
    ('about 3 May 1851', 'between 1850 and 1852', '1 Jan 1700 (Julian)')
    """
    value = re.sub(r"@#D(\w+)[^@]*@ *(.*)", r"\2 (\1)", value.replace("@#DGREGORIAN@", "").strip())
    small = _QUALIFIERS | {word: word.lower() for word in ("AND", "FROM", "TO")}
    return " ".join(
        small.get(word.upper().rstrip(".")) or (word.title() if word.isupper() else word) for word in value.split()
    )
