"""People's names, going by their look alone, for the lines that a parser cannot read: labels, headings, signatures.

>>> [is_person(name) for name in ("Capt. Pell", "G. W. Pell", "Jonas Pell", "Pell", "Victoria Station")]
[True, True, True, False, False]
>>> [may_be_person(name) for name in ("Pell", "Victoria Station", "Good Night", "Monday")]
[True, False, False, False]
"""

import re
from collections.abc import Iterable

from hopstone.english import words
from hopstone.english.dates import is_calendar_word
from hopstone.english.names import Name, fold, is_given_name, is_widely_known
from hopstone.nlp.normalisation.word_frequency import is_plain_word


def any_of(*lists: str) -> str:
    """A pattern for a whole word of these lists, in either case."""
    return rf"(?i:{'|'.join(sorted(words(*lists), key=lambda word: (-len(word), word)))})\b"


_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-Ž]"
_WORD = rf"{_CAPITAL}[^\W\d_]{{0,24}}(?:-[^\W\d_]{{1,24}}|'(?![sS]\b)[^\W\d_]{{2,24}})?"
_SHORT = rf"(?={_CAPITAL})(?:{_CAPITAL}|{any_of('abbreviation', 'signed_short')})\. {{0,2}}"
NAME = rf"(?={_CAPITAL})(?:{_SHORT}|{_WORD} |{any_of('particle')} ){{0,6}}{_WORD}\b(?:,? (?:Jr|Sr|Jun|Sen)\b)?"
FIRST_PERSON = re.compile(r"\b(?:I(?= [a-z]|'[a-z]|, [A-Z])|[Mm]y|me|[Ww]e|[Oo]ur)\b")
SECOND_PERSON = re.compile(r"\b(?i:you|your|thee|thou|thy)\b")
_SHORT_FOR_PEOPLE = words("signed_short", "abbreviation") - words("impersonal_short")


def is_person(name: str) -> bool:
    """Whether an honorific, an initial or a common given name says so."""
    first, *rest = fold(name) or [""]
    is_initial = len(first) == 1 and (first not in "aio" or name[1:2] == ".")
    opens = is_initial or first in words("honorific") or first.title() in _SHORT_FOR_PEOPLE
    is_titled = first in words("courtesy") and len(rest) == 1
    return is_titled or ((is_given_name(first) or (opens and bool(rest))) and not is_thing(name))


def may_be_person(name: str) -> bool:
    """Whether it is a person's name, or at least opens with no ordinary word and names no known kind of thing."""
    first = (fold(name) or [""])[0]
    return is_person(name) or not (is_plain_word(first) or is_calendar_word(first) or is_thing(name))


def is_bond(said: str) -> bool:
    """Whether it is only what somebody is to the writer: "Mother", "Sir", "Friend"."""
    return words("kin", "parent", "salutation.nameless", "honorific").issuperset(fold(said))


def agree(one: str, other: str) -> bool:
    """Whether two names can be one person's, though one be only a given name.

    >>> agree("Jeff", "Thomas Jefferson Pell"), agree("G. W. Pell", "George Pell"), agree("Ada Pell", "Jonas Pell")
    (True, True, False)
    """
    short, long = sorted((Name.parse(one), Name.parse(other)), key=lambda name: len(name.given))
    is_called = short.is_single and len(short.last) > 2 and any(word.startswith(short.last) for word in long.given)
    return is_called or short.fits(long)


def fullest(names: Iterable[str]) -> str | None:
    """The one that spells out most of a name, and of those the first. "MR. PELL" is "Mr. Pell"."""
    name = max(names, key=lambda name: sum(map(len, Name.parse(name).given)), default=None)
    return name and re.sub(
        r"\b[A-Z]{2,}\b", lambda word: word[0].title() if _is_shouted(word[0], name) else word[0], name
    )


def _is_shouted(word: str, name: str) -> bool:
    """Unlike initials and numerals."""
    return word.lower() in words("honorific") or (
        name.isupper() and (len(name) > 3 or is_given_name(word.lower())) and bool(word.strip("IVX"))
    )


def is_thing(name: str) -> bool:
    """ "Victoria Station", "Paris", "Statement". A common surname such as "Hill" is no thing after a given name."""
    parts = fold(name)
    things = words("noun.place", "noun.organization", "noun.work", "paperwork", "transcript.field") - (
        words("surname_like") if len(parts) > 1 else set()
    )
    is_place = is_widely_known(name) and not is_given_name(parts[0])
    return not parts or is_place or parts[-1] in things or parts[0] in words("paperwork")
