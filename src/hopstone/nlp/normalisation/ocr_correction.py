"""Words that OCR misread, put right.

A word is replaced when another, times the chance of its being misread so, is likelier than the word as it stands.
That is tried only in a text that plainly has OCR errors, so clean text comes through unchanged, typos and all.

>>> correct(Rewritten("Thc rnodern hall was opcned in l9O3.")).text
'The modern hall was opened in 1903.'
>>> correct(Rewritten("The modem was bought in Culvermouth.")).text
'The modem was bought in Culvermouth.'
"""

import functools
import math
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from hopstone.english import classes, words
from hopstone.english.names import fold, is_given_name
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.normalisation.word_frequency import (
    attested,
    by_letters,
    frequencies,
    is_plain_word,
    likelihood,
    listed,
)

_Place = Literal["opening", "surname", "inside"]

_WORD = re.compile(r"[^\W_]+(?:[|!]+[a-z][^\W_]*)*")
_ADDRESS = re.compile(r"(?:https?://|www\.|@)\S+")
_CASED = re.compile(r"[^A-Z]+|(?:Ma?c|(?:D[aeiu]|L[ae])(?!I))?[A-Z][^A-Z]*|[^a-z]+s?")
_PART = re.compile(r"\w+['’]t|[A-Za-z][.-]")  # of "don't", "a.m." or "J. Vane"
_OPENING = re.compile(r"(?:^|[.?!]\W*\s|\n\s*\n)\W*$")
_CHANCES = {"usual": 0.015, "rare": 0.003}
_ANY_SLIP, _LOST_SPACE = 1e-4, 1e-3
_TELLING, _SURE = 1e-7, 1e-3  # likelihoods: a slip that shows a text to be misread; a word that is never doubted
_WELL_KNOWN = 1e-5  # the likelihood of a name such as Leeds
_MARGIN = 2  # a wrong repair costs more than a missed one
_FAINTEST, _MOST_READINGS = 1e-4, 8  # beside the likelihood of the word as it stands; for one word
_LONGEST = 24  # letters
_IN_CONTEXT = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<![\w£$.,/-])1(?=\s(?:am|was|have|had|shall|will|can|cannot|did|do|think|saw|would|should)\b)", "I"),
        (r"(?<=[a-z]['’])5\b", "s"),
        (r"\bbe(?=\s(?:was|had|has|is|would|could|did|died|became|went|came|took|wrote)\b)", "he"),
        (r"\bBe(?=\s(?:was|had|has|is|would|could|did|died|became|went|came|took|wrote)\b)", "He"),
        (r"\bbad(?=\s(?:been|no|not|a|an|the|never)\b)", "had"),
        (r"(?<=[a-z]{4})\.(?=\s[a-z]{2})", ","),
        (r"(?<=[a-z\d]{2}),(?=\s(?:The|He|She|It|They|His|Her|We|There|In)\s[a-z])", "."),
        (r"(?<=\bMr),|(?<=\bMrs),|(?<=\bDr),", "."),
    ]
]


def correct(source: Rewritten, known: str = "") -> Rewritten:
    """Put OCR errors right. `known` is text whose spelling can be trusted, such as a title or a question."""
    counts = Counter(_WORD.findall(_ADDRESS.sub("", source.text)))
    if not _is_misread(counts):
        return source
    source = source.edited(_Speller(counts, known).edits(source.text))
    slips = (Edit(*match.span(), new) for pattern, new in _IN_CONTEXT for match in pattern.finditer(source.text))
    return source.edited(sorted(slips))


def other_readings(word: str) -> list[str]:
    """What else a name in a misread text may be, likeliest first.

    >>> "Spurling" in other_readings("Spunling")
    True
    """
    own = _prior(word, "surname")
    scores = {other: chance * _prior(other, "surname") for other, chance in _look_alikes(word) if other.istitle()}
    likely = (other for other, score in scores.items() if other.isalpha() and score > own * _FAINTEST)
    return sorted(likely, key=scores.__getitem__, reverse=True)[:_MOST_READINGS]


