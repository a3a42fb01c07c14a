"""Putting right the typing slips in a question's ordinary words. Names are `naming`'s business."""

import re
import string
from collections.abc import Callable

from hopstone.english import words
from hopstone.nlp.normalisation.word_frequency import frequencies, is_plain_word
from hopstone.query.answering.grammar.form import WH

_WRITTEN = 100  # how much likelier a word is if the documents have it
_SLIP = 0.001  # the chance of any one slip


def corrected(text: str, is_written: Callable[[str], bool], is_opening: bool = True) -> str:
    """Each word that is neither English nor written in the documents, as the likeliest that is one slip away.

    A word with a capital is left alone, unless it opens the question.

    >>> corrected("Wehre was teh captian born", lambda word: False)
    'Where was the captain born'
    """

    def likeliest(match: re.Match[str]) -> str:
        word, is_first = match[0].lower(), is_opening and match.start() == 0
        if is_plain_word(word) or not (is_first or match[0].islower()) or (is_written(word) and not is_first):
            return match[0]
        near = [each for each in _slips(word) if (each in words("function") if is_first else is_plain_word(each))]
        near = [each for each in near if each in WH and is_first] or near
        chances = {each: frequencies().get(each, 0.0) * (_WRITTEN if is_written(each) else 1) for each in sorted(near)}
        best = max(chances, key=chances.__getitem__, default=word)
        if frequencies().get(best, 0.0) * _SLIP <= frequencies().get(word, 0.0):
            return match[0]
        return best if match[0].islower() else best.title()

    return re.sub(r"(?<![\w'’-])[A-Za-z]{3,}\b(?!['’]t|-)", likeliest, text)


def _slips(word: str) -> set[str]:
    """With a letter left out, added or changed, or two exchanged."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    letters = ("", *string.ascii_lowercase)
    changed = {left + letter + right[skip:] for left, right in cuts for letter in letters for skip in (0, 1)}
    return changed | {left + right[1::-1] + right[2:] for left, right in cuts}
