"""How likely a string is to be an English word or a name.

The encoder's vocabulary is in order of frequency, and lemminflect's dictionary has the rarer words. Any other string
is as likely as its letters are to follow one another in those.

>>> likelihood("the") > likelihood("engraver") > likelihood("pendrill") > likelihood("pcndrill")
True
"""

import functools
import gzip
import importlib.util
import json
import re
from collections import Counter
from pathlib import Path

from hopstone.english import words
from hopstone.models import syntax
from hopstone.models.encoder import REPOSITORY
from hopstone.models.transformer import fetch

_IN_DICTIONARY, _IN_NAMES, _UNLISTED = 3e-7, 1e-6, 0.05
_NUMBER = re.compile(r"([1-9]\d*|0\d*)(st|nd|rd|th|s|d)?")
_NAMES = ("given", "honorific", "noun", "person")
_HISTORY = 3  # letters


def likelihood(word: str) -> float:
    """The rough share of running text that is this word, which is in lower case and has no accents."""
    return listed(word) or (_UNLISTED * by_letters(word) if word.isalpha() else 0.0)


def listed(word: str) -> float:
    """The likelihood of a known word or of a number, or else 0."""
    if word[:1].isdigit() and (number := _NUMBER.fullmatch(word)):
        is_year = len(number[1]) == 4 and "1500" < number[1] < "2050"
        return (2e-5 if is_year else 4e-3 / 10.0 ** min(len(number[1]), 20)) * (0.05 if number[2] else 1)
    return frequencies().get(word, 0.0)


@functools.cache
def frequencies() -> dict[str, float]:
    """The known words, by Zipf's law."""
    entries = json.loads((fetch(REPOSITORY) / "tokenizer.json").read_bytes())["model"]["vocab"]
    ranked = (entry for entry in sorted(entries, key=entries.get) if len(entry) > 1 and not entry.startswith("["))
    known = dict.fromkeys(_dictionary(), _IN_DICTIONARY) | dict.fromkeys(words(*_NAMES), _IN_NAMES)
    for rank, word in enumerate(ranked, 2):
        if word.isalpha() and word.isascii():
            is_scrap = len(word) <= 3 and not is_plain_word(word)  # "ls" and "ane" are parts of longer words
            known[word] = 0.1 / rank / (1 + rank / 8000) * (0.1 if is_scrap else 1)
    known |= dict.fromkeys({word.lower() for word in words("abbreviation")} - known.keys(), _IN_NAMES)
    return known | dict.fromkeys("bcdefghjklmnopqrstuvwxyz", 3e-5) | {"a": 0.02, "i": 0.005}


@functools.cache
def attested() -> frozenset[str]:
    """Capitalised words that spaCy has a vector for. They are from the web, so a few are themselves misread."""
    strings = json.loads((syntax.fetch() / "vocab" / "strings.json").read_bytes())
    return frozenset(each for each in strings if len(each) > 3 and each.istitle() and each.isalpha())


def is_plain_word(word: str) -> bool:
    """Whether a word is usually written without a capital."""
    return word in _dictionary() or word in words("function")


@functools.cache
def _dictionary() -> frozenset[str]:
    """Read from lemminflect's file, since importing it would load spaCy."""
    package = importlib.util.find_spec("lemminflect")
    assert package and package.origin
    table = gzip.decompress((Path(package.origin).parent / "resources" / "lemma_lu.csv.gz").read_bytes())
    return frozenset(re.findall(r"^[a-z]+(?=,)", table.decode(), re.MULTILINE))


def by_letters(word: str) -> float:
    """Each letter's probability after the three before it, smoothed with that after two, one and none."""
    counts, padded, product = _letter_counts(), "^" * _HISTORY + word + "$", 1.0
    for end in range(_HISTORY, len(padded)):
        probability = (counts[padded[end]] + 1) / counts[""]
        for start in range(end - 1, end - _HISTORY - 1, -1):
            probability = (counts[padded[start : end + 1]] + 12 * probability) / (counts[padded[start:end]] + 12)
        product *= probability
    return product


@functools.cache
def _letter_counts() -> Counter[str]:
    text = "".join("^" * _HISTORY + word + "$" for word, share in frequencies().items() if share > _IN_DICTIONARY)
    longest = Counter(text[at : at + _HISTORY + 1] for at in range(len(text)))
    counts: Counter[str] = Counter()
    for letters, count in longest.items():
        for length in range(len(letters) + 1):
            counts[letters[:length]] += count
    counts["^"] = counts["^^"] = counts["^^^"]  # as histories, each stands once before a word
    return counts
