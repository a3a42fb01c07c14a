"""A document as its segments, each with its own annotations, details and turns."""

import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from hopstone.english.dates import iso_prefix
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.nlp.structure.letters import frame
from hopstone.nlp.structure.segmentation import Extent, segments
from hopstone.nlp.structure.turns import find_turns
from hopstone.records import Document
from hopstone.records.analysis import Analysis
from hopstone.records.documents import ANNOTATIONS, DETAILS, Segment, Turn, offsets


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
