"""Words such as "yesterday" and "last spring", which count from the dateline above them."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.nlp.dates import DAY, MONTH, MONTHS, WEEKDAYS, Value, iso, matches, month_number, whole_words

_SEASON_ENDS = {"winter": 2, "spring": 5, "summer": 8, "autumn": 11, "fall": 11, "christmas": 12, "easter": 4}
_COUNTS = "a two three four five six seven eight nine ten eleven twelve".split()
_PERIOD = "|".join(["year", "month", *_SEASON_ENDS, *MONTHS, *WEEKDAYS])


def relative_dates(sentence: Span, written: str, taken: list[Value]) -> list[Value]:
    """Dates that count from the day on which the text was `written`."""
    year, month, day = (*map(int, written.split("-")), 0, 0)[:3]
    found = list(taken)
    for pattern, rule in _RELATIVE:
        for match, span in matches(pattern, sentence, found):
            if value := rule(match, _Today(year, month, day, _looks_back(span))):
                found.append(Value(span, value))
    return found[len(taken) :]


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
    month = month_number(match["month"])
    is_over = (month, int(match["day"])) <= (today.month, today.day or 31)
    year = today.year - (not is_over) if today.past else today.year + (month < today.month)
    return iso({**match.groupdict(), "year": str(year)}) if today.month else None


def _this_or_last_month(match: re.Match[str], today: _Today) -> str | None:
    """The 2nd inst., the 28th ult."""
    year, _, month = (today.plus_months(-1 if match["which"] == "ult" else 0) or "").partition("-")
    return iso({"year": year, "month": month, "day": match["day"]}) if month else None


def _period(match: re.Match[str], today: _Today) -> str | None:
    """Last spring, next month, this year, Monday last, on Tuesday, in August."""
    period, which = match["period"].lower(), match["which"].lower()
    step = {"last": -1, "next": 1, "this": 0}.get(which, -1 if today.past else 1)
    if period == "year":
        return f"{today.year + step:04}"
    if period == "month":
        return today.plus_months(step)
    if period in WEEKDAYS:
        ahead = (WEEKDAYS.index(period) - today.date().weekday()) % 7 if today.day else 0
        return today.plus_days(ahead - 7 if step < 0 else ahead or 7 * step)
    if not today.month:
        return None
    end = _SEASON_ENDS.get(period) or month_number(period)
    begin = end - 2 if period in ("spring", "summer", "autumn", "fall", "winter") else end
    inclusive = which not in ("last", "next")
    year = (
        today.year - (end >= today.month + inclusive)
        if step < 0
        else today.year + step * (begin <= today.month - inclusive)
    )
    return f"{year:04}" if period in _SEASON_ENDS else f"{year:04}-{end:02}"


_RELATIVE: list[tuple[re.Pattern[str], Callable[[re.Match[str], _Today], str | None]]] = [
    (whole_words(r"(?i:yesterday|to-?day|to-?morrow|to-?night|last night|this (?:morning|evening))"), _named_day),
    (whole_words(rf"(?i:(\d\d?|{'|'.join(_COUNTS)})) (year|month|day)s? ago"), _ago),
    (whole_words(rf"{DAY} (?:of )?{MONTH}"), _day_and_month),
    (whole_words(rf"{MONTH} {DAY}"), _day_and_month),
    (whole_words(rf"{DAY} (?P<which>inst|ult)(?:ant|imo|\.)?"), _this_or_last_month),
    (whole_words(rf"(?i:(?<!the )(?<!his )(?<!her )(?P<which>last|next|this) (?P<period>{_PERIOD}))"), _period),
    (whole_words(rf"(?=[A-Z])(?i:(?P<period>{'|'.join(WEEKDAYS + MONTHS)}) (?P<which>last|next))"), _period),
    (whole_words(rf"(?<=\b[IiOo]n )(?=[A-Z])(?P<which>)(?i:(?P<period>{'|'.join(WEEKDAYS + MONTHS)}))"), _period),
]


def _looks_back(span: Span) -> bool:
    verb = next((token for token in span.root.ancestors if token.pos_ in ("VERB", "AUX")), None)
    helpers = [child for child in verb.children if child.dep_ in ("aux", "auxpass")] if verb else []
    return verb is not None and verb.tag_ in ("VBD", "VBN") and not any(h.tag_ in ("MD", "TO") for h in helpers)
