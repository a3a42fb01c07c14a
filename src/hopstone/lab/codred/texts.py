"""Documents as word pieces, and the parts of them that a model reads for one path."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopstone.errors import ModelError
from hopstone.lab.codred.records import Document, Mention
from hopstone.models.pins import REVISIONS

# A mark's role. The k-th entity that the head's and the tail's document share has the role SHARED + k.
HEAD, TAIL, HEAD_AGAIN, TAIL_AGAIN, CHOSEN, SHARED = range(6)
MOST_SHARED = 40
ROLES = SHARED + MOST_SHARED

FORCED_CUT = 8
_CUT_AFTER = {".": 1, "?": 1, "!": 1, ",": 2}


class Span(NamedTuple):
    """Word pieces `start` to `end`, the span's place in its text's `spans`, and the entity that it mentions."""

    start: int
    end: int
    number: int
    entity: str | None = None


@dataclass(frozen=True, eq=False)
class Text:
    """`cuts` is the cost of ending a block after each piece. `spans` are the first piece, then the mentions."""

    ids: NDArray[np.int32]
    cuts: NDArray[np.int8]
    spans: list[Span]
    mentions: dict[str, list[Span]]

    def first(self, entity: str) -> Span:
        """The first listed mention, or the first piece if no mention was left with a word."""
        return self.mentions.get(entity, self.spans)[0]

    def table(self) -> NDArray[np.int32]:
        """A row for each span: its start, end and number."""
        return np.array([span[:3] for span in self.spans], np.int32)

    def digest(self) -> str:
        return hashlib.sha256(self.ids.tobytes() + self.table().tobytes()).hexdigest()[:32]


class Segment(NamedTuple):
    """Pieces `start` to `end` of a text. `side` is 0 in the head's document, 1 in the tail's and 2 in a bridge's."""

    text: Text
    start: int
    end: int
    side: int


class Mark(NamedTuple):
    role: int
    segment: int
    span: Span


class Excerpt(NamedTuple):
    """What is read of a path. The marks are the head's, the tail's, and then those that matter less and less."""

    segments: list[Segment]
    marks: list[Mark]


class Side(NamedTuple):
    """One of a path's documents, with the spans that must be read and all that are to be marked, each with its role."""

    text: Text
    anchors: list[tuple[int, Span]]
    others: list[tuple[int, Span]]


def side(text: Text, anchors: Mapping[int, str], bridges: Mapping[str, int]) -> Side:
    """`anchors` maps roles to entities, whose first mentions are taken, and `bridges` maps entities to roles."""
    others = [(role, span) for entity, role in bridges.items() for span in text.mentions.get(entity, ())]
    fixed = [(role, text.first(entity)) for role, entity in anchors.items()]
    return Side(text, fixed, [each for each in others if each not in fixed])


def excerpt(sides: Sequence[Side], segments: list[Segment], length: int) -> Excerpt:
    """Mark the spans that start in the segments, as far as `length` has room for their markers."""
    ranked, seen = [], set()
    for number, each in enumerate(sides):
        ranges = [(at, s.start, s.end) for at, s in enumerate(segments) if s.side == number]
        for role, span in (*each.anchors, *each.others):
            if found := [at for at, start, end in ranges if start <= span.start < end]:
                urgency = 1.5 if role == CHOSEN else role
                ranked.append((((role, number) in seen, urgency, number), Mark(role, found[0], span)))
                seen.add((role, number))
    room = length - 1 - sum(segment.end - segment.start + 1 for segment in segments)
    return Excerpt(segments, [mark for _, mark in sorted(ranked)[: room // 2]])


class Splitter:
    """An encoder's tokenizer, which is given one word at a time."""

    def __init__(self, encoder: str) -> None:
        from transformers import AutoTokenizer

        self.tokenizer = pretrained(AutoTokenizer, encoder, add_prefix_space=True)
        if None in (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id, self.tokenizer.mask_token_id):
            raise ModelError(f"{encoder} has no class, separator and mask tokens. Choose a BERT-style encoder.")
        self._backend = self.tokenizer.backend_tokenizer
        self._backend.no_padding()
        self._backend.no_truncation()

    def name(self, entity: str, name: str, masked: bool = False) -> Text:
        words = [self.tokenizer.mask_token] if masked else name.split()
        return self._split([[words]], {entity: [Mention(pos=(0, 0, 0, len(words)), name=name)]})

    def document(self, document: Document, masked: bool = False) -> Text:
        """If `masked`, each linked mention becomes one mask token, whatever its length."""
        paragraphs, entities = document.tokens, document.mentions()
        if masked:
            paragraphs = [[list(sentence) for sentence in paragraph] for paragraph in paragraphs]
            sentences = {(p, s): words for p, paragraph in enumerate(paragraphs) for s, words in enumerate(paragraph)}
            for p, s, start, end in (mention.pos for mentions in entities.values() for mention in mentions):
                words, first = sentences.get((p, s), []), max(start, 0)
                for at in range(first, min(end, len(words))):
                    words[at] = self.tokenizer.mask_token if at == first else ""
        return self._split(paragraphs, entities)

    def _split(self, paragraphs: list[list[list[str]]], entities: Mapping[str, list[Mention]]) -> Text:
        """A mention is cut to its sentence, and dropped if that leaves nothing."""
        words: list[str] = []
        sentences, paragraph_ends = {}, []
        for p, paragraph in enumerate(paragraphs):
            for s, sentence in enumerate(paragraph):
                sentences[p, s] = len(words), len(sentence)
                words += sentence
            paragraph_ends.append(len(words))
        encoding = self._backend.encode(words, is_pretokenized=True, add_special_tokens=False)
        ids = np.array(encoding.ids or [self.tokenizer.unk_token_id], np.int32)
        starts = np.searchsorted(encoding.word_ids, np.arange(len(words) + 1)).tolist()
        cuts = np.full(len(ids), FORCED_CUT, np.int8)
        for word, end in zip(words, starts[1:], strict=True):
            cuts[end - 1] = _CUT_AFTER.get(word, FORCED_CUT)
        spans, mentions = [Span(0, 1, 0)], {}
        for entity, listed in entities.items():
            before = len(spans)
            for p, s, *edges in (mention.pos for mention in listed):
                offset, size = sentences.get((p, s), (0, 0))
                start, end = (starts[offset + min(max(edge, 0), size)] for edge in edges)
                if start < end:
                    spans.append(Span(start, end, len(spans), entity))
                    cuts[start : end - 1] = 2 * FORCED_CUT
            if len(spans) > before:
                mentions[entity] = spans[before:]
        cuts[[starts[end] - 1 for end in paragraph_ends]] = 0
        return Text(ids, cuts, spans, mentions)


def pretrained(kind: Any, encoder: str, **options: object) -> Any:
    """One of transformers' Auto classes, loaded from a folder or the hub."""
    try:
        return kind.from_pretrained(encoder, revision=REVISIONS.get(encoder, "main"), **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise ModelError(
            f"The encoder {encoder} does not load ({cause}). Give a folder or a name on the hub."
        ) from error
