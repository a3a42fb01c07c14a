"""Numbers in words."""

from collections.abc import Sequence
from decimal import Decimal

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_IRREGULAR = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}

CARDINALS = dict(zip(f"{_BELOW_TWENTY} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
ORDINALS = _IRREGULAR | {
    word[:-1] + "ieth" if word[-1] == "y" else word + "th": number
    for word, number in (CARDINALS | SCALES).items()
    if number and number not in _IRREGULAR.values()
}
NUMBER_WORDS = CARDINALS | SCALES | ORDINALS


def value(words: Sequence[str]) -> str:
    """The number that these words spell.

    >>> value(["two", "thousand", "and", "twenty", "-", "five"]), value(["1.5", "million"])
    ('2025', '1500000')
    """
    total = group = Decimal(0)
    for word in words:
        if word in SCALES:
            group = (group or Decimal(1)) * SCALES[word]
            if SCALES[word] >= 1000:
                total, group = total + group, Decimal(0)
        elif word in NUMBER_WORDS:
            group += NUMBER_WORDS[word]
        elif word[0].isdigit():
            group += Decimal(word.replace(",", "").rstrip("stndrh"))
    return f"{(total + group).normalize():f}"


def spelt(number: int, ordinal: bool = False) -> str:
    """A number from 1 to 99.

    >>> spelt(7), spelt(30, ordinal=True), spelt(21, ordinal=True)
    ('seven', 'thirtieth', 'twenty-first')
    """
    if number > 20 and number % 10:
        return f"{spelt(number - number % 10)}-{spelt(number % 10, ordinal)}"
    return next(word for word, each in (ORDINALS if ordinal else CARDINALS).items() if each == number)
