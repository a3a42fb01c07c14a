"""An extractive reader: it points at the words of a text that answer a question, or says that none do."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hopstone.models import pins
from hopstone.models.transformer import Transformer

REPOSITORY = pins.READER
_OPEN, _CLOSE = 0, 2  # RoBERTa's <s> and </s>
_LENGTH, _OVERLAP = 384, 96
_LONGEST_QUESTION, _LONGEST_ANSWER = 128, 30
_SLACK = 3  # tokens


@dataclass(frozen=True)
class Reading:
    """Characters `start` to `end` of the text. `margin` is their log-odds against "no answer here"."""

    start: int
    end: int
    margin: float


@dataclass(frozen=True)
class _Window:
    offsets: NDArray[np.int64]  # a row for each token
    margins: NDArray[np.float32]  # of the span from one token to another


@dataclass(frozen=True)
class Scan:
    """How the reader rates each stretch of a text as the answer."""

    _windows: list[_Window]

    def best(self, start: int = 0) -> Reading | None:
        """The likeliest answer from this character on, however unlikely. None only if there is no text."""
        readings = []
        for window in self._windows:
            allowed = np.triu(np.tril(np.ones_like(window.margins, bool), _LONGEST_ANSWER))
            allowed[window.offsets[:, 0] < start] = False
            if allowed.any():
                first, last = np.unravel_index(np.where(allowed, window.margins, -np.inf).argmax(), allowed.shape)
                span = int(window.offsets[first, 0]), int(window.offsets[last, 1])
                readings.append(Reading(*span, float(window.margins[first, last])))
        return max(readings, key=lambda reading: reading.margin, default=None)

    def margin(self, start: int, end: int) -> float:
        """That of the likeliest span that overlaps these characters and has at most a few tokens more."""
        margins = [-math.inf]
        for window in self._windows:
            inside = np.flatnonzero((window.offsets[:, 0] < end) & (start < window.offsets[:, 1]))
            if len(inside):
                near = window.margins[max(inside[0] - _SLACK, 0) : inside[0] + 1, inside[-1] : inside[-1] + _SLACK + 1]
                margins.append(float(near.max()))
        return max(margins)


class Reader:
    """RoBERTa tuned on SQuAD 2.0. A long text is read in overlapping windows."""

    def __init__(self) -> None:
        self._model = Transformer(REPOSITORY, may_use_gpu=True)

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
def reader() -> Reader:
    """The loaded reader, shared within the process."""
    return Reader()
