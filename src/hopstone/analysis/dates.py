"""Dates and numbers. A date's value is as much of an ISO date as the text gives: "1893", "1893-09", "1893-09-30".

Words such as "yesterday" and "last spring" count from the dateline above them, and are left alone without one.
"""

import datetime
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.analysis.sentences import Sentence
from hopstone.english import words

_MONTHS = "january february march april may june july august september october november december".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_SEASON_ENDS = {"winter": 2, "spring": 5, "summer": 8, "autumn": 11, "fall": 11, "christmas": 12, "easter": 4}
_COUNTS = "a two three four five six seven eight nine ten eleven twelve".split()

_SHORT_MONTHS = "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
_MONTH = rf"(?P<month>(?=[A-Z])(?i:{'|'.join(_MONTHS)}|(?:{_SHORT_MONTHS}|jany|febr?y)\b\.?))"
_UNITS = "first second third fourth fifth sixth seventh eighth ninth".split()
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth".split()
_ORDINALS = [*_UNITS, *_TEENS, "twentieth", *(f"twenty-{unit}" for unit in _UNITS), "thirtieth", "thirty-first"]
_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii".split()
_DAY = r"(?P<day>[0-3]?\d)(?i:st|nd|rd|th|d)?"
_SPELT_DAY = rf"(?P<day>(?i:{'|'.join(_ORDINALS)}))"
_YEAR = r"(?P<year>[12]?\d{3})"
_HAS_YEAR = re.compile(r"\d{3}")
_PERIOD = "|".join(["year", "month", *_SEASON_ENDS, *_MONTHS, *_WEEKDAYS])


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w£$€])(?<!\d[.,/]){source}(?!\w|[.,/]\d)")


_ABSOLUTE = [
    _pattern(rf"{_DAY} (?:day )?(?:of )?{_MONTH},? {_YEAR}"),
    _pattern(rf"{_MONTH} (?:the )?{_DAY}(?:, ?| ){_YEAR}"),
    _pattern(rf"{_SPELT_DAY} (?:day )?of {_MONTH},? {_YEAR}"),
    _pattern(rf"{_MONTH} (?:the )?{_SPELT_DAY},? {_YEAR}"),
    _pattern(rf"{_DAY}[ ./-](?P<month>(?i:{'|'.join(_MONTHS)}|{_SHORT_MONTHS}))[ ./-](?P<year>[12]\d{{3}})"),
    _pattern(rf"{_DAY}[./](?P<month>(?i:{'|'.join(_NUMERALS)}))[./](?P<year>[12]\d{{3}})"),
    _pattern(rf"(?P<year>[12]\d{{3}}) {_MONTH} {_DAY}"),
    _pattern(r"(?P<year>[12]\d{3})(?P<mark>[./-])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)(?:T[\d:]+Z?)?"),
    _pattern(r"(?P<first>[0-3]?\d)[./-](?P<second>[0-3]?\d)[./-](?P<year>[12]\d{3})"),
    _pattern(rf"{_MONTH},? (?:of )?(?P<year>[12]\d{{3}})"),
    _pattern(r"(?P<year>1\d{3}|20\d\d)"),
    _pattern(r"(?:(?<=\bin )|(?<=died )|(?<=born )|(?<=c\. )|(?<=[(–]))(?P<year>[3-9]\d\d)(?= ?[–),.;-])"),
]


@dataclass(frozen=True)
class Value:
    """A date or number, and the tokens that express it."""

    span: Span
    value: str


def absolute_dates(sentence: Span) -> list[Value]:
    """Dates that carry their year: "3rd May 1901", "May 3, 1901", "1901"."""
    found: list[Value] = []
    for pattern in _ABSOLUTE if _HAS_YEAR.search(sentence.text) else ():
        for match, span in _matches(pattern, sentence, found):
            if not (_counts_things(span) or is_part_of_name(span)) and (value := _iso(match.groupdict())):
                found.append(Value(span, value))
    return found


def find_date(text: str) -> str | None:
    """The words of a date that has at least its month and year, if the text has one."""
    found = (pattern.search(text) for pattern in _ABSOLUTE if pattern.groups > 1) if _HAS_YEAR.search(text) else ()
    return next((match[0] for match in found if match), None)


def stated(date: str | None) -> str | None:
    """As much of an ISO date as a document's `date` begins with.

    >>> stated("1901-05-03T10:00:00+01:00"), stated("1901-05"), stated("spring")
    ('1901-05-03', '1901-05', None)
    """
    match = re.match(r"(?P<year>[12]\d{3})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?(?!\d)", date or "")
    return _iso({part: value for part, value in match.groupdict().items() if value}) if match else None


