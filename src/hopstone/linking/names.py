"""The keys under which names are filed and looked up.

A name has keys of falling strictness. A mention and an entry are candidates for each other when they
share any key, and the strictest that they share says how much the name alone is worth.

>>> sorted(name_keys("Sir John H. Goss"))
['john goss', 'john h goss', 'sir john h goss']
>>> sorted(entry_keys(Entry("Trenton, New Jersey")))
['trenton', 'trenton new jersey']
"""

import enum
import re
import unicodedata
from collections.abc import Iterable

from hopstone.linking.entry import Entry
from hopstone.linking.words import DESIGNATORS, HONORIFICS, LOCATIVES, PARTICLES

_QUALIFIED = re.compile(r"(.+?)(?: \((.+)\)$|, (.+))")
_REGNAL = re.compile(r"[ivx]+|\d+(?:st|nd|rd|th)?|jr|sr")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})


class Match(enum.IntEnum):
    """How well two names agree."""

    NONE = 0
    SHORTENED = 1  # "Bethlehem Steel Co." and "Bethlehem Steel Corporation"
    UNQUALIFIED = 2  # "Trenton" and "Trenton, New Jersey"
    EXACT = 3


def name_keys(name: str) -> frozenset[str]:
    """The keys to look up for a name in a text."""
    return frozenset(_keys(name))


def entry_keys(entry: Entry) -> frozenset[str]:
    """The keys to file an entry under."""
    return frozenset(key for name in (entry.title, *entry.aliases) for key in _keys(name)) | _local_name(entry)


def match(names: Iterable[str], entry: Entry) -> Match:
    """The best agreement between any of the names and the entry's title or aliases.

    >>> match(["Dvorak"], Entry("Antonín Dvořák", aliases=("Dvořák",))).name
    'UNQUALIFIED'
    >>> match(["John H. Goss"], Entry("John Paul Goss")).name
    'NONE'
    """
    best = Match.NONE
    for name in names:
        best = max(best, _agreement(name, entry.title))
        if _local_name(entry) & name_keys(name):
            best = max(best, Match.SHORTENED)
        for alias in entry.aliases:  # many entries may share an alias, but only one has the title
            best = max(best, min(_agreement(name, alias), Match.UNQUALIFIED))
    return best


def split_qualifier(title: str) -> tuple[str, str]:
    """A title's name, and the words that tell it from its namesakes.

    >>> split_qualifier("Ray Whitney (ice hockey)"), split_qualifier("Leeds")
    (('Ray Whitney', 'ice hockey'), ('Leeds', ''))
    """
    parts = _QUALIFIED.fullmatch(title)
    return (parts[1], parts[2] or parts[3]) if parts else (title, "")


def fold(text: str) -> list[str]:
    """The words without case, punctuation or the accents of the Latin alphabet. Other scripts stay as they are.

    >>> fold("The B.B.C.'s Łódź"), fold("Чайковский")
    (['the', 'bbc', 'lodz'], ['чайковский'])
    """
    text = unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)
    text = unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", text))
    text = re.sub(r"['’]s\b|['’]|(?<=\b\w)\.(?=\w\b)", "", text)
    return "".join(" " if unicodedata.category(letter)[0] in "PSZC" else letter for letter in text).split()


def _keys(name: str) -> dict[str, Match]:
    base = fold(split_qualifier(name)[0])
    core = _core(base)
    forms = [(_ends(core), Match.SHORTENED), (core, Match.SHORTENED), (base, Match.UNQUALIFIED)]
    forms.append((fold(name), Match.EXACT))
    return {" ".join(_without_article(words)): strictness for words, strictness in forms if words}


def _local_name(entry: Entry) -> frozenset[str]:
    """At home, "Charles I of Austria" is "Charles I". Only titles are cut so, or all Charleses would meet."""
    words = _core(fold(split_qualifier(entry.title)[0]))
    ends = [end for end, word in enumerate(words) if end and word in LOCATIVES]
    return frozenset(" ".join(words[:end]) for end in ends[:1] if end > 1 or words[end] != "of")


def _agreement(name: str, other: str) -> Match:
    ours, theirs = _keys(name), _keys(other)
    shared = max((min(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()), default=Match.NONE)
    if shared == Match.SHORTENED and _middles_differ(name, other):
        return Match.NONE
    return shared


def _without_article(words: list[str]) -> list[str]:
    return words[1:] if words[0] == "the" and words[1:] else words


def _core(words: list[str]) -> list[str]:
    """Without titles, "Countess Charlotte" is "Charlotte", and "Ottoman Empire" is "Ottoman"."""
    words = _without_article(words) if words else words
    while len(words) > 1 and words[0] in HONORIFICS:
        words = words[2:] if words[1] == "of" else words[1:]
    while len(words) > 1 and words[-1] in DESIGNATORS:
        words = words[:-1]
    return words


def _ends(words: list[str]) -> list[str]:
    """Cut short, "Sergei Ivanovich Romanovich" is "Sergei Romanovich", but "Louis IX of Hesse" has no middle name."""
    has_middle = len(words) in (3, 4) and not any(word in PARTICLES or _REGNAL.fullmatch(word) for word in words)
    return [words[0], words[-1]] if has_middle else words


def _middles_differ(name: str, other: str) -> bool:
    ours, theirs = (_core(fold(split_qualifier(each)[0]))[1:-1] for each in (name, other))
    return any(not (a.startswith(b) or b.startswith(a)) for a, b in zip(ours, theirs, strict=False))
