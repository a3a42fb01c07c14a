"""How well every passage matches a query, by words and by meaning."""

import numpy as np
from numpy.typing import NDArray

from hopstone.models.encoder import DIMENSIONS, encoder
from hopstone.store import Store

Scores = NDArray[np.float32]


class Index:
    """The passages of one revision. Scores are arrays with an element for each, in the order of `passages`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.texts.vectors()
        self.passages: list[int] = [row[0] for row in rows]
        self.pieces = np.array([row[2] for row in rows], np.int64)
        self.places = {passage: place for place, passage in enumerate(self.passages)}
        packed = np.frombuffer(b"".join(row[3] for row in rows), np.float16)
        self._vectors = packed.reshape(-1, DIMENSIONS).astype(np.float32)

    def bm25(self, words: list[str]) -> Scores:
        """A row of scores for each word."""
        scores = np.zeros((len(words), len(self.passages)), np.float32)
        for row, word in zip(scores, words, strict=True):
            for passage, score in self._store.texts.matching(word):
                row[self.places[passage]] = score
        return scores

    def cosines(self, text: str) -> Scores:
        scores: Scores = self._vectors @ encoder().embed([text])[0]
        return scores
