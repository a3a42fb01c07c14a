"""Telling the user what a reader has left out."""

from collections import Counter

from hopstone.formats.file import Notice


def notices(label: str, left_out: Counter[str]) -> list[Notice]:
    """What begins with "the" is not counted.

    >>> notices("a.odt", Counter(["picture", "picture", "the page headers", "chart"]))[0].message
    'a.odt: left out 2 pictures, the page headers and 1 chart.'
    """
    named = [what if what.startswith("the ") else f"{n:,} {what}{'s' * (n > 1)}" for what, n in left_out.items()]
    listed = " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:])))
    return [Notice(f"{label}: left out {listed}.")] if named else []
