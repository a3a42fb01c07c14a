"""How AMR spells its concepts, strings, roles and variables."""

import functools
import json
import re
import unicodedata
from collections import Counter

Triple = tuple[str, str, str]

NOT_INVERSE = frozenset({":consist-of", ":prep-out-of", ":prep-on-behalf-of"})

_FRAME = re.compile(r"(.+)-[0-9]{2,3}")
_UNSAFE = re.compile(r"[^\w.&'+-]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@functools.lru_cache(maxsize=1 << 14)
def without_sense(concept: str) -> str:
    """
    >>> without_sense("turn-down-05"), without_sense("soprano")
    ('turn-down', 'soprano')
    """
    frame = _FRAME.fullmatch(concept)
    return frame[1] if frame else concept


def is_frame(concept: str) -> bool:
    """Whether a concept is a PropBank sense, such as `sing-01`."""
    return without_sense(concept) != concept


def symbol(text: str) -> str:
    """Text as a PENMAN concept.

    >>> symbol("And/or"), symbol("Ἀθῆναι"), symbol("()")
    ('and-or', 'ἀθῆναι', 'thing')
    """
    if not (text.isascii() and text.isalpha()):
        text = _UNSAFE.sub(_keep_accents, unicodedata.normalize("NFC", text)).strip("-.'")
    return text.lower() or "thing"


def _keep_accents(match: re.Match[str]) -> str:
    return "".join(character for character in match[0] if unicodedata.category(character)[0] == "M") or "-"


def quote(text: str) -> str:
    """Text as a PENMAN string."""
    return '"' + _UNPRINTABLE.sub("", text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def is_quoted(atom: str) -> bool:
    return len(atom) > 1 and atom[0] == atom[-1] == '"'


def unquote(atom: str) -> str:
    """A string's text. Any other atom stays as it is.

    >>> unquote(quote('the "Ark"')), unquote("3")
    ('the "Ark"', '3')
    """
    if not is_quoted(atom):
        return atom
    try:
        return str(json.loads(atom, strict=False))
    except ValueError:  # an escape that JSON does not have
        return atom[1:-1]


def inverse(role: str) -> str:
    """
    >>> inverse(":ARG0"), inverse(":part-of"), inverse(":domain")
    (':ARG0-of', ':part', ':mod')
    """
    if role in (":mod", ":domain"):
        return ":mod" if role == ":domain" else ":domain"
    return role[:-3] if role.endswith("-of") else role + "-of"


def forwards(source: str, role: str, target: str) -> Triple:
    """An edge, turned round if its role is an inverse one.

    >>> forwards("p", ":ARG0-of", "s"), forwards("r", ":consist-of", "g")
    (('s', ':ARG0', 'p'), ('r', ':consist-of', 'g'))
    """
    return (target, role[:-3], source) if role.endswith("-of") and role not in NOT_INVERSE else (source, role, target)


class Variables:
    """Hands out p, p2, p3 and so on."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def fresh(self, concept: str) -> str:
        letter = concept[0] if "a" <= concept[0] <= "z" else "x"
        self._used[letter] += 1
        count = self._used[letter]
        return letter if count == 1 else f"{letter}{count}"
