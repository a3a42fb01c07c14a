"""Who does what to whom, where and when, so that the right words in the wrong order are noticed.

"Oost taught Vane" and "Vane was taught by Oost" have the same ties, and "Vane taught Oost" has the reverse of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Span, Token

from hopstone.english.dates import MONTHS
from hopstone.query.verification.terms import content

DOER, DONE_TO, WHERE, WHEN, OF = "doer", "done to", "where", "when", "of"
_ROLES = {"nsubj": DOER, "agent": DOER, "nsubjpass": DONE_TO, "dobj": DONE_TO, "poss": OF}
_WITHIN = ("in", "at", "on")


@dataclass(frozen=True)
class Tie:
    """What is `written` has a `role` in what the `predicate` tells: Oost is the doer of "teach"."""

    predicate: str
    role: str
    written: str
    is_name: bool

    @property
    def filler(self) -> frozenset[str]:
        return content(self.written)

    def has_filler_of(self, other: "Tie") -> bool:
        """ "Vane" may be Ada Vane, but Tom Vane is not."""
        return self.filler <= other.filler or other.filler <= self.filler


def ties(sentence: Span) -> Iterator[Tie]:
    for head, role, noun in (each for word in sentence for each in _arguments(word)):
        for each in (noun, *noun.conjuncts, *(child for child in noun.children if child.dep_ == "appos")):
            first = min([each.i, *(child.i for child in each.lefts if child.dep_ in ("compound", "nummod"))])
            written = each.doc[first : each.i + 1].text
            if (predicate := _predicate(head)) and (filler := content(written)):
                is_time = role == WHERE and any(term.isdigit() or term in MONTHS for term in filler)
                is_name = each.pos_ == "NUM" or (each.pos_ == "PROPN" and not written.islower())
                yield Tie(min(predicate), WHEN if is_time else role, written, is_name)


def _predicate(word: Token) -> frozenset[str]:
    """In "was a baker" and "had the measles" it is the noun."""
    complements = (child.text for child in word.rights if child.dep_ in ("attr", "acomp", "dobj"))
    return content(word.text) or content(next(complements, ""))


def _arguments(word: Token) -> Iterator[tuple[Token, str, Token]]:
    """The predicates in which a word has a role, or which it is, each with that role and its noun."""
    if word.dep_ == "pobj":
        link = word.head
        yield link.head, _ROLES.get(link.dep_) or (WHERE if link.lower_ in _WITHIN else link.lower_), word
    elif word.dep_ == "acl" and word.tag_ == "VBN":  # a teacher born in Delft
        yield word, DONE_TO, word.head
    elif word.dep_ in _ROLES and word.dep_ != "agent":
        is_relative = word.tag_ in ("WP", "WDT") and word.head.dep_ == "relcl"
        noun = word.head.head if is_relative else word
        yield word.head, _ROLES[word.dep_], noun
        for verb in word.head.conjuncts if word.dep_ == "nsubj" else ():
            if verb.i > word.i and not any(child.dep_.startswith(("nsubj", "auxpass")) for child in verb.children):
                yield verb, DOER, noun
