"""A row as a record: whom it is about, and a statement for each cell.

"Name: Olive Orme; Born: 1851; Father: Tom Orme; Father's trade: cooper" gives Olive a date of birth and a father, and
gives Tom a child and a trade.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hopstone.english import classes, labels, words
from hopstone.english.headings import (
    EVENTS,
    is_blank,
    is_prose,
    name_columns,
    owner,
    plain,
    role,
    senses,
    terms,
    without_owner,
)
from hopstone.english.names import Name, fold
from hopstone.nlp.registers.values import Value, is_personal, kind_of, spelt, turned, values
from hopstone.nlp.structure.name_shapes import may_be_person
from hopstone.records.analysis import MentionRecord
from hopstone.records.documents import Cell
from hopstone.records.kinds import VALUES, Kind

_LONGEST_WORDING = 200  # characters of a cell of prose that a statement repeats
_PERSONAL = EVENTS | {"given", "surname", "person", "occupation", "sex", "age", "religion", "offence", "condition"}
_PERSONAL |= {"father", "mother", "parent", "spouse", "child", "sibling", "groom", "bride"}
_PRINCIPALS = ("", "groom", "bride", "child")  # whom a row may be about
_LABELS = {  # those of Wikidata, so that these statements line up with the ones from prose
    **{"P569": "date of birth", "P19": "place of birth", "P570": "date of death", "P20": "place of death"},
    **{"P22": "father", "P25": "mother", "P26": "spouse", "P40": "child", "P3373": "sibling"},
}
_CONVERSES = {"P22": "P40", "P25": "P40", "P26": "P26", "P3373": "P3373"}
_PARENTS = {"male": "P22", "female": "P25"}


@dataclass(eq=False)
class Party:
    """Someone or something in a row."""

    kind: Kind
    name: str
    is_nameless: bool = False
    gender: str = ""
    aliases: list[str] = field(default_factory=list)


class Said(NamedTuple):
    """What a `cell` says. A date is not exact if it is given as "about 1851"."""

    head: Party
    label: str
    tail: Party
    property: str | None
    cell: Cell
    is_exact: bool = True


class Record:
    """One row of a `text`. If no cell names whom it is about, that is the `default`, or else someone nameless."""

    def __init__(self, text: str, cells: Sequence[Cell], default: Party | None = None) -> None:
        self.parties: list[Party] = []
        self.mentions: list[MentionRecord] = []  # which index the parties
        self._cells = [cell for cell in cells if not is_blank(text[cell.start : cell.end])]
        self._texts = [text[cell.start : cell.end] for cell in self._cells]
        self._columns = name_columns(tuple(cell.column for cell in self._cells))
        self._named: dict[str, Party] = {}  # by role
        self._is_sum = any("_".join(fold(each)) in words("cell.total") for each in self._texts[:2] if len(each) < 16)
        self._role = next((each for each in _PRINCIPALS if self._is_principal(each) and not self._is_sum), None)
        self._own = self._columns[self._role] if self._role is not None else self._unheaded(default)
        self.subject = self._name(self._own, self._kind()) if self._own else self._add(default or self._nameless())
        self._named[self._role or ""] = self.subject
        self.said = list(self._read())
        self.said += list(self._converses())

    @property
    def recorded(self) -> set[Party]:
        """The row's person and their kin, who may each have a namesake in another row."""
        kin = (said.head for said in self.said if said.property in _CONVERSES or said.property == "P40")
        return {each for each in (self.subject, *kin) if each.kind == "person"}

    def _is_principal(self, whose: str) -> bool:
        """A child is, in a register of baptisms, where it is named before anyone else."""
        columns = self._columns.get(whose)
        if not columns or not all(any(map(str.isalpha, self._texts[column])) for column in columns):
            return False
        return whose != "child" or min(columns) == min(min(each) for each in self._columns.values()) < 3

    def _unheaded(self, default: Party | None) -> list[int]:
        """The first cell that reads as a person's name, or else, in a row that is not about people, any name."""
        free = [
            at
            for at, cell in enumerate(self._cells)
            if not (default or self._is_sum) and self._is_free(at, cell.column)
        ]
        people = [at for at in free if is_personal(self._texts[at]) and "place" not in senses(self._cells[at].column)]
        worded = next((at for at, text in enumerate(self._texts) if text[0].isalpha()), None)
        is_any = worded in free and (not self._is_personal() or not senses(self._cells[worded].column))
        return [worded] if worded is not None and is_any and self._cells[worded].column else people[:1] or free[:is_any]

    def _is_free(self, at: int, heading: str) -> bool:
        is_couple = role(heading) == "spouse" and sum(role(cell.column) == "spouse" for cell in self._cells) > 1
        is_name = self._texts[at][0].isupper() and not is_prose(self._texts[at]) and "date" not in senses(heading)
        return is_name and (is_couple or not role(heading)) and values("", self._texts[at])[0].kind != "date"

    def _is_personal(self) -> bool:
        return any(senses(cell.column) & _PERSONAL - {"arrival", "departure"} for cell in self._cells)

    def _kind(self) -> Kind:
        heading, name = self._cells[self._own[0]].column, self._texts[self._own[0]]
        is_thing = "thing" in senses(heading) and "subject" not in terms(heading)
        is_likely = senses(heading) <= {"name"} and " " in name and may_be_person(turned(name))
        is_person = not is_thing and (self._is_personal() or is_personal(name) or is_likely)
        return "person" if is_person else kind_of(heading, name)

    def _nameless(self) -> Party:
        called = (f"{cell.column} {text}".strip() for cell, text in zip(self._cells, self._texts, strict=True))
        return Party(
            "person" if self._is_personal() and not self._is_sum else "thing",
            next(called, "row")[:60],
            is_nameless=True,
        )

    def _name(self, columns: list[int], kind: Kind) -> Party:
        """Whom these cells name between them."""
        name = " ".join(self._texts[column] for column in columns)
        party = self._add(
            Party(kind, turned(name.title() if name.islower() else name) if kind == "person" else spelt(name))
        )
        for cell in (self._cells[column] for column in columns):
            self.mentions.append(MentionRecord(cell.start, cell.end, "name", self.parties.index(party)))
        return party

    def _add(self, party: Party) -> Party:
        self.parties.append(party)
        return party

    def _read(self) -> Iterator[Said]:
        joined = {whose: columns for whose, columns in self._columns.items() if whose != self._role and columns[1:]}
        for whose, columns in joined.items():
            self._named[whose] = self._name(columns, "person")
        parts = {column for columns in (self._own, *joined.values()) if columns[1:] for column in columns}
        tails = {
            at: [(self._value(cell, Value("text", self._texts[at], 0, 0)), True)] if at in parts else self._tails(at)
            for at, cell in enumerate(self._cells)
            if at in parts or at not in self._own
        }
        for whose, (column, *_) in self._columns.items():
            people = [party for party, _ in tails.get(column, ()) if party.kind == "person"]
            self._named |= {whose: people[0]} if len(people) == 1 and whose not in self._named else {}
        for whose, columns in joined.items():
            yield from self._statements(whose, self._cells[columns[0]], self._named[whose], True)
        for at, found in tails.items():
            cell = self._cells[at]
            for tail, is_exact in found:
                yield from self._statements(cell.column or f"column {at + 1}", cell, tail, is_exact)

    def _tails(self, at: int) -> list[tuple[Party, bool]]:
        cell, text = self._cells[at], self._texts[at]
        if is_prose(text):
            return [(self._value(cell, Value("text", textwrap.shorten(text, _LONGEST_WORDING), 0, 0)), True)]
        found = values(cell.column, text, cell.date)
        wider = [each for each in found if each.kind == "place"][1:]
        parties = [(self._value(cell, each), each) for each in found]
        return [(party, each.is_exact) for party, each in parties if each not in wider]

    def _value(self, cell: Cell, value: Value) -> Party:
        """A father may have his son's name, so only those who are not people are one party for being named twice."""
        same = (each for each in self.parties if (each.kind, each.name) == value[:2] and each.kind != "person")
        party = next(same, None) or self._add(Party(value.kind, value.name))
        if value.end:
            start, end, number = cell.start + value.start, cell.start + value.end, self.parties.index(party)
            self.mentions.append(MentionRecord(start, end, "value" if value.kind in VALUES else "name", number))
        return party

    def _statements(self, heading: str, cell: Cell, tail: Party, is_exact: bool) -> Iterator[Said]:
        """One under the column's own name, and another about the father if that is "Father's trade"."""
        whose, head = owner(heading), self.subject
        other = self._named.get(whose) if whose else None
        if other is not head:
            property_ = None if whose else _property(heading, head, tail)
            property_ = "P26" if self._role and _is_couple(self._role, heading, tail) else property_
            yield Said(head, _LABELS.get(property_ or "", plain(heading)), tail, property_, cell, is_exact)
        if other and other is not tail:
            property_ = _property(without_owner(heading), other, tail)
            label = _LABELS.get(property_ or "", plain(heading) if other is head else without_owner(heading))
            yield Said(other, label, tail, property_, cell, is_exact)

    def _converses(self) -> Iterator[Said]:
        for said in self.said:
            if said.property == "P21":
                said.head.gender = classes("cell.sex").get(said.tail.name.lower().rstrip("."), "")
            elif said.property in _PARENTS.values():
                said.tail.gender = "male" if said.property == "P22" else "female"
            elif senses(said.label) - {"name"} == {"alias"} and " " in said.tail.name:
                said.head.aliases.append(spelt(said.tail.name))
        for said in self.said:
            gender = said.head.gender or Name.parse(said.head.name).gender or Name.parse(said.head.name).usual_gender
            if converse := _PARENTS.get(gender) if said.property == "P40" else _CONVERSES.get(said.property or ""):
                yield Said(said.tail, _LABELS[converse], said.head, converse, said.cell)


def _is_couple(principal: str, heading: str, tail: Party) -> bool:
    return principal == "groom" and role(heading) == "bride" and not owner(heading) and tail.kind == "person"


def _property(heading: str, head: Party, tail: Party) -> str | None:
    """Only where every word of the heading is known: an adoptive father is no father."""
    meant = senses(heading) - {"name", "person", tail.kind}
    if len(meant) != 1 or not all(term in words("column") - words("column.other") for term in terms(heading)):
        return None
    [sense] = meant
    if sense not in labels("property") or (sense in _PERSONAL and head.kind != "person"):
        return None
    return next((each.partition(":")[2] for each in words(f"property.{sense}") if each.startswith(tail.kind)), None)
