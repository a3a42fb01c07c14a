"""When and where a line such as "Near Leeds, Friday night, May 3rd 1901" says that something was written.

>>> line = "Near Leeds, Friday night, May 3rd 1901."
>>> found = read_dateline(line)
>>> found.date, line[slice(*found.place)]
('1901-05-03', 'Near Leeds')
"""

import re
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.dates import find_dates, first_date, is_calendar_word
from hopstone.english.names import fold, located_words
from hopstone.nlp.normalisation.word_frequency import is_plain_word
from hopstone.nlp.structure.name_shapes import is_person

Stretch = tuple[int, int]

_LONGEST_PLACE = 12  # words


@dataclass(frozen=True)
class Dateline:
    """`date` is None where the century is not given. `when` and `place` are offsets in the line."""

    date: str | None
    when: Stretch
    place: Stretch | None


def read_dateline(line: str) -> Dateline | None:
    """None unless the line gives one date, and that of no birth or death."""
    bare = re.sub(r"[\[\]?]", " ", line)
    yearless = (each for each in find_dates(bare) if (each.month and each.day) or each.short_year is not None)
    if not (found := first_date(bare) or next(yearless, None)):
        return None
    date, when = found.iso, (found.start, found.end)
    if first_date(bare[when[1] :]) or re.search(r"\b(?i:born|died|birth|death)\b|\b[bd]\.\s*\d", line):
        return None
    sides = (_trimmed(line, 0, when[0]), _trimmed(line, when[1], len(line)))
    return Dateline(date, when, next((side for side in sides if side and is_place(line[slice(*side)])), None))


def is_docket(line: str) -> bool:
    """Whether it is what the recipient or a clerk wrote on a letter: "Recd. 19 June 1802"."""
    first, second, *_ = [*fold(line.replace("'", "")), "", ""]
    return first in words("dateline.docket") and second not in ("of", "from")  # which is a receipt


def is_place(text: str) -> bool:
    """Whether it can be an address: not a person, a newspaper, a meeting, a label or a sentence."""
    said = fold(text)
    small = [word for word in re.findall(r"\b[a-z]{2,}", text) if is_plain_word(word) and word not in words("function")]
    others = words("noun.work", "paperwork", "byline", "auxiliary") - words("noun.place")
    is_named = re.search(r"[A-ZÀ-Þ][^\W\d_]", text) and not re.search(r" (?i:to) [A-Z]|[:@#|]|\d{6}|\d[A-Z]{3}", text)
    is_somebody = len(said) > 1 and is_person(text.partition(",")[0]) and len(text.partition(",")[0].split()) > 1
    return (
        bool(is_named)
        and not words("function", "courtesy").issuperset(said)
        and len(said) <= _LONGEST_PLACE
        and len(small) <= 2
        and others.isdisjoint(said)
        and not is_somebody
    )


def _trimmed(line: str, start: int, end: int) -> Stretch | None:
    """Without the weekday and the hour."""
    kept = [
        (start + first, start + last)
        for word, first, last in located_words(line[start:end])
        if not (is_calendar_word(word) or word in words("dateline.time") or word in ("the", "on", "this"))
    ]
    while kept and line[slice(*kept[-1])].isdigit() and kept[-1][1] - kept[-1][0] <= 2:
        kept.pop()
    return (kept[0][0], kept[-1][1]) if kept else None
