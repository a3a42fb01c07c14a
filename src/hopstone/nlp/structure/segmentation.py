r"""Where one segment of a bound volume ends and the next begins.

A volume of letters, cuttings and minutes is one document, but "I", "she", "Vane" and "yesterday" mean something
else in each segment. The evidence is in the gaps between paragraphs: a signature, a dateline, a page left short.
A heading alone is not enough, so an article with sections stays whole.

>>> text = "Dear Tom,\n\nThe parcel has come.\n\nYours,\nAda\n\nThe Gazette, 3 May 1901\n\nThe hall was burnt down."
>>> [text[segment.start : segment.end].split()[-1] for segment in segments(text)]
['Ada', 'down.']
"""

import bisect
import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.morphology import content_words
from hopstone.english.names import fold, is_given_name, split_qualifier
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.normalisation.word_frequency import is_plain_word
from hopstone.nlp.structure.line_roles import Line, Role, lines
from hopstone.nlp.structure.name_shapes import is_person
from hopstone.nlp.structure.openings import is_heading, opening
from hopstone.nlp.structure.signatures import signature

_POINTS: dict[Role, int] = {"greeting": 3, "label": 3, "dateline": 2, "date": 1, "heading": 1}
_ENOUGH = 3  # points
_VOLUME = 3  # a text with so many sure cuts is a volume, in which any heading may open a segment
_LONGEST = 10_000  # characters to a sure cut, on average, in such a volume
_SHORT_PAGE = 0.75  # of a full one
_LONGEST_FRONT = 7  # lines
_OPENING = 1200  # characters
_AFTERTHOUGHT = 200  # characters
_ENDED = re.compile(r"[a-z\d]{3}\. [A-Z]")  # a page whose last line happens to be full
_FULL_NAME = re.compile(r"\b([A-Z][^\W\d]*)\.?\s+(?=([A-Z][^\W\d]{2,}))")


@dataclass(frozen=True)
class Extent:
    start: int
    end: int
    title: str | None


@dataclass(frozen=True)
class _Cut:
    """A place where a segment may begin, with the `front` lines between there and the first paragraph."""

    start: int
    front: list[Line]
    body: Line
    points: int
    opens_page: bool

    @property
    def is_letter(self) -> bool:
        return any(line.role in ("greeting", "label") for line in self.front)

    @property
    def is_sure(self) -> bool:
        """Whether it opens as only a new segment does, whatever its text goes on to say."""
        is_headed = self.is_letter or any(line.role == "dateline" for line in self.front)
        return self.points >= _ENOUGH + (not is_headed)


def segments(text: str, pages: Sequence[int] = (), title: str | None = None) -> list[Extent]:
    """Segments that tile the text. `pages` has the offset at which each page begins."""
    ends = (
        Edit(page - 1, page, "\f") for page in sorted(set(pages)) if _ENDED.fullmatch(text[max(page - 5, 0) : page + 1])
    )
    found = list(lines(Rewritten(text).edited(ends).text))
    fresh_pages = _fresh_pages(found, pages)
    cuts = list(_cuts(found, fresh_pages))
    chosen = _choose(text, cuts[1:], _is_about(text, title), _ENOUGH in fresh_pages.values())
    chosen = _after_bodies(text, chosen)
    if not chosen:
        return [Extent(0, len(text), title)]
    edges = itertools.pairwise([0, *(cut.start for cut in chosen), len(text)])
    titles = [title or _title(cuts[0]), *map(_title, chosen)]
    return [Extent(start, end, each) for (start, end), each in zip(edges, titles, strict=True)]


def _choose(text: str, cuts: list[_Cut], has_subject: bool, is_paged: bool) -> list[_Cut]:
    """Where sure cuts are frequent, any heading may open a segment. Where rare, a caption may look like one."""
    sure = sum(cut.is_sure for cut in cuts)
    is_frequent = (sure + 1) * _LONGEST >= len(text)
    is_volume = is_frequent and sure >= _VOLUME
    if not is_volume and (has_subject or not is_frequent):
        return [cut for cut in cuts if cut.is_sure and (cut.opens_page or (cut.is_letter and not has_subject))]
    chosen: list[_Cut] = []
    for cut in (cut for cut in cuts if cut.points >= (1 if is_volume and not is_paged else _ENOUGH)):
        if cut.is_sure or not _goes_on(text, cut, chosen[-1].start if chosen else 0):
            chosen.append(cut)
    return chosen


def _after_bodies(text: str, cuts: list[_Cut]) -> list[_Cut]:
    """An editor's headnote belongs to the letter that follows it, and an afterthought to the letter before."""
    kept: list[_Cut] = []
    for cut, end in zip(cuts, [*(each.start for each in cuts[1:]), len(text)], strict=False):
        if not cut.opens_page and _is_afterthought(cut, text[cut.start : end], kept[-1] if kept else None):
            continue
        start = kept[-1].start if kept else 0
        front = opening(text[start : cut.body.end]) if cut.is_letter and cut.start - start < _OPENING else None
        if not (front and front.greeted and start + front.greeted[0] >= cut.start):
            kept.append(cut)
    return kept


def _is_afterthought(cut: _Cut, text: str, previous: _Cut | None) -> bool:
    """A line or two after a signature, or the rest of a letter under a heading of its own, such as "Later"."""
    is_short = len(text) < _AFTERTHOUGHT
    is_in_letter = previous is not None and any(line.role == "greeting" for line in previous.front)
    if is_in_letter and cut.points <= _POINTS["heading"]:
        return is_short or signature(text, 0, is_letter=False) is not None
    return is_short and not cut.front