def _is_misread(counts: Counter[str]) -> bool:
    """Whether enough non-words are one OCR error away from a common word, in a text that is mostly English."""
    unknown = [word for word in counts if not word.isupper() and not listed(_key(word))]
    telling = [word for word in unknown if 2 < len(word) <= _LONGEST and word.isascii() and _looks_common(word)]
    share = sum(counts[word] for word in telling) / max(counts.total(), 1)
    is_foreign = sum(counts[word] for word in unknown if not word.istitle()) > 0.2 * counts.total() + 4
    return not is_foreign and len(telling) > 1 and share > (0.005 if len(telling) > 3 else 0.015)


@functools.lru_cache(maxsize=1 << 14)
def _looks_common(word: str) -> bool:
    least = _TELLING * (500 if word.istitle() else 1)  # "Thc" tells, but "Hoad" may be a name
    return any(chance * listed(other.lower()) > least for other, chance in _look_alikes(word))


class _Speller:
    """Chooses each word's reading, with the help of the text's own spellings."""

    def __init__(self, counts: Counter[str], known: str) -> None:
        self._written = counts + Counter(3 * _WORD.findall(known))
        self._counts: Counter[str] = Counter()
        for word, count in self._written.items():
            self._counts[_key(word)] += count
        self._total = counts.total() + 1000
        self._trusted = set(fold(known))

    def edits(self, text: str) -> Iterator[Edit]:
        best = functools.cache(self._best)
        for match in re.finditer(f"{_ADDRESS.pattern}|({_WORD.pattern})", text):
            word, before = match[1], text[max(match.start() - 16, 0) : match.start()]
            is_part = re.search(r"\w['’]$", before) or _PART.match(text, match.start())
            if word and not is_part and (reading := best(word, _place(before))) != word:
                yield Edit(*match.span(), reading)

    def _best(self, word: str, place: _Place) -> str:
        key = _key(word)
        if word.isdigit() or key in self._trusted or not 0 < len(key) <= _LONGEST or _prior(word, place) > _SURE:
            return word
        scores = {other: chance * self._support(other, word, place) for other, chance in self._candidates(word)}
        best = max(scores, key=scores.__getitem__, default=word)
        own = _prior(word, place) * (_MARGIN if word.islower() else 2 * _MARGIN)
        recurs = self._counts[key] > max(self._counts[_key(best)] / 3, 1) and _key(best) != key
        if recurs and best.lower() not in words("function"):  # as a slip in a rare word seldom does
            own *= 30.0 ** min(self._counts[key] - 1, 4)
        return best if scores.get(best, 0.0) > own else word

    def _candidates(self, word: str) -> Iterator[tuple[str, float]]:
        """The least likely slips come first, so that a likelier way to the same word replaces them."""
        near = list(_look_alikes(word))
        if not (listed(_key(word)) and _CASED.fullmatch(word)):
            is_known = self._written.__contains__ if word[0].isupper() else self._is_known
            yield from ((other, _ANY_SLIP) for other in _neighbours(word) if is_known(other))
            twice = ((last, chance * more) for other, chance in near for last, more in _look_alikes(other))
            yield from ((other, chance) for other, chance in twice if self._is_known(other) or not word.isalpha())
            for cut in range(1, len(word) - 1):
                if word[:cut].lower() in words("function") or (word.islower() and word[cut:] in words("function")):
                    yield f"{word[:cut]} {word[cut:]}", _LOST_SPACE
        yield from near

    def _is_known(self, word: str) -> bool:
        return word.lower() in frequencies() or word in self._written

    def _support(self, other: str, word: str, place: _Place) -> float:
        """A spelling gains by being in the text: more often than the word, or as often and looking more like one."""
        if " " in other:
            return math.prod(listed(part.lower()) * bool(_CASED.fullmatch(part)) for part in other.split())
        if other.lower() == word.lower() and _CASED.fullmatch(word):  # the writer's capitals stand
            return 0.0
        if other.isdigit() and 2 * sum(map(str.isdigit, word)) > len(word):
            return 100 * listed(other)
        prior, count, rival = _prior(other, place), self._written[other], self._counts[_key(word)]
        if prior and _CASED.fullmatch(other) and (count, prior) > (rival, _prior(word, place)):
            return prior + 0.1 * count / self._total
        if word.istitle() and not is_plain_word(_key(other)) and prior < _WELL_KNOWN:  # Callanan is as good as Callahan
            prior = min(prior, 100 * _as_name(_key(other)))
        is_guess = not listed(_key(other)) and other not in attested()  # at a rare name, which needs good cause
        return prior / 6 * (other.isalpha() and bool(_CASED.fullmatch(other))) if is_guess else prior


