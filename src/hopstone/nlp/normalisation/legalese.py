"""The lawyer's "said", which the parser would take for the verb, in words that it knows.

>>> " ".join(in_plain_words("He sold the said mill to said buyer , and that said buyer said so".split()))
'He sold the same mill to the buyer , and that the buyer said so'
"""

from hopstone.english import words

_DETERMINERS = ("the", "his", "their", "my", "our", "your")
_PREPOSITIONS = ("of", "to", "by", "for", "from", "in", "into", "on", "upon", "with", "against", "at", "under")
_OPENERS = (".", ";", ":", "that")


def in_plain_words(written: list[str]) -> list[str]:
    """Word for word. "Said" is no verb after "the" or "of", and a text that uses it so twice has more of them."""
    folded = [".", *(word.lower() for word in written), "."]
    found = [
        at
        for at in range(len(written))
        if folded[at + 1] == "said" and folded[at + 2].isalpha() and folded[at + 2] not in words("function")
    ]
    plain = {at for at in found if folded[at] in (*_DETERMINERS, *_PREPOSITIONS)}
    if len(plain) > 1:
        nouns = {folded[at + 2] for at in plain}
        plain |= {at for at in found if folded[at] in _OPENERS or (folded[at + 2] in nouns and _is_common(written, at))}
    return [("same" if folded[at] in _DETERMINERS else "the") if at in plain else w for at, w in enumerate(written)]


def _is_common(written: list[str], said: int) -> bool:
    """ "Brought said persons", unlike "he said persons were there" and "said Tom"."""
    return written[said + 1].islower() and written[said - 1].lower() not in ("he", "she", "they", "i", "we", "who")
