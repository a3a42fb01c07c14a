"""A reader that needs no encoder: the words round each marked mention and between two of them, hashed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import nn

from hopstone.lab.codred.readers import Prepared, Reading
from hopstone.lab.codred.texts import SHARED, Excerpt, Mark, Segment

_NODES = 8
_BUCKETS = 1 << 15
_BESIDE, _AROUND = 2, 10  # pieces on either side of a mention, with their places and without
_PHRASE = 4  # pieces between two mentions that also count as a whole
_DROPOUT = 0.3
_ROLE, _PLACED, _NEAR, _GAP, _BETWEEN, _WHOLE = range(6)


def hashed(excerpt: Excerpt) -> Prepared:
    """Two rows: each feature's bucket and its node. Only integers are hashed, so every process agrees."""
    columns = []
    earlier: dict[int, list[Mark]] = defaultdict(list)  # the head, the tail and the chosen bridge, in each document
    for node, mark in enumerate(excerpt.marks[:_NODES]):
        segment = excerpt.segments[mark.segment]
        features = list(_context(segment, mark))
        for other in earlier[segment.side]:
            features += _link(segment, other, mark)
        if mark.role < SHARED:
            earlier[segment.side].append(mark)
        columns += [(hash((min(mark.role, SHARED), *feature)) % _BUCKETS, node) for feature in features]
    return np.array(columns, np.int32).T


def _context(segment: Segment, mark: Mark) -> Iterator[tuple[int, ...]]:
    ids, (start, end) = segment.text.ids, mark.span[:2]
    before = ids[max(start - _AROUND, segment.start) : start].tolist()[::-1]
    after = ids[end : min(end + _AROUND, segment.end)].tolist()
    yield _ROLE, segment.side
    yield from ((_PLACED, 0, 0, piece) for piece in ids[start:end].tolist())
    for side, pieces in enumerate((before, after), 1):
        yield from ((_PLACED, side, place, piece) for place, piece in enumerate(pieces[:_BESIDE]))
    yield from ((_NEAR, piece) for piece in {*before, *after})


def _link(segment: Segment, other: Mark, mark: Mark) -> Iterator[tuple[int, ...]]:
    """Which of two mentions in a document comes first, how far apart they are, and what lies between if little."""
    first, second = sorted((other.span[:2], mark.span[:2]))
    kind, gap = (min(other.role, SHARED), mark.span.start < other.span.start), max(second[0] - first[1], 0)
    yield _GAP, *kind, gap.bit_length()
    if gap <= _AROUND:
        between = segment.text.ids[first[1] : second[0]].tolist()
        yield from ((_BETWEEN, *kind, piece) for piece in set(between))
        if gap <= _PHRASE:
            yield _WHOLE, *kind, *between


class LexicalReader(nn.Module):  # type: ignore[misc]
    """A node is the sum of its features' vectors, and a path the sum of its nodes: a linear model of low rank."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.features = nn.EmbeddingBag(_BUCKETS, width, mode="sum")
        nn.init.zeros_(self.features.weight)

    def forward(self, prepared: Sequence[Prepared]) -> Reading:
        device = self.features.weight.device
        buckets, nodes = torch.from_numpy(np.concatenate(prepared, 1)).long().to(device)
        paths = torch.repeat_interleave(torch.tensor([each.shape[1] for each in prepared], device=device))
        sizes = torch.bincount(paths * _NODES + nodes, minlength=len(prepared) * _NODES)
        kept = nn.functional.dropout(torch.ones(len(buckets), device=device), _DROPOUT, self.training)
        vectors = self.features(buckets, sizes.cumsum(0) - sizes, kept).unflatten(0, (-1, _NODES))
        return Reading(vectors.sum(1), vectors, sizes.view(-1, _NODES) > 0)
