"""What a table's columns hold, going by their headings, however those are spelt.

>>> plain("FirstName"), plain("first_name"), plain("First name:")
('first name', 'first name', 'first name')
>>> sorted(senses("Birthplace")) == sorted(senses("Where born")) == ["birth", "place"]
True
"""

import functools
import re

from hopstone.english import labels, words
from hopstone.english.names import fold

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_IN_AND_OUT = {"date in": "date of arrival", "date out": "date of departure"}
_NAMING = frozenset({"name", "given", "surname", "person", "thing"})
TEXTS = ("text", "full text", "body", "content", "contents", "transcript", "transcription")
EVENTS = frozenset({"birth", "death", "baptism", "burial", "marriage", "residence", "arrival", "departure"})
_ROLES = ("groom", "bride", "child", "spouse", "father", "mother", "parent", "sibling", "owner", "master")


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
    found = fold(re.sub(r"'s\b|(?<=\b\w)\.", "", _IN_AND_OUT.get(plain(heading), plain(heading))))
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


@functools.lru_cache(maxsize=1 << 12)
def role(heading: str) -> str:
    """Whom a column speaks of, if not the row's own person.

    >>> role("Father's occupation"), role("Age of bride"), role("Father of the bride"), role("Occupation")
    ('father', 'bride', 'bride father', '')
    """
    found = [each for term in terms(heading) for each in _ROLES if term in words(f"column.{each}")]
    return " ".join(reversed(found) if " of " in plain(heading) else found)


@functools.lru_cache(maxsize=1 << 12)
def owner(heading: str) -> str:
    """The role of whoever has what the column holds, if not the row's own person.

    >>> owner("Father's regiment"), owner("Bride's father"), owner("Father's name"), owner("Number of children")
    ('father', 'bride', '', '')
    """
    roles = role(heading).split()
    rest = [term for term in terms(heading) if not role(term) and not senses(term) & {*_NAMING, "number"}]
    is_owned = rest and (is_familiar(heading) or "'s " in plain(heading) or " of " in plain(heading))
    return " ".join(roles if is_owned else roles[:-1])


def without_owner(heading: str) -> str:
    """
    >>> without_owner("Father's place of birth"), without_owner("Father of the bride")
    ('place of birth', 'father')
    """
    owners = owner(heading).split()
    kept = [word for word in plain(heading).split() if role(word) not in owners]
    return re.sub(r"(?: of| the)+$", "", " ".join(kept))


@functools.lru_cache(maxsize=1 << 10)
def name_columns(headings: tuple[str, ...]) -> dict[str, list[int]]:
    """For each `role` that a row names, the columns that spell the name. Its own person's role is "".

    >>> name_columns(("Father", "Surname", "Forename", "Father's trade", "Ship"))
    {'father': [0], '': [2, 1]}
    """
    parts: dict[str, dict[str, list[int]]] = {}
    for column, heading in enumerate(headings):
        rest = senses(heading) - set(_ROLES)
        if is_familiar(heading) and rest <= _NAMING and not (role(heading) and "thing" in rest):
            part = next((each for each in ("thing", "surname", "given") if each in rest), "name")
            parts.setdefault(role(heading), {}).setdefault(part, []).append(column)
    return {whose: _spelling(own, headings) for whose, own in parts.items()}


def _spelling(parts: dict[str, list[int]], headings: tuple[str, ...]) -> list[int]:
    """A "Name" over two columns is one name, but "Child" over two is two children."""
    names = [column for column in parts.get("name", ()) if headings[column] == headings[parts["name"][0]]]
    names = names[:1] if names and role(headings[names[0]]) else names
    if "surname" in parts and ("given" in parts or names):
        return [*(parts.get("given") or names), parts["surname"][0]]
    return names or parts.get("given") or (parts.get("surname") or parts["thing"])[:1]


def is_prose(value: str) -> bool:
    """Whether a cell is to be read as sentences.

    >>> is_prose("He left for Ohio."), is_prose("14 Tanner Row in Hull"), is_prose("Sussex Co. Del.")
    (True, False, False)
    """
    found = value.split(maxsplit=30)
    if len(found) < 3:
        return False
    lower = sum(word.islower() for word in found)
    return (
        lower >= 5 or len(found) > 30 or (lower >= 2 and value.endswith((".", "?", "!"))) or found[0] in ("He", "She")
    )


def is_blank(value: str) -> bool:
    """Whether a cell says nothing, as "-", "?" and "not known" do."""
    return not any(map(str.isalnum, value)) or (len(value) < 16 and "_".join(fold(value)) in words("cell.blank"))