@functools.lru_cache(maxsize=1 << 16)
def _prior(word: str, place: _Place) -> float:
    """How likely a word is with just these capitals, at this place in its sentence."""
    key = _key(word)
    if not key.isalpha():
        is_code = re.fullmatch(r"[A-Z]{1,3}\d+[a-zA-Z]?|\d+[a-zA-Z]{1,2}", word)  # a shelfmark, a measure
        return listed(word) or (1e-5 / 10.0 ** len(word) if is_code else 0.0)
    if not _CASED.fullmatch(word):
        return likelihood(key) * 1e-3
    if not listed(key) and word.isupper() and len(word) <= 5:  # an acronym
        return 0.05 / 12.0 ** len(word) / 50
    if not listed(key) and word.islower():
        return likelihood(key) * 0.2
    if not listed(key):
        return _as_name(key) * (20 if word in attested() else 1)
    is_capital = place == "opening" or not is_plain_word(key) or key == "i"
    if word[0].isupper() == is_capital or key in words("noun"):  # the Yard of "Lindholm Yard"
        return listed(key)
    if place == "surname" and word[0].isupper():  # as rare a name as any
        return min(listed(key) * 0.01, max(20 * _as_name(key), 1e-7))
    return listed(key) * (0.01 if key in words("function") else 0.1)


def _as_name(key: str) -> float:
    """Names come from every language, so their letters count for less than a word's."""
    return 0.05 * float((0.05 * by_letters(key)) ** 0.8)


def _place(before: str) -> _Place:
    last = re.search(r"\b([A-Z]\w*)\.?\s$", before)
    key = _key(last[1]) if last else ""
    is_name = is_given_name(key) or not is_plain_word(key)
    if (
        last
        and (key in words("courtesy") or len(key) == 1 or (is_name and "." not in last[0]))
        and key not in ("i", "a")
    ):
        return "surname"
    return "opening" if _OPENING.search(before) else "inside"


def _key(word: str) -> str:
    return word.lower() if word.isascii() else "".join(fold(word))


def _look_alikes(word: str) -> Iterator[tuple[str, float]]:
    """What the printed word may have been if one letter was misread, each with the chance of that."""
    for start in range(len(word)):
        for end in range(start + 1, min(start + 2, len(word)) + 1):
            for printed, chance in _confusions().get(word[start:end], ()):
                yield word[:start] + printed + word[end:], chance


def _neighbours(word: str) -> Iterator[str]:
    """The word with any one letter changed, dropped or added."""
    for at in range(len(word) if len(word) > 3 else 0):
        is_capital = word.isupper() or (at == 0 and word[0].isupper())
        yield word[:at] + word[at + 1 :]
        for letter in string.ascii_uppercase if is_capital else string.ascii_lowercase:
            yield word[:at] + letter + word[at + 1 :]
            yield word[: at + 1] + letter + word[at + 1 :]


@functools.cache
def _confusions() -> dict[str, list[tuple[str, float]]]:
    """For what was read, what may have been printed."""
    table = defaultdict(list)
    for pair, kind in classes("confusion").items():
        printed, read = pair.split(">")
        table[read].append((printed, _CHANCES[kind]))
    return table
