"""Words to lines. A note's mark or a page's number is taken off its word, so that 1893 with note 4 is not 18934."""

import bisect
import itertools
import re
import unicodedata
from collections import defaultdict

from hopstone.formats.paged.marked import Marked
from hopstone.formats.paged.page import Box, Line, Word, usual_size

Run = list[Word]  # the words of a line

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", _SUPERSCRIPTS)
_GLUED = re.compile(rf"[{_SUPERSCRIPTS}]+|(?<=\d{{4}})(?:\[\d{{1,3}}\]|[*†‡]+)")
_PAGE_MARKER = re.compile(r"\[(?i:pg?|page|f|fol)\.? ?\d+[rv]?\]|\{\d+\}|\|\d+\|")
_MARK = re.compile(r"[\[(]?(?:\d{1,3}[a-z]?(?:[,–-] ?\d{1,3})*,?|[*†‡§¶]{1,3}|[ivx]{1,5})[\])]?|\[[a-z]\]")
_POWER = re.compile(r"(?:(?<![\w.,'’])(?:10|[a-z]|[ckm]m|ft|yd)|\d[ckm]?m)$")
_LETTER_MARK = re.compile(r"(?:(?:\d{4}|[a-z]{3}[.,;:?!”]+|\d[.,;])[a-z]|[a-z]{3}[abc])$")
_MOST_CELL_WORDS = 8


def runs(words: list[Word], rules: list[Box]) -> list[Run]:
    """A wide gap or an upright rule ends a line."""
    walls = sorted(rule for rule in rules if rule.height > rule.width)
    found: list[Run] = []
    main = right = None
    for word in (part for each in words for part in _unglued(each)):
        if main and right is not None and _goes_on(found[-1][0].left, right, main, word, walls):
            found[-1].append(word)
            main, right = max(main, word, key=lambda each: len(each.text)), max(right, word.right)
        else:
            found.append([word])
            main, right = word, word.right
    return _at_tab_stops(_with_strays(found))


def _unglued(word: Word) -> list[Word]:
    """Marks that are not set apart by their type: 1893⁴, 1893[4], 1893*."""
    if word.text.isalpha() or not (marks := _GLUED.findall(word.text)):
        return [word]
    parts = word.split(_GLUED)
    for part in parts:
        if part.text in marks:
            part.text, part.is_raised = unicodedata.normalize("NFKC", part.text), True
    return parts


def _goes_on(left: float, right: float, main: Word, word: Word, walls: list[Box]) -> bool:
    em = max(word.size, main.size)
    rise = 0.7 if min(word.size, main.size) < 0.8 * em and abs(word.left - right) < 0.4 * em else 0.5
    is_cell = word.is_apart and word.size == main.size and word.left - right > 0.25 * em
    if is_cell or word.block != main.block or abs(word.baseline - main.baseline) > rise * em:
        return False
    between = walls[bisect.bisect(walls, (right - 1.5,)) : bisect.bisect(walls, (word.left + 0.5,))] if walls else ()
    return max(word.left - right, left - word.right) <= em and not any(w.top < word.middle < w.bottom for w in between)


def _with_strays(found: list[Run]) -> list[Run]:
    """A mark that was drawn after its line, or a correction above struck words, goes where it is read."""
    struck = [(run, word) for run in found for word in run if any(mark.kind == "struck" for mark in word.marks)]
    for stray in [run for run in found if len(run) <= 4]:
        first = stray[0]
        if len(stray) == 1 and _MARK.fullmatch(first.text):
            hosts = [(run, word) for run in found if run and _is_above(first, run[0], 0.7) for word in run]
            hosts = [(run, word) for run, word in hosts if abs(first.left - word.right) < 0.3 * word.size]
        else:
            hosts = [(run, word) for run, word in struck if _is_above(first, word, 1.15)]
            hosts = [(run, word) for run, word in hosts if word.left < stray[-1].right and first.left < word.right]
        if hosts and (host := hosts[-1][0]) and not any(run is stray for run, _ in struck):
            at = host.index(hosts[-1][1]) + 1
            host[at:at] = stray
            stray.clear()
    return [run for run in found if run]


