"""How far one word can stand for another."""

import functools
import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix

from hopstone.english import classes, labels, words
from hopstone.models.syntax import pipeline

FOLDER = Path(__file__).parents[3] / "models" / "weights" / "matching"
THESAURUS = "thesaurus.tsv.gz"

SAME_ROOT = 0.9  # "teach" and "teacher"
PARAPHRASE = 0.75  # "buy" and "purchase"
_SYNONYM, _INSTANCE, _CLASS, _MOST_BY_VECTOR = 0.65, 0.6, 0.4, 0.3


class Entry(NamedTuple):
    """A word's line in the thesaurus. `category` is that of its commonest sense as a noun, such as "location"."""

    category: str = ""
    synonyms: frozenset[str] = frozenset()
    derived: frozenset[str] = frozenset()
    broader: frozenset[str] = frozenset()
    opposites: frozenset[str] = frozenset()


@functools.lru_cache(maxsize=1 << 17)
def likeness(asked: str, said: str) -> float:
    """From 0 to 1: how well a sentence's word gives what the question's word means.

    >>> likeness("purchase", "buy"), likeness("instrument", "oboe"), likeness("father", "mother")
    (0.75, 0.6, 0.0)
    """
    if asked == said:
        return 1.0
    if not (asked[0].isalpha() and said[0].isalpha()) or said in entry(asked).opposites:
        return 0.0
    if said in entry(asked).derived or asked in entry(said).derived or _is_spelt_alike(asked, said):
        return SAME_ROOT
    if said in _beside(asked, "alike"):
        return PARAPHRASE
    if said in words("function") or said in words("matching.light"):
        return 0.0
    if said in entry(asked).synonyms or asked in entry(said).synonyms:
        return _SYNONYM
    if asked in entry(said).broader:
        return _INSTANCE
    if said in entry(asked).broader:
        return _CLASS
    return min(max(closeness(asked, said) - 0.35, 0.0), _MOST_BY_VECTOR)


def closeness(one: str, other: str) -> float:
    """The cosine of two words' vectors."""
    return float(_vector(one) @ _vector(other))


def nearest(asked: Sequence[str], said: Sequence[str]) -> NDArray[np.float32]:
    """For each word that is `asked`, its greatest cosine with one that is `said`."""
    cosines = np.array([*map(_vector, asked)]) @ np.array([*map(_vector, said)]).T
    return np.asarray(cosines.max(axis=1), np.float32)


@functools.lru_cache(maxsize=1 << 15)
def entry(word: str) -> Entry:
    category, *lists = _thesaurus().get(word, "\t\t\t\t").split("\t")
    synonyms, derived, broader, opposites = (frozenset(each.split()) for each in lists)
    if word in words("kin"):
        general = classes("matching.converse").keys() & {"parent", "child", "spouse", "sibling"}
        opposites = words("kin") - general - {word} if word not in general else opposites
    return Entry(
        category, synonyms | _beside(word, "alike"), derived, broader, opposites | _beside(word, "contrasting")
    )


@functools.lru_cache(maxsize=1 << 12)
def _beside(word: str, table: str) -> frozenset[str]:
    """The other words on the lines of a table that have this one."""
    return frozenset().union(*(line for line in _lines(table) if word in line)) - {word}


@functools.cache
def _lines(table: str) -> list[frozenset[str]]:
    return [words(f"matching.{table}.{label}") for label in labels(f"matching.{table}")]


def _is_spelt_alike(asked: str, said: str) -> bool:
    """One word with two endings, or a slip of the pen."""
    shared = int(Prefix.similarity(asked, said))
    if shared >= max(5, min(len(asked), len(said)) - 1) and max(len(asked), len(said)) - shared <= 4:
        return True
    return len(asked) > 4 and asked not in _thesaurus() and OSA.distance(asked, said, score_cutoff=1) <= 1


@functools.lru_cache(maxsize=1 << 14)
def _vector(word: str) -> NDArray[np.float32]:
    vectors = pipeline().vocab.vectors
    row = vectors.find(key=word)
    vector = np.asarray(vectors.data[row] if row >= 0 else np.zeros(vectors.shape[1]), np.float32)
    return vector / np.float32(np.linalg.norm(vector) or 1)


@functools.cache
def _thesaurus() -> dict[str, str]:
    lines = gzip.decompress((FOLDER / THESAURUS).read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
