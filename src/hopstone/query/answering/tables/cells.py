"""Which cell of a row a question asks for.

Each word of the question has to be accounted for. In "When was the weaver Tom Vane baptised?" the name and "weaver" pin
two of the row's cells by their values, and "baptised" leads to a third by its heading. In "Who was born in Louth?" the
cell that is pinned accounts for "born", and what is left to give is the row's person. An empty cell matches nothing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hopstone.english import classes
from hopstone.english.headings import EVENTS, is_prose, owner, role, senses, terms
from hopstone.english.names import Name
from hopstone.query.answering.grammar.form import form, kind_of
from hopstone.query.answering.grammar.periods import When
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.tables.entries import Entry, Field
from hopstone.query.answering.tables.terms import DENIAL, FORMS, Term, idiom, terms_of
from hopstone.query.answering.tables.wording import wording

# All set by hand.
_NAMED, _DESCRIBED = 0.92, 0.8  # the probability for a row that the question names, and for one that it describes
_DOUBT = 0.75  # for a word left over, a word of the heading that was not asked, or a row that was found by its prose
_REWORDED = 0.98  # for each word of the heading that the question puts otherwise
_TICKS = {"y": "yes", "yes": "yes", "n": "no", "no": "no"}
_COUPLES = frozenset({"spouse", "groom", "bride"})


class Matched(NamedTuple):
    """A cell that answers, and the cells that were `pinned` to make its row the right one."""

    entry: Entry
    field: Field
    text: str
    probability: float
    pinned: tuple[Field, ...]


def in_row(question: Question, entry: Entry, every: bool = False) -> list[Matched]:
    """The likeliest cell, or several that have one heading. A yes-or-no question gets the cell that settles it.

    If `every` row that fits is wanted, the question need not single any out, but it must leave no word over.
    """
    is_apart = DENIAL.search(str(question)) or (every and entry.is_total)
    found = [] if is_apart else list(_Match(question, entry, every).answers())
    best = max((each.probability for each in found), default=0.0)
    return [each for each in found if each.probability == best]


def title_of(table: str) -> str:
    return re.sub(r"\.\w+\b|[\d#/-]+", " ", table)


class _Match:
    """A question held against a row."""

    def __init__(self, question: Question, entry: Entry, every: bool) -> None:
        self._question, self._shape, self._entry, self._every = question, form(question), entry, every
        self._title = title_of(entry.table)
        self._terms = terms_of(question)
        self._pins: dict[Term, Field] = {}
        for term in self._terms:
            if field := self._limited(term) if term.limit else self._pinned(term):
                self._pins[term] = field
        self._loose = [term for term in self._terms if term not in self._pins]
        self._is_named = any(field.is_name for field in self._pins.values())
        self._others = {term: field for term, field in self._pins.items() if term.is_someone and not field.is_name}

    def answers(self) -> Iterator[Matched]:
        pinned = tuple(self._pins.values())
        firm = [field for field in pinned if not is_prose(field.text)]
        trust = (_NAMED if self._is_named else _DESCRIBED) * (_DOUBT if len(firm) < len(pinned) else 1)
        for field in self._entry.fields:
            if self._shape.is_polar:
                text, fit = self._verdict(field), 1.0
            elif field.is_name and (self._terms or self._every) and self._wants_subject(field):
                ticked = (f for f in self._entry.fields if f.text.lower() in _TICKS and self._is_asked(f))
                yield Matched(self._entry, field, self._entry.subject.name, trust, (*pinned, *ticked))
                return
            else:
                fit = self._fit(field) if firm or (self._every and not self._left(field)) else 0.0
                text = wording(self._question, field) if fit else None
            if text:
                yield Matched(self._entry, field, text, trust * fit, pinned)

    def _limited(self, term: Term) -> Field | None:
        """The cell that a limit is about, if it lies within it: the date of the pardon in "pardoned before 1840"."""
        fields, verb = self._entry.fields, self._terms[: self._terms.index(term)][-1:]
        if isinstance(term.limit, When):
            told = [self._pins[each] for each in verb if each in self._pins and self._pins[each].is_remark]
            dated = [f for f in fields if f.is_dated and not (term.event and (f.senses & EVENTS) - term.event)]
            meant = told or [field for field in dated if self._is_asked(field)] or dated
        else:
            is_age = term.word.lower in ("older", "younger")
            telling = [each for each in self._terms if not (each.is_idle or is_age)]
            asked = [f for f in fields if not f.is_name and any(each.goes_with(f.heading) for each in telling)]
            is_bare = all(each.is_idle or each.limit or each in self._pins for each in self._terms)
            meant = asked or [field for field in fields if "age" in field.senses and (is_age or is_bare)]
        return next(filter(term.is_in, meant), None)

    def _pinned(self, term: Term) -> Field | None:
        """The cell whose value a word is. Louth is not the Louth of "Died" if the question has "born in"."""
        is_heading = any(term.means(field.heading) for field in self._entry.fields)
        is_wanted = term.leads or term.word is self._shape.noun or self._shape.wh == f"how {term.word.lower}"
        fitting = [
            field
            for field in self._entry.fields
            if term.is_in(field)
            and not (is_heading and (is_wanted or field.is_remark))
            and not (term.event and field.senses & EVENTS and not field.senses & term.event)
        ]
        return min(fitting, key=lambda each: (not each.is_name, not self._is_asked(each), each.is_remark), default=None)

    def _is_asked(self, field: Field) -> bool:
        return any(term.goes_with(field.heading) for term in self._terms)

    def _left(self, target: Field | None) -> list[Term]:
        """The words that nothing accounts for. The file's name may: "baptised", in baptisms.csv."""
        own = [target.heading] if target else []
        headings = [*own, *(field.heading for field in self._pins.values())]

        def is_met(term: Term) -> bool:
            if term.leads:
                return any(map(term.goes_with, own))
            is_form = bool(target and term.senses) and term.senses <= FORMS
            return is_form or term.is_idle or term.means(self._title) or any(map(term.goes_with, headings))

        is_subject = target is not None and target.is_name
        return [term for term in self._loose if not is_met(term) or (is_subject and term.gender)]

    def _wants_subject(self, name: Field) -> bool:
        noun = next((term for term in self._terms if term.word is self._shape.noun), None)
        is_column = noun and any([*terms(f.heading)] == [noun.word.singular] for f in self._entry.fields if f != name)
        called = name.heading if is_column else f"{name.heading} {self._title}"  # "rent" is no tenant of rents.csv
        is_theirs = noun and (noun in self._pins or noun.is_idle or noun.means(called))
        is_who = self._shape.wh in ("who", "whom", "whose") and self._entry.subject.type == "person"
        asks = is_who or (bool(is_theirs) and self._shape.kind not in ("number", "date"))
        is_met = all(map(self._is_on_record, self._left(name)))
        return asks and not self._is_named and is_met and self._has_others_right()

    def _is_on_record(self, term: Term) -> bool:
        """ "Who died?" is met by any cell under "Died", and "Who was vaccinated?" by any but a no.

        The prison in "Who died in prison?" is met by the row's having an offence.
        """
        if term.gender:
            return _gender(self._entry) == term.gender
        if self._pins and any(term.follows_from(field.heading) for field in self._entry.fields):
            return True
        last = self._terms[-1]
        is_bare = last not in self._pins and not role(last.word.lower) and kind_of(last.word) != "person"
        headed = (f for f in self._entry.fields if is_bare and last.names(f.heading) and term.goes_with(f.heading))
        return any(last.is_in(f) if f.is_remark else f.text.lower() not in ("n", "no", "none", "0") for f in headed)

    def _has_others_right(self) -> bool:
        """A row with "Employer: Tom" answers "Whom did Tom employ?", but not "Who employed Tom?"."""
        shape, row = self._shape, self._question.words
        acted_on = row[shape.verb + 1 :][:1] if shape.auxiliary is None and shape.verb is not None else ()
        return all(
            self._is_asked(field) and (term.word not in acted_on or bool(field.senses & _COUPLES))
            for term, field in self._others.items()
        )

    def _verdict(self, field: Field) -> str | None:
        """Yes if the row has all that the question says, or whatever a column such as "Vaccinated" says."""
        said = _TICKS.get(field.text.lower())
        if not self._is_named or field.is_name or not self._has_others_right():
            return None
        if said and self._is_asked(field):
            return None if self._left(field) else said
        return "yes" if field in self._pins.values() and not (is_prose(field.text) or self._left(None)) else None

    def _fit(self, field: Field) -> float:
        """How surely this is the column that is asked for."""
        is_named = any(term.word is self._shape.noun and term.names(field.heading) for term in self._terms)
        meant = frozenset() if is_named else idiom(self._question)
        if not self._is_about_them(field) or (meant and not meant & field.senses):
            return 0.0
        if field in self._pins.values() and not field.is_name:
            return _DOUBT * (field.is_remark and self._shape.kind == "date" and not self._left(field))
        if not field.heading:
            return self._unheaded(field)
        doubts = self._doubts(field)
        left = [term for term in self._left(field) if not self._is_occasion(term, field)]
        if doubts is None or len(left) > 2 or any(term.is_vital for term in left):
            return 0.0
        reworded = set(terms(field.heading)) - {term.word.singular for term in self._terms}
        return _DOUBT ** (doubts + len(left)) * _REWORDED ** len(reworded)

    def _unheaded(self, field: Field) -> float:
        """A row's only date is that of the event in the file's name. If that names none, it may be of anything."""
        is_only = [each for each in self._entry.fields if each.is_dated] == [field]
        is_told = any(term.means(self._title) for term in self._terms if term.senses & EVENTS)
        return _DOUBT * (is_only and is_told and self._is_named and not self._left(field))

    def _doubts(self, field: Field) -> int | None:
        """How many things speak against a heading, or None if it was not asked for at all."""
        owners = () if self._is_named else owner(field.heading).split()
        topics = [each for each in _topics(field) if role(each) not in owners]
        meant = idiom(self._question)
        unasked = [each for each in topics if not (meant & senses(each) or any(t.means(each) for t in self._loose))]
        asked = {term.word.singular for term in self._loose if not term.is_idle}
        is_exact = bool(asked & {*terms(field.heading), *field.senses & {"number"}})
        if not topics:
            is_only = [each for each in self._entry.fields if self._shape.kind in each.senses] == [field]
            return (
                None
                if field.is_name
                else 0
                if is_exact
                else 1
                if is_only and self._shape.kind in ("date", "place")
                else None
            )
        if unasked == topics or (unasked and role(field.heading)):
            return None
        return bool(unasked) + bool(field.senses & {"date", "place", "number"} - {self._shape.kind} and not is_exact)

    def _is_occasion(self, term: Term, field: Field) -> bool:
        """An age is one at the row's first date, and a bare "Date" beside a bride is that of the wedding."""
        fields = self._entry.fields
        if not _topics(field):
            return any(term.goes_with(each.heading) for each in fields if "bride" in each.senses)
        dated = next((each.heading for each in fields if each.is_dated and "birth" not in each.senses), "")
        return not field.senses & EVENTS and not term.leads and term.means(dated)

    def _is_about_them(self, field: Field) -> bool:
        """Tom's trade is under "Father's trade" if he is the father, and then no other cell is about him."""
        whose, others = owner(field.heading), self._others.values()
        is_doer = self._question.find("did", "does") is not None and any(term.leads for term in self._terms)
        if is_doer and not whose:  # "What did Ada's father do?" does not ask who he was
            return False
        if self._is_named or not others:
            is_own = any(each.is_name and role(each.heading) == whose for each in self._entry.fields)
            return is_own or all(any(term.means(each) for term in self._terms) for each in whose.split())
        if whose:
            return any(role(each.heading) == whose for each in others)
        is_wedding = all("bride" in each.senses for each in others) and field.senses <= FORMS | {"marriage"}
        return is_wedding or (not any(role(each.heading) for each in others) and self._has_others_right())


def _gender(entry: Entry) -> str:
    """As a cell gives it, or else as the name suggests."""
    stated = (classes("cell.sex").get(field.text.lower()) for field in entry.fields if "sex" in field.senses)
    name = Name.parse(entry.subject.name)
    return next(filter(None, stated), "") or name.gender or name.usual_gender


def _topics(field: Field) -> list[str]:
    """The words of a heading that say what it is about: "birth", but not "date"."""
    return [each for each in terms(field.heading) if not senses(each) or senses(each) - FORMS]
