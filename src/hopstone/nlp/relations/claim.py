"""A statement while its ends are still the document's referents."""

from dataclasses import dataclass

from hopstone.nlp.discourse import Referent
from hopstone.nlp.sentences import Sentence
from hopstone.records.assertions import Factuality, Period


@dataclass(frozen=True)
class Claim:
    """`evidence` starts with the sentence that the claim is filed under. A typed fact has a Wikidata `property`.

    `via` has the indices of the tokens in that sentence that the claim was read from. Its `status` is theirs.
    """

    head: Referent
    label: str
    tail: Referent
    confidence: float
    evidence: tuple[Sentence, ...]
    property: str | None = None
    via: frozenset[int] = frozenset()
    status: Factuality = "asserted"
    source: Referent | None = None
    time: Period | None = None
