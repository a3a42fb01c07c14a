"""From the page breaks that a file marks to the offsets at which its pages begin."""

import itertools
import re
from typing import NamedTuple


class Break(NamedTuple):
    at: int
    label: str = ""


def pages(breaks: list[Break]) -> tuple[int, ...]:
    """Pages keep their printed numbers if each has one and they rise. Otherwise they are counted from the first.

    >>> pages([Break(10, "[Pg 3]"), Break(20, "[Pg 5]")]), pages([Break(0, "iv"), Break(20, "1")])
    ((0, 0, 10, 20, 20), (0, 20))
    """
    if not breaks:
        return ()
    found = (re.fullmatch(r"(?i)\W*(?:(?:p|pg|page)[\W_]*)?(\d{1,4})\W*", each.label) for each in breaks)
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < len(breaks) or not all(a < b for a, b in itertools.pairwise([0, *numbers])):
        return tuple(dict.fromkeys([0, *(each.at for each in breaks)]))
    starts = [0] * (numbers[0] - 1)
    for number, each in zip(numbers, breaks, strict=True):
        starts += [each.at if starts else 0] * (number - len(starts))
    return tuple(starts)
