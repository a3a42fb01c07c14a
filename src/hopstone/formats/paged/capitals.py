"""Drop caps: a paragraph's first letter, set large beside its first lines."""

import re

from hopstone.english import words
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import is_given_name
from hopstone.formats.paged.page import Word, rows, usual_size

_CAPITAL = re.compile(r"[“‘\"']?[^\W\d_a-z]")
_LARGE = 1.5  # times the size of the words beside it


def restore(page: list[Word]) -> list[Word]:
    """Each drop cap opens its word, and the lines that it indented begin at the margin."""
    em = usual_size(page)
    for capital in [word for word in page if word.size > _LARGE * em and _CAPITAL.fullmatch(word.text)]:
        beside = [word for word in page if word is not capital and _is_beside(capital, word)]
        firsts = [row[0] for row in rows(beside)]
        if not firsts or any(_LARGE * word.size > capital.size for word in firsts) or not firsts[0].text[0].isalpha():
            continue
        first = firsts[0]
        opening = capital.part(0, len(capital.text))
        opening.add(first, " " * _is_word(capital.text[-1], first.text))
        first.text, first.marks, first.is_glued = opening.text, opening.marks, False
        for word in firsts:
            word.left = capital.left
        page = [word for word in page if word is not capital]
    return page


def rejoin(page: list[Word]) -> None:
    """OCR may give a drop cap as a word of the usual size that opens its line: "T he"."""
    for before, capital, word in zip([None, *page], page, page[1:], strict=False):
        opens = not before or before.baseline != capital.baseline or not before.text[0].isalpha()
        is_near = word.baseline == capital.baseline and word.left - capital.right < 2 * word.size
        if opens and is_near and re.fullmatch("[A-Z]", capital.text) and (rest := re.match("[a-z]+", word.text)):
            whole, is_word = capital.text.lower() + rest[0], capital.text in "AIO" and rest[0] in words("function")
            if not is_word and (is_given_name(whole) or whole in words("function")):
                word.is_glued, capital.right = True, word.left


def _is_beside(capital: Word, word: Word) -> bool:
    is_level = capital.baseline - 0.8 * capital.size < word.baseline < capital.baseline + 1.3 * word.size
    return is_level and -0.5 * word.size < word.left - capital.right < 2 * word.size


def _is_word(capital: str, rest: str) -> bool:
    """Whether the capital is a word by itself.

    >>> _is_word("I", "was"), _is_word("I", "n"), _is_word("A", "lice"), _is_word("A", "young"), _is_word("T", "he")
    (True, False, False, True, False)
    """
    rest = re.split(r"\W", rest.lower())[0]
    whole = capital.lower() + rest
    if capital not in "AIO" or len(rest) < 2 or whole in words("function") or is_given_name(whole):
        return False
    return (capital == "I" and rest in words("auxiliary")) or (not in_dictionary(whole) and in_dictionary(rest))
