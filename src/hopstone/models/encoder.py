"""Text to a unit vector, so that texts which mean much the same have a large dot product."""

import functools
from collections.abc import Iterable

import numpy as np

from hopstone.models.transformer import Transformer, Vectors

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 384
_WINDOW = 254


class Encoder:
    """MiniLM with mean pooling. A text longer than its window is read in pieces, never clipped."""

    def __init__(self, threads: int = 1) -> None:
        self._model = Transformer(REPOSITORY, threads)

    def embed(self, texts: Iterable[str]) -> Vectors:
        """One row for each text."""
        return np.array([self._embed(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def _embed(self, text: str) -> Vectors:
        opening, *ids, closing = self._model.tokenizer.encode(text).ids
        total = np.zeros(DIMENSIONS, np.float32)
        for start in range(0, len(ids) or 1, _WINDOW):
            total += self._model.run([opening, *ids[start : start + _WINDOW], closing]).sum(axis=0)
        return total / np.linalg.norm(total)


@functools.cache
def encoder() -> Encoder:
    """The loaded encoder, shared within the process."""
    return Encoder()
