"""A word's lemma, stem and inflections, and the content words of a text.

>>> content_lemmas("She had taught the children of Dvořák.")
['teach', 'child', 'dvorak']

Words are given in lower case. Their forms come from LemmInflect's dictionary, which is imported at first use because it
imports spaCy. The shipped weights were trained on what these functions return.
"""

import functools
import itertools
import re
from collections.abc import Mapping

from hopstone.english import classes, words
from hopstone.english.names import fold

Forms = Mapping[str, tuple[str, ...]]
_PHRASE = re.compile(r"[.,;:!?£$€]")


@functools.lru_cache(maxsize=1 << 14)
def lemma(word: str) -> str:
    """The dictionary form, as a verb if it can be one. A word that the dictionary lacks is its own lemma.

    >>> lemma("taught"), lemma("oost")
    ('teach', 'oost')
    """
    found = lemmas_by_pos(word)
    return next(iter(found.get("VERB") or next(iter(found.values()), ())), word)


def in_dictionary(word: str) -> bool:
    return bool(lemmas_by_pos(word))


@functools.lru_cache(maxsize=1 << 14)
def lemmas_by_pos(word: str) -> Forms:
    """
    >>> lemmas_by_pos("saw")["NOUN"], lemmas_by_pos("saw")["VERB"]
    (('saw',), ('see', 'saw'))
    """
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))


def possible_lemmas(word: str) -> set[str]:
    return {each for found in lemmas_by_pos(word).values() for each in found}


@functools.lru_cache(maxsize=1 << 12)
def inflections(lemma: str, pos: str | None = None) -> Forms:
    """The dictionary's forms of a lemma, by Penn Treebank tag.

    >>> inflections("sing", "VERB")["VBD"]
    ('sang',)
    """
    from lemminflect import getAllInflections

    return dict(getAllInflections(lemma, pos))


def inflected(lemma: str, tag: str) -> str:
    """One form, by rule if the dictionary lacks it.

    >>> inflected("teach", "VBN")
    'taught'
    """
    from lemminflect import getInflection

    return next(iter(getInflection(lemma, tag)), lemma)


def stem(word: str, letters: int = 5) -> str:
    """The first letters, which a derived word shares with its root where their lemmas differ.

    >>> stem("director") == stem("directed")
    True
    """
    return word[:letters]


def lemmas(text: str) -> list[str]:
    """The lemma of every word."""
    return [lemma(word) for word in fold(text)]


def content_words(text: str) -> list[str]:
    """The folded words that are not function words, in order."""
    return [word for word in fold(text) if word not in words("function")]


def content_lemmas(text: str) -> list[str]:
    return [lemma(word) for word in content_words(text)]


def answer_words(text: str) -> frozenset[str]:
    """What two wordings of one answer share: the content words, with a country for its people.

    >>> answer_words("the Irish") == answer_words("Ireland")
    True
    """
    return frozenset(classes("nationality").get(word, word) for word in content_words(text))


def is_possessive(pronoun: str, rest: str) -> bool:
    """By its form or, for "her", by the `rest` of the text.

    >>> [is_possessive("her", rest) for rest in (" own son", " guilty, and", " before he left", ". Sons")]
    [True, False, False, False]
    """
    if fold(pronoun) != ["her"]:
        return not {"his", "its", "my", "your", "their"}.isdisjoint(fold(pronoun))
    phrase = itertools.takewhile(lambda word: word not in words("function") - {"own"}, fold(_PHRASE.split(rest, 1)[0]))
    return any("NOUN" in lemmas_by_pos(word) or not in_dictionary(word) for word in phrase)
