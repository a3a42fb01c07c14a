"""What ECRIM reads of a path: the eight blocks of its documents that its entity-based context filter keeps.

A bridge scores 1 for sharing a block with the head or tail, 0.1 for each time that it shares another block with a
bridge that does, and 0.01 for each other path of the bag that has it. A block scores the sum of its bridges. From the
best sixteen, a chain of like blocks is followed from the head's to the tail's.
"""

import bisect
import functools
import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from hopstone.lab.codred.texts import CHOSEN, Excerpt, Segment, Side, Text, excerpt

Likeness = Callable[[Segment, Segment], float]
_KEPT, _SHORTLIST = 8, 16
_BLOCK_COST = 4


@functools.lru_cache(maxsize=1 << 13)
def cut(text: Text, longest: int) -> list[int]:
    """The edges of the text's blocks, from 0 to its length, placed at the least total cost."""
    totals = np.zeros(len(text.ids) + 1, np.int64)
    previous = [0]
    for end, cost in enumerate(text.cuts.tolist(), 1):
        earliest = max(end - longest, 0)
        previous.append(earliest + int(totals[earliest:end].argmin()))
        totals[end] = totals[previous[end]] + _BLOCK_COST + cost
    edges = [len(text.ids)]
    while edges[-1]:
        edges.append(previous[edges[-1]])
    return edges[::-1]


def filtered(sides: Sequence[Side], elsewhere: Mapping[int, int], likeness: Likeness, length: int) -> Excerpt:
    """`elsewhere` counts the bag's other paths that have each role's bridge. Markers get an eighth of `length`."""
    blocks: list[Segment] = []
    bridges: list[set[int]] = []
    anchors: dict[int, int] = {}
    for number in (0, *range(2, len(sides)), 1):
        each, offset = sides[number], len(blocks)
        edges = cut(each.text, max((length - length // _KEPT) // _KEPT - 1, 1))
        blocks += [Segment(each.text, start, end, number) for start, end in itertools.pairwise(edges)]
        bridges += [set() for _ in edges[1:]]
        anchors |= {role: offset + bisect.bisect_right(edges, span.start) - 1 for role, span in each.anchors}
        for role, span in (*each.anchors, *each.others):
            if role >= CHOSEN:
                bridges[offset + bisect.bisect_right(edges, span.start) - 1].add(role)
    if len(blocks) > _KEPT:
        forced = [anchors[role] for role in sorted(anchors)]
        scores = block_scores(bridges, set(forced), elsewhere)
        blocks = [blocks[at] for at in choose(scores, forced, lambda a, b: likeness(blocks[a], blocks[b]))]
    return excerpt(sides, blocks, length)


def block_scores(bridges: Sequence[set[int]], anchors: set[int], elsewhere: Mapping[int, int]) -> list[float]:
    """From the bridges in each block, and the blocks that hold an anchor."""
    direct = set().union(*(bridges[at] for at in anchors))
    indirect: Counter[int] = Counter()
    for at, present in enumerate(bridges):
        if at not in anchors:
            indirect.update({bridge: len(present & direct - {bridge}) for bridge in present})
    return [
        (at in anchors) + sum((b in direct) + 0.1 * indirect[b] + 0.01 * elsewhere.get(b, 0) for b in present)
        for at, present in enumerate(bridges)
    ]


def choose(scores: Sequence[float], forced: Sequence[int], likeness: Callable[[int, int], float]) -> list[int]:
    """The blocks to keep, in order. `forced` starts with the head's and the tail's.

    A chain that is too long loses its worst blocks, and one that is too short takes the best of the rest.
    """
    top = max(range(len(scores)), key=scores.__getitem__)
    ranked = sorted(range(len(scores)), key=lambda at: (at not in forced, -scores[at], abs(at - top)))[:_SHORTLIST]
    chain = [forced[0]]
    while chain[-1] != forced[1]:
        chain.append(max((at for at in ranked if at not in chain), key=functools.partial(likeness, chain[-1])))
    return sorted(sorted(ranked, key=lambda at: at not in forced and at not in chain)[:_KEPT])
