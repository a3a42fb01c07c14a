"""The numbers beside the lines of a deposition, a bill or an edition, which would otherwise fall inside sentences.

They are told from those of a list or a register by the text, which runs on past them.
"""

import itertools
import re
import statistics
from collections.abc import Iterator

from hopstone.formats.paged.lines import Run
from hopstone.formats.paged.page import Word, ends_sentence, runs_on

_TURN = re.compile(r"[QA][.:]? |[A-Z][A-Z. ]{2,30}:")
_LINE = 24  # characters; a shorter one was not ended by the margin


def strip(runs: list[Run]) -> list[Run]:
    for numbers in _columns([run[0] for run in runs if run[0].text.isdecimal() and len(run[0].text) < 5]):
        em = numbers[0].size
        left, right = min(n.left for n in numbers) - 0.3 * em, max(n.right for n in numbers) + 0.3 * em
        top, bottom = numbers[0].baseline - 0.5 * em, numbers[-1].baseline + 0.5 * em
        inside = [run[0] for run in runs if left < run[0].left and run[0].right < right]
        rest = [kept for run in runs if (kept := run[run[0] in inside :])]
        crossing = sum(
            run[0].left < right - em and run[-1].right > left and top < run[0].baseline < bottom for run in rest
        )
        if crossing <= len(numbers) // 5 and _count_lines(numbers, _beside(numbers, rest)):
            gone = [word for word in inside if word in numbers or top - 3 * em < word.baseline < bottom + 3 * em]
            runs = [kept for run in runs if (kept := run[run[0] in gone :])]  # with those that OCR has misread
    return runs


def _columns(numbers: list[Word]) -> Iterator[list[Word]]:
    column: list[Word] = []
    for number in sorted(numbers, key=lambda word: word.left):
        if column and number.left > column[0].left + 1.5 * number.size:
            yield sorted(column, key=lambda word: word.baseline)
            column = []
        column.append(number)
    if column:
        yield sorted(column, key=lambda word: word.baseline)


def _beside(numbers: list[Word], runs: list[Run]) -> list[tuple[float, str]]:
    """The baseline and text of each line of the column on their right, or else of that on their left."""
    x, em = numbers[0].left, numbers[0].size
    side = [run for run in runs if x < run[0].left < x + 16 * em]
    side = side or [run for run in runs if run[-1].right < x + em]
    found: list[tuple[float, str]] = []
    for run in sorted(side, key=lambda run: (round(run[0].baseline), run[0].left)):
        baseline, text = run[0].baseline, " ".join(word.text for word in run)
        if not found or baseline - found[-1][0] > 0.5 * em:
            found.append((baseline, text))
        elif len(found[-1][1]) < 3:  # "Q."
            found[-1] = baseline, f"{found[-1][1]} {text}"
    return found


def _count_lines(numbers: list[Word], lines: list[tuple[float, str]]) -> bool:
    values, em = [int(number.text) for number in numbers], numbers[0].size
    at = [next((i for i, (y, _) in enumerate(lines) if abs(y - n.baseline) < 0.7 * em), None) for n in numbers]
    steps = [b - a for a, b in itertools.pairwise(values)] or values
    step = statistics.mode(steps)
    if step not in (1, 5, 10) or sum(each in (step, 2 * step) for each in steps) < 0.6 * len(steps):
        return False
    numbered = [i for i in at if i is not None]
    if step > 1:
        spans = [b - a for a, b in itertools.pairwise(numbered)] or [i + 1 for i in numbered]
        is_prose = all(len(lines[i][1]) > _LINE or not lines[i][1].istitle() for i in numbered)
        return bool(spans) and is_prose and not values[0] % 5 and 0.6 * step < statistics.median(spans) < 1.7 * step
    has_empty_lines = len(numbers) >= 20 and len(numbered) < 0.7 * len(numbers) and values[0] == 1
    return has_empty_lines or (len(numbered) > 1 and _runs_past(numbered, [text for _, text in lines]))


def _runs_past(numbered: list[int], lines: list[str]) -> bool:
    """Whether the text takes no notice of the numbers: it is testimony, or its sentences go on across them."""
    own = [lines[at] for at in numbered]
    pairs = [(lines[at - 1], lines[at]) for at in numbered if at and len(lines[at - 1]) > _LINE]
    flowing = sum(runs_on(a, b) or (a[-1].isalpha() and len(a) > 2 * _LINE) for a, b in pairs)
    if flowing >= 0.2 * len(own) or sum(bool(_TURN.match(text)) for text in own) > max(1, 0.1 * len(own)):
        return True
    is_every_line = numbered[-1] - numbered[0] < len(numbered)
    return is_every_line and not any(map(str.istitle, own[:-1])) and 0 < sum(map(ends_sentence, own)) < len(own) / 2
