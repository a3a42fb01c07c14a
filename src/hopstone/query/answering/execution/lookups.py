"""The steps that go to the documents, each to records and to prose."""

import itertools
from dataclasses import replace

from hopstone.query.answering.execution.prose import Prose
from hopstone.query.answering.execution.records import Records
from hopstone.query.answering.execution.results import SETTLED, Result, distinct
from hopstone.query.answering.finding.finder import LEAST, Mode
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.planning.plan import Lookup
from hopstone.query.answering.tables.entries import Entry
from hopstone.query.search.index import Index
from hopstone.records import Period
from hopstone.store import Store

_KEPT = 3  # answers from prose to one step
_ONE_ANSWER = ("date", "number", "place", "person")  # kinds in which a second answer may be a disagreement


class Lookups:
    """Within one scope. Given a `row`, nothing but that is looked at."""

    def __init__(self, store: Store, index: Index, mode: Mode, row: Entry | None = None) -> None:
        self.store, self._index, self._mode = store, index, mode
        self._records = Records(store, index.scope, row) if mode != "reader" else None
        self._prose = None if row else Prose(store, index, mode)

    def of_row(self, row: Entry) -> "Lookups":
        return Lookups(self.store, self._index, self._mode, row)

    def during(self, period: Period) -> "Lookups | None":
        """Within what was written in a period, if anything was."""
        scope = self._index.scope.during(self.store, period)
        return Lookups(self.store, Index(self.store, scope), self._mode) if scope.segments else None

    def records(self, question: Question, every: bool = False) -> list[Result]:
        return self._records.answers(question, every) if self._records else []

    def one(self, step: Lookup, least: float, bridges: set[str]) -> list[Result]:
        """The likeliest answers, of which the first has those that disagree with it. Or else one refusal.

        A cell comes before prose. Where the cells of two rows differ, as those of namesakes do, neither is sure.
        """
        records = distinct(self.records(step.question))
        if len(records) > 1 and _is_a_list(records):
            return [self.every(step.question)]
        found = [replace(each, confidence=each.confidence / len(records)) for each in records]
        for result in itertools.islice(self._prose.answers(step, least, bridges) if self._prose else (), _KEPT):
            found += [] if any(map(result.agrees_with, found)) else [result]
        if not found:
            return [self._prose.refusal(step.question) if self._prose else Result.silent(step.question)]
        first, *others = found
        likely = (each for each in others if each.row or each.confidence >= LEAST)
        apart = [each for each in likely if each.steps[-1].evidence != first.steps[-1].evidence]
        can_clash = form(step.question).kind in _ONE_ANSWER or first.row
        return [replace(first, conflicts=tuple(apart)) if can_clash else first, *others]

    def every(self, question: Question, least: float = LEAST) -> Result:
        """Each row and letter that fits, and each likely answer in prose. To rows, prose adds only what is sure."""
        records = self.records(question, every=True)
        is_said = any(word.is_content or word.name for word in question.words[2:])
        is_open = not records or (is_said and all(each.row and each.referent == each.row.subject for each in records))
        least = max(least, SETTLED) if records else least
        read: list[Result] = []
        for result in self._prose.items(question, least) if self._prose and is_open else ():
            earlier = [*records, *read]
            is_unlike = bool(earlier) and bool(earlier[0].referent) != bool(result.referent)
            read += [] if is_unlike or any(map(result.agrees_with, earlier)) else [result]
        if not records and not read:
            return self._prose.refusal(question, every=True) if self._prose else Result.silent(question)
        read.sort(key=lambda each: [(quote.document, quote.start) for quote in each.steps[-1].evidence[-1:]])
        listed = Result.listing([*records, *read], is_complete=not read)
        if not read:
            return replace(listed, note=records[0].note)
        return replace(listed, note=listed.note or "At least these: what was not read may have more.")

    def verdict(self, question: Question) -> Result:
        if question.words[1:2] and question.words[1].lower in ("not", "n't"):
            question = question.replacing(1, 2)
        if sum(word.is_content or bool(word.name) for word in question.words) < 2:
            return Result.silent(question, f"The question does not say enough to be true or false: {question}")
        if cells := self.records(question):
            return replace(cells[0], conflicts=tuple(each for each in cells if each.text != cells[0].text)[:1])
        return self._prose.verdict(question) if self._prose else Result.silent(question)


def _is_a_list(records: list[Result]) -> bool:
    """Several letters are, as are several rows' own people and several cells of one row. Other cells disagree."""
    rows = {each.row for each in records}
    return len(rows) == 1 or all(each.row and each.entities == (each.row.subject,) for each in records)
