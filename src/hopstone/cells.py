"""Keeping a document's words as mere text in the programs that open an export."""

import re

_BREAK = re.compile("[\x0b\x0c\x1c-\x1f\x85]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff\u200b]*[-=+@－＝＋＠]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_MARKUP = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})


def legible(text: str) -> str:
    r"""The text, at the same length, with no control character but tabs and line ends. XML can hold all of it.

    >>> legible("Σαπφώ\0\f東京")
    'Σαπφώ� 東京'
    """
    return _CONTROL.sub("\ufffd", _BREAK.sub(" ", text))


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
