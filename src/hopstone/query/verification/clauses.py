"""What a sentence says happened, clause by clause, and whether each thing is given as so."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.nlp.factuality import Composition
from hopstone.nlp.syntax import is_predicate
from hopstone.query.verification.terms import content
from hopstone.records.assertions import Factuality


@dataclass(frozen=True)
class Clause:
    """`word` names its event or state, and `source` is whoever says so. All of `text` depends on that word."""

    word: str
    text: str
    status: Factuality
    source: str | None = None
    is_passed_on: bool = False

    @property
    def terms(self) -> frozenset[str]:
        return content(self.text)

    def is_of_the_word_of(self, other: "Clause") -> bool:
        return bool(content(self.word) & content(other.word))


def counterpart(claimed: Clause, told: Sequence[Clause], subject: frozenset[str]) -> Clause | None:
    """The clause that tells of the same: one with the same verb, or else the least that has most of its terms."""
    wanted = claimed.terms - subject or claimed.terms

    def likeness(clause: Clause) -> tuple[bool, int, bool, int]:
        is_same_word = clause.is_of_the_word_of(claimed)
        agrees = is_same_word and clause.status == claimed.status
        return is_same_word, len(wanted & clause.terms), agrees, -len(clause.text)

    best = max(told, key=likeness, default=None)
    return (
        best if best and (best.is_of_the_word_of(claimed) or 2 * len(wanted & best.terms) >= len(wanted) > 0) else None
    )


def clauses(sentence: Span) -> list[Clause]:
    """Those of a sentence that is in no store, with the main one first."""
    composition, found = Composition(), []
    for word in dict.fromkeys([sentence.root, *filter(is_predicate, sentence)]):
        commitment, text = composition.of(word), word.doc[word.left_edge.i : word.right_edge.i + 1].text
        found.append(Clause(word.text, text, commitment.status, is_passed_on=commitment.is_passed_on))
    return found
