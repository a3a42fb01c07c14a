"""Relations that no property need cover, read from a sentence's AMR and labelled with the sentence's own words.

    In 1884 she studied with Piet Oost.
    (s / study-01 :ARG0 (p / person "Ada Vane") :ARG2 (p2 / person "Piet Oost") :time (d / date-entity :year 1884))

gives (Ada Vane, "studied with", Piet Oost) and (Ada Vane, "studied in", 1884). The graph says who takes part in
what, also across "who", "and" and missing subjects. The syntax says how each part was put.
"""

from collections import defaultdict
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.amr.graph import SentenceGraph
from hopstone.english import words
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.factuality import is_asserted
from hopstone.nlp.sentences import Sentence

_CONFIDENCE = 0.7  # set by rule, not calibrated
_ROLE_FRAMES = ("have-rel-role-91", "have-org-role-91")
_PREPOSITIONS = ("prep", "agent", "dative")
_OBJECTS = ("dobj", "dative", "oprd", "npadvmod")


def worded_statements(discourse: Discourse, sentence: Sentence, parsed: SentenceGraph) -> list[Claim]:
    """What the sentence asserts about two of its referents. The graph's `referents` index the discourse's."""
    if len(set(parsed.referents.values())) < 2:
        return []
    reading = _Reading(discourse, sentence, parsed)
    claims = {(claim.head, claim.label, claim.tail): claim for claim in reading.claims()}
    return [claim for claim in claims.values() if claim.head is not claim.tail and not claim.head.is_value]


