"""Who does what to whom, so that the right words in the wrong order are noticed.

"Oost taught Vane" and "Vane was taught by Oost" have the same ties, and "Vane taught Oost" clashes with both.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from hopstone.query.verification.terms import terms

_ROLES = {"nsubj": "doer", "agent": "doer", "nsubjpass": "done to", "dobj": "done to", "poss": "of"}
_WITHIN = {"in", "at", "on"}


@dataclass(frozen=True)
class Tie:
    """The `filler` has a `role` in what the `predicate` tells: Oost is the doer of "teach"."""

    predicate: str
    role: str
    filler: frozenset[str]


def ties(sentence: Doc | Span) -> Iterator[Tie]:
    for word in sentence:
        head, role = word.head, _ROLES.get(word.dep_)
        if word.dep_ == "pobj":
            head = word.head.head
            role = _ROLES.get(word.head.dep_) or ("in" if word.head.lower_ in _WITHIN else word.head.lower_)
        elif word.dep_ == "acl" and word.tag_ == "VBN":  # "a teacher born in Delft"
            head, role, word = word, "done to", word.head
        if role and (predicate := terms(head.text)) and (filler := frozenset(_naming(word))):
            yield Tie(predicate[0], role, filler)


def clash(tie: Tie, known: Iterable[Tie]) -> bool:
    """Whether the known ties give the role to another, or another role to this filler, and none agrees."""
    alike = [
        (other.role == tie.role, not other.filler.isdisjoint(tie.filler))
        for other in known
        if other.predicate == tie.predicate and _is_time(other) == _is_time(tie)
    ]
    return any(map(any, alike)) and not any(map(all, alike))


def _naming(word: Token) -> Iterator[str]:
    """The terms of a noun with its compounds and appositions, less a surname: that may be a relative's too."""
    compounds = [child for child in word.children if child.dep_ == "compound"]
    for each in compounds if compounds and word.ent_type_ == "PERSON" else [*compounds, word]:
        yield from terms(each.text)
    for child in word.children:
        if child.dep_ in ("appos", "conj"):
            yield from _naming(child)


def _is_time(tie: Tie) -> bool:
    """ "Born in 1850" does not contradict "born in Leeds"."""
    return any(term.isdigit() for term in tie.filler)
