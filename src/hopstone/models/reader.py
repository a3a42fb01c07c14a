"""An extractive reader: it points at the words of a text that answer a question, or says that none do."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hopstone.models import pins
from hopstone.models.transformer import Transformer

SMALL, LARGE = pins.SMALL_READER, pins.READER
_OPEN, _CLOSE = 0, 2  # RoBERTa's <s> and </s>
_LENGTH, _OVERLAP = 384, 96
_LONGEST_QUESTION, _LONGEST_ANSWER = 128, 30
_SLACK = 3  # tokens


@dataclass(frozen=True, order=True)
class Reading:
    """Characters `start` to `end` of the text. `margin` is their log-odds against "no answer here".

    `share` is the probability that the answer is these words, or nearly, supposing that the text has one. The reader
    often knows where an answer is, and yet doubts it because the question is worded otherwise.
    """

    margin: float
    share: float
    start: int
    end: int


class _Window:
    """`offsets` has a row for each token, and `margins` is of the span from one token to another."""

    def __init__(self, offsets: NDArray[np.int64], margins: NDArray[np.float32]) -> None:
        is_span = np.triu(np.tril(np.ones_like(margins, bool), _LONGEST_ANSWER))
        self.offsets, self.margins = offsets, np.where(is_span, margins, -np.inf)
        odds = np.exp(self.margins - self.margins.max())
        self._shares = odds / odds.sum()

    def favourites(self, start: int) -> Iterator[Reading]:
        left = np.where(self.offsets[:, :1] >= start, self.margins, -np.inf)
        while np.isfinite(left.max()):
            first, last = map(int, np.unravel_index(left.argmax(), left.shape))
            yield self._reading(float(left[first, last]), first, last)
            left[: last + 1, first:] = -np.inf

    def rate(self, start: int, end: int) -> Reading | None:
        inside = np.flatnonzero((self.offsets[:, 0] < end) & (start < self.offsets[:, 1]))
        if not len(inside):
            return None
        first, last = int(inside[0]), min(int(inside[-1]), int(inside[0]) + _LONGEST_ANSWER)
        around = self.margins[max(first - _SLACK, 0) : first + 1, last : last + _SLACK + 1]
        return self._reading(float(around.max()), first, last)

    def _reading(self, margin: float, first: int, last: int) -> Reading:
        near = self._shares[max(first - _SLACK, 0) : min(first + _SLACK, last) + 1, max(last - _SLACK, first) :]
        share = near[:, : last + _SLACK + 1 - max(last - _SLACK, first)].sum()
        return Reading(margin, float(share), int(self.offsets[first, 0]), int(self.offsets[last, 1]))


@dataclass(frozen=True)
class Scan:
    """How the reader rates each stretch of a text as the answer."""

    _windows: list[_Window]

    def best(self, count: int = 1, start: int = 0) -> list[Reading]:
        """The likeliest answers from this character on, however unlikely. No two overlap."""
        found = (
            each for window in self._windows for _, each in zip(range(count), window.favourites(start), strict=False)
        )
        apart: list[Reading] = []
        for each in sorted(found, reverse=True):
            apart += [each] * all(each.end <= other.start or other.end <= each.start for other in apart)
        return apart[:count]

    def rate(self, start: int, end: int) -> Reading | None:
        """These characters, with the margin of the likeliest span that has them and at most a few tokens more."""
        return max(filter(None, (window.rate(start, end) for window in self._windows)), default=None)


class Reader:
    """RoBERTa tuned on SQuAD 2.0: the `LARGE` one, or the `SMALL` one that was distilled from it to half the layers.

    A long text is read in overlapping windows.
    """

    def __init__(self, repository: str = LARGE) -> None:
        self._model = Transformer(repository, may_use_gpu=True)

    def scan(self, question: str, text: str) -> Scan:
        asked = [_OPEN, *self._model.tokenizer.encode(question).ids[:_LONGEST_QUESTION], _CLOSE, _CLOSE]
        tokens = self._model.tokenizer.encode(text)
        room = _LENGTH - len(asked) - 1
        windows = []
        for first in range(0, max(len(tokens.ids) - _OVERLAP, bool(tokens.ids)), room - _OVERLAP):
            logits = self._model.run([*asked, *tokens.ids[first : first + room], _CLOSE])
            starts, ends = logits[len(asked) : -1].T
            margins = starts[:, None] + ends[None, :] - logits[0].sum()
            windows.append(_Window(np.array(tokens.offsets[first : first + room]), margins))
        return Scan(windows)


@functools.cache
def reader(repository: str) -> Reader:
    """The loaded reader, shared within the process."""
    return Reader(repository)
