"""Tick boxes. "Sex: Female ☐ Male ☒" says "Male", and an option that is not ticked counts as struck out.

Where a tick cannot be read, or nothing says which side of its box an option is on, none of the options is given.
"""

import itertools
import re
import statistics
from dataclasses import dataclass

from hopstone.english.headings import is_familiar
from hopstone.formats.paged.marked import Marked
from hopstone.formats.paged.page import Blank, Box, Sheet, TickBox, Word, phrase, rows

_EMPTY, _TICKED = "☐□◻❏❐❑❒▢", "☑☒⊠✅🗹🗷"
_SIGN = re.compile(rf"[{_EMPTY}{_TICKED}■○◯●◉⦿]|\[[ _]*\]|\( \)|[\[(] ?[xX✓✔✗✘] ?[\])]")
_TYPED = re.compile(r"[\[(][ _xX✓✔✗✘]*[\])]")
_TICK = re.compile(r"[xX×✓✔✕✖✗✘√]")
_MISREAD = re.compile(r"[LCU]\]|\[[J1_]?\]?J|\[[\])]")  # a box, by OCR
_REACH = 8  # ems from an option to its box


@dataclass
class _Option:
    tick: TickBox
    words: list[Word]
    is_first: bool  # other words come before it, so it begins a choice


def read(sheet: Sheet) -> bool:
    """Turn each choice into a blank. Says whether any could not be read."""
    words, signs = _signs(sheet.words)
    misread = [TickBox(_box(word), None) for word in words if sheet.is_scan and _MISREAD.fullmatch(word.text)]
    ticks = _distinct([*sheet.ticks, *signs, *misread])
    if not ticks:
        return False
    words = [word for word in words if len(word.text) > 3 or not any(tick.box.holds(word, 1) for tick in ticks)]
    options = [option for row in _rows(ticks) for option in _options(row, words, sheet.rules)]
    sheet.words = words
    if _are_bullets(options):
        return False
    choices = _choices(options)
    taken = {word for option in options for word in option.words}
    sheet.words = [word for word in words if word not in taken]
    sheet.blanks += map(_blank, choices)
    return any(not _ticked(choice) and any(option.words for option in choice) for choice in choices)


def _signs(words: list[Word]) -> tuple[list[Word], list[TickBox]]:
    """Boxes that are characters. Brackets, discs and black squares count only where both kinds are seen."""
    if not _SIGN.search(" ".join(word.text for word in words)):
        return words, []
    parts = [part for word in _bracketed(words) for part in word.split(_SIGN)]
    signs = [part for part in parts if _SIGN.fullmatch(part.text)]
    states = {sign: sign.text not in f"{_EMPTY}○◯" and bool(sign.text.strip("[]()_ ")) for sign in signs}
    found = {}
    for sign in signs:
        reach = 3 * sign.size if _TYPED.fullmatch(sign.text) else 1
        near = {states[other] for other in signs if abs(other.baseline - sign.baseline) < reach}
        if sign.text in _EMPTY + _TICKED or len(near) == 2:
            box = _box(sign)
            is_crossed = any(box.holds(part) and _TICK.fullmatch(part.text) for part in parts)
            found[sign] = TickBox(box, states[sign] or is_crossed)
    return [part for part in parts if part not in found] if found else words, list(found.values())


def _box(sign: Word) -> Box:
    return Box(sign.left, sign.baseline - 0.75 * sign.size, sign.right, sign.baseline + 0.1 * sign.size)


def _bracketed(words: list[Word]) -> list[Word]:
    """With "[", "x" and "]" as one word."""
    whole: list[Word] = []
    for word in words:
        if whole and re.search(r"[\[(](?: ?[xX])?$", whole[-1].text) and re.match(r"[\])]|[xX](?!\w)", word.text):
            whole[-1] = whole[-1].part(0, len(whole[-1].text))
            whole[-1].add(word)
            whole[-1].right = word.right
        else:
            whole.append(word)
    return whole


def _distinct(ticks: list[TickBox]) -> list[TickBox]:
    """A form's field may lie over a printed box. The first is believed."""
    found: list[TickBox] = []
    for tick in ticks:
        box = tick.box
        if not any(abs(b.left - box.left) + abs(b.middle - box.middle) < 0.8 * box.height for b, *_ in found):
            found.append(tick)
    return found


def _rows(ticks: list[TickBox]) -> list[list[TickBox]]:
    places = {Word("", t.box.left, t.box.right, t.box.middle, t.box.height): t for t in ticks}
    return [[places[place] for place in row] for row in rows(places)]


