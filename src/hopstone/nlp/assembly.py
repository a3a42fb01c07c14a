"""The analyses of a document's segments as one, with offsets into the text as it is stored."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from hopstone.english.names import fold
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.relocation import Relocation
from hopstone.records.analysis import Analysis, PassageRecord
from hopstone.records.documents import Segment, Turn
from hopstone.records.profiles import Profile

_Stretch = TypeVar("_Stretch", Segment, Turn)
_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{3,}")  # Chinese and Japanese
_LONGEST_NAME = 4  # characters, in those scripts


def bind(stored: str, read: Rewritten, parts: Iterable[tuple[int, Analysis]]) -> Analysis:
    """Join the `parts`, each of which begins at its offset in the text that was `read`."""
    profiles: list[Profile] = []
    passages: list[PassageRecord] = []
    details: list[Segment] = []
    turns: list[Turn] = []
    sentences = blocks = 0
    for segment, (start, part) in enumerate(parts):
        move = _relocation(read, start, len(profiles), sentences, blocks)
        is_in_place = read.source is None and not start
        profiles += part.profiles
        details += (_moved(each, move) for each in part.segments)
        turns += (_moved(each, move) for each in part.turns)
        for passage in part.passages:
            moved = [each if is_in_place else move.sentence(each) for each in passage.sentences]
            begins = move.span(passage.start, passage.start)[0] if passages else 0
            passages.append(replace(passage, start=begins, sentences=moved, segment=segment))
            sentences += len(moved)
            blocks = moved[-1].block + 1 if moved else blocks
    return Analysis(profiles, tiled(stored, passages), segments=tuple(details), turns=tuple(turns))


def tiled(stored: str, passages: list[PassageRecord]) -> list[PassageRecord]:
    """Each passage with the stored text from its start to the next one's."""
    ends = [*(passage.start for passage in passages[1:]), len(stored)]
    return [_as_stored(each, stored[each.start : end]) for each, end in zip(passages, ends, strict=True)]


def _relocation(read: Rewritten, offset: int, referents: int, sentences: int, blocks: int) -> Relocation:
    """For a segment that has so much before it."""
    return Relocation(
        lambda start, end: read.stored(offset + start, offset + end),
        lambda number: referents + number,
        lambda number: sentences + number,
        lambda number: blocks + number,
    )


def _moved(old: _Stretch, move: Relocation) -> _Stretch:
    start, end = move.span(old.start, old.end)
    return replace(old, start=start, end=end)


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
