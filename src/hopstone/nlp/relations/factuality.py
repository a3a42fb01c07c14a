"""Whether a sentence asserts what one of its words speaks of."""

from spacy.tokens import Token

from hopstone.nlp.factuality import Composition


def is_asserted(word: Token) -> bool:
    return Composition().of(word).status in ("asserted", "reported")
