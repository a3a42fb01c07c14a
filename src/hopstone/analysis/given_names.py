"""Whether a word is a given name, and whether women or men usually bear it."""

import functools

import numpy as np
from numpy.typing import NDArray

from hopstone.english import classes, words
from hopstone.models.syntax import pipeline
from hopstone.names import fold

_NEAR = 0.62  # the cosine to a listed name at which a word is taken for a name itself
_NEIGHBOURS = 5


@functools.lru_cache(maxsize=1 << 14)
def given_gender(word: str) -> str | None:
    """ "female", "male", "" for a given name that could be either, and None for any other word."""
    plain = "".join(fold(word)[:1])
    if listed := classes("given").get(classes("given_form").get(plain, plain)):
        return listed
    vector = _unit_vector(word.title())
    if len(plain) < 3 or not vector.any():
        return None
    names, is_female = _listed()
    similarity = names @ vector
    nearest = np.argsort(-similarity, kind="stable")[:_NEIGHBOURS]
    if similarity[nearest[0]] < _NEAR:
        return None
    return {_NEIGHBOURS: "female", 0: "male"}.get(int(is_female[nearest].sum()), "")


def is_listed(word: str) -> bool:
    """Whether a folded word is one of the common given names."""
    return word in words("given") or word in words("given_form")


@functools.cache
def _listed() -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    names = sorted(words("given"))
    return np.array([_unit_vector(name.title()) for name in names]), np.isin(names, list(words("given.female")))


def _unit_vector(word: str) -> NDArray[np.float32]:
    vector = np.asarray(pipeline().vocab.get_vector(word), np.float32)
    return vector / (np.linalg.norm(vector) or np.float32(1))
