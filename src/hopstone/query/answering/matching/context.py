"""What the encoder makes of each node among the words around it: "laden" is near "carrying" only on a ship."""

import functools
from typing import NamedTuple

import numpy as np

from hopstone.models.encoder import Encoding, encoder
from hopstone.models.transformer import Vectors
from hopstone.query.answering.matching.meaning import Meaning


class Context(NamedTuple):
    """A unit vector for the `whole` sentence, and a row for each of its `nodes`."""

    whole: Vectors
    nodes: Vectors


@functools.lru_cache(maxsize=256)
def context(meaning: Meaning) -> Context:
    encoding = _encode(meaning.text)
    spans = np.array([meaning.span(node.first, node.last) if node.is_said else (0, 0) for node in meaning.nodes])
    starts = np.array(encoding.starts)
    sums = ((spans[:, :1] <= starts) & (starts < spans[:, 1:])).astype(np.float32) @ encoding.states
    return Context(encoding.vector, sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6))


@functools.lru_cache(maxsize=256)
def _encode(text: str) -> Encoding:
    return encoder().encode(text)
