"""Finding letters in one text, as a browser's find does."""

import re
import unicodedata

_PUNCTUATION = dict(zip("‘’“”‐‑", "''\"\"--", strict=True))


def occurrences(text: str, wanted: str) -> list[tuple[int, int]]:
    r"""The start and end of each, whatever its case, accents, style of quotes or line breaks.

    >>> occurrences("René O’Hara, RENE\nO'Hara", "rene o'hara")
    [(0, 11), (13, 24)]
    """
    words = (r"[\u0300-\u036f]*".join(map(re.escape, word)) for word in _plain(wanted).split())
    pattern = r"[\u0300-\u036f]*\s+".join(words)
    return [match.span() for match in re.finditer(pattern, _plain(text), re.IGNORECASE)] if pattern else []


def _plain(text: str) -> str:
    """Letter for letter, so that no offset moves."""
    return text.translate({ord(each): _PUNCTUATION.get(each) or _unaccented(each) for each in set(text)})


def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter
