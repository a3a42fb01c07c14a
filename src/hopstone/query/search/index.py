"""How well every passage matches a query, by words and by meaning."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hopstone.models.encoder import encoder
from hopstone.query.scope import EVERYTHING, Scope
from hopstone.query.search.vectors import PassageVectors
from hopstone.store import Store

_FEW = 1000  # passages, for whose sake it does not pay to read every vector

Scores = NDArray[np.float32]
Places = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Index:
    """The passages of a scope. A passage's place is its index in `passages`, and in every array of scores.

    Make one for each query: what is costly to read is kept by the store until that changes.
    """

    def __init__(self, store: Store, scope: Scope = EVERYTHING) -> None:
        self.scope, self._store, self._concordance = scope, store, store.concordance()
        self._kept = (
            slice(None) if scope.segments is None else np.isin(self._concordance.segments, list(scope.segments))
        )
        self.passages = self._concordance.passages[self._kept]
        self.segments = self._concordance.segments[self._kept]
        self.has_words: Mask = self._concordance.lengths[self._kept] > 0
        self._own_vectors = PassageVectors(store, self.passages)
        self._places = np.full(self._concordance.passages.max(initial=0) + 1, -1)
        self._places[self.passages] = np.arange(len(self.passages))

    def place(self, passage: int) -> int | None:
        """None if it is outside the scope."""
        return int(self._places[passage]) if self._places[passage] >= 0 else None

    def places(self, passages: Iterable[int]) -> Places:
        """Those of the passages that are in the scope."""
        places = self._places[list(passages)]
        return places[places >= 0]

    def within(self, segments: Iterable[int]) -> Places:
        """The places of these segments' passages, in order."""
        return np.flatnonzero(np.isin(self.segments, list(segments)))

    def has(self, phrase: str, *, in_text: bool = False) -> Mask:
        """As `Concordance.has`."""
        return self._concordance.has(phrase, in_text=in_text)[self._kept]

    def bm25(self, words: list[str]) -> Scores:
        """A row of scores for each word."""
        rows = [self._concordance.bm25(word)[self._kept] for word in words]
        return np.array(rows, np.float32).reshape(len(words), len(self.passages))

    def cosines(self, text: str) -> Scores:
        vector = encoder().embed([text])[0]
        if self.scope.segments is not None and len(self.passages) <= _FEW:
            return self._own_vectors.cosines(vector)
        return self._store.current(_whole_vectors).cosines(vector)[self._kept]


def _whole_vectors(store: Store) -> PassageVectors:
    return PassageVectors(store, store.concordance().passages)
