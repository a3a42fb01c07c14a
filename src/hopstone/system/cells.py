"""Keeping a document's words as mere text in the programs that open an export."""

import re

from hopstone.system.controls import legible

_FORMULA = re.compile(r"[\t\r]|[\s\ufeff\u200b]*[-=+@－＝＋＠]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_MARKUP = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})


def inert(text: str) -> str:
    """The text as a spreadsheet's cell: legible, and after an apostrophe if it could be run as a formula.

    >>> inert("=1+1"), inert(" @Ada"), inert("-1.5"), inert("Ada")
    ("'=1+1", "' @Ada", '-1.5', 'Ada')
    """
    text = legible(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def xml(text: str) -> str:
    """The text as the content of an XML element, or of an attribute in double quotes."""
    return legible(text).translate(_MARKUP)
