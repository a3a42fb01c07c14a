"""What the look of a word says about its being part of a name."""

import functools

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.english.names import fold


def is_capital(token: Token) -> bool:
    text = token.text
    return text[0].isupper() or (text[1:2] == "'" and text[2:3].isupper())  # d'Arcy


def is_title_case(span: Span) -> bool:
    """Whether each word that matters has a capital."""
    lettered = [token for token in span if token.text[0].isalpha() and token.text not in words("connector", "particle")]
    return (
        bool(lettered)
        and all(is_capital(token) or _is_glued(token) for token in lettered)
        and any(map(is_capital, lettered))
    )


def is_nickname(quoted: Span) -> bool:
    """The "Tom" of Thomas "Tom" Vane, given with its quotation marks."""
    doc = quoted.doc
    if quoted.start == 0 or quoted.end >= len(doc) or len(quoted) > 4 or quoted[-1].text != '"':
        return False
    sides = doc[quoted.start - 1], doc[quoted.end]
    return all(is_capital(side) and side.lower_ not in words("function") for side in sides)


def plain(token: Token) -> str:
    """The token as word lists have it: "mme" for "Mme."."""
    return _first_word(token.text)


def word_after(token: Token) -> str:
    return token.doc[token.i + 1 : token.i + 2].text


def _is_glued(token: Token) -> bool:
    return token.i > 0 and not token.nbor(-1).whitespace_


@functools.lru_cache(maxsize=1 << 15)
def _first_word(text: str) -> str:
    return "".join(fold(text)[:1])
