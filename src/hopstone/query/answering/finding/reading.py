"""Candidates from the reader, and its opinion of those that were found otherwise."""

import itertools

from hopstone.models.reader import Scan, reader
from hopstone.query.answering.finding.candidates import NAMED_TYPES, Candidate
from hopstone.query.answering.finding.sources import Source

_SHORT = 60  # characters


def read(question: str, kind: str, source: Source, others: list[Candidate]) -> list[Candidate]:
    """The `others`, rated, with the reader's favourite span and its favourite mention of the `kind` that is wanted."""
    scan = reader().scan(question, source.lead.text + source.context.text)
    offset = len(source.lead.text)
    best = scan.best(offset)
    if best is None:
        return others
    found = list(others)
    for each in found:
        each.margin = _margin(scan, source, each.start, each.end)
    if place := source.context.locate(*_whole_words(source.context.text, best.start - offset, best.end - offset)):
        _merge(found, Candidate(source, *_below_heading(source, *place), margin=best.margin), kind)
    types = (kind,) if kind in ("person", "date", "number") else NAMED_TYPES if kind in NAMED_TYPES else ()
    types = ("group",) if kind == "group" else types
    mentions = (m for m in source.mentions if m.form != "description" and source.known[m.entity].entity.type in types)
    rated = (Candidate(source, m.start, m.end, margin=_margin(scan, source, m.start, m.end)) for m in mentions)
    fitting = max(rated, key=lambda each: each.margin or 0.0, default=None)
    if fitting and not any(fitting.overlaps(each) for each in found):
        found.append(fitting)
    for each in found:
        each.best_margin = best.margin
    return found


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The reader's tokens may end inside a word or a year."""
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _below_heading(source: Source, start: int, end: int) -> tuple[int, int]:
    """A heading has no full stop, so the reader may run on from "Ada Vane" into "Ada Vane was ..."."""
    for heading, following in itertools.pairwise(source.holding(start, end)):
        if source.text(heading.start, heading.end)[-1:].isalnum():
            start = following.start
    return start, end


def _margin(scan: Scan, source: Source, start: int, end: int) -> float:
    first, last = source.context.place(start, end) or (-1, -1)
    return scan.margin(first + len(source.lead.text), last + len(source.lead.text))


def _merge(found: list[Candidate], favourite: Candidate, kind: str) -> None:
    """The reader's bounds are better than a graph's. A fact's are kept, but for a fuller date or place around it."""
    same = [each for each in found if each.overlaps(favourite)]
    for each in same:
        each.margin = favourite.margin
        is_around = favourite.start <= each.start and each.end <= favourite.end < favourite.start + _SHORT
        if not each.fact or (is_around and (kind == "place" or (kind == "date" and len(favourite.entities) == 1))):
            each.start, each.end = favourite.start, favourite.end
    if not same:
        found.append(favourite)
