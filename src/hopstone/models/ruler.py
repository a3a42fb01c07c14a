"""spaCy's attribute ruler, made to remember what it has matched.

It tries each of 180 patterns on every token, which takes nearly as long as parsing. All but a few of them read only one
token's tag, its dependency and whether it is one of some listed words, so tokens that are alike in those match alike.
"""

from typing import Any

from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc


class RememberedMatches:
    """Takes the place of a ruler's `match`, and finds the same."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self._simple, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._listed: set[int] = set()
        self._rules: dict[tuple[int, ...], list[int]] = {}
        rules: Any = ruler.patterns
        self._numbers = {ruler.vocab.strings.add(str(number)): number for number in range(len(rules))}
        for number, rule in enumerate(rules):
            for pattern in rule["patterns"]:
                words = _listed_words(pattern)
                (self._others if words is None else self._simple).add(str(number), [pattern])
                self._listed.update(map(ruler.vocab.strings.add, words or ()))

    def __call__(self, doc: Doc) -> list[tuple[int, int, int, int]]:
        """Each match's rule, by its number and by its key, with its start and end. Later rules come later."""
        matches: list[Any] = self._others(doc, allow_missing=True)
        for at, (word, *tags) in enumerate(doc.to_array(["LOWER", "TAG", "DEP", "IS_SPACE"]).tolist()):
            key = (word if word in self._listed else 0, *tags)
            if key not in self._rules:
                self._rules[key] = [rule for rule, *_ in self._simple(doc[at : at + 1], allow_missing=True)]
            matches += [(rule, at, at + 1) for rule in self._rules[key]]
        return sorted((self._numbers[rule], rule, start, end) for rule, start, end in matches)


def _listed_words(pattern: list[dict[str, Any]]) -> list[str] | None:
    """None if the pattern is of several tokens, or has a regular expression."""
    words = pattern[0].get("LOWER", {"IN": []})
    return None if len(pattern) > 1 else [words] if isinstance(words, str) else words.get("IN")
