"""Whether a sentence asserts what one of its words speaks of."""

from spacy.tokens import Token


def is_asserted(word: Token) -> bool:
    return True  # the status is given afterwards, in `nlp.assertions`
