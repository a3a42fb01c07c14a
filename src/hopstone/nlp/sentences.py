"""A document's text as parsed sentences.

spaCy is shown a tidied copy, with one space between words, straight quotes, and brackets that hug what they
enclose. Each `Sentence` remembers where its tokens stand in the real text, so offsets always index that.
"""

import bisect
import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.lang.char_classes import ALPHA
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Span
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

from hopstone.english import words
from hopstone.models.syntax import pipeline
from hopstone.nlp.normalisation.legalese import in_plain_words
from hopstone.nlp.normalisation.line_breaks import blocks
from hopstone.nlp.normalisation.typography import PLAIN_MARKS
from hopstone.nlp.structure.turn_labels import labels

LONGEST_SENTENCE = 1200  # characters; a longer one is cut, so that a quote stays readable
_LONGEST_WITH_DASHES = 240  # characters
_SHORTEST_CLAUSE = 4  # tokens
_TOKENS_A_PARSE = 3000
_ANNOTATIONS: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
_WORD = re.compile(r"[^\s\x00-\x1f\x7f\u200b\ufeff]{1,100}")


@dataclass(frozen=True, eq=False)
class Sentence:
    """The `index`th sentence of a document. `block` numbers its paragraph, heading or list item."""

    index: int
    block: int
    span: Span
    places: list[tuple[int, int]]  # for each token of `span.doc`, its start and end in the document
    label: int | None = None  # where the "Q." or "A." before it begins, which is quoted with it but never parsed

    @property
    def start(self) -> int:
        return self.locate(self.span)[0] if self.label is None else self.label

    @property
    def end(self) -> int:
        return self.locate(self.span)[1]

    @functools.cached_property
    def text(self) -> str:
        """As spaCy was shown it. `Span.text` joins the tokens anew each time."""
        return self.span.text

    @property
    def is_cut(self) -> bool:
        """Whether this is only a piece of a sentence that was too long to keep whole."""
        return self.end - self.start > LONGEST_SENTENCE // 2 and self.span[-1].text not in ".?!\"')"

    @functools.cached_property
    def is_heading(self) -> bool:
        """Whether this is a short line with no full stop: a heading, an address, a greeting, a signature."""
        return len(self.span) <= 14 and not any(token.text in (".", "?", "!") for token in self.span[-2:])

    def locate(self, span: Span) -> tuple[int, int]:
        """Where some of the sentence's tokens stand in the document."""
        return self.places[span.start][0], self.places[span.end - 1][1]

    def locate_characters(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens that cover these characters of `span.doc` stand in the document."""
        first = max(bisect.bisect_right(self._token_starts, start) - 1, 0)
        last = max(bisect.bisect_left(self._token_starts, end), first + 1)
        return self.locate(self.span[first:last])

    @functools.cached_property
    def _token_starts(self) -> list[int]:
        return [token.idx for token in self.span]


@dataclass
class _Token:
    text: str
    start: int
    end: int
    space: bool
    opens: bool = False  # a quotation
    label: int | None = None


def split(text: str, given: Iterable[tuple[int, int]] = ()) -> list[Sentence]:
    """Parse a text. If the sentences' offsets are `given`, they are kept as they are."""
    fixed = list(given)
    sentences: list[Sentence] = []
    batch: list[tuple[int, list[_Token]]] = []
    size = 0
    for block, sentence in _given(text, fixed) if fixed else _found(text):
        batch.append((block, sentence))
        size += len(sentence)
        if size > _TOKENS_A_PARSE:
            sentences += _parse(batch, len(sentences))
            batch, size = [], 0
    return sentences + list(_parse(batch, len(sentences)) if batch else ())


def _given(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, list[_Token]]]:
    return ((block, tokens) for block, span in enumerate(spans) if (tokens := _tokenize(text, *span)))


def _found(text: str) -> Iterator[tuple[int, list[_Token]]]:
    """A turn's label is never parsed with what is said, or "A. Tom Birch took it" would be about A. Tom Birch."""
    found = [label for label in labels(text) if label.start < label.end and not text.endswith("that ", 0, label.end)]
    edges = sorted({edge for label in found for edge in (label.start, label.end)})
    marks = {label.start for label in found if not label.name and label.kind in ("question", "answer")}
    for block, (start, end) in enumerate(blocks(text)):
        label = None
        inner = edges[bisect.bisect_right(edges, start) : bisect.bisect_left(edges, end)]
        for first, last in itertools.pairwise([start, *inner, end]):
            if first in marks and last < end:
                label = first
            elif tokens := _tokenize(text, first, last):
                tokens[0].label, label = label, None
                yield from ((block, clause) for sentence in _cut(tokens) for clause in _at_dashes(sentence))


def _parse(batch: list[tuple[int, list[_Token]]], first_index: int) -> Iterator[Sentence]:
    tokens = [token for _, sentence in batch for token in sentence]
    starts: list[bool | int | None] = [token is sentence[0] for _, sentence in batch for token in sentence]
    written, spaces = [t.text for t in tokens], [t.space for t in tokens]
    shown = in_plain_words(written)
    doc = pipeline()(Doc(pipeline().vocab, shown, spaces, sent_starts=starts))
    if shown != written:
        annotations: Any = doc.to_array(_ANNOTATIONS)
        doc = Doc(doc.vocab, written, spaces).from_array(_ANNOTATIONS, annotations)
    doc.tensor = doc.tensor[:0].copy()  # nothing reads it, and a book's would fill the memory
    places = [(token.start, token.end) for token in tokens]
    at = 0
    for index, (block, sentence) in enumerate(batch, first_index):
        yield Sentence(index, block, doc[at : at + len(sentence)], places, sentence[0].label)
        at += len(sentence)


