"""Which kind of reasoning a question takes."""

from dataclasses import replace

from hopstone.query.answering.finding.finder import Finder
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import conjoined
from hopstone.query.answering.reasoning.ages import worked_out
from hopstone.query.answering.reasoning.chains import in_steps
from hopstone.query.answering.reasoning.comparing import compared
from hopstone.query.answering.reasoning.lists import counted, listed
from hopstone.query.answering.reasoning.polar import yes_or_no
from hopstone.query.answering.reasoning.results import Result
from hopstone.query.answering.reasoning.sameness import of_both
from hopstone.query.answering.reasoning.tabled import tabled

_BEATS_ARITHMETIC = 0.75  # the confidence from which a stated age is preferred to one worked out from dates
_MOST_QUESTIONS = 24  # that one question may give rise to


class Reasoner:
    """Answers one question, and each smaller one that this leads to, once."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self._results: dict[object, Result] = {}

    def solve(self, question: Question) -> Result:
        if question.words not in self._results:
            if len(self._results) >= _MOST_QUESTIONS:
                return Result.silent(question, "The question has too many steps. Ask it in parts.")
            self._results[question.words] = Result.silent(question)  # should it lead back to itself
            self._results[question.words] = self._reason(question)
        return self._results[question.words]

    def _reason(self, question: Question) -> Result:
        if parts := conjoined(question):
            return self._each(parts)
        if special := compared(self, question) or of_both(self, question) or tabled(self.finder, question):
            return special
        if form(question).is_polar:
            return yes_or_no(self.finder, question)
        stated = listed(self, question) or in_steps(self, question)
        if stated.confidence < _BEATS_ARITHMETIC and (computed := worked_out(self, question)):
            return computed if computed.text or not stated.text else stated
        return counted(self, question, stated)

    def _each(self, parts: list[Question]) -> Result:
        first, second = map(self.solve, parts)
        if first.text is None or second.text is None:
            return first if first.text is None else second.after(first)
        return replace(second.after(first), text="; ".join(dict.fromkeys((first.text, second.text))))
