"""What a sentence says happened, clause by clause, and whether each thing is given as so."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.nlp.factuality import Composition
from hopstone.nlp.syntax import is_predicate
from hopstone.query.verification.terms import content
from hopstone.records import Entity
from hopstone.records.assertions import Factuality

SHORT = 3  # terms


@dataclass(frozen=True)
class Clause:
    """`word` names its event or state, and `source` is whoever says so. All of `text` depends on that word.

    One that `is_quoted` is in its source's own words.
    """

    word: str
    text: str
    status: Factuality
    source: Entity | None = None
    is_passed_on: bool = False
    is_quoted: bool = False

    @property
    def terms(self) -> frozenset[str]:
        return content(self.text)

    def is_of_the_word_of(self, other: "Clause") -> bool:
        return bool(content(self.word) & content(other.word))


def counterpart(claimed: Clause, told: Sequence[Clause], subject: frozenset[str]) -> Clause | None:
    """The clause that tells of the same: one with the same verb, or else the least that has most of its terms.

    A verb alone is not enough for a long clause: "to name a few" is not about a film that was named something.
    """
    wanted, rest = claimed.terms - subject or claimed.terms, claimed.terms - content(claimed.word)

    def has_the_verb(clause: Clause) -> bool:
        return clause.is_of_the_word_of(claimed) and (len(wanted) <= SHORT or bool(rest & clause.terms))

    def likeness(clause: Clause) -> tuple[bool, int, bool, int]:
        agrees = has_the_verb(clause) and clause.status == claimed.status
        return has_the_verb(clause), len(wanted & clause.terms), agrees, -len(clause.text)

    best = max(told, key=likeness, default=None)
    return best if best and (has_the_verb(best) or 2 * len(wanted & best.terms) >= len(wanted) > 0) else None


def clauses(sentence: Span) -> list[Clause]:
    """Those of a sentence that is in no store, with the main one first."""
    composition, found = Composition(), []
    for word in dict.fromkeys([sentence.root, *filter(is_predicate, sentence)]):
        commitment, text = composition.of(word), word.doc[word.left_edge.i : word.right_edge.i + 1].text
        found.append(Clause(word.text, text, commitment.status, is_passed_on=commitment.is_passed_on))
    return found
