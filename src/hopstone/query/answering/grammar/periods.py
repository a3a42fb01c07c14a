"""The dates in a question that say when: "in 1905", "before May 1851", "between 1850 and 1860"."""

import functools
from typing import NamedTuple

from hopstone.english.dates import contains, period, precedes
from hopstone.query.answering.grammar.question import Question, spelt
from hopstone.records import Period

_PREPOSITIONS = ("in", "on", "during", "of", "dated", "from", "between", "before", "after", "since", "until", "by")
_LONGEST = 8  # words


class When(NamedTuple):
    """Words `start` to `end`, of which the first is the `preposition`."""

    start: int
    end: int
    preposition: str
    date: Period

    @property
    def period(self) -> Period:
        if self.preposition in ("before", "until", "by"):
            return Period(None, self.date.end)
        return Period(self.date.start, None) if self.preposition in ("after", "since") else self.date

    def admits(self, time: Period) -> bool:
        """Whether a time surely lies in it. A day of 1850 is neither before 1850 nor after."""
        if self.preposition in ("before", "after"):
            return precedes(time, self.date) if self.preposition == "before" else precedes(self.date, time)
        return contains(self.period, time)


@functools.lru_cache(maxsize=64)
def when(question: Question) -> When | None:
    """
    >>> when(Question("Who left before May 1851 with Tom")).period
    Period(start=None, end='1851-05')
    """
    row = question.words
    for start in (at for at, word in enumerate(row) if word.lower in _PREPOSITIONS):
        for end in range(min(start + _LONGEST, len(row)), start + 1, -1):
            is_range = row[start].lower in ("from", "between")
            said = spelt(row[start + (not is_range) : end]).removeprefix("the year ")
            is_label = end < len(row) and start + 1 < end - 1 and row[start + 1].tag == "DT" and row[end].is_noun
            if any(c.isdigit() for c in row[end - 1].text) and not is_label and (date := period(said)):
                return When(start, end, row[start].lower, date)
    return None