def _options(ticks: list[TickBox], words: list[Word], rules: list[Box]) -> list[_Option]:
    middle, height = ticks[0].box.middle, ticks[0].box.height
    level = sorted((w for w in words if abs(w.middle - middle) < 0.55 * max(height, w.size)), key=lambda w: w.left)
    edges = [-1e9, *((tick.box.left + tick.box.right) / 2 for tick in ticks), 1e9]
    between = [[word for word in level if start <= word.left < end] for start, end in itertools.pairwise(edges)]
    walls = [rule.left for rule in rules if rule.top < middle < rule.bottom and rule.height > 1.2 * height]
    before = [_before(each, tick.box, walls) for each, tick in zip(between, ticks, strict=False)]
    after = [_after(each, tick.box, walls) for each, tick in zip(between[1:], ticks, strict=True)]
    side = _side(ticks, before, after)
    if side is None:
        ticks = [tick._replace(is_ticked=None) for tick in ticks]
        side = [before[0] + after[0], *after[1:]]
    elif side is before and side[1:]:
        side[0] = _without_prompt(side[0], max(map(len, side[1:])))
    taken = {word for option in side for word in option}
    return [
        _Option(tick, option, any(word not in taken for word in leading))
        for tick, option, leading in zip(ticks, side, between, strict=False)
    ]


def _before(words: list[Word], box: Box, walls: list[float]) -> list[Word]:
    if not words or box.left - words[-1].right > _REACH * words[-1].size:
        return []
    option = words[-1:]
    for word in reversed(words[:-1]):
        if option[0].left - word.right > word.size or word.text.endswith((":", "?")):
            break
        option.insert(0, word)
    return [] if any(option[-1].right < wall < box.left for wall in walls) else option


def _after(words: list[Word], box: Box, walls: list[float]) -> list[Word]:
    if not words or words[0].left - box.right > _REACH / 2 * words[0].size:
        return []
    option = words[:1]
    for word in words[1:]:
        if word.left - option[-1].right > word.size:
            break
        option.append(word)
    if option[-1].text.endswith((":", "?")):  # the next question begins with a capital
        option = option[: max((at for at, word in enumerate(option) if word.text[0].isupper()), default=0)]
    return [] if option and any(box.right < wall < option[0].left for wall in walls) else option


def _side(ticks: list[TickBox], before: list[list[Word]], after: list[list[Word]]) -> list[list[Word]] | None:
    """The options that the boxes stand for, or None if either side could be meant."""
    if not (all(before) and all(after)):
        return before if all(before) else after if all(after) or after[0] else [[] for _ in ticks]
    opening = " ".join(word.text for word in before[0])
    if opening.endswith((":", "?")):
        return after
    left = sum(tick.box.left - option[-1].right for tick, option in zip(ticks, before, strict=True))
    right = sum(option[0].left - tick.box.right for tick, option in zip(ticks, after, strict=True))
    if max(left, right) > 1.5 * min(left, right) + len(ticks):
        return before if left < right else after
    return after if is_familiar(opening) and not is_familiar(after[0][0].text) else None


def _without_prompt(option: list[Word], length: int) -> list[Word]:
    """In "Sex Female ☐ Male ☒", the first option is as long as the others."""
    is_prompt = len(option) > length + 1 or (len(option) > length and is_familiar(option[0].text))
    return option[-length:] if is_prompt else option


def _are_bullets(options: list[_Option]) -> bool:
    """Empty squares before the items of a list."""
    is_list = all(o.tick.is_ticked is False and not o.tick.name and not o.is_first for o in options)
    is_list = is_list and len(_rows([option.tick for option in options])) == len(options)
    return is_list and statistics.median(len(option.words) for option in options) > 2


def _choices(options: list[_Option]) -> list[list[_Option]]:
    choices: list[list[_Option]] = []
    for option in options:
        box = option.tick.box
        near = [choice for choice in choices[-8:] if choice[-1].words and _follows(choice, box)]
        if near and option.words and not option.is_first:
            near[-1].append(option)
        else:
            choices.append([option])
    return choices


def _follows(choice: list[_Option], box: Box) -> bool:
    drop = (box.middle - choice[-1].tick.box.middle) / box.height
    return drop < 0.6 or (drop < 2.8 and any(abs(option.tick.box.left - box.left) < 2 for option in choice))


def _ticked(choice: list[_Option]) -> list[_Option]:
    is_unsure = any(option.tick.is_ticked is None for option in choice)
    return [] if is_unsure else [option for option in choice if option.tick.is_ticked]


def _blank(choice: list[_Option]) -> Blank:
    value, ticked = Marked(""), _ticked(choice)
    for option in choice:
        text = phrase(option.words)
        text.text = text.text.rstrip(",;/:?") or (option.tick.value or "yes") * (option in ticked)
        text.marks = text.between(0, len(text.text))
        if option not in ticked:
            text.mark("struck")
        text.text += "," * (option in ticked[:-1])
        value.add(text)
    box, words = choice[0].tick.box, [word for option in choice for word in option.words]
    lefts, rights = [box.left, *(word.left for word in choice[0].words)], [box.right, *(word.right for word in words)]
    return Blank(box._replace(left=min(lefts), right=max(rights)), value, choice[0].tick.name)
