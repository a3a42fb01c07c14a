"""The words that dates are made of."""

from hopstone.english import words
from hopstone.english.numbers import spelt

MONTHS = tuple("january february march april may june july august september october november december".split())
SHORT_MONTHS = "jan jany feb feby febry mar apr apl jun jul aug augt sep sept septr oct octr nov novr dec decr".split()
ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii".split()
WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())

# The first and last month of each. Winter begins in the December before.
SEASONS = {"winter": (0, 2), "spring": (3, 5), "summer": (6, 8), "autumn": (9, 11), "fall": (9, 11)}
FEASTS = {"easter": (3, 4), "midsummer": (6, 6), "michaelmas": (9, 9), "christmas": (12, 12)}
FEAST_DAYS = {  # the month and the day
    "New Year's Day": (1, 1),
    "Lady Day": (3, 25),
    "Midsummer Day": (6, 24),
    "Michaelmas Day": (9, 29),
    "Christmas Eve": (12, 24),
    "Christmas Day": (12, 25),
    "New Year's Eve": (12, 31),
}

ORDINALS = [spelt(day, ordinal=True) for day in range(1, 32)]
CARDINALS = [spelt(count) for count in range(1, 100)]


def number(word: str) -> int:
    """
    >>> number("3rd"), number("Twenty first"), number("seventy-three"), number("a")
    (3, 21, 73, 1)
    """
    word = word.lower().replace(" ", "-")
    if word[0].isdigit():
        return int(word.rstrip("stndrh"))
    return 1 if word == "a" else (ORDINALS if word in ORDINALS else CARDINALS).index(word) + 1


def month_number(month: str) -> int:
    """
    >>> month_number("Sept."), month_number("ix"), month_number("09")
    (9, 9, 9)
    """
    month = month.lower().replace("apl", "apr")
    if month in ROMAN_MONTHS:
        return ROMAN_MONTHS.index(month) + 1
    return int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3]) + 1


def month_name(month: str) -> str:
    """The name for a month's number. Anything else stays as it is.

    >>> month_name("09"), month_name("13")
    ('September', '13')
    """
    return MONTHS[int(month) - 1].title() if month.isdecimal() and len(month) < 3 and 0 < int(month) <= 12 else month


def is_calendar_word(word: str) -> bool:
    """Whether a capitalised word names a month, a weekday or a feast."""
    word = word.lower()
    return (
        word in (*MONTHS, *words("feast"), "tue", "tues", "thu", "thurs", "fri") or word.removesuffix("s") in WEEKDAYS
    )
