"""What the verbaliser knows of words: how each PropBank frame is said, and what sort of word a concept is.

The tables are learned from PropBank's examples (see the card beside them).

>>> frame("depend-01").markers[":ARG1"], frame("want-01").clauses[":ARG1"]
('on', 'to')
"""

import dataclasses
import functools
import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from hopstone.amr.notation import is_frame, without_sense
from hopstone.amr.verbalize import words
from hopstone.english.morphology import lemmas_by_pos

LEXICON = Path(__file__).parents[2] / "models" / "weights" / "verbalize" / "lexicon.json.gz"

Category = Literal["verb", "adjective", "noun", "adverb"]

_TAGS: dict[str, Category] = {"NOUN": "noun", "ADJ": "adjective", "ADV": "adverb"}


@dataclass(frozen=True)
class Frame:
    """How a predicate is said.

    `subjects` are the roles that can be its subject in the active voice. `markers` gives the preposition before
    each other role, or "" for an object; `clauses` the form of a role that is an event: "to", "that" or "of -ing".
    """

    category: Category = "verb"
    subjects: Sequence[str] = (":ARG0",)
    markers: Mapping[str, str] = field(default_factory=lambda: {":ARG1": "", ":ARG2": "to"})
    clauses: Mapping[str, str] = field(default_factory=dict)
    noun: str = ""
    adjective: str = ""


def lemma(concept: str) -> str:
    """
    >>> lemma("sit-down-02"), lemma("political-party"), lemma("mother-in-law")
    ('sit down', 'political party', 'mother-in-law')
    """
    word = without_sense(concept)
    return word if words.HYPHENATED.search(word) else word.replace("-", " ").strip() or word


@functools.lru_cache(maxsize=4096)
def frame(concept: str) -> Frame:
    """The frame, or that of the word's first sense if PropBank lacks this one, or else a plain transitive verb."""
    frames = _tables()["frames"]
    first = f"{without_sense(concept)}-01" if is_frame(concept) else concept
    learned = Frame(**(frames.get(concept) or frames.get(first) or {}))
    fixed: dict[str, Any] = words.FRAMES.get(concept, {})
    fixed = fixed | {"markers": {**learned.markers, **fixed.get("markers", {})}}
    if concept in words.UNACCUSATIVE:
        fixed["subjects"] = (":ARG0", ":ARG1")
    return dataclasses.replace(learned, **fixed)


def category(concept: str) -> Category:
    """
    >>> category("sing-01"), category("happy-01"), category("tall"), category("again"), category("soprano")
    ('verb', 'adjective', 'adjective', 'adverb', 'noun')
    """
    if is_frame(concept):
        return frame(concept).category
    if concept in words.ADVERBS:
        return "adverb"
    tags = lemmas_by_pos(concept)
    seen = _tables()["classes"].get(concept)
    return _TAGS[seen if seen in tags else next((tag for tag in _TAGS if tag in tags), seen or "NOUN")]


def participant(kind: str, role: str, concept: str) -> str | None:
    """
    >>> participant("person", ":ARG0", "teach-01"), participant("thing", ":ARG1", "opine-01")
    ('teacher', 'opinion')
    """
    noun: str | None = _tables()["participants"].get(f"{kind} {role}-of {concept}")
    return noun


def is_mass(noun: str) -> bool:
    """Whether the noun goes without "a", as "water" and "music" do."""
    return noun in _tables()["mass"] or noun.endswith(words.MASS_ENDINGS)


def place_preposition(noun: str) -> str:
    """One is "in" a city, "on" an island, "at" a school."""
    preposition: str = words.PLACES.get(noun) or _tables()["places"].get(noun, "in")
    return preposition


@functools.cache
def _tables() -> dict[str, Any]:
    tables: dict[str, Any] = json.loads(gzip.decompress(LEXICON.read_bytes()))
    return tables | {"mass": frozenset(tables["mass"])}
