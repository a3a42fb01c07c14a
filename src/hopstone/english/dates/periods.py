"""Comparing periods whose ends have different precision. "1850" stands for every day of that year.

>>> year, may = Period("1850", "1850"), Period("1850-05", "1850-05")
>>> overlaps(year, may), contains(year, may), contains(may, year), precedes(may, Period("1850-06", None))
(True, True, False, True)
"""

import datetime
import re

from hopstone.english.dates.vocabulary import MONTHS
from hopstone.records.assertions import Period

_ROUGHLY = 2  # years
_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?!\d)", re.ASCII)


def iso(year: int, month: int | None = None, day: int | None = None) -> str | None:
    """None if the calendar has no such day."""
    try:
        date = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return date.isoformat()[: 4 if month is None else 7 if day is None else 10]


def parts(date: str) -> tuple[int, ...]:
    """The year of an ISO date, and as far as they are known its month and day."""
    return tuple(map(int, date.split("-")))


def iso_prefix(text: str | None) -> str | None:
    """As much of an ISO date as the text begins with.

    >>> iso_prefix("1901-05-03T10:00:00+01:00"), iso_prefix("1901-05"), iso_prefix("spring")
    ('1901-05-03', '1901-05', None)
    """
    match = _ISO.match(text or "")
    return iso(*parts(match[0])) if match else None


def bounds(period: Period) -> tuple[str, str]:
    """Strings that sort as the first and the last day of a period do. An open end sorts beyond every date.

    >>> bounds(Period("1850", "1850-05")), bounds(Period("1850", None))
    (('1850-01-01', '1850-05-31'), ('1850-01-01', '9999-12-31'))
    """
    return f"{period.start or '0000'}-01-01"[:10], (end := period.end or "9999") + "-12-31"[len(end) - 4 :]


def precedes(one: Period, other: Period) -> bool:
    """Whether the first is surely over before the second begins."""
    return bounds(one)[1] < bounds(other)[0]


def overlaps(one: Period, other: Period) -> bool:
    """Whether they may have a day in common."""
    return not precedes(one, other) and not precedes(other, one)


def contains(outer: Period, inner: Period) -> bool:
    """Whether every day of the second lies in the first."""
    (first, last), (start, end) = bounds(outer), bounds(inner)
    return first <= start and end <= last


def roughly(period: Period) -> Period:
    """ "About 1850" is 1848 to 1852. A date that gives its month is taken as it stands."""
    if period.start and period.end and len(period.start) == 4:
        return Period(iso(int(period.start) - _ROUGHLY), iso(int(period.end) + _ROUGHLY))
    return period


def in_words(when: Period | str) -> str:
    """
    >>> in_words("1901-05-03"), in_words(Period("1901-05", "1907")), in_words(Period(None, "1907"))
    ('3 May 1901', 'May 1901 to 1907', 'until 1907')
    """
    if isinstance(when, str):
        year, month, day = (*parts(when), 0, 0)[:3]
        return " ".join(str(part) for part in (day, month and MONTHS[month - 1].title(), year) if part)
    start, end = (date and in_words(date) for date in (when.start, when.end))
    if start and end:
        return start if start == end else f"{start} to {end}"
    return f"from {start}" if start else f"until {end}" if end else ""
