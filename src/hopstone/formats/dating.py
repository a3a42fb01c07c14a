"""Dates in figures. 04/06/1902 is in June if its column also has 23/05/1901, and in April if it has 05/23/1901."""

import contextlib
import datetime
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hopstone.formats.header import GridCell, Record

_FIGURES = re.compile(r"([0-3]?\d)([./-])([0-3]?\d)\2([12]\d{3})(?:[ T]\d\d?:.*)?")
_BATCH = 50_000  # rows that are held while their dates are settled


def with_dates(records: Iterable[tuple[int, Record]]) -> Iterator[tuple[int, Record]]:
    """With the ISO form of each such date, if its column, or else its table, shows one order and only one."""
    orders: dict[str, set[bool]] = defaultdict(set)  # by heading: whether the day comes first
    rest = iter(records)
    for first in rest:
        batch = [first, *itertools.islice(rest, _BATCH if any(is_unsettled(cell) for _, cell in first[1]) else 0)]
        for heading, cell in (each for _, record in batch for each in record):
            if (date := _FIGURES.fullmatch(cell.text)) and max(int(date[1]), int(date[3])) > 12:
                orders[heading].add(int(date[1]) > 12)
        anywhere = set().union(*orders.values())
        for number, record in batch:
            yield number, [(heading, _dated(cell, orders.get(heading, anywhere))) for heading, cell in record]


def is_unsettled(cell: GridCell) -> bool:
    date = None if cell.date else _FIGURES.fullmatch(cell.text)
    return date is not None and int(date[1]) != int(date[3]) and max(int(date[1]), int(date[3])) <= 12


def _dated(cell: GridCell, orders: set[bool]) -> GridCell:
    if len(orders) == 1 and is_unsettled(cell) and (date := _FIGURES.fullmatch(cell.text)):
        day, month = date.group(1, 3) if True in orders else date.group(3, 1)
        with contextlib.suppress(ValueError):
            return replace(cell, date=datetime.date(int(date[4]), int(month), int(day)).isoformat())
    return cell
