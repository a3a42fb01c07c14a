"""Finding dates in a text's characters, since neither tokens nor dependencies respect "1850–4 May 1920".

>>> text = "He left on the 3rd day of 5th month 1802, and wrote two years later."
>>> [(text[date.start : date.end], date.iso, date.shift) for date in find_dates(text)]
[('3rd day of 5th month 1802', '1802-05-03', None), ('two years later', None, Shift(number=2, unit='year'))]
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hopstone.english.dates import vocabulary
from hopstone.english.dates.periods import iso
from hopstone.english.dates.vocabulary import FEAST_DAYS, FEASTS, MONTHS, SEASONS, WEEKDAYS, month_number, number

NEW_STYLE = 1752  # before this, the year began in March in Britain and its colonies


class Shift(NamedTuple):
    """So many days, weeks, months or years on. It is negative for time back."""

    number: int
    unit: str


@dataclass(frozen=True)
class Date:
    """What characters `start` to `end` of a text say of a time. Whatever they leave out is None.

    `step` is -1 for "last", 0 for "this" and 1 for "next". A date that is `narrated`, such as "the next day", counts
    from the story's last date, where "tomorrow" counts from the day of writing. `short_year` is the 60 of "'60".
    """

    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: str | None = None
    season: str | None = None
    decade: int | None = None
    century: int | None = None
    era: str | None = None
    short_year: int | None = None
    is_quaker: bool = False
    shift: Shift | None = None
    step: int | None = None
    narrated: bool = False
    age: int | None = None

    @property
    def iso(self) -> str | None:
        """The date, if it carries its own year."""
        if self.year is None or self.era in ("BC", "BCE"):
            return None
        if self.is_quaker and self.month and self.year < NEW_STYLE:  # the first month was March
            years, month = divmod(self.month + 1, 12)
            return iso(self.year + years, month + 1, self.day)
        return iso(self.year, self.month, self.day)


class Range(NamedTuple):
    """ "From 1901 to 1907", which begins at `start`."""

    start: int
    first: Date
    last: Date


Fields = dict[str, Any]
Rule = Callable[[re.Match[str]], Fields | None]


def _either(choices: Iterable[str]) -> str:
    return "|".join(sorted(choices, key=len, reverse=True)).replace("-", "[- ]")


_NAMES = rf"{_either(MONTHS)}|(?:{_either(vocabulary.SHORT_MONTHS)})\b"
_MONTH = rf"(?P<month>(?=[A-Z])(?i:{_either(MONTHS)}|(?:{_either(vocabulary.SHORT_MONTHS)})\b\.?))"
_FULL_MONTH = rf"(?P<month>(?=[A-Z])(?i:{_either(MONTHS)}))"
_WEEKDAY = rf"(?P<weekday>(?=[A-Z])(?i:{_either(WEEKDAYS)}))"
_ON = rf"(?:{_WEEKDAY},?\s+(?:the\s+)?)?"
_SEASON = rf"(?P<season>(?i:{_either([*SEASONS, *FEASTS])}))"
_SPELT = rf"(?i:{_either(vocabulary.ORDINALS)})"
_NTH = rf"(?:\d\d?(?i:st|nd|rd|th|d)|{_SPELT})"
_FIGURE = r"[0-3]?\d(?i:st|nd|rd|th|d)?"
_DAY = rf"(?P<day>{_FIGURE}|{_SPELT})"
_DAY_OF = rf"(?P<day>{_FIGURE}|{_SPELT}(?=\s+(?:day|of)\b))\.?\s+(?:day\s+)?(?:of\s+)?"
_ERA = r"(?P<era>BCE?|AD|CE|B\.C\.|A\.D\.)"
_GAP = r"(?:\.?\s?,\s*|\.?\s+|(?<=\.))(?:(?:A\. ?D\.?|in the year(?: of our Lord)?)\s+)?"
_YEAR = r"(?P<year>[12]?\d{3})(?:/(?P<double>\d{1,4}))?"
_FOUR = r"(?P<year>[12]\d{3})"
_ITS_YEAR = rf"(?:{_GAP}{_YEAR}(?:\s+{_ERA})?|[.,]?\s*['’‘/](?P<short_year>\d\d))?"
_NTH_MONTH = rf"(?P<quaker>(?:1[0-2]|[1-9])(?:st|nd|rd|th|d)?|{_SPELT})\s?(?i:month\b|mo\b\.?)"
_COUNT = rf"(?P<count>\d{{1,3}}|(?i:a|{_either(vocabulary.CARDINALS)}))"
_UNIT = r"(?P<unit>day|week|fortnight|month|year)"
_PERIOD = rf"(?:(?P<unit>year|month|week)|{_SEASON}|{_FULL_MONTH}|{_WEEKDAY})"
_STEPS = {"last": -1, "previous": -1, "preceding": -1, "this": 0, "that": 0, "same": 0, "next": 1, "following": 1}
_HINT = re.compile(
    rf"(?i)\d|day|night|morrow|morning|noon|evening| eve\b|week|month|year|century|age"
    rf"|{_either([*SEASONS, *FEASTS])}|{_NAMES}"
)


def _calendar(match: re.Match[str]) -> Fields | None:
    """Monday, 3 May 1901. 12 February 1722/3 is in 1723, as years are counted now."""
    said = {name: value for name, value in match.groupdict().items() if value}
    fields: Fields = {name: int(said[name]) for name in ("year", "short_year", "decade") if name in said}
    fields |= {name: number(said[name]) for name in ("day", "century") if name in said}
    fields |= {name: said[name].lower() for name in ("weekday", "season") if name in said}
    if "month" in said:
        fields["month"] = month_number(said["month"])
    if "quaker" in said:
        fields |= {"month": number(said["quaker"]), "is_quaker": True}
    if "era" in said:
        fields["era"] = said["era"].replace(".", "")
    if "double" in said:
        if not str(fields["year"] + 1).endswith(said["double"]):
            return None
        fields["year"] += fields["year"] <= NEW_STYLE and "quaker" not in said
    return fields if iso(2000, fields.get("month", 1), None) and 0 < fields.get("day", 1) <= 31 else None


def _figures(match: re.Match[str]) -> Fields | None:
    """25/12/1901. Of 03/05/1901, which is March or May, only the year is certain."""
    month, day = sorted((int(match["first"]), int(match["second"])))
    year = {"year" if len(match["year"]) == 4 else "short_year": int(match["year"])}
    if not iso(2000, month, day):
        return None
    return year | ({"month": month, "day": day} if day > 12 or day == month else {})


def _closing_year(match: re.Match[str]) -> Fields | None:
    """The 18 of 1914–18."""
    opening = match.string[match.start() - 5 : match.start() - 1]
    year = opening[:2] + match[0]
    return {"year": int(year)} if year > opening else None


def _named_day(match: re.Match[str]) -> Fields:
    """Yesterday, to-day, last night, the day after tomorrow."""
    word = match["named"].lower().replace("-", "")
    days = {"yesterday": -1, "last night": -1, "last evening": -1, "tomorrow": 1}.get(word, 0)
    return {"shift": Shift(days * (2 if match["further"] else 1), "day")}


def _distance(match: re.Match[str]) -> Fields:
    """Three years ago counts from the day of writing, and two years later from the story's last date."""
    count = number(match["count"]) * (1 if match["way"].startswith(("later", "after", "hence")) else -1)
    shift = Shift(2 * count, "week") if match["unit"] == "fortnight" else Shift(count, match["unit"])
    return {"shift": shift, "narrated": match["way"] not in ("ago", "since", "hence")}


