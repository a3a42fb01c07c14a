"""A document as its pieces, and their analyses as one, with offsets into the text as it is stored."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hopstone.names import fold
from hopstone.nlp.pieces import Piece, pieces
from hopstone.nlp.result import Analysis, MentionRecord, PassageRecord, SentenceRecord
from hopstone.nlp.rewriting import Rewritten
from hopstone.nlp.typography import plain_type
from hopstone.records import Document, Link
from hopstone.records.profiles import Profile

_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{3,}")  # Chinese and Japanese
_LONGEST_NAME = 4  # characters, in those scripts


def unbind(document: Document, read: Rewritten) -> Iterator[tuple[int, Document]]:
    """Each piece as a document, with its offset. What has one author, or comes with its graphs, is one piece."""
    title = document.title and plain_type(Rewritten(document.title)).text
    is_whole = document.author or document.graphs
    pages = [read.shown(page) for page in document.pages]
    links = sorted((read.shown(link.start), read.shown(link.end), link.target) for link in document.links)
    found = [Piece(0, len(read.text), title)] if is_whole else pieces(read.text, pages, title)
    for number, piece in enumerate(found):
        own = links[bisect.bisect_left(links, (piece.start,)) : bisect.bisect_left(links, (piece.end,))]
        yield (
            piece.start,
            replace(
                document,
                id=f"{document.id}#{number}" if number else document.id,
                text=read.text[piece.start : piece.end],
                title=piece.title,
                links=tuple(Link(start - piece.start, end - piece.start, target) for start, end, target in own),
                date=None if number else document.date,
            ),
        )


def bind(stored: str, read: Rewritten, parts: Iterable[tuple[int, Analysis]]) -> Analysis:
    """Join the `parts`, each of which begins at its offset in the text that was `read`."""
    profiles: list[Profile] = []
    passages: list[PassageRecord] = []
    sentences = blocks = 0
    for piece, (start, part) in enumerate(parts):
        move = _Move(read, start, len(profiles), sentences, blocks)
        profiles += part.profiles
        for passage in part.passages:
            moved = [move.sentence(sentence) for sentence in passage.sentences]
            begins = move.span(passage.start, passage.start)[0] if passages else 0
            passages.append(replace(passage, start=begins, sentences=moved, piece=piece))
            sentences += len(moved)
            blocks = moved[-1].block + 1 if moved else blocks
    ends = [*(passage.start for passage in passages[1:]), len(stored)]
    return Analysis(
        profiles, [_as_stored(each, stored[each.start : end]) for each, end in zip(passages, ends, strict=True)]
    )


class _Move:
    """From a piece's own offsets and numbers to the document's."""

    def __init__(self, read: Rewritten, start: int, referents: int, sentences: int, blocks: int) -> None:
        self._read, self._start = read, start
        self._referents, self._sentences, self._blocks = referents, sentences, blocks

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._read.stored(self._start + start, self._start + end)

    def sentence(self, old: SentenceRecord) -> SentenceRecord:
        if self._read.source is None and not self._start:
            return old
        first = self._referents
        return SentenceRecord(
            *self.span(old.start, old.end),
            self._blocks + old.block,
            [MentionRecord(*self.span(m.start, m.end), m.form, first + m.referent) for m in old.mentions],
            [
                replace(s, head=first + s.head, tail=first + s.tail, also=tuple(self._sentences + at for at in s.also))
                for s in old.statements
            ],
            old.graph,
            {variable: self._node(*node) for variable, node in old.nodes.items()},
            old.degraded,
        )

    def _node(
        self, start: int | None, end: int | None, referent: int | None
    ) -> tuple[int | None, int | None, int | None]:
        if start is not None and end is not None:
            start, end = self.span(start, end)
        return start, end, None if referent is None else self._referents + referent


def _as_stored(passage: PassageRecord, stored: str) -> PassageRecord:
    """The passage with its real text, and in its context whatever a search of that text would miss."""
    if passage.text == stored and stored.isascii():
        return passage
    indexed = set(_WORD.findall(stored.lower()))
    missing = dict.fromkeys(word for word in _searchable(passage.text) if word.lower() not in indexed)
    return replace(passage, text=stored, context="; ".join(filter(None, [passage.context, " ".join(missing)])))


def _searchable(text: str) -> Iterator[str]:
    """The index takes the accents off Latin letters only, and finds no words where a script has no spaces."""
    for word in _WORD.findall(text):
        yield word
        yield from fold(word) if max(word) >= "\u0370" else ()
    for run, length in itertools.product(_UNSPACED.findall(text), range(2, _LONGEST_NAME + 1)):
        yield from (run[at : at + length] for at in range(len(run) - length + 1))
