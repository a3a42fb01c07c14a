"""What a column's heading means, however it is spelt.

>>> plain("FirstName"), plain("first_name"), plain("First name:")
('first name', 'first name', 'first name')
>>> sorted(senses("Birthplace")) == sorted(senses("Where born")) == ["birth", "place"]
True
"""

import functools
import re

from hopstone.english import labels, words
from hopstone.names import fold

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_NAMING = frozenset({"name", "given", "surname", "person", "thing"})


@functools.lru_cache(maxsize=1 << 12)
def plain(heading: str) -> str:
    """In lower case, with spaces between its words."""
    spaced = _HUMP.sub(" ", heading) if " " not in heading.strip() else heading
    spaced = re.sub(r"(?<=\w\w)\.(?=\w)|_", " ", spaced.replace("’", "'"))
    return " ".join(spaced.lower().split()).strip(" :*.?")


@functools.lru_cache(maxsize=1 << 12)
def terms(heading: str) -> tuple[str, ...]:
    """Its words, but for "of", "the" and their like.

    >>> terms("Father's place of birth"), terms("D.O.B.")
    (('father', 'place', 'birth'), ('dob',))
    """
    found = fold(re.sub(r"'s\b|(?<=\b\w)\.", "", plain(heading)))
    return tuple(word for word in found if word in words("column") or word not in words("function"))


@functools.lru_cache(maxsize=1 << 12)
def senses(heading: str) -> frozenset[str]:
    """The lists of `english/columns.toml` that its words are in."""
    return frozenset(sense for term in terms(heading) for sense in labels("column") if term in words(f"column.{sense}"))


def is_familiar(heading: str) -> bool:
    """Whether it is made mostly of the words that headings are made of.

    >>> is_familiar("Date of Baptism"), is_familiar("Louth"), is_familiar("Tanner Street")
    (True, False, False)
    """
    found = terms(heading) if len(heading) < 60 else ()
    return sum(term in words("column") for term in found) > len(found) / 2


def is_naming(heading: str) -> bool:
    """Whether the column says whom or what a row is about.

    >>> is_naming("Surname"), is_naming("Name of ship"), is_naming("Father's name")
    (True, True, False)
    """
    return is_familiar(heading) and senses(heading) <= _NAMING
