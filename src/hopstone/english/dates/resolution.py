"""The period that a date stands for, counted if need be from a day that is known. Nothing is guessed: "Tuesday" has
no period unless that day is known in full, and it is known whether the sentence looks back or ahead.

>>> (tuesday,) = find_dates("Tuesday")
>>> resolve(tuesday, "1864-05-06", "past").start, resolve(tuesday, "1864-05", "past"), resolve(tuesday, "1864-05-06")
('1864-05-03', None, None)
"""

import datetime
import re
from dataclasses import replace
from typing import Literal

from hopstone.english.dates.grammar import Date, Shift, find_dates, find_ranges
from hopstone.english.dates.periods import iso, iso_prefix, parts, precedes
from hopstone.english.dates.vocabulary import FEASTS, SEASONS, WEEKDAYS
from hopstone.records.assertions import Period

Direction = Literal["past", "future", "nearest"]

_NEAR = 3  # months
_PADDING = re.compile(r"(?i)\W*(?:(?:in|on|during|the|year)\b\W*)*")


def period(text: str) -> Period | None:
    """The period that a user means by a date or a range of dates. None if the text is anything else.

    >>> period("1860-06"), period("from may to july 1880"), period("30 February 1850")
    (Period(start='1860-06', end='1860-06'), Period(start='1880-05', end='1880-07'), None)
    """
    text = re.sub(r"(?<![\w'’])(?!(?:of|the|to|and|until|day|mo|month)\b)[a-z]", lambda m: m[0].upper(), text.strip())
    if re.fullmatch(r"\d{4}(-\d\d){0,2}", text) and (date := iso_prefix(text)):
        return Period(date, date)
    dates = find_dates(text)
    start, first, last = next(find_ranges(text, dates), None) or (0, None, None)
    if len(dates) == 2 and re.fullmatch(r"\s+(?:to|until)\s+", text[dates[0].end : dates[1].start]) and not first:
        return period(f"from {text}") if not text.startswith("From") else None
    if len(dates) == 1:
        start, first, last = dates[0].start, dates[0], dates[0]
    if not (first and last and _PADDING.fullmatch(text[:start]) and _PADDING.fullmatch(text[last.end :])):
        return None
    return spanning(resolve(first), resolve(last))


def spanning(first: Period | None, last: Period | None) -> Period | None:
    """From the start of one to the end of the other, if both are known and they are in order."""
    return Period(first.start, last.end) if first and last and not precedes(last, first) else None


def resolve(date: Date, anchor: str | None = None, direction: Direction | None = None) -> Period | None:
    """`anchor` is the ISO date to count from: the day of writing, the story's last date, or for an age the birth."""
    if date.era in ("BC", "BCE"):
        return None
    if date.year is not None:
        return _in_year(date, date.year)
    if date.decade is not None:
        return _between(iso(date.decade), iso(date.decade + 9))
    if date.century is not None:
        return _between(iso(100 * date.century - 99), iso(100 * date.century))
    if anchor is None:
        return None
    if date.short_year is not None:
        return _in_year(date, _full_year(date.short_year, parts(anchor)[0]))
    if date.age is not None:
        return _at_age(date.age, parts(anchor)[0])
    if date.shift is not None:
        return _shifted(date, date.shift, anchor)
    if date.month or date.season:
        return _in_nearby_year(date, anchor, direction)
    if date.day:
        return _in_nearby_month(date, anchor, direction)
    return _weekday(date, anchor, direction) if date.weekday else None


def _between(start: str | None, end: str | None) -> Period | None:
    return Period(start, end) if start and end else None


def _in_year(date: Date, year: int) -> Period | None:
    """The spring of 1864. A winter may begin or end in its year."""
    if date.season == "winter" and date.year:
        return _between(iso(year - 1, 12), iso(year + 1, 2))
    if date.season:
        first, last = (SEASONS | FEASTS)[date.season]
        return _between(iso(year, first) if first else iso(year - 1, 12), iso(year, last))
    day = replace(date, year=year).iso
    return _between(day, day)


