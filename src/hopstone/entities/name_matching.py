"""How alike two names are, as sources write them: shortened, spelt by ear, or misread.

>>> likeness(Name.parse("Thos. Tarbuck"), Name.parse("Thomas Tarbuck"))
Likeness(given='same', is_respelt=False, middle=0)
>>> likeness(Name.parse("Polly Smyth"), Name.parse("Mary A. Smith"))
Likeness(given='nickname', is_respelt=True, middle=-1)
>>> likeness(Name.parse("Ada Vane"), Name.parse("Tom Vane")) is None
True
"""

import functools
import re
from collections import defaultdict
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from hopstone.english import classes, labels, words
from hopstone.english.names import Name, abridges, differ, fold, is_given_name, usual_form

# How the given names compare, best first. With "none", one name is a surname alone; with "only", a given name alone.
Given = Literal["same", "respelt", "nickname", "initial", "none", "only"]
_ORDER: tuple[Given, ...] = ("same", "respelt", "nickname", "initial", "none", "only")

_BY_EAR = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^m(c|ac)", "mak"),
        (r"ph|(?<=.)v", "f"),
        (r"c(?=[eiy])|z", "s"),
        (r"ck|c|q", "k"),
        (r"x", "ks"),
        (r"mp(?=[st])", "m"),
        (r"(?<=.)y", "i"),
        (r"(?<=.)ou|ow", "u"),
        (r"e[aei]|ie", "ee"),
        (r"([^aeiou]{2}|[aeiou]{2}[^aeiou]|u[^aeiou])e$", r"\1"),
        (r"([^aeiou])\1", r"\1"),
    )
]
_BY_EYE = str.maketrans("aoc0l1uhf5", "eeeeiinbts")
_NUMERALS = frozenset(["ii", "iii", "iv", "vi", "vii", "viii", "ix"])  # as in Hugh II de Vane
_ROOM_FOR_A_SLIP = 6  # letters; shorter names that differ in one are mostly two names


class Likeness(NamedTuple):
    """`middle` is 1 if further given names, a numeral or a seat agree too, and -1 if only one name has any."""

    given: Given
    is_respelt: bool = False  # of the surname
    middle: int = 0

    def order(self) -> tuple[int, bool, int]:
        return _ORDER.index(self.given), self.is_respelt, -self.middle


@functools.lru_cache(maxsize=1 << 16)
def likeness(one: Name, other: Name) -> Likeness | None:
    """None if the two cannot be one person's."""
    is_respelt = one.stem != other.stem
    if one.is_styled_otherwise(other) or (is_respelt and not spelt_alike(one.stem, other.stem)):
        return None
    if not (one.given and other.given):
        if not one.fits(other):
            return None
        if one.is_single or other.is_single:
            return Likeness("none")
        if not ((one.numeral and one.numeral == other.numeral) or (one.seat and other.seat)):
            return Likeness("only")  # Hugh IV and Hugh of Burgundy
        return Likeness("same", middle=1 if (one.numeral, one.seat) == (other.numeral, other.seat) else -1)
    short, long = sorted((one.given, other.given), key=len)
    if not abridges(short, long, _given_likeness):
        return None
    given = _given_likeness(one.first, other.first) or "initial"
    return Likeness(given, is_respelt, 1 if len(short) > 1 else -(len(long) > 1))


def is_called(name: Name, familiar: str) -> bool:
    """Whether someone of this name may go by that given name alone."""
    own = name.given or (name.last,)
    return any(_given_likeness(word, familiar) in ("same", "nickname") for word in own)


def is_familiar(name: Name) -> bool:
    """Whether this is a given name alone, as "Jeff" and "Aunt Sally" are, and "Mr. George" is not."""
    is_given = is_given_name(name.last) or name.last in _stands_for()
    return name.is_single and is_given and words("familiar").issuperset(name.honorifics)


def formal_names(word: str) -> set[str]:
    """
    >>> sorted(formal_names("nell"))
    ['eleanor', 'ellen', 'helen', 'nell']
    """
    return {usual_form(word), *_stands_for().get(word, ())}


@functools.lru_cache(maxsize=1 << 16)
def outlines(word: str) -> tuple[str, str]:
    """A word's consonants, and its shapes. Words that are `spelt_alike` share one of the two.

    >>> outlines("tarbuck"), outlines("tarbuk")[0], outlines("tarhnck")[1]
    (('trbk', '~terbnek'), 'trbk', '~terbnek')
    """
    sound = _sound(word)
    return sound[:1] + re.sub("[aeiouh]", "", sound[1:]), "~" + word[:1] + _shapes(word[1:])


def spelt_alike(one: str, other: str) -> bool:
    """Whether two words sound the same, or differ by one slip of a pen or of OCR.

    >>> spelt_alike("clarke", "clark"), spelt_alike("thomton", "thornton"), spelt_alike("hale", "hall")
    (True, True, False)
    """
    (our_sounds, our_shapes), (their_sounds, their_shapes) = outlines(one), outlines(other)
    slips = OSA.distance(one.replace("rn", "m"), other.replace("rn", "m"))
    if our_shapes == their_shapes and slips <= 1 and len(one) > 3:
        return True
    is_slip = slips <= 1 and max(len(one), len(other)) >= _ROOM_FOR_A_SLIP
    return our_sounds == their_sounds and (is_slip or _sound(one) == _sound(other))


def firm_key(name: str) -> str:
    """What the variants of an organization's name have in common.

    >>> firm_key("Messrs. Vane Bros. & Co., Ltd."), firm_key("The University of Leeds")
    ('vane brothers', 'leeds university')
    """
    spelt = [classes("firm_word").get(word, word) for word in fold(re.sub(r"['’]s\b", "s", name))]
    if spelt[:1] == ["the"]:
        del spelt[0]
    if spelt[:2] == ["university", "of"]:
        spelt = [*spelt[2:], "university"]
    return " ".join(word for word in spelt if word != "and" and word not in words("legal_form")) or name


def _given_likeness(one: str, other: str) -> Given | None:
    if _NUMERALS.intersection((one, other)):
        return "same" if one == other else None
    if 1 in (len(one), len(other)):
        return "initial" if one[0] == other[0] else None
    if usual_form(one) == usual_form(other):
        return "same"
    if not formal_names(one).isdisjoint(formal_names(other)):
        return "nickname"
    genders = (classes("given").get(word) for word in (one, other))
    are_two_names = differ(*genders) or (is_given_name(one) and is_given_name(other) and _sound(one) != _sound(other))
    return "respelt" if spelt_alike(one, other) and not are_two_names else None


def _sound(word: str) -> str:
    return functools.reduce(lambda text, rule: rule[0].sub(rule[1], text), _BY_EAR, word)


def _shapes(letters: str) -> str:
    return letters.replace("rn", "m").replace("vv", "w").translate(_BY_EYE)


@functools.cache
def _stands_for() -> dict[str, list[str]]:
    formal = defaultdict(list)
    for name in labels("nickname"):
        for nickname in words(f"nickname.{name}"):
            formal[nickname].append(name)
    return dict(formal)
