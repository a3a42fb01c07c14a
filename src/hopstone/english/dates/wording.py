"""A document's words for a time, as an answer to "when?"."""

from hopstone.english.dates.grammar import find_dates
from hopstone.english.dates.periods import in_words


def as_answer(said: str, resolved: str | None) -> str:
    """Without an age that trails it, and with the ISO date that it was `resolved` to, unless it gives that itself.

    >>> as_answer("Tuesday, aged 73", "1864-05-03"), as_answer("May 1864", "1864-05")
    ('Tuesday (3 May 1864)', 'May 1864')
    """
    found = find_dates(said)
    dates = [date for date in found if date.age is None]
    if dates and found[-1].age is not None:
        said = said[: dates[-1].end]
    is_complete = len(dates) > 1 or any(date.year for date in dates)
    return f"{said} ({in_words(resolved)})" if resolved and not is_complete else said
