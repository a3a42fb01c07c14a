"""Whether one text is an edit of another: by the two texts, or by sketches where one of them has been erased."""

import functools
import hashlib
import itertools
import re
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto

import numpy as np

_KEPT = 0.5  # the share of its pairs of words that an edit leaves
_HASHES = 128
_SKETCHED = 2_000  # words

_Names = set[tuple[Hashable, Hashable]]


class Likeness(Enum):
    INTACT = auto()  # all of the old text is there, and perhaps more
    EDITED = auto()
    BLANK = auto()  # one of the two has no text, so none can be lost
    OTHER = auto()
    UNKNOWN = auto()  # they are too long to compare


def likeness(old: list[str], new: list[str]) -> Likeness:
    """Of two files, each given as its documents' texts.

    >>> old = ["Ada Vane lived in Leeds."]
    >>> for text in ("Ada Vane lived in Leeds. She sang.", "Ada Vane lived in Ghent.", "Tom Birch lived in York.", ""):
    ...     print(likeness(old, [text]).name)
    INTACT
    EDITED
    OTHER
    BLANK
    """
    before, after = ({" ".join(text.split()) for text in texts} - {""} for texts in (old, new))
    if not (before and after):
        return Likeness.BLANK
    changed = f" {'  '.join(after - before)} "
    if all(f" {text} " in changed for text in before - after):
        return Likeness.INTACT
    pairs, kept = ({pair for text in texts for pair in itertools.pairwise(text.split())} for texts in (before, after))
    is_alike = pairs and len(pairs & kept) >= _KEPT * len(pairs)
    is_of_another = _are_of_two_people({*_names(pairs)}, {*_names(kept)})
    return Likeness.EDITED if is_alike and not is_of_another else Likeness.OTHER


def sketch(text: str, subject: str | None) -> bytes:
    """A b-bit MinHash of a text's pairs of words (Li and König, 2010), then short digests of the names in it.

    One byte of each minimum is too little to recover a word from. A row's only name is its `subject`, taken whole.
    Stores keep these, so they must not change.
    """
    words = re.findall(r"\w+|[;:,.]", text)[:_SKETCHED]
    pairs = list(itertools.pairwise(["", *(word.lower() for word in words if word[0].isalnum()), ""]))
    hashes = np.frombuffer(b"".join(_digest(" ".join(pair), 4 * _HASHES) for pair in pairs), "<u4")
    names = {(subject, subject)} if subject else _names(itertools.pairwise(words))
    minima: bytes = hashes.reshape(-1, _HASHES).min(axis=0).astype(np.uint8).tobytes()
    return minima + b"".join(sorted(_digest(first, 2) + _digest(last, 2) for first, last in names))


class Sketches:
    """Those of some erased texts, to be searched.

    >>> erased = Sketches([sketch("I certify that Ada Vane was baptised in this church by me.", None)])
    >>> for edit in ("Ada Vane was first", "Tom Birch was"):
    ...     print([at for _, at in erased.like(sketch(f"I certify that {edit} baptised in this church by me.", None))])
    [0]
    []
    """

    def __init__(self, sketches: Sequence[bytes]) -> None:
        self._sketches = sketches

    def like(self, new: bytes) -> list[tuple[float, int]]:
        """Of each that a text may be an edit of, their Jaccard similarity and its index."""
        similarities = (self._minima == np.frombuffer(new[:_HASHES], np.uint8)).mean(axis=1)
        near = np.flatnonzero(similarities >= _KEPT / (2 - _KEPT)).tolist()
        names = _names_in(new)
        return [(similarities[at], at) for at in near if not _are_of_two_people(names, _names_in(self._sketches[at]))]

    @functools.cached_property
    def _minima(self) -> "np.ndarray":
        return np.frombuffer(b"".join(each[:_HASHES] for each in self._sketches), np.uint8).reshape(-1, _HASHES)


def _names(pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    return {pair for pair in pairs if all(word[0].isupper() for word in pair)}


def _names_in(sketch: bytes) -> _Names:
    return {(sketch[at : at + 2], sketch[at + 2 : at + 4]) for at in range(_HASHES, len(sketch), 4)}


def _are_of_two_people(ones: _Names, others: _Names) -> bool:
    """Two copies of a form differ in little but the name. An edit seldom changes both words of one."""
    sides = ((ones, set(itertools.chain(*others))), (others, set(itertools.chain(*ones))))
    return all(any(map(theirs.isdisjoint, names)) for names, theirs in sides)


def _digest(text: str, size: int) -> bytes:
    return hashlib.shake_128(text.encode()).digest(size)
