"""A text with some of its characters replaced, which remembers where everything stood.

>>> modern = Rewritten("the rnodern hall").edited([Edit(4, 11, "modern")])
>>> modern.text, modern.stored(11, 15), modern.shown(12)
('the modern hall', (12, 16), 11)
"""

import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Edit(NamedTuple):
    """Characters `start` to `end` are to read `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rewritten:
    """`text` is what analysis reads. It was made from `source`, or is itself the stored text."""

    text: str
    source: "Rewritten | None" = None
    _old: list[tuple[int, int]] = field(default_factory=list)  # the stretches whose length changed
    _new: list[tuple[int, int]] = field(default_factory=list)

    def edited(self, edits: Iterable[Edit]) -> "Rewritten":
        """The text after some edits, which are in order and do not overlap."""
        parts, old, new = [], [], []
        at = shift = 0
        for start, end, text in map(self._narrowed, edits):
            parts += [self.text[at:start], text]
            at = end
            if len(text) != end - start:
                old.append((start, end))
                new.append((start + shift, start + shift + len(text)))
                shift += len(text) - (end - start)
        return Rewritten("".join([*parts, self.text[at:]]), self, old, new) if parts else self

    def stored(self, start: int, end: int) -> tuple[int, int]:
        """Where characters `start` to `end` of `text` stand in the stored text."""
        if self.source is None:
            return start, end
        return self.source.stored(_moved(start, self._new, self._old, 0), _moved(end, self._new, self._old, 1))

    def shown(self, offset: int) -> int:
        """Where an offset of the stored text is in `text`."""
        return offset if self.source is None else _moved(self.source.shown(offset), self._old, self._new, 0)

    def _narrowed(self, edit: Edit) -> Edit:
        """Without what stays the same at either end, so that offsets inside a long edit keep their meaning."""
        old = self.text[edit.start : edit.end]
        head = _in_common(old, edit.text)
        tail = _in_common(old[head:][::-1], edit.text[head:][::-1])
        return Edit(edit.start + head, edit.end - tail, edit.text[head : len(edit.text) - tail])


def _in_common(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _moved(offset: int, here: list[tuple[int, int]], there: list[tuple[int, int]], side: int) -> int:
    """An offset inside a changed stretch goes to the start of its counterpart if `side` is 0, or else to the end."""
    last = (bisect.bisect_left if side else bisect.bisect_right)(here, (offset, offset)) - 1
    if last < 0:
        return offset
    return there[last][side] if offset < here[last][1] else there[last][1] + offset - here[last][1]