def _full_year(short: int, known: int) -> int:
    """The '60 of a text of 1862 is 1860. It may be a few years ahead, and is otherwise past."""
    return known + 10 - (known + 10 - short) % 100


def _at_age(age: int, born: int) -> Period | None:
    """One who was born in 1850 is 12 in 1862 or 1863."""
    return _between(iso(born + age), iso(born + age + 1))


def _shifted(date: Date, shift: Shift, anchor: str) -> Period | None:
    """Two years later, yesterday, last week, the 28th ult."""
    year, month, day = (*parts(anchor), 0, 0)[:3]
    if shift.unit == "year":
        return _between(iso(year + shift.number), iso(year + shift.number))
    if shift.unit == "month" and month:
        year, month = divmod(12 * year + month - 1 + shift.number, 12)
        return _between(iso(year, month + 1, date.day), iso(year, month + 1, date.day))
    if shift.unit == "week" and day:  # as loose as the word is
        return _between(_plus_days(anchor, 7 * shift.number - 6), _plus_days(anchor, 7 * shift.number + 6))
    return _between(_plus_days(anchor, shift.number), _plus_days(anchor, shift.number)) if day else None


def _plus_days(day: str, days: int) -> str | None:
    ordinal = datetime.date.fromisoformat(day).toordinal() + days
    return datetime.date.fromordinal(ordinal).isoformat() if 0 < ordinal <= datetime.date.max.toordinal() else None


def _in_nearby_year(date: Date, anchor: str, direction: Direction | None) -> Period | None:
    """On 16 October, last spring. "Nearest" is for a story, which mostly goes forward but may look back a little."""
    year, month, _ = (*parts(anchor), 0, 0)[:3]
    now = Period(anchor, anchor)
    if not month:
        return _in_year(date, year) if date.step == 0 or (date.step is None and direction == "nearest") else None
    options = [found for step in (-1, 0, 1) if (found := _in_year(date, year + step))]
    over, ahead = [each for each in options if precedes(each, now)], [each for each in options if precedes(now, each)]
    current = [each for each in options if each not in over and each not in ahead]
    if date.step is not None:
        chosen = {-1: over[-1:], 0: current or [*filter(None, [_in_year(date, year)])], 1: ahead[:1]}[date.step]
    elif direction in ("past", "future"):
        chosen = current or (over[-1:] if direction == "past" else ahead[:1])
    else:
        chosen = current or [each for each in options if _months_apart(each, anchor) <= _NEAR]
        chosen = chosen or [each for each in ahead if direction and str(each.start).startswith(anchor[:4])]
    return chosen[0] if chosen else None


def _in_nearby_month(date: Date, anchor: str, direction: Direction | None) -> Period | None:
    """On the 5th."""
    if len(anchor) < 10 or not date.day or direction not in ("past", "future"):
        return None
    today = parts(anchor)[2]
    return _shifted(date, Shift(-(date.day > today) if direction == "past" else date.day < today, "month"), anchor)


def _months_apart(one: Period, anchor: str) -> int:
    (year, month, *_), ends = parts(anchor), (parts(end) for end in (one.start, one.end) if end)
    return min(abs(12 * (end[0] - year) + end[1] - month) for end in ends)


def _weekday(date: Date, anchor: str, direction: Direction | None) -> Period | None:
    """On Tuesday, Monday last. Said on a Tuesday, "on Tuesday" may be that day or a week away."""
    step = date.step or {"past": -1, "future": 1}.get(direction or "")
    if len(anchor) < 10 or not step or not date.weekday:
        return None
    ahead = (WEEKDAYS.index(date.weekday) - datetime.date.fromisoformat(anchor).weekday()) % 7
    day = _plus_days(anchor, ahead - 7 if step < 0 else ahead or 7) if ahead or date.step else None
    return _between(day, day)
