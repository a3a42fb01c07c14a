"""Text whose marks keep their places as it is joined and cut.

Struck-out words stay until the end, since the layout of a page is that of everything printed on it.

>>> cut(Marked("died in 1893 1894.", marks=(Mark("struck", 8, 12),)))
Marked(text='died in 1894.', marks=(Mark(kind='deletion', start=8, end=8, value='1893', author=None, page=0),))
"""

import bisect
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["struck", "deletion", "reference", "note", "name", "page", "row", "cell"]


class Mark(NamedTuple):
    """`value` is a deletion's words, a note's or a reference's label, a name's type, or a cell's column."""

    kind: Kind
    start: int
    end: int
    value: str = ""
    author: str | None = None
    page: int = 0

    def moved(self, by: int) -> "Mark":
        return self._replace(start=self.start + by, end=self.end + by)


@dataclass(slots=True, eq=False)
class Marked:
    text: str
    marks: tuple[Mark, ...] = field(default=(), kw_only=True)

    def add(self, other: "Marked", gap: str = " ") -> None:
        self.text += gap if self.text else ""
        if other.marks:
            self.marks += tuple(mark.moved(len(self.text)) for mark in other.marks)
        self.text += other.text

    def mark(self, kind: Kind, value: str = "") -> None:
        """Mark the whole text."""
        self.marks += (Mark(kind, 0, len(self.text), value),)

    def refer(self, label: str) -> None:
        """Point to a note from the end of the text."""
        self.marks += (Mark("reference", len(self.text), len(self.text), label),)

    def between(self, start: int, end: int) -> tuple[Mark, ...]:
        """The marks of a slice of the text."""
        return tuple(
            mark._replace(start=max(mark.start, start) - start, end=min(mark.end, end) - start)
            for mark in self.marks
            if (mark.start < end and mark.end > start) or mark.start == mark.end == end
        )


def concatenated(parts: Iterable[Marked]) -> Marked:
    texts, length = [], 0
    marks: list[Mark] = []
    for part in parts:
        marks += (mark.moved(length) for mark in part.marks)
        texts.append(part.text)
        length += len(part.text)
    return Marked("".join(texts), marks=tuple(marks))


def cut(marked: Marked) -> Marked:
    """Without its struck-out words, each run of which leaves a deletion."""
    text, struck = marked.text, _struck(marked)
    if not struck:
        return marked
    spans = [_with_space(text, start, end) for start, end in struck]
    edges = [0, *itertools.chain.from_iterable(spans), len(text)]
    kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    starts = [0, *itertools.accumulate(map(len, kept))]

    def moved(offset: int) -> int:
        at = bisect.bisect_right(edges, offset, hi=len(edges) - 1) - 1
        return starts[(at + 1) // 2] + (0 if at % 2 else offset - edges[at])

    marks = [mark for mark in marked.marks if mark.kind != "struck"]
    marks += (Mark("deletion", start, start, text[start:end]) for start, end in struck)
    return Marked("".join(kept), marks=tuple(m._replace(start=moved(m.start), end=moved(m.end)) for m in marks))


def _struck(marked: Marked) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for mark in sorted(mark for mark in marked.marks if mark.kind == "struck" and mark.start < mark.end):
        if spans and not marked.text[spans[-1][1] : mark.start].strip(" \n-"):
            spans[-1] = spans[-1][0], max(spans[-1][1], mark.end)
        else:
            spans.append((mark.start, mark.end))
    return spans


def _with_space(text: str, start: int, end: int) -> tuple[int, int]:
    """The lesser of the gaps on either side of struck words goes with them."""
    left, right = text[max(start - 2, 0) : start], text[end : end + 2]
    before, after = len(left) - len(left.rstrip()), len(right) - len(right.lstrip())
    if not start or (before and after and before >= after):
        return start, end + after
    return (start - before, end) if after or text[end : end + 1] in ".,;:?!)" else (start, end)
