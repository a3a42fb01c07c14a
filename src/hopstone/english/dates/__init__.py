"""The one grammar of dates. `grammar` finds them in a text, `resolution` counts the relative ones from a known day,
and `periods` compares the results, which are ISO dates cut to their precision.

>>> period("May 1864"), period("the 1850s"), period("soon")
(Period(start='1864-05', end='1864-05'), Period(start='1850', end='1859'), None)
"""

from hopstone.english.dates.grammar import Date, Range, find_dates, find_ranges, first_date
from hopstone.english.dates.periods import bounds, contains, in_words, iso_prefix, overlaps, precedes
from hopstone.english.dates.resolution import period, resolve
from hopstone.english.dates.vocabulary import MONTHS, WEEKDAYS, is_calendar_word, month_name
from hopstone.english.dates.wording import as_answer

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "Date",
    "Range",
    "as_answer",
    "bounds",
    "contains",
    "find_dates",
    "find_ranges",
    "first_date",
    "in_words",
    "is_calendar_word",
    "iso_prefix",
    "month_name",
    "overlaps",
    "period",
    "precedes",
    "resolve",
]
