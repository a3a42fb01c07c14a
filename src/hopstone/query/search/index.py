"""How well every passage matches a query, by words and by meaning."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hopstone.models.encoder import DIMENSIONS, encoder
from hopstone.query.scope import EVERYTHING, Scope
from hopstone.store import Store

Scores = NDArray[np.float32]
Places = NDArray[np.intp]


class _Loaded:
    """The passages of one revision, in an order that does not depend on that of adding."""

    def __init__(self, store: Store) -> None:
        rows = store.texts.vectors()
        self.passages = np.array([row[0] for row in rows], np.int64)
        self.pieces = np.array([row[2] for row in rows], np.int64)
        packed = np.frombuffer(b"".join(row[3] for row in rows), np.float16)
        self.vectors = packed.reshape(-1, DIMENSIONS).astype(np.float32)


class Index:
    """The passages of a scope. Scores are arrays with an element for each, in the order of `passages`."""

    def __init__(self, store: Store, scope: Scope = EVERYTHING) -> None:
        self.scope, self._concordance, self._all = scope, store.concordance(), store.current(_Loaded)
        self._kept = slice(None) if scope.pieces is None else np.isin(self._all.pieces, list(scope.pieces))
        self.passages: list[int] = self._all.passages[self._kept].tolist()
        self.pieces = self._all.pieces[self._kept]
        self.places = {passage: place for place, passage in enumerate(self.passages)}

    def within(self, pieces: Iterable[int]) -> Places:
        """The places of these pieces' passages, in order."""
        return np.flatnonzero(np.isin(self.pieces, list(pieces)))

    def bm25(self, words: list[str]) -> Scores:
        """A row of scores for each word."""
        rows = [self._concordance.bm25(word)[self._kept] for word in words]
        return np.array(rows, np.float32).reshape(len(words), len(self.passages))

    def cosines(self, text: str) -> Scores:
        scores: Scores = self._all.vectors[self._kept] @ encoder().embed([text])[0]
        return scores
