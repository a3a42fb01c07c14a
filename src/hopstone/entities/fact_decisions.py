"""Rejecting, confirming and adding a fact. Each change is atomic, and `decisions.undo` takes it back."""

import re
from collections.abc import Sequence
from dataclasses import astuple
from typing import Literal, NamedTuple

from hopstone.english import kinship
from hopstone.english.dates import period
from hopstone.entities import lookup
from hopstone.entities.amendment import SPEAKER, Amendment, anchor
from hopstone.entities.decisions import present, the_one
from hopstone.entities.records import gender
from hopstone.entities.resolution import resolve_entities
from hopstone.entities.rulings import marks
from hopstone.errors import InputError
from hopstone.records import Decision, Entity, Period
from hopstone.records.assertions import Factuality, checked
from hopstone.records.kinds import VALUES, Kind
from hopstone.store import Store
from hopstone.store.amendments import Amendments, FactRow
from hopstone.system.controls import require_utf8

Verdict = Literal["fact rejection", "fact confirmation"]

_LONGEST = 200  # characters of a label or a value
_NUMBER = re.compile(r"[£$€]?\d[\d,.]*")
_VITAL = {"date of birth": "P569", "place of birth": "P19", "date of death": "P570", "place of death": "P20"}


class Triple(NamedTuple):
    head: Entity | str
    label: str
    tail: Entity | str


def judge(
    store: Store, verdict: Verdict, fact: Triple, document: str | None, within: Sequence[tuple[int, int]] = ()
) -> Decision:
    """Reject or confirm a fact wherever it is stated, or only in one document, or only `within` stretches of that."""
    with store.database.writing():
        head, tail = the_one(store, fact.head), _stored_tail(store, fact.tail)
        between = [each for each in Amendments(store.database).between(head.id, tail.id) if document in (None, each[2])]
        pages = {name: _Page(store, name) for name in {name for *_, name in between}}
        between = [each for each in between if not within or pages[each[2]].reaches(each[0].sentence, within)]
        sentences = {row.sentence for row, entity, _ in between if entity == head.id and row.label == fact.label}
        if not sentences:
            where = f'"{document}" has' if document else "The documents have"
            raise InputError(
                f"{where} no fact {head.name} –{fact.label}→ {tail.name}. "
                f"`hopstone facts --entity {head.id}` lists those that there are."
            )
        decision = store.decisions.begin(verdict)
        own = [each for each in between if each[1] == head.id and each[0].label == fact.label]
        converses = [each for each in between if each[1] != head.id and _is_converse(each[0], fact.label, sentences)]
        rows = [(row, name) for row, _, name in (*own, *converses)]
        if verdict == "fact rejection":
            rows += [(each, name) for row, name in rows for each in pages[name].particulars(row)]
        for part, (row, name) in enumerate(rows):
            said = pages[name].amendment(row)
            pages[name].keep(decision, part, row.sentence, said if verdict != "fact rejection" else _rejected(said))
        resolve_entities(store)
        return present(store, decision, verdict)


def add(
    store: Store, fact: Triple, document: str, span: tuple[int, int], status: Factuality, time: Period | None
) -> Decision:
    """Add a fact that the sentence at `span` states. A relative is added from both sides."""
    if checked(status) is None:
        raise InputError('A fact needs a status, such as "asserted" or "reported".')
    label = _tidy(fact.label, "label")
    with store.database.writing():
        page, head = _Page(store, document), the_one(store, fact.head)
        sentence, speaker = page.sentence_at(*span)
        value = _value(store, fact.tail)
        tail = None if value else the_one(store, fact.tail)
        _require_fitting(label, value)
        if tail == head:
            raise InputError(f"A fact needs two ends, and both of these are {head.name}. Name another.")
        ends = page.marks_of(head, span[0]), page.marks_of(tail, span[0]) if tail else []
        kin = kinship.term(label) if tail else None
        property = kin.property if kin else _VITAL.get(label) or Amendments(store.database).property_called(label)
        attribution = status, page.marks.get(speaker or 0), astuple(time or Period())
        said = [Amendment(ends[0], kin.label if kin else label, ends[1], value, property, *attribution)]
        if kin:
            back = kin.converse(gender(store, head))
            said.append(Amendment(ends[1], back.label, ends[0], None, back.property, *attribution))
        decision = store.decisions.begin("fact addition")
        for part, each in enumerate(said):
            page.keep(decision, part, sentence, each)
        resolve_entities(store)
        return present(store, decision, "fact addition")


