"""Whether a text is in English, which is the only language that the models read."""

import re

from hopstone.english import words
from hopstone.english.morphology import in_dictionary

_WORD = re.compile(r"[^\W\d_]{2,}")
_SAMPLES, _SAMPLE = 20, 500  # stretches spread over the text, and the characters in each
_FEWEST_LETTERS = 20


def is_english(text: str) -> bool:
    """False only on evidence: most of the letters outside names are in words that no English dictionary has.

    >>> is_english("Η Άννα γεννήθηκε στην Αθήνα και σπούδασε χαρακτική."), is_english("Oost, Piet; Ἀθῆναι; 1850")
    (False, True)
    """
    step = max(len(text) // _SAMPLES, _SAMPLE)
    sample = " ".join(text[start : start + _SAMPLE] for start in range(0, len(text), step))
    plain = [word for word in _WORD.findall(re.sub(r"\S*[/@]\S*", " ", sample)) if not word[0].isupper()]
    foreign = sum(len(word) for word in plain if word not in words("function") and not in_dictionary(word))
    return foreign < _FEWEST_LETTERS or foreign < 0.6 * sum(map(len, plain))