def dateline(sentence: Sentence, dates: list[Value], is_first: bool) -> str | None:
    """The date of a line such as "Leeds, 3 May 1901". Only at the top may it be a longer line, or a bare year."""
    if len(dates) != 1 or _is_statement(sentence):
        return None
    date = dates[0]
    if any(token.lower_ in ("born", "b.", "died", "d.") for token in sentence.span):
        return None
    is_bare = len(date.value) == 4 and sentence.is_heading and len(sentence.span) <= 5
    return date.value if (is_first and is_bare) or (len(date.value) > 4 and (is_first or sentence.is_heading)) else None


def relative_dates(sentence: Span, written: str, taken: list[Value]) -> list[Value]:
    """Dates that count from the day on which the text was `written`."""
    year, month, day = (*map(int, written.split("-")), 0, 0)[:3]
    found = list(taken)
    for pattern, rule in _RELATIVE:
        for match, span in _matches(pattern, sentence, found):
            if value := rule(match, _Today(year, month, day, _looks_back(span))):
                found.append(Value(span, value))
    return found[len(taken) :]


def numbers(sentence: Span) -> Iterator[Value]:
    """Amounts, with their currency or unit: "£640", "sixty-three", "48 tons"."""
    for entity in _entities(sentence):
        if entity[0].ent_type_ in ("CARDINAL", "MONEY", "QUANTITY", "PERCENT") and any(t.like_num for t in entity):
            start = next(token.i for token in entity if token.like_num)
            start -= start > sentence.start and sentence.doc[start - 1].is_currency
            span = sentence.doc[start : entity.end]
            if span.text.lower() != "one" and span.start > sentence.start - (len(span.text) > 2):
                yield Value(span, span.text)


def _entities(sentence: Span) -> Iterator[Span]:
    """What the tagger marked. `Span.ents` would go through all the sentences that were parsed with this one."""
    edges = [token.i for token in sentence if token.ent_iob_ != "I"]
    return (sentence.doc[start:end] for start, end in itertools.pairwise([*edges, sentence.end]))


@dataclass(frozen=True)
class _Today:
    """The dateline, with 0 for what it leaves out, and whether the sentence speaks of the past."""

    year: int
    month: int
    day: int
    past: bool

    def plus_days(self, days: int) -> str | None:
        return (self.date() + datetime.timedelta(days)).isoformat() if self.day else None

    def plus_months(self, months: int) -> str | None:
        year, month = divmod(12 * self.year + self.month - 1 + months, 12)
        return f"{year:04}-{month + 1:02}" if self.month else None

    def date(self) -> datetime.date:
        return datetime.date(self.year, self.month, self.day)


def _named_day(match: re.Match[str], today: _Today) -> str | None:
    """Yesterday, today, tomorrow, last night."""
    word = match[0].lower().replace("-", "")
    return today.plus_days({"yesterday": -1, "last night": -1, "tomorrow": 1}.get(word, 0))


def _ago(match: re.Match[str], today: _Today) -> str | None:
    """Three years ago."""
    count = int(match[1]) if match[1].isdigit() else _COUNTS.index(match[1].lower()) + 1
    if match[2] == "year":
        return f"{today.year - count:04}"
    return today.plus_months(-count) if match[2] == "month" else today.plus_days(-count)


def _day_and_month(match: re.Match[str], today: _Today) -> str | None:
    """On 16 October."""
    month = _month_number(match["month"])
    is_over = (month, int(match["day"])) <= (today.month, today.day or 31)
    year = today.year - (not is_over) if today.past else today.year + (month < today.month)
    return _iso({**match.groupdict(), "year": str(year)}) if today.month else None


def _this_or_last_month(match: re.Match[str], today: _Today) -> str | None:
    """The 2nd inst., the 28th ult."""
    year, _, month = (today.plus_months(-1 if match["which"] == "ult" else 0) or "").partition("-")
    return _iso({"year": year, "month": month, "day": match["day"]}) if month else None


def _period(match: re.Match[str], today: _Today) -> str | None:
    """Last spring, next month, this year, Monday last, on Tuesday, in August."""
    period, which = match["period"].lower(), match["which"].lower()
    step = {"last": -1, "next": 1, "this": 0}.get(which, -1 if today.past else 1)
    if period == "year":
        return f"{today.year + step:04}"
    if period == "month":
        return today.plus_months(step)
    if period in _WEEKDAYS:
        ahead = (_WEEKDAYS.index(period) - today.date().weekday()) % 7 if today.day else 0
        return today.plus_days(ahead - 7 if step < 0 else ahead or 7 * step)
    if not today.month:
        return None
    end = _SEASON_ENDS.get(period) or _month_number(period)
    begin = end - 2 if period in ("spring", "summer", "autumn", "fall", "winter") else end
    inclusive = which not in ("last", "next")
    year = (
        today.year - (end >= today.month + inclusive)
        if step < 0
        else today.year + step * (begin <= today.month - inclusive)
    )
    return f"{year:04}" if period in _SEASON_ENDS else f"{year:04}-{end:02}"


