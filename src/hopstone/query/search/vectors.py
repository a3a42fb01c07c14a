"""The passages' vectors, and their cosines with a query's."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hopstone.models.encoder import DIMENSIONS
from hopstone.store import Store

_AT_ONCE = 500

Floats = NDArray[np.float32]


class PassageVectors:
    """The first query reads through them, and only a second keeps them: a single search never holds them all."""

    def __init__(self, store: Store, passages: NDArray[np.int64]) -> None:
        self._store, self._passages = store, passages
        self._is_first = True

    def cosines(self, query: Floats) -> Floats:
        """An element for each passage."""
        if not self._is_first:
            return _dot(self._matrix, query)
        self._is_first = False
        cosines = np.empty(len(self._passages), np.float32)
        for places, vectors in self._batches():
            cosines[places] = _dot(vectors.astype(np.float32), query)
        return cosines

    @functools.cached_property
    def _matrix(self) -> Floats:
        matrix = np.empty((len(self._passages), DIMENSIONS), np.float32)
        for places, vectors in self._batches():
            matrix[places] = vectors
        return matrix

    def _batches(self) -> Iterator[tuple[NDArray[np.intp], NDArray[np.float16]]]:
        """In the order in which they lie on the disk."""
        order = np.argsort(self._passages)
        for start in range(0, len(order), _AT_ONCE):
            places = order[start : start + _AT_ONCE]
            packed = self._store.texts.vectors(self._passages[places].tolist())
            yield places, np.frombuffer(packed, np.float16).reshape(-1, DIMENSIONS)


def _dot(vectors: Floats, query: Floats) -> Floats:
    """Unlike with `@`, no row's rounding depends on its neighbours, so every page of a search has the same order."""
    products: Floats = np.einsum("ij,j->i", vectors, query)
    return products
