"""Dates and numbers. A date's value is as much of an ISO date as the text gives: "1893", "1893-09", "1893-09-30"."""

import datetime
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy.tokens import Span

from hopstone.english import words
from hopstone.nlp.rewriting import Edit, Rewritten

if TYPE_CHECKING:  # the splitter itself reads names and dates
    from hopstone.nlp.sentences import Sentence

MONTHS = "january february march april may june july august september october november december".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

_SHORT_MONTHS = "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
MONTH = rf"(?P<month>(?=[A-Z])(?i:{'|'.join(MONTHS)}|(?:{_SHORT_MONTHS}|jany|febr?y|augt|septr|octr|novr|decr)\b\.?))"
_UNITS = "first second third fourth fifth sixth seventh eighth ninth".split()
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth".split()
_ORDINALS = [*_UNITS, *_TEENS, "twentieth", *(f"twenty-{unit}" for unit in _UNITS), "thirtieth", "thirty-first"]
_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii".split()
DAY = r"(?P<day>[0-3]?\d)(?i:st|nd|rd|th|d)?"
_SPELT_DAY = rf"(?P<day>(?i:{'|'.join(_ORDINALS)}))"
_YEAR = r"(?P<year>[12]?\d{3})"
_HAS_YEAR = re.compile(r"\d{3}")
_LOOSE = re.compile(
    r"(?P<gap>\s+(?:A\. ?D\.?|in the year(?: of our Lord)?)\s+|\s\s+|(?<=[a-z][.,])(?=\d))"
    r"|(?:(?<=\d)|(?<=\dd)|(?<=\d(?:st|nd|rd|th)))\.(?=,? )"
)


def whole_words(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w£$€])(?<!\d[.,/]){source}(?!\w|[.,/]\d)")


_ABSOLUTE = [
    whole_words(rf"{DAY} (?:day )?(?:of )?{MONTH},? {_YEAR}"),
    whole_words(rf"{MONTH} (?:the )?{DAY}(?:, ?| ){_YEAR}"),
    whole_words(rf"{_SPELT_DAY} (?:day )?of {MONTH},? {_YEAR}"),
    whole_words(rf"{MONTH} (?:the )?{_SPELT_DAY},? {_YEAR}"),
    whole_words(rf"{DAY}[ ./-](?P<month>(?i:{'|'.join(MONTHS)}|{_SHORT_MONTHS}))[ ./-](?P<year>[12]\d{{3}})"),
    whole_words(rf"{DAY}[./](?P<month>(?i:{'|'.join(_NUMERALS)}))[./](?P<year>[12]\d{{3}})"),
    whole_words(rf"(?P<year>[12]\d{{3}}) {MONTH} {DAY}"),
    whole_words(r"(?P<year>[12]\d{3})(?P<mark>[./-])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)(?:T[\d:]+Z?)?"),
    whole_words(r"(?P<first>[0-3]?\d)[./-](?P<second>[0-3]?\d)[./-](?P<year>[12]\d{3})"),
    whole_words(rf"{MONTH},? (?:of )?(?P<year>[12]\d{{3}})"),
    whole_words(r"(?P<year>1\d{3}|20\d\d)"),
    whole_words(r"(?:(?<=\bin )|(?<=died )|(?<=born )|(?<=c\. )|(?<=[(–]))(?P<year>[3-9]\d\d)(?= ?[–),.;-])"),
]


@dataclass(frozen=True)
class Value:
    """A date or number, and the tokens that express it."""

    span: Span
    value: str


def absolute_dates(sentence: Span) -> list[Value]:
    """Dates that carry their year: "3rd May 1901", "May 3, 1901", "1901"."""
    found: list[Value] = []
    text = sentence.text
    for pattern in (each for each in _ABSOLUTE if each.search(text)) if _HAS_YEAR.search(text) else ():
        for match, span in matches(pattern, sentence, found):
            if not (_counts_things(span) or is_part_of_name(span)) and (value := iso(match.groupdict())):
                found.append(Value(span, value))
    return found


def find_date(text: str) -> str | None:
    """The words of a date that has at least its month and year, if the text has one."""
    found = (pattern.search(text) for pattern in _ABSOLUTE if pattern.groups > 1) if _HAS_YEAR.search(text) else ()
    return next((match[0] for match in found if match), None)


def first_date(text: str) -> tuple[str, tuple[int, int]] | None:
    """The value and offsets of a date that has at least its month and year, however loosely it is spaced.

    >>> first_date("Leeds, this 3rd. day of May,  A. D. 1901")
    ('1901-05-03', (12, 40))
    """
    tidy = Rewritten(text).edited(Edit(*match.span(), " " * bool(match["gap"])) for match in _LOOSE.finditer(text))
    found = (pattern.search(tidy.text) for pattern in _ABSOLUTE if pattern.groups > 1 and _HAS_YEAR.search(text))
    dates = ((iso(match.groupdict()), tidy.stored(*match.span())) for match in found if match)
    return next(((value, span) for value, span in dates if value), None)


def stated(date: str | None) -> str | None:
    """As much of an ISO date as a document's `date` begins with.

    >>> stated("1901-05-03T10:00:00+01:00"), stated("1901-05"), stated("spring")
    ('1901-05-03', '1901-05', None)
    """
    match = re.match(r"(?P<year>[12]\d{3})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?(?!\d)", date or "")
    return iso({part: value for part, value in match.groupdict().items() if value}) if match else None


def dateline(sentence: "Sentence", dates: list[Value], is_first: bool) -> str | None:
    """The date of a line such as "Leeds, 3 May 1901". Only at the top may it be a longer line, or a bare year."""
    if len(dates) != 1 or _is_statement(sentence):
        return None
    date = dates[0]
    if any(token.lower_ in ("born", "b.", "died", "d.") for token in sentence.span):
        return None
    is_bare = len(date.value) == 4 and sentence.is_heading and len(sentence.span) <= 5
    return date.value if (is_first and is_bare) or (len(date.value) > 4 and (is_first or sentence.is_heading)) else None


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


def is_calendar_word(word: str) -> bool:
    """Whether a capitalised word names a month, a weekday or a feast."""
    return (
        word.lower() in (*MONTHS, *words("feast"), "tue", "tues", "thu", "thurs", "fri")
        or word.lower().removesuffix("s") in WEEKDAYS
    )


def matches(pattern: re.Pattern[str], sentence: Span, taken: list[Value]) -> Iterator[tuple[re.Match[str], Span]]:
    for match in pattern.finditer(sentence.text):
        span = sentence.doc.char_span(
            sentence.start_char + match.start(), sentence.start_char + match.end(), alignment_mode="expand"
        )
        if span and not any(other.span.start < span.end and span.start < other.span.end for other in taken):
            yield match, span


def iso(parts: dict[str, str]) -> str | None:
    year = int(parts["year"])
    if "first" in parts:  # 03/05/1901 is March or May: only the year is certain
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        parts = {"month": str(month), "day": str(day)} if day > 12 or day == month else {}
    if "month" not in parts:
        return f"{year:04}"
    said = parts.get("day", "1").lower()
    try:
        date = datetime.date(
            year, month_number(parts["month"]), int(said) if said.isdigit() else _ORDINALS.index(said) + 1
        )
    except ValueError:
        return None
    return date.isoformat()[: 10 if "day" in parts else 7]


def month_number(month: str) -> int:
    if month.lower() in _NUMERALS:
        return _NUMERALS.index(month.lower()) + 1
    return int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3].lower()) + 1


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


def _is_statement(sentence: "Sentence") -> bool:
    return not sentence.is_heading and any(token.dep_.startswith("nsubj") for token in sentence.span)
