"""What a sentence says happened, clause by clause, and whether each thing is given as so."""

from dataclasses import dataclass

from spacy.tokens import Span, Token

from hopstone.nlp.relations.factuality import is_asserted
from hopstone.records.assertions import Factuality


@dataclass(frozen=True)
class Clause:
    """`word` names its event or state, and `source` is whoever says so. All of `text` depends on that word."""

    word: str
    text: str
    status: Factuality
    source: str | None = None


def clauses(sentence: Span) -> list[Clause]:
    """Those of a sentence that is in no store, with the main one first."""
    verbs = [word for word in sentence if word.pos_ in ("VERB", "AUX") and not word.dep_.startswith("aux")]
    return [_clause(word) for word in dict.fromkeys([sentence.root, *verbs])]


def _clause(word: Token) -> Clause:
    text = word.doc[word.left_edge.i : word.right_edge.i + 1].text
    return Clause(word.text, text, "asserted" if is_asserted(word) else "possible")