def _instant(match: re.Match[str]) -> Fields | None:
    """The 5th inst. is of this month, the 28th ult. of the last, and the 2nd prox. of the next."""
    fields, which = _calendar(match), match["which"].lower()
    return fields and fields | {"shift": Shift(_STEPS.get(which, {"ult": -1, "pro": 1}.get(which[:3], 0)), "month")}


def _feast(match: re.Match[str]) -> Fields:
    """Christmas Eve, last Lady Day."""
    month, day = FEAST_DAYS[match["feast"]]
    return {**(_calendar(match) or {}), "month": month, "day": day, "step": _STEPS.get((match["which"] or "").lower())}


def _stepped(match: re.Match[str]) -> Fields:
    """Last spring, next month, Monday last."""
    step, unit = _STEPS[match["which"].lower()], match.groupdict().get("unit")
    if unit:
        return {"shift": Shift(step, unit if unit in ("year", "month", "week") else "day")}
    return {**(_calendar(match) or {}), "step": step}


def _narrated(match: re.Match[str]) -> Fields:
    """The following spring, that year, the next morning."""
    return {**_stepped(match), "narrated": True}


def _age(match: re.Match[str]) -> Fields:
    """Aged 73, at the age of twelve, when I was nine years old."""
    return {"age": number(match["count"])}


