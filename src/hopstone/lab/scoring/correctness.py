"""When an answer, a name or a document counts as the expected one.

>>> is_right("in May 1864", "May 1864", "When did Pell write?"), is_right("1865", "May 1864", "When did Pell write?")
(True, False)
"""

import re

from hopstone.english.dates import in_words
from hopstone.english.names import fold, split_qualifier
from hopstone.english.numbers import CARDINALS
from hopstone.records import Entity

_IDLE = frozenset("a an and at because by for from he her his in of old on s she the their to was year years".split())
_MOST_EXTRA = 5  # words that a right answer may have beyond the expected ones


def tokens(text: str) -> list[str]:
    """
    >>> tokens("Twelve, on 1864-05-05 or the 6th")
    ['12', 'on', '5', 'may', '1864', 'or', 'the', '6']
    """
    spelt = re.sub(r"\b\d{4}-(0\d|1[0-2])-\d\d\b", lambda date: in_words(date[0]), text)
    found = (re.sub(r"^(\d+)(st|nd|rd|th)$", r"\1", word) for word in fold(spelt))
    return [str(CARDINALS.get(word, word)) for word in found]


def is_right(given: str, expected: str, question: str) -> bool:
    """Whether it has the expected words and few more, or at least half of them and no others, and the same years.

    Words of the question do not count, unless it offers the answer as a choice.
    """
    said, wanted, asked = map(_telling, (given, expected, question))
    if (polarity := tokens(expected)[:1]) in (["yes"], ["no"]):
        return tokens(given)[:1] == polarity
    if ";" in expected:
        return wanted <= said and len(said - wanted) <= _MOST_EXTRA + 1
    if wanted <= asked:
        return len(said ^ wanted) <= len(said & wanted) / 2
    said, wanted = said - asked, wanted - asked
    if _years(wanted) not in (set(), _years(said)):
        return False
    extra, missing = said - wanted, wanted - said
    return not extra and len(missing) <= len(said) if missing else len(extra) <= _MOST_EXTRA


def is_called(entity: Entity, names: list[str]) -> bool:
    return not {*map(_key, names)}.isdisjoint(map(_key, (entity.name, *entity.aliases)))


def is_document(id: str, name: str) -> bool:
    """A case may leave out the folders."""
    return f"/{id}".endswith(f"/{name}")


def _telling(text: str) -> set[str]:
    return set(tokens(text)) - _IDLE or set(tokens(text))


def _years(words: set[str]) -> set[str]:
    return {word for word in words if len(word) == 4 and word.isdigit()}


def _key(name: str) -> tuple[str, ...]:
    return tuple(word for word in tokens(split_qualifier(name)[0]) if word != "the")