def _is_above(small: Word, word: Word, most: float) -> bool:
    return 0.15 < (word.baseline - small.baseline) / word.size < most and small.size < 0.95 * word.size


def _at_tab_stops(found: list[Run]) -> list[Run]:
    """The widest cell of a column may come within a space of the next, which begins where those around it do."""
    stops: dict[int, list[float]] = defaultdict(list)
    for before, run in itertools.pairwise(found):
        if run[0].left > before[-1].right and abs(run[0].baseline - before[0].baseline) < 1.5 * run[0].size:
            for left in {round(run[0].left + slack) for slack in (-0.6, 0, 0.6)}:
                stops[left].append(run[0].baseline)
    split: list[Run] = []
    for run in found:
        split.append([])
        for word in run:
            near = [abs(y - word.baseline) / word.size for y in stops.get(round(word.left), ())]
            is_stop = 0 < len(split[-1]) <= _MOST_CELL_WORDS and not word.is_glued and near and min(near) < 3
            if is_stop and (len(near) > 1 or len(run) <= 6) and split[-1][0].left < word.left - 2 * word.size:
                split.append([])
            split[-1].append(word)
    return split


def line(run: Run, order: int) -> Line:
    """It has no text if it is only a page's marker."""
    size = usual_size(word for word in run if not word.is_raised and len(word.text) > 1) if run[1:] else run[0].size
    main = min(run, key=lambda word: (abs(word.size - size) > 0.06, word.is_raised, -len(word.text)))
    left, right = min(word.left for word in run), max(word.right for word in run)
    whole = Line("", left, right, main.baseline, main.size, order, block=main.block)
    is_parted = False  # by a mark
    for word, following in itertools.zip_longest(run, run[1:]):
        gap = "" if word.is_glued and not (is_parted and word.text[0].isalnum()) else " "
        lift = (main.baseline - word.baseline) / main.size
        if word.is_raised or lift > (0.15 if word.size < 0.9 * main.size else 0.25):
            is_parted = _add_raised(whole, word, gap, following.text if following else "")
        else:
            whole.add(word, gap)
            is_parted = False
    return _without_page_markers(whole)


def _add_raised(whole: Line, word: Word, gap: str, following: str) -> bool:
    """Whether it was a mark, and not a fraction, a power, a correction or the end of "1st" or "Wm"."""
    text, before = word.text, whole.text[-8:]
    is_correction = any(mark.kind == "struck" and mark.end == len(whole.text) for mark in whole.marks)
    is_mark = _MARK.fullmatch(text) or (len(text) == 1 and _LETTER_MARK.search(before + text))
    if text.isdigit() and following.startswith(("/", "⁄")):
        whole.add(word)
    elif text.isdigit() and not gap and _POWER.search(before):
        whole.add(Marked(text.translate(_RAISE)), "")
    elif not before and (is_mark or (len(text) == 1 and text.isalpha())):
        whole.add(word)
        whole.label = text.strip("[]()")
        return True
    elif is_mark and not (is_correction and len(text) > 1):
        for label in re.findall(r"[^\s,\[\]()]+", text):
            whole.refer(label)
        return True
    else:
        whole.add(word, " " if before[-1:].isdigit() and text[0].isdigit() and not is_correction else gap)
    return False


def _without_page_markers(whole: Line) -> Line:
    """An edition's "[Pg 12]" or "{12}" says where a page of its source began."""
    while marker := _PAGE_MARKER.search(whole.text):
        before, after = whole.text[: marker.start()], whole.text[marker.end() :]
        rest = Marked(after.lstrip(), marks=whole.between(len(whole.text) - len(after.lstrip()), len(whole.text)))
        is_glued = before[-1:].isalpha() and after[:1].islower()
        whole.text, whole.marks = before.rstrip(), whole.between(0, len(before.rstrip()))
        whole.add(rest, "" if is_glued or rest.text[:1] in ".,;:?!)" else " ")
    return whole