_LAST = r"(?<![Tt]he )(?<![Hh]is )(?<![Hh]er )(?<![Mm]y )(?<![Oo]ur )(?<!heir )(?<![Ii]ts )(?<!['’]s )"
_THE = r"(?i:(?:the\s+|(?=that))(?P<which>next|following|previous|preceding|same|that)(?:\s+same)?)\s+"
_NOT_OF = r"(?!\s+(?:of|after|before|in which|when)\b)"
_SOURCES: list[tuple[str, Rule]] = [  # where two overlap, the earlier wins
    (rf"{_ON}{_DAY_OF}(?:the\s+)?{_NTH_MONTH}{_ITS_YEAR}", _calendar),
    (rf"{_NTH_MONTH},?\s+(?:the\s+)?{_DAY}(?:\s+day)?{_ITS_YEAR}", _calendar),
    (rf"{_NTH_MONTH}{_GAP}{_FOUR}", _calendar),
    (rf"{_FOUR}(?P<mark>[./-])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)(?:T[\d:]+Z?)?", _calendar),
    (rf"(?P<day>{_FIGURE})[ ./-](?P<month>(?i:{_NAMES}))[./-]{_FOUR}", _calendar),
    (rf"(?P<day>{_FIGURE}) (?P<month>(?=[a-z])(?:{_NAMES})) {_FOUR}", _calendar),
    (rf"(?P<day>{_FIGURE})[./](?P<month>(?i:{_either(vocabulary.ROMAN_MONTHS)}))[./]{_FOUR}", _calendar),
    (r"(?P<first>[0-3]?\d)(?P<mark>[./-])(?P<second>[0-3]?\d)(?P=mark)(?P<year>[12]\d{3}|\d\d)", _figures),
    (rf"(?:(?P<which>[Ll]ast|[Nn]ext)\s+)?(?P<feast>{_either(FEAST_DAYS)})(?! [A-Z]){_ITS_YEAR}", _feast),
    (rf"{_ON}{_DAY_OF}{_MONTH}(?!\s+{_FIGURE}\b){_ITS_YEAR}", _calendar),
    (rf"{_FOUR} {_MONTH} (?P<day>{_FIGURE})(?!,? \d{{4}})", _calendar),
    (rf"{_ON}{_MONTH}(?:\s+|(?<=\.))(?:the\s+|(?=\d|{_SPELT},? \d)){_DAY}(?!:\d){_ITS_YEAR}", _calendar),
    (rf"{_ON}{_DAY_OF}{_MONTH}", _calendar),
    (rf"(?:{_MONTH}|{_SEASON}){_GAP}(?:of\s+)?(?=[12]\d{{3}}){_YEAR}", _calendar),
    (rf"(?:{_MONTH}|{_SEASON}),?\s+(?:of\s+)?['’‘](?P<short_year>\d\d)", _calendar),
    (rf"(?P<day>{_NTH})\s+of\s+(?P<which>last|this|next)\s+month", _instant),
    (rf"{_ON}(?P<day>{_FIGURE})\.?\s+(?P<which>(?i:inst(?:ant)?|ult(?:imo|o)?|prox(?:imo)?))\b\.?", _instant),
    (rf"(?P<century>{_NTH})[\s-]+[Cc]entury(?:\s+{_ERA})?", _calendar),
    (rf"(?P<year>\d{{1,4}})\s+{_ERA}", _calendar),
    (rf"{_ERA}\s+(?P<year>\d{{1,4}})", _calendar),
    (r"(?P<decade>(?:1\d|20)\d0)['’]?s", _calendar),
    (r"(?P<year>1\d{3}|20\d\d)(?:/(?P<double>\d{1,4}))?(?!%)", _calendar),
    (r"(?<=\b[12]\d{3}[-–—−‒])\d\d(?![-–]\d)", _closing_year),
    (r"(?:(?<=\bin )|(?<=died )|(?<=born )|(?<=c\. )|(?<=[(–]))(?P<year>[3-9]\d\d)(?= ?[–),.;-])", _calendar),
    (
        r"(?i:(?P<further>day (?:before|after) )?(?P<named>yesterday|to-?day|to-?morrow|to-?night"
        r"|last (?:night|evening)|this (?:morning|afternoon|evening)))",
        _named_day,
    ),
    (
        rf"(?<!few )(?<!half )(?<!undred )(?<!undred and )(?<! or )(?<! to )(?<!-){_COUNT}\s+{_UNIT}s?\s+"
        r"(?P<way>ago|hence|later|earlier|afterwards?|previously|(?:after|before|since)(?=\s*[,.;]))",
        _distance,
    ),
    (rf"{_THE}(?P<unit>day|morning|afternoon|evening|night){_NOT_OF}", _narrated),
    (r"(?P<which>[Nn]ext)\s+(?P<unit>day|morning)", _narrated),
    (rf"{_THE}{_PERIOD}{_NOT_OF}", _narrated),
    (rf"{_LAST}(?P<which>(?i:last|next|this))\s+{_PERIOD}{_NOT_OF}", _stepped),
    (rf"(?:{_FULL_MONTH}|{_WEEKDAY})\s+(?P<which>last|next)", _stepped),
    (rf"(?i:aged|at the age of|aet\.?|æt\.?)\s+{_COUNT}(?![\s-]+(?:month|week|day))(?:\s+years)?", _age),
    (rf"(?<=\bwas ){_COUNT}\s+years\s+(?:old|of age)", _age),
    (rf"{_WEEKDAY},? the (?P<day>{_NTH})", _calendar),
    (r"(?:(?<=\b[Oo]n the )|(?<=\bof the ))(?P<day>[0-3]?\d(?:st|nd|rd|th|d))(?! [A-Z][a-z]| of\b)", _calendar),
    (rf"{_WEEKDAY}s?(?! (?:week|fortnight|se'nnight))", _calendar),
    (rf"(?!May|MAY){_FULL_MONTH}", _calendar),
    (r"(?:(?<=\b[Ii]n )|(?<=\bof )|(?<=ince )|(?<=ntil )|(?<=rom ))(?P<month>May)", _calendar),
]
_RULES = [(re.compile(rf"(?<![\w$£€])(?<!\d[.,/])(?:{source})(?!\w|[.,/]\d)"), rule) for source, rule in _SOURCES]
_OPENER = re.compile(r"\b(?i:from|between)\s+(?:about\s+|the\s+)?$")
_LINK = re.compile(r"\s+(?:to|until|till|through|and)\s+(?:about\s+|the\s+)?")
_DASH = re.compile(r"\s*[-–—−‒]\s*(?:c\.\s*)?")