_RELATIVE: list[tuple[re.Pattern[str], Callable[[re.Match[str], _Today], str | None]]] = [
    (_pattern(r"(?i:yesterday|to-?day|to-?morrow|to-?night|last night|this (?:morning|evening))"), _named_day),
    (_pattern(rf"(?i:(\d\d?|{'|'.join(_COUNTS)})) (year|month|day)s? ago"), _ago),
    (_pattern(rf"{_DAY} (?:of )?{_MONTH}"), _day_and_month),
    (_pattern(rf"{_MONTH} {_DAY}"), _day_and_month),
    (_pattern(rf"{_DAY} (?P<which>inst|ult)(?:ant|imo|\.)?"), _this_or_last_month),
    (_pattern(rf"(?i:(?<!the )(?<!his )(?<!her )(?P<which>last|next|this) (?P<period>{_PERIOD}))"), _period),
    (_pattern(rf"(?=[A-Z])(?i:(?P<period>{'|'.join(_WEEKDAYS + _MONTHS)}) (?P<which>last|next))"), _period),
    (_pattern(rf"(?<=\b[IiOo]n )(?=[A-Z])(?P<which>)(?i:(?P<period>{'|'.join(_WEEKDAYS + _MONTHS)}))"), _period),
]


def is_calendar_word(word: str) -> bool:
    """Whether a capitalised word names a month, a weekday or a feast."""
    return (
        word.lower() in (*_MONTHS, *words("feast"), "tue", "tues", "thu", "thurs", "fri")
        or word.lower().removesuffix("s") in _WEEKDAYS
    )


def _matches(pattern: re.Pattern[str], sentence: Span, taken: list[Value]) -> Iterator[tuple[re.Match[str], Span]]:
    for match in pattern.finditer(sentence.text):
        span = sentence.doc.char_span(
            sentence.start_char + match.start(), sentence.start_char + match.end(), alignment_mode="expand"
        )
        if span and not any(other.span.start < span.end and span.start < other.span.end for other in taken):
            yield match, span


def _iso(parts: dict[str, str]) -> str | None:
    year = int(parts["year"])
    if "first" in parts:  # 03/05/1901 is March or May: only the year is certain
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        parts = {"month": str(month), "day": str(day)} if day > 12 or day == month else {}
    if "month" not in parts:
        return f"{year:04}"
    said = parts.get("day", "1").lower()
    try:
        date = datetime.date(
            year, _month_number(parts["month"]), int(said) if said.isdigit() else _ORDINALS.index(said) + 1
        )
    except ValueError:
        return None
    return date.isoformat()[: 10 if "day" in parts else 7]


def _month_number(month: str) -> int:
    if month.lower() in _NUMERALS:
        return _NUMERALS.index(month.lower()) + 1
    return int(month) if month.isdigit() else [name[:3] for name in _MONTHS].index(month[:3].lower()) + 1


def is_part_of_name(number: Span) -> bool:
    """The 2006 of "the 2006 Winter Olympics"; the 14th of "14th Street"."""
    after = number.doc[number.end : min(number.end + 6, number.sent.end)]
    name = [token.lower_ for token in itertools.takewhile(lambda token: token.text[0].isupper(), after)]
    if not name or len(number) > 1 or is_calendar_word(name[0]) or name[0] in words("function", "rank"):
        return False
    if re.fullmatch(r"\d+(?:st|nd|rd|th)", number.text):
        return name[0] != "century"
    has_article = number.start > 0 and number[0].nbor(-1).lower_ == "the"
    return has_article and len(number.text) == 4 and number.text.isdigit() and name[-1] in words("noun.event")


def _counts_things(span: Span) -> bool:
    """The 1200 of "1200 tons" is no year."""
    return len(span) == 1 and span[0].ent_type_ in ("QUANTITY", "MONEY", "CARDINAL") and span[0].head.tag_ == "NNS"


def _is_statement(sentence: Sentence) -> bool:
    return not sentence.is_heading and any(token.dep_.startswith("nsubj") for token in sentence.span)


def _looks_back(span: Span) -> bool:
    verb = next((token for token in span.root.ancestors if token.pos_ in ("VERB", "AUX")), None)
    helpers = [child for child in verb.children if child.dep_ in ("aux", "auxpass")] if verb else []
    return verb is not None and verb.tag_ in ("VBD", "VBN") and not any(h.tag_ in ("MD", "TO") for h in helpers)
