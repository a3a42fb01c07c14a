"""The grammar of dates, and periods."""

import pytest

from hopstone import Period
from hopstone.english.dates import contains, find_dates, overlaps, period, precedes, resolve


def span(found):
    return found and (found.start if found.start == found.end else f"{found.start}/{found.end}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1850", "1850"),
        ("1860-06", "1860-06"),
        ("may 1864", "1864-05"),
        ("the 1850s", "1850/1859"),
        ("1914–18", "1914/1918"),
        ("between 1850 and June 1860", "1850/1860-06"),
        ("the spring of 1864", "1864-03/1864-05"),
        ("Monday, the twenty-first of Sept. 1893", "1893-09-21"),
        ("12 February 1722/3", "1723-02-12"),
        ("3rd day of 5th month 1802", "1802-05-03"),
        ("3rd day of 5th month 1702", "1702-07-03"),
        ("11th mo. 3rd, 1720", "1721-01-03"),
        ("03/05/1901", "1901"),
        ("30 February 1850", None),
        ("1860 to 1850", None),
        ("1850 men", None),
        ("Tuesday", None),
        ("0000", None),
        ("", None),
    ],
)
def test_typed_dates(typed, meant):
    assert span(period(typed)) == meant


@pytest.mark.parametrize(
    ("words", "anchor", "direction", "meant"),
    [
        ("Tuesday", "1864-05-06", "past", "1864-05-03"),
        ("Tuesday", "1864-05-06", "future", "1864-05-10"),
        ("Tuesday", "1864-05-06", None, None),
        ("Tuesday", "1864-05", "past", None),
        ("last spring", "1864-02-01", None, "1863-03/1863-05"),
        ("the 5th inst.", "1864-05-06", None, "1864-05-05"),
        ("the 28th ult.", "1864-01-06", None, "1863-12-28"),
        ("the 31st of last month", "1851-01-02", None, "1850-12-31"),
        ("Christmas Eve", "1851-01-02", "past", "1850-12-24"),
        ("next Lady Day", "1851-04-02", None, "1852-03-25"),
        ("Christmas Day, 1850", None, None, "1850-12-25"),
        ("the 31st ult.", "1864-05-06", None, None),
        ("on the 28th", "1864-05-06", "past", "1864-04-28"),
        ("April 15th, '60", "1862", None, "1860-04-15"),
        ("April 15th, '98", "1902", None, "1898-04-15"),
        ("April 15th, '60", None, None, None),
        ("3rd day of 5th month", "1802-06-01", "past", "1802-05-03"),
        ("two years later", "1850-05", None, "1852"),
        ("three days later", "1850-05", None, None),
        ("the next day", "1850-12-31", None, "1851-01-01"),
        ("tomorrow", "9999-12-31", None, None),
        ("aged seventy-three", "1800", None, "1873/1874"),
    ],
)
def test_relative_dates(words, anchor, direction, meant):
    [date] = find_dates(words)
    assert span(resolve(date, anchor, direction)) == meant


def test_periods_of_different_precision():
    year, may, later = Period("1850", "1850"), Period("1850-05", "1850-05"), Period("1851", None)
    assert overlaps(year, may) and contains(year, may) and not precedes(may, year)
    assert precedes(year, later) and not overlaps(may, later) and overlaps(Period(None, "1851"), later)
