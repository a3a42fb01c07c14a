"""Relations that no property need cover, read from a sentence's AMR and labelled with the sentence's own words.

    In 1884 she studied with Piet Oost.
    (s / study-01 :ARG0 (p / person "Ada Vane") :ARG2 (p2 / person "Piet Oost") :time (d / date-entity :year 1884))

gives (Ada Vane, "studied with", Piet Oost) and (Ada Vane, "studied in", 1884). The graph says who takes part in
what, and the syntax says how each part was put.
"""

from collections import defaultdict
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.amr.graph import SentenceGraph
from hopstone.english import words
from hopstone.english.kinship import term
from hopstone.nlp.discourse import Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast
from hopstone.nlp.relations.wording import complements

_CONFIDENCE = 0.8  # set by hand
_ROLE_FRAMES = ("have-rel-role-91", "have-org-role-91")


def worded_statements(cast: Cast, parsed: SentenceGraph) -> list[Claim]:
    """What the sentence says of two of its referents. The graph's `referents` index the discourse's."""
    if len(set(parsed.referents.values())) < 2:
        return []
    claims = {(claim.head, claim.label, claim.tail): claim for claim in _Reading(cast, parsed).claims()}
    return [claim for claim in claims.values() if claim.head is not claim.tail and not claim.head.is_value]


class _Reading:
    """A statement needs the graph and the syntax to agree on both of its ends."""

    def __init__(self, cast: Cast, parsed: SentenceGraph) -> None:
        self._cast, self._spans = cast, parsed.spans
        self._referents = {node: cast.discourse.referents[number] for node, number in parsed.referents.items()}
        self._concepts: dict[str, str] = {}
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        self._roles: dict[str, str] = {}
        for source, role, target in parsed.graph.triples:
            if role == ":instance":
                self._concepts[source] = str(target)
            else:
                self._neighbours[source].add(str(target))
                self._neighbours[str(target)].add(source)
                self._roles |= {source: str(target)} if role == ":ARG2" else {}

    def claims(self) -> Iterator[Claim]:
        for node in self._concepts:
            word = self._predicate(node)
            if word is None or not (found := list(complements(self._cast, word))):
                continue
            parties = self._parties(node)
            for subject in (each for each in self._subjects(word) if each.referent in parties):
                for label, other, marker in (each for each in found if each[1].referent in parties):
                    confidence, via = _CONFIDENCE * subject.confidence * other.confidence, frozenset([word.i, marker.i])
                    yield Claim(subject.referent, label, other.referent, confidence, (self._cast.sentence,), via=via)

    def _predicate(self, node: str) -> Token | None:
        """The word for an event or a role: "studied", "founder". A role frame's is that of its :ARG2."""
        if node in self._referents or self._concepts[node] in ("name", "and", "or"):
            return None
        start, end = self._spans.get(
            self._roles.get(node, node) if self._concepts[node] in _ROLE_FRAMES else node, (0, 0)
        )
        span, places = self._cast.sentence.span, self._cast.sentence.places
        tokens = [span.doc[i] for i in range(span.start, span.end) if start <= places[i][0] < end]
        word = next((token for token in tokens if token.head not in tokens or token.dep_ == "ROOT"), None)
        if word is None or word.pos_ not in ("VERB", "NOUN", "ADJ") or term(word.text):
            return None
        return None if self._cast.discourse.at(self._cast.sentence, word) else word

    def _parties(self, node: str) -> set[Referent]:
        """Who is near an event in the graph: through an "and", or an unnamed party, but not through another name."""
        near = {node}
        for _ in range(3):
            near |= {other for each in near if each not in self._referents for other in self._neighbours[each]}
        return {self._referents[each] for each in near if each in self._referents}

    def _subjects(self, word: Token) -> list[Mention]:
        """A verb's, or whoever a noun or an adjective is said of: "Ada was cashier", "Ada, cashier"."""
        if word.pos_ == "VERB":
            return self._cast.subjects(word)
        while word.dep_ == "conj" and word.head.pos_ == word.pos_:
            word = word.head
        if word.dep_ in ("attr", "acomp", "oprd") and word.head.lemma_ in words("stating.wording.linking"):
            has_object = any(child.dep_ == "dobj" for child in word.head.children)
            return [] if has_object else self._cast.subjects(word.head)
        first = word.left_edge.i  # with no comma, "gave Ada my house" has no apposition
        is_apposed = word.dep_ == "appos" and (self._cast.word(first - 1) in (",", "(") or word.left_edge == word)
        before = self._cast.person_before(first) if is_apposed else None
        return [before] if before else []
