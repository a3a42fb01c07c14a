"""What End-to-End reads of a path: a window round the head's first mention, and one round the tail's.

PILOT adds windows round the first mentions of head and tail in the bridge's own document. The paper gives them no
budget, so here each of the path's documents has an equal share.
"""

import bisect
from collections.abc import Sequence

import numpy as np

from hopstone.lab.codred.texts import Excerpt, Segment, Side, Span, excerpt


def snippets(sides: Sequence[Side], length: int) -> Excerpt:
    """At most `length` pieces, with the markers, the class token and the separators. A bridge's go in the middle."""
    room = length - 1 - sum(len(each.anchors) for each in sides)
    segments: list[Segment] = []
    for number in (0, *range(2, len(sides)), 1):
        each = sides[number]
        budget = (room + number) // len(sides) // len(each.anchors)
        costs = np.ones(len(each.text.ids), np.int64)
        for _, span in (*each.anchors, *each.others):
            costs[span.start] += 2
        totals = np.concatenate([[0], costs.cumsum()]).data
        for start, end in sorted(window(totals, span, budget) for _, span in each.anchors):
            if segments and segments[-1].side == number and start <= segments[-1].end:
                overlapping = segments.pop()
                start, end = overlapping.start, max(end, overlapping.end)
            segments.append(Segment(each.text, start, end, number))
    return excerpt(sides, segments, length)


def window(totals: Sequence[int], anchor: Span, budget: int) -> tuple[int, int]:
    """The pieces round an anchor that fit the budget, where the first n pieces cost `totals[n]`.

    What the anchor leaves is split evenly, with the odd piece on the right. A side gives the other what it cannot use.

    >>> window(range(101), Span(50, 52, 1), 7), window(range(101), Span(1, 3, 1), 7)
    ((48, 55), (0, 7))
    """
    before, through = totals[anchor.start], totals[anchor.end]
    spare = max(budget - (through - before), 0)
    left = min(before, max(spare // 2, spare - (totals[-1] - through)))
    start = bisect.bisect_left(totals, before - left)
    return start, max(bisect.bisect_right(totals, totals[start] + budget) - 1, anchor.start + 1)
