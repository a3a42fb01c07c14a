"""The two tables that the translation reads: PropBank's rolesets, and which words are adjectives or adverbs."""

import functools
import gzip
import json
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "models" / "weights" / "propbank"
ROLESETS = "rolesets.tsv.gz"
QUALITIES = "qualities.txt.gz"


@dataclass(frozen=True)
class Roleset:
    """A PropBank sense: its description, the slug of each numbered role, and its FrameNet frames."""

    description: str
    roles: dict[str, str]
    frames: list[str]


@functools.cache
def roleset(concept: str) -> Roleset | None:
    """The roleset that an AMR concept names, if PropBank has it.

    >>> roleset("bear-02")
    Roleset(description='bear children', roles={'ARG0': 'mother', 'ARG1': 'child'}, frames=['Giving_birth'])
    """
    row = _rolesets().get(concept)
    return Roleset(*json.loads(row)) if row else None


@functools.cache
def qualities() -> frozenset[str]:
    """The words that are more often adjectives or adverbs than nouns.

    >>> "big" in qualities(), "opera" in qualities()
    (True, False)
    """
    return frozenset(_lines(QUALITIES))


@functools.cache
def _rolesets() -> dict[str, str]:
    return dict(line.split("\t") for line in _lines(ROLESETS))


def _lines(name: str) -> list[str]:
    return gzip.decompress((FOLDER / name).read_bytes()).decode().splitlines()
