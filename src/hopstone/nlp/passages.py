"""A document cut into passages, and the encoder's one pass over each."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Span

from hopstone.models.encoder import encoder
from hopstone.models.transformer import Vectors
from hopstone.nlp.sentences import Sentence, split
from hopstone.records import Document

_PASSAGE_TOKENS = 170  # at most, unless one sentence is longer
_SHORTEST_PASSAGE = 60  # a new paragraph starts a new passage only after this many tokens


@dataclass(frozen=True)
class Passage:
    """Whole sentences, with the `text` that runs from `start` to the next passage."""

    start: int
    text: str
    sentences: list[Sentence]

    def encode(self, title: str | None) -> tuple[Vectors, Vectors]:
        """The search vector, and for each of the sentences' tokens the mean state of its word pieces."""
        heading = f"{title}. " if title else ""
        encoding = encoder().encode(heading + self.text)
        places = [place for each in self.sentences for place in each.places[each.span.start : each.span.end]]
        offsets = np.array(places, np.int64).reshape(-1, 2) - self.start + len(heading)
        first, last = np.searchsorted(encoding.starts, offsets.T)
        totals = np.pad(encoding.states.cumsum(axis=0), ((1, 0), (0, 0)))
        counts = np.maximum(last - first, 1).astype(np.float32)
        return encoding.vector, (totals[last] - totals[first]) / counts[:, None]


class EncodedText:
    """A parsed text in passages, each of which is encoded once, for search, coreference and facts alike."""

    def __init__(self, text: str, sentences: list[Sentence], title: str | None = None) -> None:
        self.sentences, self._title = sentences, title
        self.passages = passages(text, sentences)

    @classmethod
    def of(cls, document: Document) -> Self:
        sentences = split(document.text, [(given.start, given.end) for given in document.graphs])
        return cls(document.text, sentences, document.title)

    @property
    def vectors(self) -> list[bytes]:
        """Each passage's search vector."""
        return self._encoded[0]

    def states(self, sentence: Sentence, span: Span | None = None) -> Vectors:
        """A row for each token of a sentence, or of a span in it."""
        start, end = (at - sentence.span.start for at in ((span or sentence.span).start, (span or sentence.span).end))
        return self._encoded[1][sentence.index][start:end].astype(np.float32)

    def states_of(self, sentences: list[Sentence]) -> Vectors:
        return np.concatenate([self.states(sentence) for sentence in sentences])

    @functools.cached_property
    def _encoded(self) -> tuple[list[bytes], list[NDArray[np.float16]]]:
        vectors, rows = [], []
        for passage in self.passages:
            vector, states = passage.encode(self._title)
            vectors.append(vector.astype(np.float16).tobytes())
            ends = list(itertools.accumulate(len(sentence.span) for sentence in passage.sentences))
            rows += np.split(states.astype(np.float16), ends[:-1])
        return vectors, rows


def passages(text: str, sentences: list[Sentence]) -> list[Passage]:
    """Passages that tile the text."""
    groups = list(_groups(sentences))
    edges = itertools.pairwise([0, *(group[0].start for group in groups[1:]), len(text)])
    return [Passage(start, text[start:end], group) for group, (start, end) in zip(groups, edges, strict=True)]


def _groups(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Whole paragraphs where they fit, and a heading with what follows it. An empty document has one passage."""
    group: list[Sentence] = []
    size = 0
    for _, members in itertools.groupby(sentences, key=lambda sentence: sentence.block):
        block = list(members)
        ahead = sum(len(sentence.span) for sentence in block)
        for sentence in block:
            opens = sentence is block[0]
            is_full = size + (ahead if opens else len(sentence.span)) > _PASSAGE_TOKENS
            is_tail = sentence.index >= len(sentences) - 3 and ahead < _SHORTEST_PASSAGE // 2
            if (
                is_full
                and size >= _SHORTEST_PASSAGE
                and not is_tail
                and (size > _PASSAGE_TOKENS or not group[-1].is_heading)
            ):
                yield group
                group, size = [], 0
            group.append(sentence)
            size += len(sentence.span)
            ahead -= len(sentence.span)
    yield group
