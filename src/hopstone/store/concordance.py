"""Where each word stands in the passages, and their BM25 scores for it."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_SATURATION, _BY_LENGTH = 1.2, 0.75  # BM25's k1 and b
_LEAST_RARITY = 1e-6  # of a word that most passages have
_STOPS = 2  # in each passage


class Concordance:
    """The passages' words end to end, and their positions in the order of the words.

    Each row has a passage's piece and its words as 32-bit numbers. `numbers` gives those of any text.
    """

    def __init__(self, rows: Sequence[tuple[int, bytes]], numbers: Callable[[str], list[int]]) -> None:
        self._numbers = numbers
        self._pieces = np.array([piece for piece, _ in rows], np.int64)
        sizes = np.array([len(words) // 4 for _, words in rows], np.int64)
        self._words = np.frombuffer(b"".join(words[: len(words) // 4 * 4] for _, words in rows), "<u4")
        self._passages = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)
        self._sorted = self._words.astype(np.uint64) << 32  # a word above its position sorts faster than `argsort`
        self._sorted |= np.arange(len(self._words), dtype=np.uint32)
        self._sorted.sort()
        lengths = np.maximum(sizes - _STOPS, 0)
        self._damping = _SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * lengths * len(rows) / max(lengths.sum(), 1))

    def bm25(self, word: str) -> NDArray[np.float32]:
        """Each passage's score for a word in any of its forms."""
        scores = np.zeros(len(self._pieces), np.float32)
        places, counts = np.unique(self._places(word), return_counts=True)
        rarity = max(math.log((len(scores) - len(places) + 0.5) / (len(places) + 0.5)), _LEAST_RARITY)
        scores[places] = rarity * counts * (_SATURATION + 1) / (counts + self._damping[places])
        return scores

    def pieces_with(self, phrase: str) -> set[int]:
        return set(self._pieces[self._places(phrase)].tolist())

    def _places(self, phrase: str) -> NDArray[np.int32]:
        """The passage of each occurrence."""
        wanted = self._numbers(phrase)
        if not wanted:
            return self._passages[:0]
        lowest = np.uint64(wanted[0] << 32)
        first, last = self._sorted.searchsorted(np.array([lowest, lowest | 0xFFFFFFFF], np.uint64))
        starts = (self._sorted[first:last] - lowest).astype(np.int64)
        for step, word in enumerate(wanted[1:], 1):
            starts = starts[self._words.take(starts + step, mode="clip") == word]
        return self._passages[starts]
