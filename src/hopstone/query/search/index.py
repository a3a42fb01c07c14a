"""How well every passage matches a query, by words and by meaning."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hopstone.models.encoder import DIMENSIONS, encoder
from hopstone.store import Store

Scores = NDArray[np.float32]
Places = NDArray[np.intp]


class Index:
    """The passages of one revision. Scores are arrays with an element for each, in the order of `passages`."""

    def __init__(self, store: Store) -> None:
        self._concordance = store.concordance()
        rows = store.texts.vectors()
        self.passages: list[int] = [row[0] for row in rows]
        self.pieces = np.array([row[2] for row in rows], np.int64)
        self.places = {passage: place for place, passage in enumerate(self.passages)}
        self._spans: dict[int, range] = {}
        for piece, group in itertools.groupby(enumerate(rows), key=lambda each: each[1][2]):
            places = [place for place, _ in group]
            self._spans[piece] = range(places[0], places[-1] + 1)
        packed = np.frombuffer(b"".join(row[3] for row in rows), np.float16)
        self._vectors = packed.reshape(-1, DIMENSIONS).astype(np.float32)

    def within(self, pieces: Iterable[int]) -> Places:
        """The places of these pieces' passages, in order."""
        spans = sorted(
            (self._spans[piece] for piece in set(pieces) if piece in self._spans), key=lambda span: span.start
        )
        return np.fromiter(itertools.chain.from_iterable(spans), np.intp)

    def bm25(self, words: list[str]) -> Scores:
        """A row of scores for each word."""
        rows = [self._concordance.bm25(word) for word in words]
        return np.array(rows, np.float32).reshape(len(words), len(self.passages))

    def cosines(self, text: str) -> Scores:
        scores: Scores = self._vectors @ encoder().embed([text])[0]
        return scores
