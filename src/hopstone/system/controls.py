"""Characters that a terminal or a browser obeys rather than shows, and bytes that are no character at all.

A control character can move the cursor or set the clipboard. A direction character can reverse a line, so that a
quote reads as what it does not say. The store keeps both as the document had them, and each way out disarms them.
"""

import re

from hopstone.errors import InputError

_DIRECTIONS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"
_DIRECTION = re.compile(f"[{_DIRECTIONS}]")
_BREAK = re.compile(f"[\x0b\x0c\x1c-\x1f\x85{_DIRECTIONS}]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_UNESCAPED = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{_DIRECTIONS}]")


def legible(text: str) -> str:
    r"""The text, at the same length, with no control character but tabs and line ends. XML can hold all of it.

    >>> legible("Σαπφώ\0\f東京\u202e.")
    'Σαπφώ� 東京 .'
    """
    return _CONTROL.sub("\ufffd", _BREAK.sub(" ", text))


def shown(text: str) -> str:
    """Like `legible`, where offsets don't matter: a direction character leaves no gap in its word."""
    return legible(_DIRECTION.sub("", text)).replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    r"""On one line, and with nothing that a terminal would obey.

    >>> plain("A\u200fda\x1b[2J\nVane")
    'Ada [2J Vane'
    """
    return _SPACES.sub(" ", _DIRECTION.sub("", text))


def escaped(code: str) -> str:
    r"""JSON or Turtle that means the same, with an escape for each such character that its writer left raw.

    >>> print(escaped('"Zoë\x9b\u202e"'))
    "Zoë\u009b\u202e"
    """
    return _UNESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", code)


def require_utf8(*texts: str) -> None:
    try:
        for text in texts:
            text.encode()
    except UnicodeEncodeError as error:
        raise InputError.undecoded(error) from None
