"""A document as its segments, and their analyses as one, with offsets into the text as it is stored."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from hopstone.english.dates import iso_prefix
from hopstone.english.names import fold
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.nlp.structure.letters import frame
from hopstone.nlp.structure.segmentation import Extent, segments
from hopstone.nlp.structure.turns import find_turns
from hopstone.records import Document
from hopstone.records.analysis import Analysis, EventRecord, MentionRecord, PassageRecord, SentenceRecord, Statement
from hopstone.records.documents import ANNOTATIONS, DETAILS, Segment, Turn, offsets
from hopstone.records.profiles import Profile

_Stretch = TypeVar("_Stretch", Segment, Turn)
_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{3,}")  # Chinese and Japanese
_LONGEST_NAME = 4  # characters, in those scripts


def unbind(document: Document, read: Rewritten) -> Iterator[tuple[int, Document]]:
    """Each segment as a document, with its offset, its own annotations, and what its frame and its labels say.

    What has one author, or comes with its graphs, is one segment.
    """
    title = document.title and plain_type(Rewritten(document.title)).text
    is_whole = document.author or document.graphs
    pages = [read.shown(page) for page in document.pages]
    found = [Extent(0, len(read.text), title)] if is_whole else segments(read.text, pages, title)
    shared = {name: _shared_out(getattr(document, name), read, found) for name in ANNOTATIONS}
    for number, segment in enumerate(found):
        own: dict[str, Any] = {name: tuple(each[number]) for name, each in shared.items()}
        own |= {"id": f"{document.id}#{number}", "date": None} if number else {}
        own["pages"] = tuple(page - segment.start for page in pages if segment.start <= page < segment.end)
        text = read.text[segment.start : segment.end]
        yield segment.start, _with_speakers(replace(document, text=text, title=segment.title, **own))


def _shared_out(annotations: Iterable[Any], read: Rewritten, found: list[Extent]) -> list[list[Any]]:
    """Each segment's annotations, with its own offsets. Each goes where it begins, and stops at that end."""
    starts = [segment.start for segment in found]
    shares: list[list[Any]] = [[] for _ in found]
    for annotation in annotations:
        shown = {name: read.shown(offset) for name, offset in offsets(annotation).items()}
        number = max(bisect.bisect_right(starts, next(iter(shown.values()))) - 1, 0)
        start, end = found[number].start, found[number].end
        moved = {name: min(max(offset, start), end) - start for name, offset in shown.items()}
        shares[number].append(replace(annotation, **moved))
    return shares


def with_details(segment: Document) -> Document:
    """Details that were given for this very segment come before the whole document's."""
    given = {name: value for each in segment.segments for name in DETAILS if (value := getattr(each, name))}
    return replace(segment, **given)


def _with_speakers(segment: Document) -> Document:
    """The details and turns that the markup does not give, as far as the text does."""
    segment = with_details(segment)
    found = frame(segment)
    turns = () if segment.turns else find_turns(segment.text, None if found.recipient else found.author)
    if found.recipient and len({turn.speaker for turn in turns} - {None}) < 2:
        turns = ()  # a letter's own questions and answers
    turns = segment.turns or tuple(_without_notes(segment, turns))
    return replace(segment, turns=turns, **{name: getattr(found, name) for name in DETAILS})


def _without_notes(segment: Document, turns: Iterable[Turn]) -> Iterator[Turn]:
    """A turn does not run on into an editor's note."""
    starts = sorted(note.start for note in segment.notes)
    for turn in turns:
        end = min([turn.end, *starts[bisect.bisect_right(starts, turn.start) :][:1]])
        yield replace(turn, end=turn.start + len(segment.text[turn.start : end].rstrip()))


def described(segment: Document, analysis: Analysis) -> Analysis:
    """A segment's analysis with its details and its turns. A diary's date is that which holds all its entries."""
    is_diary = analysis.segments and not segment.recipient and not any(each.date for each in segment.segments)
    details = (
        segment.author,
        segment.recipient,
        analysis.segments[0].date if is_diary else iso_prefix(segment.date),
        segment.place,
    )
    return replace(
        analysis, segments=(Segment(0, len(segment.text), *details),) if any(details) else (), turns=segment.turns
    )


def bind(stored: str, read: Rewritten, parts: Iterable[tuple[int, Analysis]]) -> Analysis:
    """Join the `parts`, each of which begins at its offset in the text that was `read`."""
    profiles: list[Profile] = []
    passages: list[PassageRecord] = []
    details: list[Segment] = []
    turns: list[Turn] = []
    sentences = blocks = 0
    for segment, (start, part) in enumerate(parts):
        move = _Move(read, start, len(profiles), sentences, blocks)
        profiles += part.profiles
        details += map(move.stretch, part.segments)
        turns += map(move.stretch, part.turns)
        for passage in part.passages:
            moved = [move.sentence(sentence) for sentence in passage.sentences]
            begins = move.span(passage.start, passage.start)[0] if passages else 0
            passages.append(replace(passage, start=begins, sentences=moved, segment=segment))
            sentences += len(moved)
            blocks = moved[-1].block + 1 if moved else blocks
    return Analysis(profiles, tiled(stored, passages), segments=tuple(details), turns=tuple(turns))


def tiled(stored: str, passages: list[PassageRecord]) -> list[PassageRecord]:
    """Each passage with the stored text from its start to the next one's."""
    ends = [*(passage.start for passage in passages[1:]), len(stored)]
    return [_as_stored(each, stored[each.start : end]) for each, end in zip(passages, ends, strict=True)]


class _Move:
    """From a segment's own offsets and numbers to the document's."""

    def __init__(self, read: Rewritten, start: int, referents: int, sentences: int, blocks: int) -> None:
        self._read, self._start = read, start
        self._referents, self._sentences, self._blocks = referents, sentences, blocks

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._read.stored(self._start + start, self._start + end)

    def stretch(self, old: _Stretch) -> _Stretch:
        start, end = self.span(old.start, old.end)
        return replace(old, start=start, end=end)

    def sentence(self, old: SentenceRecord) -> SentenceRecord:
        if self._read.source is None and not self._start:
            return old
        first = self._referents
        return SentenceRecord(
            *self.span(old.start, old.end),
            self._blocks + old.block,
            [MentionRecord(*self.span(m.start, m.end), m.form, first + m.referent) for m in old.mentions],
            [*map(self._statement, old.statements)],
            old.graph,
            {variable: self._node(*node) for variable, node in old.nodes.items()},
            old.degraded,
            self._referent(old.speaker),
            tuple(map(self._event, old.events)),
        )

    def _statement(self, old: Statement) -> Statement:
        first, also = self._referents, tuple(self._sentences + at for at in old.also)
        return replace(old, head=first + old.head, tail=first + old.tail, also=also, source=self._referent(old.source))

    def _event(self, old: EventRecord) -> EventRecord:
        start, end = self.span(old.start, old.end)
        return replace(old, start=start, end=end, clause=self.span(*old.clause), source=self._referent(old.source))

    def _referent(self, number: int | None) -> int | None:
        return None if number is None else self._referents + number

    def _node(
        self, start: int | None, end: int | None, referent: int | None
    ) -> tuple[int | None, int | None, int | None]:
        if start is not None and end is not None:
            start, end = self.span(start, end)
        return start, end, self._referent(referent)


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