class _Reading:
    def __init__(self, discourse: Discourse, sentence: Sentence, parsed: SentenceGraph) -> None:
        self._discourse, self._sentence, self._spans = discourse, sentence, parsed.spans
        self._referents = {node: discourse.referents[number] for node, number in parsed.referents.items()}
        self._mentions = discourse.mentions(sentence)
        self._concepts: dict[str, str] = {}
        self._edges: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._parents: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for source, role, target in parsed.graph.triples:
            if role == ":instance":
                self._concepts[source] = str(target)
            else:
                self._edges[source].append((role, str(target)))
                self._parents[str(target)].append((role, source))

    def claims(self) -> Iterator[Claim]:
        for node in self._concepts:
            word = self._predicate(node)
            if word is None or any(role in (":polarity", ":mode") for role, _ in self._edges[node]):
                continue
            complements = list(self._complements(node, word))
            for subject in self._subjects(node, word) if complements and is_asserted(word) else ():
                for label, other in complements:
                    yield Claim(subject, label, other, _CONFIDENCE, (self._sentence,), via=frozenset([word.i]))

    def _predicate(self, node: str) -> Token | None:
        """The word for an event or a role: "studied", "founder", "niece". A role frame's is that of its :ARG2."""
        if node in self._referents or not self._edges[node] or self._concepts[node] in ("name", "and", "or"):
            return None
        if self._concepts[node] in _ROLE_FRAMES:
            node = next((target for role, target in self._edges[node] if role == ":ARG2"), node)
        start, end = self._spans.get(node, (0, 0))
        span, places = self._sentence.span, self._sentence.places
        tokens = [span.doc[i] for i in range(span.start, span.end) if start <= places[i][0] < end]
        word = next((token for token in tokens if token.head not in tokens or token.dep_ == "ROOT"), None)
        is_content = word is not None and word.pos_ in ("VERB", "NOUN", "ADJ")
        return word if word is not None and is_content and not self._discourse.at(self._sentence, word) else None

    def _subjects(self, node: str, word: Token) -> list[Referent]:
        """Whoever has the first role and is not put as a complement: the hall, if it "was built by Oost"."""
        roles = sorted(edge for edge in self._edges[node] if edge[0].startswith(":ARG") or edge[0] == ":domain")
        if word.pos_ == "NOUN":  # "her apprentice, Nell Garrod"
            roles += [
                (role, owner) for role, owner in self._parents[node] if role == ":mod" and word.dep_ != "compound"
            ]
        stated = [child for child in word.children if child.dep_.startswith("nsubj") and child.tag_[0] != "W"]
        for _, target in roles:
            found = [each for each in self._named(target) if self._may_be_subject(each, word, stated)]
            if found:
                return found
        return []

    def _may_be_subject(self, referent: Referent, word: Token, stated: list[Token]) -> bool:
        heads = [mention.head for mention in self._mentions if mention.referent is referent]
        if stated:
            return any(head == stated[0] or stated[0].is_ancestor(head) for head in heads)
        return any(not _marker(word, head) for head in heads)

    def _complements(self, node: str, word: Token) -> Iterator[tuple[str, Referent]]:
        """The other parties, each with the wording that leads to it. An unnamed object passes its own on."""
        shared = [edge for role, group in self._parents[node] if role.startswith(":op") for edge in self._edges[group]]
        targets = [target for role, target in self._edges[node] + shared if not role.startswith(":op")]
        targets += [inner for each in targets if each not in self._referents for _, inner in self._edges[each]]
        parties = {referent for target in targets for referent in self._named(target)}
        for mention in self._mentions:
            if mention.referent in parties and (label := self._wording(word, mention)):
                yield label, mention.referent

    def _named(self, node: str) -> Iterator[Referent]:
        """Who a node stands for: one referent, or all that "and" joins."""
        if node in self._referents:
            yield self._referents[node]
        elif self._concepts.get(node) == "and":
            yield from (
                self._referents[op] for role, op in self._edges[node] if ":op" in role and op in self._referents
            )

    def _wording(self, word: Token, mention: Mention) -> str | None:
        """Married; gave up; took lessons from; sold Petrel to; niece of."""
        marker = _marker(word, mention.head)
        if marker is None or (marker.dep_ == "npadvmod" and not mention.referent.is_value) or not is_asserted(marker):
            return None
        parts = [word.lower_, *(child.lower_ for child in word.rights if child.dep_ == "prt")]
        if marker.dep_ == "poss":
            return f"{parts[0]} of"
        if marker.dep_ not in _PREPOSITIONS:
            return " ".join(parts)
        for thing in (child for child in word.children if child.dep_ == "dobj"):
            named = self._discourse.at(self._sentence, thing)
            parts.append(named.referent.name if named else thing.lower_)
        preposition = marker.lower_ if marker.pos_ not in ("PRON", "PROPN", "NOUN") else "to"  # "lent me a stove"
        return None if preposition == "without" else " ".join([*parts, preposition])


def _marker(word: Token, party: Token) -> Token | None:
    """What ties a party to a predicate as its complement: the preposition, or else the object or owner itself.

    In "left the press to her apprentice, Nell" it is "to" for Nell, and there is none for "her".
    """
    chain = [party, *party.ancestors]
    if word not in chain[1:]:
        return None
    steps = [token for token in chain[: chain.index(word)] if token.dep_ not in ("conj", "appos") or token.head == word]
    shape = [token.dep_ for token in reversed(steps)]
    if len(steps) == 1:
        return steps[0] if shape[0] in (_OBJECTS if word.pos_ == "VERB" else ("poss",)) else None
    if shape[0] == "dobj" and shape[1:] == ["prep", "pobj"]:
        return steps[1]
    if shape[0] not in _PREPOSITIONS or shape[1] != "pobj":
        return None
    if shape[2:] == ["prep", "pobj"]:
        return _inner_marker(*steps)
    return steps[1] if len(steps) == 2 else None


def _inner_marker(party: Token, inner: Token, noun: Token, outer: Token) -> Token | None:
    """ "In the village of Elm" is in Elm; "born on 3 May 1850 in Leeds" is often parsed as a date in Leeds."""
    if inner.lower_ == "of":
        return outer if noun.lower_ in words("noun.place") else None
    return inner if "DATE" in (noun.ent_type_, party.ent_type_) else None
