"""Dates and amounts as values that can be compared and added."""

import functools
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from hopstone.english import classes
from hopstone.english.dates import find_dates
from hopstone.english.numbers import CARDINALS, SCALES
from hopstone.english.numbers import value as spelt_number
from hopstone.records import Entity

DATE = "date"

_WORD = "|".join(sorted({*CARDINALS, *SCALES}, key=len, reverse=True))
_NUMBER = rf"(?:\d[\d,]{{0,20}}(?:\.\d+)?|\b(?:{_WORD})\b)(?:[ -](?:(?<=[a-z] )and )?(?:{_WORD})\b)*"
_MEASURE = re.compile(rf"([£$€]?) ?({_NUMBER})(?: ?([a-z%]+))?[., ]*(?:and )?")


class Value(NamedTuple):
    """An amount in a `unit`, which may be "". A date's `size` has the year, and if known the month and the day."""

    size: tuple[float, ...]
    unit: str = ""

    def compare(self, other: "Value") -> int:
        """Below 0 if this is the earlier or the smaller. It is 0 if they are the same as far as both are known."""
        known = min(len(self.size), len(other.size))
        return (self.size[:known] > other.size[:known]) - (self.size[:known] < other.size[:known])

    def __str__(self) -> str:
        size = f"{self.size[0]:.2f}".rstrip("0").rstrip(".")
        return f"{self.unit}{size}" if self.unit in ("", "£", "$", "€") else f"{size} {self.unit}"


def in_old_money(pounds: float) -> str:
    """
    >>> in_old_money(3.525)
    '£3 10s 6d'
    """
    shillings, pence = divmod(round(pounds * 240), 12)
    parts = {f"£{shillings // 20}": shillings // 20, f"{shillings % 20}s": shillings % 20, f"{pence}d": pence}
    return " ".join(text for text, amount in parts.items() if amount) or "£0"


def date_in(text: str, entities: Iterable[Entity] = ()) -> Value | None:
    """
    >>> date_in("3 May 1851").size, date_in("44 BC").size, date_in("in the night")
    ((1851, 5, 3), (-44,), None)
    """
    if era := re.search(r"(\d+) ?B\.?C", text):
        return Value((-int(era[1]),), DATE)
    stated = (each.name for each in entities if each.type == "date")
    for iso in filter(None, (*stated, *(date.iso for date in find_dates(text)), *re.findall(r"\b\d{3,4}\b", text))):
        if re.fullmatch(r"(?!0000)\d{1,4}(-\d\d){0,2}", iso):
            return Value(tuple(map(int, iso.split("-"))), DATE)
    return None


def amount_in(text: str) -> Value | None:
    """
    >>> [str(amount_in(each)) for each in ("2 yrs 6 mos", "six hundred dollars", "1,140 seats", "aged 73")]
    ['2.5 years', '$600', '1140', '73']
    """
    text, total = text.lower(), None
    match = _MEASURE.search(text)
    while match:
        unit, share = units().get(match[1] or match[3], (match[1], 1.0))
        if match[3] == "in" and total is None:  # "40 in all"
            unit, share = match[1], 1.0
        if total and (not unit or unit != total.unit):
            break
        size = float(spelt_number(re.split(r"[ -]", match[2].rstrip(",")))) / share
        total = Value((size + (total.size[0] if total else 0),), unit)
        match = _MEASURE.match(text, match.end())
    return total


def value_of(kind: str, text: str, entities: Collection[Entity]) -> Value | None:
    """That of an answer to a question that asks for a `kind` of thing. A name has none, whatever figures are in it."""
    types = {each.type for each in entities}
    if kind == "date" or (not kind and types == {"date"} and re.search(r"\d{3}", text)):
        return date_in(text, entities)
    return amount_in(text) if kind == "number" or types <= {"number", "text", "date"} else None


def years_between(start: Value, end: Value) -> tuple[int, int]:
    """The fewest and the most whole years that it can be.

    >>> years_between(Value((1850, 3, 2)), Value((1921, 2))), years_between(Value((1850,)), Value((1921,)))
    ((70, 70), (70, 71))
    """
    years, order = int(end.size[0] - start.size[0]), Value(start.size[1:]).compare(Value(end.size[1:]))
    if order == 0 and min(len(start.size), len(end.size)) < 3:
        return max(years - 1, 0), years
    return years - (order > 0), years - (order > 0)


@functools.cache
def units() -> dict[str, tuple[str, float]]:
    """For each word for a unit, the unit that it is reckoned in and how many of it make that."""
    return {each.split(":")[0]: (unit, float(each.split(":")[1])) for each, unit in classes("unit").items()}
