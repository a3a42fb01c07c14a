"""Whether a hyphen at the end of a line belongs to the word. The document's own spelling decides where it can.

>>> Hyphens(["She was an en-", "graver."]).belongs("an en-", "graver.")
False
>>> Hyphens(["A ship-owner, and", "another ship-", "owner."]).belongs("another ship-", "owner.")
True
"""

import itertools
import re

from hopstone.english import words

_WORD = re.compile(r"\w+(?:-\w+)*")
_OPENERS = frozenset(
    """self well ill half great non vice one two three four five six seven eight nine twenty thirty forty fifty sixty
    seventy eighty ninety""".split()
)
_ENDINGS = frozenset("ish ly ness eth er est ing teen teenth ty ties tieth".split())


class Hyphens:
    def __init__(self, lines: list[str]) -> None:
        self._seen: set[str] = set()
        breaks = []
        for before, line in itertools.pairwise(["", *lines]):
            found = _WORD.findall(line.lower())
            self._seen.update(found[before.endswith("-") : len(found) - line.endswith("-")])
            if before.endswith("-"):
                breaks.append(_halves(before, line))
        self._breaks_words = any((first + second).lower() in self._seen for first, second in breaks)

    def belongs(self, line: str, following: str) -> bool:
        first, second = _halves(line, following)
        is_plain = first.isalpha() and second.isalpha() and (second.islower() or (first + second).isupper())
        first, second = first.lower(), second.lower()
        if f"{first}-{second}" in self._seen:
            return True
        if first + second in self._seen or first in ("mc", "mac"):
            return False
        if not is_plain or (first in _OPENERS and second not in _ENDINGS):
            return True
        are_words = all(
            len(half) > 2 and half in self._seen and half not in words("function") for half in (first, second)
        )
        return are_words and not self._breaks_words


def _halves(line: str, following: str) -> tuple[str, str]:
    first, second = _WORD.findall(line[-60:]), _WORD.match(following)
    return first[-1] if first else "", second[0] if second else ""
