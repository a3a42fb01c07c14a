"""Where each word stands in the passages, and their BM25 scores for it."""

import math
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from hopstone.store.words import STOP, Words

_SATURATION, _BY_LENGTH = 1.2, 0.75  # BM25's k1 and b
_LEAST_RARITY = 1e-6  # of a word that most passages have
_STOPS = 2  # in each passage
_SCANS = 60  # that cost as much as one sort

Places = NDArray[np.intp]


class Concordance:
    """The passages' words end to end. A passage's place is its index in `passages` and the other arrays.

    The first words that are looked up are found by a scan, so a process that answers one query never pays for sorting.
    """

    def __init__(self, words: Words) -> None:
        self._numbers = words.numbers
        rows = words.all()
        passages, segments = (np.fromiter(map(itemgetter(column), rows), np.int64) for column in (0, 1))
        order = _in_order(segments >> 24, np.array(words.order(), np.int64))
        self.passages, self.segments = passages[order], segments[order]
        self.documents = self.segments >> 24
        packed = [rows[at][2] for at in order.tolist()]
        sizes = np.fromiter(map(len, packed), np.int64) // 4
        self._words = np.frombuffer(b"".join(packed), "<u4")
        self._starts = np.cumsum(sizes) - sizes
        self.lengths = np.maximum(sizes - _STOPS, 0)
        mean = max(self.lengths.sum(), 1) / max(len(rows), 1)
        self._damping = _SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * self.lengths / mean)
        self._scans = 0
        self._sorted: NDArray[np.uint64] | None = None

    def bm25(self, word: str) -> NDArray[np.float32]:
        """Each passage's score for a word in any of its forms."""
        scores = np.zeros(len(self.passages), np.float32)
        places, counts = np.unique(self._places(self._phrase(word)), return_counts=True)
        rarity = max(math.log((len(scores) - len(places) + 0.5) / (len(places) + 0.5)), _LEAST_RARITY)
        scores[places] = rarity * counts * (_SATURATION + 1) / (counts + self._damping[places])
        return scores

    def segments_with(self, phrase: str) -> set[int]:
        return set(self.segments[self._places(self._phrase(phrase))].tolist())

    def has(self, phrase: str, *, in_text: bool = False) -> NDArray[np.bool_]:
        """Whether each passage has these words, in any of their forms. `in_text` leaves its context aside."""
        positions = self._phrase(phrase)
        places = self._places(positions)
        if in_text:
            stops = self._positions(STOP)
            places = places[stops.searchsorted(positions) == stops.searchsorted(self._starts[places])]
        return np.bincount(places, minlength=len(self.passages)) > 0

    def _places(self, positions: Places) -> Places:
        return self._starts.searchsorted(positions, side="right") - 1

    def _phrase(self, phrase: str) -> Places:
        """The position at which each occurrence begins."""
        wanted = self._numbers(phrase)
        starts = self._positions(wanted[0]) if wanted else np.zeros(0, np.intp)
        for step, word in enumerate(wanted[1:], 1):
            starts = starts[self._words.take(starts + step, mode="clip") == word]
        return starts

    def _positions(self, word: int) -> Places:
        if self._scans < _SCANS:
            self._scans += 1
            return np.flatnonzero(self._words == word)
        if self._sorted is None:
            self._sorted = self._words.astype(np.uint64)
            self._sorted <<= np.uint64(32)  # a word above its position sorts faster than `argsort`
            self._sorted |= np.arange(len(self._words), dtype=np.uint32)
            self._sorted.sort()
        lowest = np.uint64(word << 32)
        first, last = self._sorted.searchsorted(np.array([lowest, lowest | 0xFFFFFFFF], np.uint64))
        return (self._sorted[first:last] - lowest).astype(np.intp)


def _in_order(documents: NDArray[np.int64], order: NDArray[np.int64]) -> Places:
    """The indexes that put passages in the `order` of their documents. Any whose document is lost is left out."""
    ranks = np.full(max(documents.max(initial=0), order.max(initial=0)) + 1, -1)
    ranks[order] = np.arange(len(order))
    places = np.argsort(ranks[documents], kind="stable")
    return places[np.count_nonzero(ranks[documents] < 0) :]
