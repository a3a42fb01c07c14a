"""What a text says, as a list of terms that two wordings of one statement share.

>>> terms("She wasn't taught for twenty-five years by Dvořák's 1,200 pupils.")
['not', 'teach', '25', 'year', 'dvorak', '1200', 'pupil']
"""

import re
from collections.abc import Iterator

from hopstone.amr.rules.english import CARDINALS, ORDINALS, SCALES
from hopstone.amr.rules.numbers import value
from hopstone.english import lemma, words
from hopstone.english.dates import MONTHS
from hopstone.english.names import fold

PRONOUN = "(pronoun)"
MALE, FEMALE = frozenset({"he", "him", "his"}), frozenset({"she", "her", "hers"})

# Function words that change what is claimed.
_WEIGHTY = """
after again all another because before between both could either if many may might more most much must neither no nor
not once one only or other same should since through under until without would yes"""
_GLUE = words("function") - set(_WEIGHTY.split())
_UNINFLECTED = {*_WEIGHTY.split(), *MONTHS}
_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*)(?:(?:st|nd|rd|th)\b)?|(?:[^\W\d_]|[\u0300-\u036f])+|[$£€¥%]")
_CONTRACTION = re.compile(r"n['’]t\b|(?<=\bcan)not\b", re.IGNORECASE)
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
_PADDING = re.compile(r",(?=\d{3}\b)|^0+(?=\d)|\.0$")
_NUMBER_WORDS = CARDINALS | ORDINALS | SCALES


def terms(text: str, pronouns: bool = False) -> list[str]:
    """Lemmas without case or accents, and numbers in digits. With `pronouns`, each "he" or "she" leaves a mark."""
    found = []
    for word in _numbers(list(_words(text))):
        if word in MALE | FEMALE:
            found += [PRONOUN] * pronouns
        elif word not in _GLUE:
            found.append("not" if word == "never" else word if word in _UNINFLECTED else lemma(word) or word)
    return found


def content(text: str) -> frozenset[str]:
    """The terms that carry a text's subject matter.

    >>> sorted(content("She may not have married him before 1880."))
    ['1880', 'marry']
    """
    return frozenset(terms(text)) - words("function")


def find(part: list[str], whole: list[str]) -> list[int]:
    """Where `part` stands in `whole`."""
    return [start for start in range(len(whole) - len(part) + 1) if whole[start : start + len(part)] == part]


def _words(text: str) -> Iterator[str]:
    for token in _TOKEN.finditer(_CONTRACTION.sub(" not", _ISO_DATE.sub(_spelt_out, text))):
        yield from [_PADDING.sub("", token[1])] if token[1] else fold(token[0]) or [token[0]]


def _spelt_out(date: re.Match[str]) -> str:
    return f"{date[3]} {MONTHS[int(date[2]) - 1]} {date[1]}"


def _numbers(tokens: list[str]) -> Iterator[str]:
    run: list[str] = []
    for word in [*tokens, ""]:
        if run and not _continues(run[-1], word):
            yield value(run)
            run = []
        if word in _NUMBER_WORDS:
            run.append(word)
        elif word:
            yield word


def _continues(last: str, word: str) -> bool:
    """ "Twenty-five" and "two hundred" are one number each, and "two three" is two."""
    if word not in _NUMBER_WORDS or last in ORDINALS:
        return False
    return word in SCALES or last in SCALES or _NUMBER_WORDS[word] < 10 < 20 <= _NUMBER_WORDS[last]