def _is_about(text: str, title: str | None) -> bool:
    """Whether the title names something that the text keeps coming back to."""
    named = {word for word in content_words(split_qualifier(title or "")[0]) if len(word) > 2}
    if not named or not named.isdisjoint(words("paperwork")):
        return False
    stretches = [text[at : at + 3 * _OPENING].lower() for at in range(0, len(text), 3 * _OPENING)]
    return any(2 * sum(word in stretch for stretch in stretches) > len(stretches) for word in named)


def _cuts(found: list[Line], fresh_pages: dict[int, int]) -> Iterator[_Cut]:
    """One for each paragraph: the best place to cut between it and the paragraph before."""
    gap: list[Line] = []
    is_unsigned = False  # a letter has been greeted, and no signature has come since
    for line in found:
        if line.role != "text":
            gap.append(line)
            continue
        closed = _after_signature(gap)
        signed = closed or int(is_unsigned and bool(gap) and gap[0].role == "heading" and is_person(gap[0].text))
        page = next((at for at, each in enumerate([*gap, line]) if each.start in fresh_pages), None)
        openers = [at for at in range(signed, len(gap)) if gap[at].role in _POINTS]
        first = next((at for at in openers if is_heading(gap[at].text)), min(openers, default=len(gap)))
        front = gap[first if page is None or page < signed else page :]
        start = [*front, line][0].start
        is_table = len(front) > _LONGEST_FRONT or any(each.role == "item" for each in front)
        roles = {each.role for each in front if not is_table or each.role == "greeting"}
        points = sum(_POINTS.get(role, 0) for role in roles) + fresh_pages.get(start, 0)
        is_postscript = re.match(r"\W*P\.? ?S\b", line.text)
        points += (3 if closed and not is_postscript else 0) + (2 if front and _defines(front[-1], line) else 0)
        yield _Cut(start, front, line, points, start in fresh_pages)
        is_unsigned = any(each.role == "greeting" for each in gap[signed:]) or (is_unsigned and not signed)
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
    starts, edges = [line.start for line in found], sorted(set(pages))
    lengths = {page: page - before for before, page in itertools.pairwise(edges)}
    first = {page: at for page in lengths if 0 < (at := bisect.bisect_left(starts, page)) < len(found)}
    fresh = {page: found[at] for page, at in first.items() if found[at - 1].end <= page}
    flowing = [length for page, length in lengths.items() if page not in fresh]
    full = max(statistics.median(flowing or [0]), _high(list(lengths.values())))
    is_rule = sum(line.role != "text" for line in fresh.values()) > max(0.6 * len(lengths), 2)
    short = [line.start for page, line in fresh.items() if is_rule or lengths[page] < _SHORT_PAGE * full]
    return dict.fromkeys(short, _ENOUGH if is_rule or len(short) > max(len(lengths) / 3, 1) else _ENOUGH - 1)


def _high(lengths: list[int]) -> int:
    return sorted(lengths)[len(lengths) * 4 // 5] if lengths else 0


def _defines(heading: Line, body: Line) -> bool:
    """An entry in a work of reference: under "Ada Vane", "Ada Mary Vane (1850–1920) was"."""
    lead = re.match(r"([^.(]{3,80})\([^)]*(?:\d{3}[^)]*[–-]|born )", body.text)
    return bool(lead and set(fold(split_qualifier(heading.text)[0])) <= set(fold(lead[1])))


def _goes_on(text: str, cut: _Cut, previous: int) -> bool:
    """Whether the text leans on what came before: as a chapter, by a bare surname, or by a pronoun before any name."""
    said = text[cut.body.start : cut.body.start + _OPENING]
    if cut.front and _defines(cut.front[-1], cut.body):
        return False
    if cut.front and re.match(r"(?i:chapter|part|section)\s+\w+\b", cut.front[0].text):
        return True
    first_person = "" if cut.front else "|I|[Mm]y|[Ww]e"
    pronoun = re.search(rf"\b(?:[Ss]he|[Hh]e|[Hh]is|[Hh]er{first_person})\b", said[:200])
    if pronoun and not _surnames(text[cut.start : cut.body.start + pronoun.start()]):
        return True
    bare = {match[1] for match in re.finditer(r"(?:^|[a-z,.]\s)([A-Z]\w+)\b(?!\s[A-Z])", cut.body.text[:_OPENING])}
    before = _surnames(text[max(previous, cut.start - 20 * _OPENING) : cut.start])
    return not (bare - _surnames(said)).isdisjoint(before)


def _surnames(text: str) -> set[str]:
    """Of the people who are named in full, or with an honorific."""
    pairs = ((match[1].lower(), match[2]) for match in _FULL_NAME.finditer(text))
    return {
        last for first, last in pairs if first in words("honorific") or is_given_name(first) or not is_plain_word(first)
    }


def _title(cut: _Cut) -> str | None:
    """A heading, unless it is a headline, a day, an address or a source."""
    front = [line for line in cut.front if line.role != "label"]
    is_title = front and all(line.role == "heading" for line in front) and not front[0].text.isupper()
    return front[0].text if is_title and not front[0].text[0].isdigit() else None