class _Page:
    """The document that a decision cites."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._document = store, store.decisions.document(name)
        self._text, self._amendments = store.documents.text(name) or "", Amendments(store.database)
        self._sentences = {row: rest for row, *rest in self._amendments.sentences(self._document.row)}
        marked = list(marks(store.decisions.referents(self._document.row)))
        self._profiles = {referent.row: referent.profile for referent, _ in marked}
        self.marks = {referent.row: [each.hex() for each in own] for referent, own in marked}

    def reaches(self, sentence: int, stretches: Sequence[tuple[int, int]]) -> bool:
        start, end = self._span(sentence)
        return any(first < end and start < last for first, last in stretches)

    def sentence_at(self, start: int, end: int) -> tuple[int, int | None]:
        """The first that these characters reach into, and its speaker."""
        is_inside = 0 <= start < end <= len(self._text)
        row = next((row for row in self._sentences if is_inside and self.reaches(row, [(start, end)])), None)
        if row is None:
            raise InputError(
                f'Characters {start} to {end} of "{self._document.name}" are in no sentence. Cite the words of one.'
            )
        return row, self._sentences[row][2]

    def marks_of(self, entity: Entity, offset: int) -> list[str]:
        row = self._amendments.nearest_referent(self._document.row, entity.id, offset)
        if row is None:
            raise InputError(
                f'"{self._document.name}" does not mention {entity.name}. If it does under other words, '
                "first give those to the entity with `hopstone entity reassign`."
            )
        return self.marks[row]

    def amendment(self, row: FactRow) -> Amendment:
        tail = self._profiles[row.tail]
        value = (tail.kind, tail.names[0]) if tail.kind in VALUES else None
        attribution = row.status, self.marks.get(row.source or 0), (row.time_start, row.time_end)
        return Amendment(self.marks[row.head], row.label, self.marks[row.tail], value, row.property, *attribution)

    def particulars(self, fact: FactRow) -> list[FactRow]:
        """Those that fall with it, as "married Tom Birch in" 1870 does with the marriage."""
        verbs = [fact.label, *(["married", "wed"] if fact.property == "P26" else [])]
        openings = tuple(f"{verb} {name} " for verb in verbs for name in self._profiles[fact.tail].names)
        return [each for each in self._amendments.beside(fact) if each.label.startswith(openings)]

    def keep(self, decision: int, part: int, sentence: int, said: Amendment) -> None:
        own = self.marks.get(self._sentences[sentence][2] or 0)
        parties = {"head": said.head, "tail": said.tail, "source": said.source}
        said = said._replace(**{name: [SPEAKER, *own] for name, marks in parties.items() if own and marks == own})  # type: ignore[arg-type]
        kept = anchor(decision, part, self._document, self._text, self._span(sentence), said)
        self._store.decisions.anchor(decision, [kept])

    def _span(self, sentence: int) -> tuple[int, int]:
        start, end, _ = self._sentences[sentence]
        return start or 0, end or 0


def _rejected(said: Amendment) -> Amendment:
    return said._replace(status=None)


def _is_converse(row: FactRow, label: str, sentences: set[int]) -> bool:
    """Whether it is the same kinship as the label's, from the other side."""
    one, other = kinship.term(label), kinship.term(row.label)
    return row.sentence in sentences and bool(one and other and one.converse().moves == other.moves)


def _stored_tail(store: Store, tail: Entity | str) -> Entity:
    """The entity that is meant, which may be a value. A date may be typed in any form."""
    date = period(tail) if isinstance(tail, str) else None
    found = lookup.find(store, tail.id if isinstance(tail, Entity) else (date and date.start) or tail)
    return found[0].entity if found and found[0].entity.type in VALUES else the_one(store, tail)


def _value(store: Store, tail: Entity | str) -> tuple[Kind, str] | None:
    """A date, a number, or words without a capital that are nobody's id. None for a name."""
    if isinstance(tail, str):
        tail = _tidy(tail, "value")
        if (date := period(tail)) and date.start and date.start == date.end:
            return "date", date.start
        if not (known := lookup.by_id(store, tail)):
            return ("number", tail) if _NUMBER.fullmatch(tail) else ("text", tail) if tail == tail.lower() else None
        tail = known.entity
    kinds: dict[str, Kind] = {"date": "date", "number": "number", "text": "text"}
    return (kinds[tail.type], tail.name) if tail.type in kinds else None


def _require_fitting(label: str, value: tuple[Kind, str] | None) -> None:
    """Other queries rely on a date of birth's being a date, and on a father's being somebody."""
    if label.startswith("date of ") and not (value and value[0] == "date"):
        raise InputError(f"A {label} must be one day, month or year. Write it as 5 May 1864, May 1864 or 1864.")
    if value and kinship.term(label):
        raise InputError(
            f'"{value[1]}" is no person, and so nobody\'s {label}. Give a name, with its capitals, or an id.'
        )


def _tidy(text: str, what: str) -> str:
    require_utf8(text)
    tidy = " ".join(text.split())
    if not (0 < len(tidy) <= _LONGEST and tidy.isprintable() and any(map(str.isalnum, tidy))):
        raise InputError(f"A fact's {what} must be printable words, of at most {_LONGEST} characters.")
    return tidy
