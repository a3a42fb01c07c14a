"""Resolving a text's dates in order, against the day of writing or the story's last date.

    Leeds, 6 May 1864. He died on Tuesday. He came here in 1850, and married two years later.

gives 1864-05-03, 1850 and 1852. A date with nothing near to count from stays unresolved.
"""

import itertools
import re
from typing import NamedTuple

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.english.dates import Date, resolve
from hopstone.english.dates.resolution import Direction
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.syntax import clause_verb
from hopstone.nlp.times.expressions import Timex, timexes
from hopstone.nlp.times.tense import is_quoted, tense
from hopstone.records.assertions import Period

_REACH = {"day": 2, "week": 3, "month": 6, "year": 10}  # sentences over which the story's date holds, for each unit
_LAPSE = re.compile(r"(?i)\b(?:later|afterwards?|years passed|one (?:day|morning|evening|night))\b")
_ENDS_A_HEADING = re.compile(r"\W*$|[.,]?\s*[—:]")
_HEADERS = ("Date:", "Sent:")


class _Told(NamedTuple):
    """The story's last date, and the index of its sentence."""

    date: str
    at: int


class Clock:
    """`written` is the day of writing. If that is `stated`, only a quoted header or a diary's entry gives another."""

    def __init__(self, stated: str | None) -> None:
        self.written = self._stated = stated
        self._story: _Told | None = None
        self._is_top = True
        self._is_recalling = False  # whether the story is long before the writing

    def read(self, sentence: Sentence) -> list[Timex]:
        """The next sentence's time expressions, each with its period if that can be told."""
        found = timexes(sentence.span, sentence.text)
        is_dateline = self._read_dateline(sentence, found)
        for timex in found:
            timex.period = self._resolve(timex, sentence)
            if timex.period and timex.period.start and not is_dateline and _moves_the_story(timex):
                self._story = _Told(common_date(timex) or timex.period.start[:4], sentence.index)
                self._is_recalling = not self.written or int(self._story.date[:4]) < int(self.written[:4]) - 1
        if _LAPSE.search(sentence.text) and not any(timex.period for timex in found):
            self._story = None  # time has passed, and the text does not say how much
        return found

    def _read_dateline(self, sentence: Sentence, found: list[Timex]) -> bool:
        date = None
        if not self._stated or (not self._is_top and sentence.text.startswith(_HEADERS)):
            date = _dateline(sentence, [each.date for each in found], self._is_top)
        if date := date or (_entry_date(sentence, found[0].date, self.written) if found and self.written else None):
            self.written, self._story, self._is_recalling = date, None, False
        self._is_top &= sentence.is_heading and self.written == self._stated
        return bool(date)

    def _resolve(self, timex: Timex, sentence: Sentence) -> Period | None:
        date, story = timex.date, self._story
        if date.age is not None:
            return None
        if date.short_year is not None:
            return resolve(date, self.written or (story.date if story else None))
        if own := resolve(date):
            return own
        unit = date.shift.unit if date.shift else "day" if date.weekday or not (date.month or date.season) else "month"
        told = story.date if story and sentence.index - story.at <= _REACH[unit] else None
        if date.narrated:
            return resolve(date, told)
        if is_quoted(timex.span[0]):  # and so said on some other day
            return None
        direction = _direction(timex.span)
        if date.shift is None and date.step is None and direction == "past" and self._is_recalling:
            return resolve(date, told, "nearest" if unit == "month" else "future")
        return resolve(date, self.written, direction)


def common_date(timex: Timex) -> str | None:
    """The one ISO date that holds its whole period: 1864 for "the spring of 1864". A winter has the year of its end."""
    if timex.period is None or not (timex.period.start and timex.period.end):
        return None
    start, end = timex.period.start, timex.period.end
    if timex.date.season == "winter":
        return f"{timex.date.year:04}" if timex.date.year else end[:4]
    return next((start[:length] for length in (10, 7, 4) if start[:length] == end[:length]), None)


def _dateline(sentence: Sentence, dates: list[Date], is_first: bool) -> str | None:
    """The date of a line such as "Leeds, 3 May 1901". Only at the top may it be a longer line, or a bare year."""
    is_statement = not sentence.is_heading and any(token.dep_.startswith("nsubj") for token in sentence.span)
    if is_statement or any(token.lower_ in ("born", "b.", "died", "d.") for token in sentence.span):
        return None
    if len(full := [date.iso for date in dates if date.iso]) == 1:
        is_bare = len(full[0]) == 4 and sentence.is_heading and len(sentence.span) <= 5
        return full[0] if (is_first and is_bare) or (len(full[0]) > 4 and (is_first or sentence.is_heading)) else None
    return None


def _entry_date(sentence: Sentence, date: Date, before: str) -> str | None:
    """The date that heads a diary's next entry, alone or before a dash. It may leave out the year.

    Only a date that stands alone may come after a silence of years.
    """
    is_own = not sentence.text[date.end :].strip(".,:)] ")
    found = resolve(date, before, "nearest") if heads_an_entry(sentence, date) else None
    years = int(found.start[:4]) - int(before[:4]) if found and found.start else None
    return found.start if found and years is not None and (abs(years) <= 1 or (years > 0 and is_own)) else None


def heads_an_entry(sentence: Sentence, date: Date) -> bool:
    is_heading = not sentence.text[: date.start].strip("[( ") and _ENDS_A_HEADING.match(sentence.text, date.end)
    return bool(is_heading and date.month and date.day)


def _moves_the_story(timex: Timex) -> bool:
    """Not a decade, a bare number, a date in brackets or in a relative clause, nor that of "your letter of 5 May"."""
    if timex.date.decade or timex.date.century:
        return False
    root, before = timex.span.root, timex.span.doc[timex.span.sent.start : timex.span.start].text
    is_aside = before.count("(") > before.count(")") or any(each.dep_ == "relcl" for each in root.ancestors)
    is_adverbial = root.dep_ in ("pobj", "conj", "npadvmod", "advmod") or bool(timex.date.month)
    return is_adverbial and not is_aside and not _is_of_a_thing(root)


def _is_of_a_thing(date: Token) -> bool:
    return date.head.lower_ == "of" and date.head.head.lower_ not in words("time_noun")


def _direction(span: Span) -> Direction | None:
    """Whether a date lies behind or ahead: "he came on Monday", "yours of 5 May", "we leave on Monday"."""
    if span.root.head.lower_ == "since" or _is_of_a_thing(span.root):
        return "past"
    verb = clause_verb(span.root)
    when = tense(verb) if verb else None
    above = itertools.takewhile(lambda token: token != verb, span.root.ancestors)
    if when != "past" and any(token.pos_ == "NOUN" and token.lower_ not in words("time_noun") for token in above):
        return None  # "I send a report of the fight on 30 July"
    return None if when is None else "past" if when in ("past", "perfect") else "future"
