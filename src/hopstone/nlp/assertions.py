"""A sentence's events and claims, each with its status and its source."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Span, Token

from hopstone.amr.graph import SentenceGraph
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.factuality import is_asserted
from hopstone.nlp.sentences import Sentence
from hopstone.records.assertions import Factuality, Period


@dataclass(frozen=True)
class Event:
    """An event or a state: the `word` for it, the `clause` that this heads, and its `node` if the graph has one."""

    word: Token
    clause: Span
    node: str | None
    status: Factuality = "asserted"
    source: Referent | None = None
    time: Period | None = None


def events(discourse: Discourse, sentence: Sentence, parsed: SentenceGraph) -> Iterator[Event]:
    nodes = {start: node for node, (start, _) in parsed.spans.items()}
    for word in sentence.span:
        if word.dep_ == "ROOT" or (word.pos_ in ("VERB", "AUX") and not word.dep_.startswith("aux")):
            clause = word.doc[
                max(word.left_edge.i, sentence.span.start) : min(word.right_edge.i + 1, sentence.span.end)
            ]
            status: Factuality = "asserted" if is_asserted(word) else "possible"
            yield Event(word, clause, nodes.get(sentence.places[word.i][0]), status, discourse.speakers[sentence.index])


def assessed(discourse: Discourse, claims: Iterable[Claim]) -> list[Claim]:
    return [replace(claim, source=discourse.speakers[claim.evidence[0].index]) for claim in claims]