def find_dates(text: str) -> list[Date]:
    """Every expression that gives a time, in order. Whether "1500" counts men, or "June" is a girl, is not asked."""
    return list(_dates(text))


@functools.lru_cache(1 << 12)  # a sentence is read for its times, and later for its graph
def _dates(text: str) -> list[Date]:
    found: list[Date] = []
    taken = bytearray(len(text))
    for pattern, rule in _RULES if _HINT.search(text) else ():
        for match in pattern.finditer(text):
            start, end = match.span()
            if not any(taken[start:end]) and (fields := rule(match)):
                found.append(Date(start, end, **fields))
                taken[start:end] = b"\1" * (end - start)
    return sorted(found, key=lambda date: date.start)


def find_ranges(text: str, dates: list[Date]) -> Iterator[Range]:
    """Those of a text's `dates` that are the ends of a range. The first takes the year that it lacks from the last.

    >>> text = "She sang there from May to July 1880."
    >>> [(each.first.iso, each.last.iso) for each in find_ranges(text, find_dates(text))]
    [('1880-05', '1880-07')]
    """
    used = -1
    for first, last in itertools.pairwise(dates):
        opener = _OPENER.search(text, max(first.start - 20, 0), first.start)
        gap = text[first.end : last.start]
        if first.start > used and (_DASH.fullmatch(gap) or (opener and _LINK.fullmatch(gap))):
            if first.year is None and first.month and last.year and last.month:
                first = replace(first, year=last.year - (first.month > last.month))
            used = last.start
            yield Range(opener.start() if opener else first.start, first, last)


def first_date(text: str) -> Date | None:
    """The first date that has its year and more than that.

    >>> first_date("Leeds, this 3rd. day of May,  A. D. 1901").iso
    '1901-05-03'
    """
    dates = find_dates(text) if re.search(r"\d{3}", text) else ()
    return next((date for date in dates if date.iso and (date.month or _is_in_figures(text, date))), None)


def _is_in_figures(text: str, date: Date) -> bool:
    return len(re.findall(r"\d+", text[date.start : date.end])) == 3
