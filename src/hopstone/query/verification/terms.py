"""What a text says, as a list of terms that two wordings of one statement share.

>>> terms("She wasn't taught for twenty-five years by Dvořák's 1,200 pupils.")
['not', 'teach', '25', 'year', 'dvorak', '1200', 'pupil']
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from hopstone.english import words
from hopstone.english.dates.vocabulary import MONTHS, SHORT_MONTHS, month_number
from hopstone.english.morphology import lemma
from hopstone.english.names import fold
from hopstone.english.numbers import CARDINALS, ORDINALS, SCALES, value

# Function words that change what is claimed.
_WEIGHTY = """
after again all another because before between both could either if many may might more most much must neither no nor
not once one only or other same should since through under until without would yes"""
_GLUE = words("function") - set(_WEIGHTY.split())
_UNINFLECTED = {*_WEIGHTY.split(), *MONTHS}
_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*)(?:(?:st|nd|rd|th)\b)?|(?:[^\W\d_]|[\u0300-\u036f])+|[$£€¥%]")
_CONTRACTION = re.compile(r"n['’]t\b|(?<=\bcan)not\b", re.IGNORECASE)
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)(?!\d)")
_SHORT_MONTH = rf"\b(?:{'|'.join(SHORT_MONTHS).title()})\b"
_PADDING = re.compile(r",(?=\d{3}\b)|^0+(?=\d)|\.0$")
_NUMBER_WORDS = CARDINALS | ORDINALS | SCALES
_NUMBER = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_FIGURE = re.compile(
    rf"\b(?:\d+(?:[.,]\d+)*(?:st|nd|rd|th)?|(?i:(?:{_NUMBER})(?:[ -](?:{_NUMBER}))*)|{'|'.join(MONTHS).title()})\b"
    rf"|{_SHORT_MONTH}"
)


class Figure(NamedTuple):
    """A number or a month, and the terms `around` it, which tell what it counts. "About 40" is not exact."""

    term: str
    written: str
    is_exact: bool
    around: frozenset[str]


def terms(text: str) -> list[str]:
    """Lemmas without case or accents, and numbers in digits."""
    kept = (word for word in _numbers(list(_words(text))) if word not in _GLUE)
    return ["not" if word == "never" else word if word in _UNINFLECTED else lemma(word) for word in kept]


@functools.lru_cache(maxsize=1 << 12)
def content(text: str) -> frozenset[str]:
    """The terms that carry a text's subject matter.

    >>> sorted(content("She may not have married him before 1880."))
    ['1880', 'marry']
    """
    months = {"may"} if re.search(r"\bMay\b(?! (?:I|he|she|it|we|they|you)\b)|\d{4}-05-", text) else set()
    return frozenset(terms(text)) - words("function", "claim.indefinite") | months


def figures(text: str) -> list[Figure]:
    """Its numbers and months.

    >>> [(each.term, each.written) for each in figures("Twenty-five men may have drowned in May 1871.")]
    [('25', 'Twenty-five'), ('may', 'May'), ('1871', '1871')]
    """
    found = []
    for match in _FIGURE.finditer(text):
        before, after = fold(text[max(match.start() - 40, 0) : match.start()])[-2:], fold(text[match.end() :][:40])[:2]
        around = content(" ".join([*before, *after]))
        is_number = match[0].lower() != "one" or not set(after[:1]) <= words("function")
        is_exact = words("claim.approximate").isdisjoint(before)
        found += [Figure(term, match[0], is_exact, around) for term in terms(match[0])[:1] if is_number]
    return found


def _words(text: str) -> Iterator[str]:
    text = re.sub(_SHORT_MONTH, lambda short: MONTHS[month_number(short[0]) - 1], _ISO_DATE.sub(_spelt_out, text))
    for token in _TOKEN.finditer(_CONTRACTION.sub(" not", text)):
        yield from [_PADDING.sub("", token[1])] if token[1] else fold(token[0]) or [token[0]]


def _spelt_out(date: re.Match[str]) -> str:
    return f"{date[3]} {MONTHS[int(date[2]) - 1]} {date[1]} "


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
