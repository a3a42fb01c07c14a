"""How well every passage matches a query, by words and by meaning."""

import itertools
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
        self._kept = slice(None) if scope.pieces is None else np.isin(self._concordance.pieces, list(scope.pieces))
        self.passages = self._concordance.passages[self._kept]
        self.pieces = self._concordance.pieces[self._kept]
        self.has_words: Mask = self._concordance.lengths[self._kept] > 0
        self._own_vectors = PassageVectors(store, self.passages)
        self._layout = store.current(_whole_layout) if scope.pieces is None else _Layout(self.passages, self.pieces)

    def place(self, passage: int) -> int | None:
        """None if it is outside the scope."""
        return self._layout.places.get(passage)

    def places(self, passages: Iterable[int]) -> list[int]:
        """Those of the passages that are in the scope."""
        return [place for place in map(self.place, passages) if place is not None]

    def within(self, pieces: Iterable[int]) -> Places:
        """The places of these pieces' passages, in order."""
        spans = sorted(filter(None, map(self._layout.spans.get, set(pieces))), key=lambda span: span.start)
        return np.fromiter(itertools.chain.from_iterable(spans), np.intp)

    def has(self, phrase: str, *, in_text: bool = False) -> Mask:
        """As `Concordance.has`."""
        return self._concordance.has(phrase, in_text=in_text)[self._kept]

    def bm25(self, words: list[str]) -> Scores:
        """A row of scores for each word."""
        rows = [self._concordance.bm25(word)[self._kept] for word in words]
        return np.array(rows, np.float32).reshape(len(words), len(self.passages))

    def cosines(self, text: str) -> Scores:
        vector = encoder().embed([text])[0]
        if self.scope.pieces is not None and len(self.passages) <= _FEW:
            return self._own_vectors.cosines(vector)
        return self._store.current(_whole_vectors).cosines(vector)[self._kept]


class _Layout:
    def __init__(self, passages: NDArray[np.int64], pieces: NDArray[np.int64]) -> None:
        self.places = dict(zip(passages.tolist(), itertools.count()))
        starts = np.flatnonzero(np.diff(pieces, prepend=-1)).tolist()
        self.spans = dict(zip(pieces[starts].tolist(), map(range, starts, [*starts[1:], len(pieces)]), strict=True))


def _whole_layout(store: Store) -> _Layout:
    return _Layout(store.concordance().passages, store.concordance().pieces)


def _whole_vectors(store: Store) -> PassageVectors:
    return PassageVectors(store, store.concordance().passages)
