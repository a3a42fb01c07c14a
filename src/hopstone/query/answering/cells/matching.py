"""Which cell of a row a question asks for.

Each word of the question has to be accounted for. In "When was the weaver Tom Vane baptised?" the name and "weaver" pin
two of the row's cells by their values, and "baptised" leads to a third by its heading. In "Who was born in Louth?" the
cell that is pinned accounts for "born", and what is left to give is the row's person. An empty cell matches nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english.headings import EVENTS, is_prose, owner, role, senses, terms
from hopstone.query.answering.cells.entries import Entry, Field
from hopstone.query.answering.cells.terms import FORMS, Term, idiom, terms_of
from hopstone.query.answering.cells.wording import wording
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.signals import DENIAL
from hopstone.query.answering.finding.sources import Source
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question

# All set by hand.
_NAMED, _DESCRIBED = 0.92, 0.8  # the probability for a row that the question names, and for one that it describes
_DOUBT = 0.75  # for a word left over, a word of the heading that was not asked, or a row that was found by its prose
_REWORDED = 0.98  # for each word of the heading that the question puts otherwise
_CONTESTED = 0.65
_COUPLES = frozenset({"spouse", "groom", "bride"})


def in_row(question: Question, source: Source) -> list[Candidate]:
    """The likeliest cell, or several that have one heading. A yes-or-no question gets the cell that settles it."""
    if source.entry is None or DENIAL.search(str(question)):
        return []
    found = list(_Match(question, source.entry, source.passage.name).answers())
    best = max((probability for _, probability, _ in found), default=0.0)
    return [
        Candidate(source, field.cell.start, field.cell.end, best, probability=best, cell=text)
        for field, probability, text in found
        if probability == best
    ]


def ranked(found: list[Candidate]) -> list[Candidate]:
    """Likeliest first. Where two rows fit and their cells differ, as those of namesakes do, neither is sure."""
    answers = {each.source.passage.id: each.text for each in found if not each.is_subject}
    share = _CONTESTED if len(set(answers.values())) > 1 else 1.0
    found = [replace(each, probability=each.probability * share) for each in found]
    return sorted(found, key=lambda each: -each.probability)


class _Match:
    """A question held against a row of the document that has this `id`."""

    def __init__(self, question: Question, entry: Entry, id: str) -> None:
        self._question, self._shape, self._entry = question, form(question), entry
        self._title = re.sub(r"\.\w+\b|[\d#/-]+", " ", id)
        self._terms = terms_of(question)
        self._pins = {term: field for term in self._terms if (field := self._pinned(term))}
        self._loose = [term for term in self._terms if term not in self._pins]
        self._is_named = any(field.is_name for field in self._pins.values())
        self._others = {term: field for term, field in self._pins.items() if term.is_someone and not field.is_name}

    def answers(self) -> Iterator[tuple[Field, float, str]]:
        firm = [field for field in self._pins.values() if not is_prose(field.text)]
        trust = (_NAMED if self._is_named else _DESCRIBED) * (_DOUBT if len(firm) < len(self._pins) else 1)
        for field in self._entry.fields if firm else ():
            if self._shape.is_polar:
                yield from [(field, trust, verdict)] if (verdict := self._verdict(field)) else []
            elif field.is_name and self._wants_subject(field):
                yield field, trust, self._entry.subject.name
                return
            elif (fit := self._fit(field)) and (text := wording(self._question, field)):
                yield field, trust * fit, text

    def _pinned(self, term: Term) -> Field | None:
        """The cell whose value a word is. Louth is not the Louth of "Died" if the question has "born in"."""
        is_heading = any(term.means(field.heading) for field in self._entry.fields)
        fitting = [
            field
            for field in self._entry.fields
            if term.is_in(field)
            and not (is_heading and (term.leads or field.is_remark))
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

        return [term for term in self._loose if not is_met(term)]

    def _wants_subject(self, name: Field) -> bool:
        noun = next((term for term in self._terms if term.word is self._shape.noun), None)
        is_theirs = noun is not None and (noun in self._pins or noun.is_idle or noun.means(name.heading))
        asks = self._shape.wh in ("who", "whom", "whose") or (is_theirs and self._shape.kind not in ("number", "date"))
        return asks and not self._is_named and not self._left(name) and self._has_others_right()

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
        said = {"y": "yes", "n": "no"}.get(field.text.lower(), field.text.lower())
        if not self._is_named or field.is_name or not self._has_others_right():
            return None
        if said in ("yes", "no") and self._is_asked(field):
            return None if self._left(field) else said
        return "yes" if field in self._pins.values() and not (is_prose(field.text) or self._left(None)) else None

    def _fit(self, field: Field) -> float:
        """How surely this is the column that is asked for."""
        if not self._is_about_them(field) or (idiom(self._question) and not idiom(self._question) & field.senses):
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
        """A row's only date is that of the event in the file's name or else, as beside any name, that of birth."""
        is_only = [each for each in self._entry.fields if each.is_dated] == [field]
        left = [term for term in self._left(field) if senses(self._title) & EVENTS or term.senses != {"birth"}]
        return _DOUBT**2 * (is_only and self._is_named and not left)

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


def _topics(field: Field) -> list[str]:
    """The words of a heading that say what it is about: "birth", but not "date"."""
    return [each for each in terms(field.heading) if not senses(each) or senses(each) - FORMS]
