"""Yes or no without a model, where one sentence says what the question does, or denies it in so many words."""

import re
from collections.abc import Sequence

from hopstone.english import lemma, words
from hopstone.english.names import fold

TURNS_ROLES = frozenset({"by", "under"})  # she trained him, but she trained under him
_TITLES = words("honorific") - words("kin") - words("person") - words("rank")
_NEGATION = re.compile(r"\b(?:not|never|no|neither|nor)\b|n['’]t\b", re.IGNORECASE)


def verdict(question: str, sentence: str, names: Sequence[str]) -> str | None:
    """The sentence must have each word of the question, and its `names` in the same order.

    >>> verdict("Did Ada Vane marry?", "Ada Vane never married.", ["Ada Vane"])
    'no'
    >>> verdict("Did Oost study with Vane?", "Vane studied with Oost.", ["Oost", "Vane"]) is None
    True
    """
    asked, said = _stems(question), _stems(sentence)
    if not asked or _NEGATION.search(question) or not set(asked) <= set(said):
        return None
    places = [said.index(stems[-1]) for name in names if (stems := _stems(name))]
    hedges = (words("verb.unreal", "verb.doubting")) - set(asked)
    is_hedged = any(
        word in ("if", "would", "might", "may", "could") or _stem(word) in hedges for word in fold(sentence)
    )
    is_turned = len(names) > 1 and bool((TURNS_ROLES & set(fold(sentence))) - set(fold(question)))
    if places != sorted(places) or is_hedged or is_turned:
        return None
    negations = list(_NEGATION.finditer(sentence))
    if not negations:
        return "yes"
    predicates = set(asked) - {stem for name in names for stem in _stems(name)}
    denies = len(negations) == 1 and not predicates.isdisjoint(_stems(sentence[negations[0].end() :])[:1])
    return "no" if denies else None


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in fold(text) if word not in words("function") and word not in _TITLES]


def _stem(word: str) -> str:
    return lemma(word) or word
