"""Text to a unit vector, so that texts which mean much the same have a large dot product."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hopstone.models import pins
from hopstone.models.transformer import Transformer, Vectors

REPOSITORY = pins.ENCODER
DIMENSIONS = 384
_WINDOW = 254


@dataclass(frozen=True)
class Encoding:
    """A text's unit `vector`, and for each of its word pieces a row of `states` and the offset at which it `starts`."""

    vector: Vectors
    states: Vectors
    starts: list[int]


class Encoder:
    """MiniLM with mean pooling. A text longer than its window is read in pieces, never clipped."""

    def __init__(self, threads: int = 1) -> None:
        self._model = Transformer(REPOSITORY, threads)

    def embed(self, texts: Iterable[str]) -> Vectors:
        """One row for each text."""
        return np.array([self.encode(text).vector for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def count_pieces(self, text: str) -> int:
        """How many word pieces a text is read as."""
        return len(self._model.tokenizer.encode(text, add_special_tokens=False).ids)

    def encode(self, text: str) -> Encoding:
        """A text's vector, with the states that it was pooled from."""
        pieces = self._model.tokenizer.encode(text)
        opening, *ids, closing = pieces.ids
        starts = range(0, len(ids) or 1, _WINDOW)
        windows = [self._model.run([opening, *ids[start : start + _WINDOW], closing]) for start in starts]
        total = sum((states.sum(axis=0) for states in windows), np.zeros(DIMENSIONS, np.float32))
        states = np.concatenate([states[1:-1] for states in windows])
        return Encoding(total / np.linalg.norm(total), states, [start for start, _ in pieces.offsets[1:-1]])


@functools.cache
def encoder() -> Encoder:
    """The loaded encoder, shared within the process."""
    return Encoder()
