"""Kin terms, as the steps that lead from one person to another: an uncle is a parent's sibling.

>>> uncle = term("uncle")
>>> uncle.moves, uncle.generation, uncle.converse("female").label
(('parent', 'sibling'), 1, 'niece')
"""

import functools
import re
from dataclasses import dataclass, replace
from typing import Literal, cast

from hopstone.english import classes, labels, ordered

Move = Literal["parent", "child", "spouse", "sibling"]

_BACK: dict[Move, Move] = {"parent": "child", "child": "parent", "spouse": "spouse", "sibling": "sibling"}
_GENDERS = ("male", "female", "")
_STEP_PARENT, _RELATIVE = "P3448", "P1038"
_PROPERTIES = {
    "father": "P22",
    "mother": "P25",
    "parent": "P8810",
    "child": "P40",
    "spouse": "P26",
    "sibling": "P3373",
    **dict.fromkeys(ordered("relative.parent spouse"), _STEP_PARENT),
}
PROPERTIES = frozenset([*_PROPERTIES.values(), _RELATIVE])


@dataclass(frozen=True)
class Kin:
    """What a relative is to someone. `gender` is the relative's, or "". `by` is such as "foster" or "adopted"."""

    moves: tuple[Move, ...]
    gender: str = ""
    by: str = ""

    @property
    def term(self) -> str:
        """The English for it. Raises `KeyError` for steps that English has no word for."""
        man, woman, *either = ordered(f"relative.{' '.join(self.moves)}")
        noun = {"male": man, "female": woman}.get(self.gender) or next(iter(either), f"{man} or {woman}")
        return f"{self.by}{noun}" if self.by in ("", "god") else f"{self.by} {noun}"

    @property
    def label(self) -> str:
        """A fact's label: the term, but Wikidata's "child", "spouse" and "sibling" for those of either gender."""
        return self.moves[0] if self.moves in (("child",), ("spouse",), ("sibling",)) and not self.by else self.term

    @property
    def generation(self) -> int:
        """How many generations the relative is above: 1 for an aunt, -2 for a grandson."""
        return self.moves.count("parent") - self.moves.count("child")

    @property
    def property(self) -> str:
        """The Wikidata property. Most kin have only "relative"."""
        return _PROPERTIES.get(self.label, _RELATIVE)

    def converse(self, gender: str = "") -> "Kin":
        """What someone of this gender is to the relative."""
        by = ordered(f"relative_by.{self.by}")[0] if self.by else ""
        return Kin(tuple(_BACK[move] for move in reversed(self.moves)), gender, by)


def named(moves: tuple[Move, ...], gender: str = "") -> Kin | None:
    """The relative at the end of some steps, if English has a word for them."""
    return Kin(moves, gender) if " ".join(moves) in labels("relative") else None


@functools.lru_cache(maxsize=1 << 14)
def term(words: str) -> Kin | None:
    """The relative that a label or a noun names, however it is spaced and hyphenated, and in the plural too.

    >>> term("Sisters in law").label, term("step-mother").property, term("foster son").converse().label
    ('sister-in-law', 'P3448', 'foster parent')
    """
    key = _key(words)
    for by in labels("relative_by"):
        if key.startswith(by) and (kin := term(key.removeprefix(by))):
            return replace(kin, by=by)
    return _terms().get(key) or _terms().get(re.sub(r"s(?=(inlaw)?$)", "", key))


def _key(words: str) -> str:
    return re.sub(r"[\s-]", "", words.lower())


@functools.cache
def _terms() -> dict[str, Kin]:
    every = (Kin(cast(tuple[Move, ...], tuple(row.split())), each) for row in labels("relative") for each in _GENDERS)
    terms = {_key(kin.term): kin for kin in every}
    return terms | {word: terms[_key(usual)] for word, usual in classes("relative_word").items()}