def _tokenize(text: str, start: int, end: int) -> list[_Token]:
    pieces = list(_WORD.finditer(text, start, end))
    tokens: list[_Token] = []
    remaining, at = iter(pieces), start
    fresh = True
    for token in _tokenizer()(" ".join(piece[0] for piece in pieces).translate(PLAIN_MARKS)):
        at = next(remaining).start() if fresh else at
        fresh = bool(token.whitespace_)
        tokens.append(_Token(unicodedata.normalize("NFC", token.text), at, at + len(token), fresh))
        at += len(token)
    _respace(tokens)
    return tokens


def _respace(tokens: list[_Token]) -> None:
    """Repair the spacing that scanning and scraping leave: `Vane( born`, `Anglo- Irish`, `called" Ebb Tide"`."""
    paired = sum(token.text == '"' for token in tokens) % 2 == 0
    quoted = False
    for i, token in enumerate(tokens):
        before = tokens[i - 1] if i else _Token("", 0, 0, True)
        is_quote = token.text == '"' and paired
        quoted ^= is_quote
        is_broken = before.text == "-" and i > 1 and not tokens[i - 2].space and token.text not in ("and", "or", "to")
        if token.text == "(" or (is_quote and quoted):
            before.space, token.space = before.text != "(", False
            token.opens = is_quote
        elif token.text in (")", ",", ";") or is_quote or is_broken:
            before.space = False
    if tokens:
        tokens[-1].space = True


def _cut(tokens: list[_Token]) -> Iterator[list[_Token]]:
    first, bracket = 0, None
    for i, token in enumerate(tokens):
        in_bracket = bracket is not None and i - bracket < 30
        if i > first and not in_bracket and _starts_sentence(tokens, i, first):
            yield tokens[first:i]
            first = i
        while i > first and token.end - tokens[first].start > LONGEST_SENTENCE:
            half = range((first + i) // 2, i)
            pauses = [j + 1 for j in half if _is_dash(tokens, j)] or [j + 1 for j in half if tokens[j].text in ";,:"]
            yield tokens[first : (first := pauses[-1] if pauses else i)]
        bracket = i if token.text == "(" else None if token.text == ")" else bracket
    if tokens:
        yield tokens[first:]


def _at_dashes(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """Clerks and letter-writers join whole sentences with dashes: "I went in — he ran off — I lost him"."""
    is_long = tokens[-1].end - tokens[0].start > _LONGEST_WITH_DASHES
    after = [i + 1 for i in range(len(tokens) - _SHORTEST_CLAUSE) if _is_dash(tokens, i)] if is_long else []
    first = 0
    if sum(tokens[i].text.lower() in words("clause.subject") for i in after) >= 2:
        for i in after:
            opens = tokens[i].text[0].isupper() or tokens[i].text in words("clause")
            if opens and i - first > _SHORTEST_CLAUSE:
                yield tokens[first:i]
                first = i
    yield tokens[first:]


def _is_dash(tokens: list[_Token], i: int) -> bool:
    is_spaced = i > 0 and tokens[i - 1].end < tokens[i].start and tokens[i].end < tokens[i + 1].start
    return tokens[i].text in ("—", "--") or (tokens[i].text in ("-", "–") and is_spaced)


def _starts_sentence(tokens: list[_Token], i: int, first: int) -> bool:
    token = tokens[i]
    word = tokens[min(i + 1, len(tokens) - 1)] if token.opens or token.text in ("(", "[") else token
    if not word.text[0].isalnum() or word.text[0].islower():
        return False
    while i - 1 > first and tokens[i - 1].text in ('"', "'", ")", "]") and not tokens[i - 1].opens:
        i -= 1
    stop = tokens[i - 1].text
    if i - first == 1 and stop in ("Q.", "A."):  # these only label a turn
        return False
    if stop in (".", "。"):
        if i > 1 and re.fullmatch(r"\d*s", tokens[i - 2].text) and re.match(r"\d+d?$", token.text):  # 4s. 6d.
            return False
        return i - first > 2 or tokens[first].text.isalpha()  # "3." only numbers an item
    if stop in ("?", "!"):
        return token.text != "(" and (word.text.lower() in words("function") or tokens[max(i - 2, 0)].text.islower())
    if stop.lower() in ("inst.", "ult.") and i - first > _SHORTEST_CLAUSE:  # but "In reply to yours of the 5th inst. I"
        return tokens[first].text.lower() not in words("before_the_subject")
    after_initial = stop.endswith(".") and stop[:-1].lower() not in words("honorific")  # "... Henry I. He was"
    return after_initial and word.text.istitle() and word.text.lower() in words("function") - {"may", "will", "i"}


@functools.cache
def _tokenizer() -> Tokenizer:
    defaults = pipeline().Defaults
    rules = {key: rule for key, rule in defaults.tokenizer_exceptions.items() if not re.search(r"[():;]", key)}
    for word in words("abbreviation"):
        rules |= {spelling: [{"ORTH": spelling}] for spelling in (f"{word}.", f"{word.upper()}.")}
    return Tokenizer(
        pipeline().vocab,
        rules,
        compile_prefix_regex(defaults.prefixes or ()).search,
        compile_suffix_regex([*(defaults.suffixes or ()), r"\(", r"。", rf"(?<=[{ALPHA}0-9])-"]).search,
        compile_infix_regex(
            [
                r"-{2,}",
                *(defaults.infixes or ()),
                r"[,;:!?](?=--|[—–])",
                r"(?<=\w\w)\.(?=--|[—–])",
                r'[()"–—;。]',
                r"(?<=[a-z0-9][a-z0-9])\.(?=[A-Z][a-z])",
            ]
        ).finditer,
    )
