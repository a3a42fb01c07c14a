"""Automatic numbering, which a file holds as rules and not as text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}
_ROMAN |= {"iv": 4, "i": 1}


class Level(NamedTuple):
    """`pattern` has %1 for the number of the first level, and so on. `style` is how it writes one: 1, a, A, i or I."""

    pattern: str = ""
    style: str = "1"
    start: int = 1


@dataclass
class Count:
    """How far one list has got, at each of its levels.

    >>> count, levels = Count(), {1: Level("%1.", "I"), 2: Level("%1(%2)", "a")}
    >>> [count.next(levels, depth) for depth in (1, 2, 2, 1, 2)]
    ['I.', 'I(a)', 'I(b)', 'II.', 'II(a)']
    """

    numbers: dict[int, int] = field(default_factory=dict)

    def next(self, levels: Mapping[int, Level], depth: int, number: int | None = None) -> str:
        own = levels.get(depth, Level())
        number = self.numbers.get(depth, own.start - 1) + 1 if number is None else number
        self.numbers = {above: each for above, each in self.numbers.items() if above < depth} | {depth: number}
        label = own.pattern
        for at, level in sorted(levels.items(), reverse=True):
            label = label.replace(f"%{at}", numeral(self.numbers.get(at, level.start), level.style))
        return label


def numeral(number: int, style: str) -> str:
    """
    >>> numeral(14, "I"), numeral(28, "a"), numeral(3, "1"), numeral(3, "")
    ('XIV', 'bb', '3', '')
    """
    if style.lower() not in ("a", "i") or not 0 < number < 4000:
        return str(number) if style else ""
    if style.lower() == "a":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    written = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        written += letters * times
    return written.upper() if style == "I" else written


def integer(value: str | None, default: int = 1) -> int:
    """An attribute's number, which may be missing or be none."""
    value = (value or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default
