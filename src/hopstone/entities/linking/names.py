"""The keys under which names are filed and looked up.

A name has keys of falling strictness. A mention and an entry are candidates for each other when they
share any key, and the strictest that they share says how much the name alone is worth.

>>> sorted(name_keys("Sir John H. Goss"))
['john goss', 'john h goss', 'sir john h goss']
>>> sorted(entry_keys(Entry("Trenton, New Jersey")))
['trenton', 'trenton new jersey']
"""

import enum
import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence

from hopstone.english.names import fold, split_qualifier
from hopstone.entities.linking.entry import Entry
from hopstone.entities.linking.words import DESIGNATORS, HONORIFICS, LOCATIVES, PARTICLES
from hopstone.records.kinds import Kind

_REGNAL = re.compile(r"[ivx]+|\d+(?:st|nd|rd|th)?|jr|sr")
_LONGEST_NAME = 12  # words; anything longer is a sentence that was taken for a name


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


def fullest(names: Sequence[str]) -> list[str]:
    """A person called both "Ada Mozart" and "Mozart" is looked up as the first only."""
    words = {name: set(words_of(name)) for name in names}
    return [name for name in names if len(words[name]) > 1 or not any(words[name] < each for each in words.values())]


def search_terms(names: Sequence[str], kind: Kind) -> list[str]:
    """What to ask for where only a whole label or alias will do: each name, and the name without its trimmings.

    >>> search_terms(["Sir John Goss", "Mr. Goss", "Goss"], "person")
    ['Sir John Goss', 'John Goss']
    >>> search_terms(["Paris, Texas", "PARIS"], "place"), search_terms(["the Royal Society"], "organization")
    (['Paris, Texas', 'Paris'], ['Royal Society'])
    """
    terms: dict[str, str] = {}
    for place, name in enumerate(fullest(names) if kind == "person" else names):
        whole = re.sub(r"^the ", "", " ".join(split_qualifier(name)[0].split()))
        if kind != "person":
            forms = [whole, split_title(whole)[0]]
        elif " " in (bare := " ".join(itertools.dropwhile(_is_honorific, whole.split()))):
            forms = [whole, bare]
        else:  # "Queen Victoria" may be a label if it is her main name; "Victoria" finds everyone else
            forms = [] if place else [whole]
        for form in forms:
            terms.setdefault(form.casefold(), form)
    return [term for term in terms.values() if 0 < len(words_of(term)) <= _LONGEST_NAME]


def split_title(title: str) -> tuple[str, str]:
    """A title's name, and the words after a comma or in a bracket that tell it from its namesakes.

    >>> split_title("Ray Whitney (ice hockey)"), split_title("Paris, Texas"), split_title("Leeds")
    (('Ray Whitney', 'ice hockey'), ('Paris', 'Texas'), ('Leeds', ''))
    """
    name, bracket = split_qualifier(title)
    name, _, place = name.partition(", ")
    return name, f"{place} {bracket}".strip()


def words_of(text: str) -> list[str]:
    """The folded words, with possessives cut and initials joined. Marks outside the Latin alphabet tell names apart.

    >>> words_of("The B.B.C.'s Łódź"), words_of("Чайковский")
    (['the', 'bbc', 'lodz'], ['чайковский'])
    """
    text = unicodedata.normalize("NFKC", text.casefold()).replace("&", " and ")
    text = re.sub(r"['’]s\b|['’]|(?<=\b\w)\.(?=\w\b)", "", text)
    words = "".join(" " if unicodedata.category(letter)[0] in "PSZC" else letter for letter in text).split()
    return ["".join(fold(word)) if unicodedata.name(word[0], "").startswith("LATIN") else word for word in words]


def _is_honorific(word: str) -> bool:
    return word.casefold().rstrip(".") in HONORIFICS


def _keys(name: str) -> dict[str, Match]:
    base = words_of(split_title(name)[0])
    core = _core(base)
    forms = [(_ends(core), Match.SHORTENED), (core, Match.SHORTENED), (base, Match.UNQUALIFIED)]
    forms.append((words_of(name), Match.EXACT))
    return {" ".join(_without_article(words)): strictness for words, strictness in forms if words}


def _local_name(entry: Entry) -> frozenset[str]:
    """At home, "Charles I of Austria" is "Charles I". Only titles are cut so, or all Charleses would meet."""
    words = _core(words_of(split_title(entry.title)[0]))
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
    ours, theirs = (_core(words_of(split_title(each)[0]))[1:-1] for each in (name, other))
    return any(not (a.startswith(b) or b.startswith(a)) for a, b in zip(ours, theirs, strict=False))
