r"""Where one piece of a bound volume ends and the next begins.

A volume of letters, cuttings and minutes is one document, but "I", "she", "Vane" and "yesterday" mean something
else in each piece. The evidence is in the gaps between paragraphs: a signature, a dateline, a page left short.
A heading alone is not enough, so an article with sections stays whole.

>>> text = "Dear Tom,\n\nThe parcel has come.\n\nYours,\nAda\n\nThe Gazette, 3 May 1901\n\nThe hall was burnt down."
>>> [text[piece.start : piece.end].split()[-1] for piece in pieces(text)]
['Ada', 'down.']
"""

import bisect
import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hopstone.analysis.lines import Line, Role, lines
from hopstone.analysis.vocabulary import is_plain_word
from hopstone.english import words
from hopstone.names import fold, is_given_name, split_qualifier

_POINTS: dict[Role, int] = {"greeting": 3, "label": 3, "dateline": 2, "date": 1, "heading": 1}
_ENOUGH = 3  # points
_VOLUME = 3  # a text with so many sure cuts is a volume, in which any heading may open a piece
_SHORT_PAGE = 0.75  # of a full one
_OPENING = 1200  # characters
_FULL_NAME = re.compile(r"\b([A-Z][^\W\d]*)\.?\s+(?=([A-Z][^\W\d]{2,}))")


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    title: str | None


@dataclass(frozen=True)
class _Cut:
    """A place where a piece may begin, with the `front` lines between there and the first paragraph."""

    start: int
    front: list[Line]
    body: Line
    points: int

    @property
    def is_headed(self) -> bool:
        """Whether it opens as only a new piece does, whatever its text goes on to say."""
        return any(line.role in ("greeting", "label", "dateline") for line in self.front)


def pieces(text: str, pages: Sequence[int] = (), title: str | None = None) -> list[Piece]:
    """Pieces that tile the text. `pages` has the offset at which each page begins."""
    found = list(lines(text))
    first, *cuts = list(_cuts(found, _fresh_pages(found, pages))) or [None]
    is_volume = sum(cut.points >= _ENOUGH for cut in cuts if cut) >= _VOLUME
    chosen: list[_Cut] = []
    for cut in filter(None, cuts):
        is_sure = cut.points >= _ENOUGH and cut.is_headed
        is_likely = cut.points >= _ENOUGH or (is_volume and cut.points > 0)
        if is_sure or (is_likely and not _goes_on(text, cut, chosen[-1].start if chosen else 0, title)):
            chosen.append(cut)
    if not (first and chosen):
        return [Piece(0, len(text), title)]
    edges = itertools.pairwise([0, *(cut.start for cut in chosen), len(text)])
    titles = [title or _title(first), *map(_title, chosen)]
    return [Piece(start, end, each) for (start, end), each in zip(edges, titles, strict=True)]


def _cuts(found: list[Line], fresh_pages: dict[int, int]) -> Iterator[_Cut]:
    """One for each paragraph: the best place to cut between it and the paragraph before."""
    gap: list[Line] = []
    for line in found:
        if line.role != "text":
            gap.append(line)
            continue
        signed = _after_signature(gap)
        page = next((at for at, each in enumerate([*gap, line]) if each.start in fresh_pages), None)
        opening = next((at for at in range(signed, len(gap)) if gap[at].role in _POINTS), len(gap))
        front = gap[opening if page is None or page < signed else page :]
        start = [*front, line][0].start
        points = sum(_POINTS.get(role, 0) for role in {each.role for each in front}) + fresh_pages.get(start, 0)
        is_postscript = re.match(r"\W*P\.? ?S\b", line.text)
        points += (3 if signed and not is_postscript else 0) + (2 if front and _defines(front[-1], line) else 0)
        yield _Cut(start, front, line, points)
        gap = []


def _after_signature(gap: list[Line]) -> int:
    """How many lines belong to the letter before: "Yours truly," and a name."""
    closing = next((at for at, line in enumerate(gap) if line.role == "closing"), None)
    if closing is None:
        return 0
    has_name = re.search(r", \W*[A-Z]\w+[^,]*$", gap[closing].text) and not gap[closing].text.endswith(",")
    return min(closing + (1 if has_name else 2), len(gap))


def _fresh_pages(found: list[Line], pages: Sequence[int]) -> dict[int, int]:
    """Points for the lines that open a page although the page before had room. More where that is the rule."""
    starts = [line.start for line in found]
    fresh, full = {}, []
    for before, page in itertools.pairwise(sorted(set(pages))):
        at = bisect.bisect_left(starts, page)
        if 0 < at < len(found) and found[at - 1].end <= page:
            fresh[starts[at]] = page - before
        else:
            full.append(page - before)
    usual = statistics.median(full) if full else None if len(fresh) > 1 else 0
    short = [start for start, length in fresh.items() if usual is None or length < _SHORT_PAGE * usual]
    return dict.fromkeys(short, 3 if len(short) > max(len(full), 1) else 2)


def _defines(heading: Line, body: Line) -> bool:
    """An entry in a work of reference: under "Ada Vane", "Ada Mary Vane (1850–1920) was"."""
    lead = re.match(r"([^.(]{3,80})\([^)]*(?:\d{3}[^)]*[–-]|born )", body.text)
    return bool(lead and set(fold(split_qualifier(heading.text)[0])) <= set(fold(lead[1])))


def _goes_on(text: str, cut: _Cut, previous: int, title: str | None) -> bool:
    """Whether the text leans on what came before: by the title's name, a bare surname, or a pronoun before any name."""
    opening = text[cut.body.start : cut.body.start + _OPENING]
    if cut.front and _defines(cut.front[-1], cut.body):
        return False
    names = [word for word in re.findall(r"[^\W\d]{3,}", split_qualifier(title or "")[0]) if word.istitle()]
    if names and not previous and re.search(rf"\b{names[-1]}\b", opening):
        return True
    if cut.front and re.match(r"(?i:chapter|part|section)\s+\w+\b", cut.front[0].text):
        return True
    first_person = "" if cut.front else "|I|[Mm]y|[Ww]e"
    pronoun = re.search(rf"\b(?:[Ss]he|[Hh]e|[Hh]is|[Hh]er{first_person})\b", opening[:200])
    if pronoun and not _surnames(text[cut.start : cut.body.start + pronoun.start()]):
        return True
    bare = {match[1] for match in re.finditer(r"(?:^|[a-z,.]\s)([A-Z]\w+)\b(?!\s[A-Z])", cut.body.text[:_OPENING])}
    before = _surnames(text[max(previous, cut.start - 20 * _OPENING) : cut.start])
    return not (bare - _surnames(opening)).isdisjoint(before)


def _surnames(text: str) -> set[str]:
    """Of the people who are named in full, or with an honorific."""
    pairs = ((match[1].lower(), match[2]) for match in _FULL_NAME.finditer(text))
    return {
        last for first, last in pairs if first in words("honorific") or is_given_name(first) or not is_plain_word(first)
    }


def _title(cut: _Cut) -> str | None:
    """A heading, unless it is a headline, an address or a source."""
    front = [line for line in cut.front if line.role != "label"]
    is_title = front and all(line.role == "heading" for line in front) and not front[0].text.isupper()
    return front[0].text if is_title else None
