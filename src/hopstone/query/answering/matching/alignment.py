"""Laying a question's graph over a sentence's, once for each node that might fill the hole.

Each term of the question goes to the node that is most like it and lies about as far from the answer as the term
lies from the hole. Nothing has to fit exactly, because either graph may be misparsed.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from hopstone.amr.notation import without_sense
from hopstone.english import classes, words
from hopstone.english.morphology import lemma
from hopstone.english.names import Name, fold
from hopstone.query.answering.matching.answer_spans import clause, phrase, with_region
from hopstone.query.answering.matching.kinds import PRONOUNS, kind
from hopstone.query.answering.matching.lexicon import PARAPHRASE, SAME_ROOT, likeness
from hopstone.query.answering.matching.meaning import Edge, Meaning, Node
from hopstone.query.answering.matching.patterns import Question, Term
from hopstone.rdf.tables import roleset

FOUND = 0.5  # a term is in the sentence if some node is this like it
_UNRESOLVED, _NAMESAKE, _SAME_FRAME = 0.6, 0.25, 0.5
_OTHER_SIDE = 0.6  # "studied with", for "taught"
_DECAY = 0.3  # for each edge too many
_STARTS = frozenset({"become", "begin", "start", "first", "join", "year", "appoint"})


class Alignment:
    """`chosen[term, answer]` is the node that a term goes to, and `fit[term, answer]` how like the term it is."""

    def __init__(self, question: Question, meaning: Meaning) -> None:
        self.question, self.meaning = question, meaning
        self.kinds = [kind(meaning, index) for index in range(len(meaning.nodes))]
        self.converse: set[int] = set()  # nodes that tell a relation from its other end: "son" for "father"
        self.likeness = np.array([[self._like(t, i) for i in range(len(meaning.nodes))] for t in question.terms])
        is_outdone = self.likeness < np.minimum(self.likeness.max(axis=0), SAME_ROOT)
        self.likeness[is_outdone] /= 2  # one node cannot well stand for two terms
        self.weights = np.array([term.weight for term in question.terms])
        distances = np.array([term.distance for term in question.terms])
        excess = np.maximum(meaning.distances - np.maximum(distances, 1)[:, None, None], 0)
        self.decay = 1 / (1 + _DECAY * excess)  # by term, answer and node
        worth = self.likeness[:, None, :] * self.decay
        for row, term in enumerate(question.terms):
            if not self.describes_hole(term):
                np.fill_diagonal(worth[row], -1)
        self.chosen: NDArray[np.intp] = worth.argmax(axis=2)
        self.worth: NDArray[np.float64] = np.maximum(worth.max(axis=2), 0)
        self.fit = np.take_along_axis(self.likeness, self.chosen, axis=1) * (self.worth > 0)

    @functools.cached_property
    def answers(self) -> dict[int, tuple[int, int]]:
        """The nodes that say something that the question does not, each with its first and last token."""
        places = {index: self._phrase(index) for index, node in enumerate(self.meaning.nodes) if node.is_said}
        return {index: place for index, place in places.items() if self.novelty(index, *place) > 0}

    def novelty(self, index: int, first: int, last: int) -> float:
        """The share of a phrase's words that are not the question's. Whoever is asked about is no news."""
        terms, node = zip(self.question.terms, self.likeness[:, index], strict=True), self.meaning.nodes[index]
        if self.kinds[index] == "pronoun" or any(
            term.name and (like >= SAME_ROOT or _spells_out(term, node)) for term, like in terms
        ):
            return float(self._is_other_name(index, first))
        tokens = [t for t in self.meaning.tokens[first : last + 1] if t.word not in words("function") or t.is_number]
        said = [token.word for token in tokens if token.word]
        if not said:
            return float(node.is_name and bool(node.entity))
        return sum(not {word, lemma(word)} & self.question.words for word in said) / len(said)

    def describes_hole(self, term: Term) -> bool:
        hole = self.question.hole
        return hole is None or hole.focus in term.words

    def placed(self, answer: int) -> dict[int, int]:
        """The sentence's node for each node of the question that has one."""
        rows = zip(self.question.terms, self.chosen[:, answer], self.fit[:, answer], strict=True)
        return {term.node: int(node) for term, node, fit in rows if fit >= FOUND}

    def role(self, edge: Edge) -> str:
        """An edge's role as the question would see it, if the sentence tells the same thing from its other side."""
        link = self.question.link
        if link and edge.role.startswith("ARG") and has_doer(edge.frame, without_sense(link.frame)):
            called = role_words(edge.frame, edge.role)
            return next((role for role in ("ARG0", "ARG1", "ARG2") if called & role_words(link.frame, role)), edge.role)
        is_turned = edge.source in self.converse and edge.role in ("ARG0", "ARG1")
        return {"ARG0": "ARG1", "ARG1": "ARG0"}[edge.role] if is_turned else edge.role

    def _is_other_name(self, index: int, first: int) -> bool:
        """ "Ellen Andrews", when the question is what Janet Patey called herself."""
        word, hole = self.meaning.tokens[first].word, self.question.hole
        is_new = not {token.word for token in self.meaning.tokens[first : self.meaning.nodes[index].last + 1]} <= (
            self.question.words
        )
        return bool(hole and hole.want == "name" and is_new and word not in words("function"))

    def _phrase(self, index: int) -> tuple[int, int]:
        want = self.question.hole.want if self.question.hole else ""
        if want == "reason" and self.kinds[index] in ("action", "quality"):
            return clause(self.meaning, index)
        is_moment = want == "time" and bool(self.question.words & _STARTS)
        first, last = phrase(self.meaning, index, whole=not is_moment)
        return first, with_region(self.meaning, index, last) if want == "place" else last

    def _like(self, term: Term, index: int) -> float:
        node = self.meaning.nodes[index]
        if term.is_name:
            return _same_name(term, node)
        like = max((likeness(asked, said) for asked in term.words for said in node.words), default=0.0)
        like *= like >= SAME_ROOT or not node.is_name
        if like < SAME_ROOT and self._is_converse(term, index):
            self.converse.add(index)
            return SAME_ROOT
        if node.is_name and node.concepts[0] != "person":
            like = max(like, PARAPHRASE * max(likeness(asked, node.concepts[0]) for asked in term.words))
        if self._is_calling(term, index):
            return max(like, PARAPHRASE)
        if like < FOUND and any(has_doer(concept, word) for concept in node.concepts for word in term.words):
            return _OTHER_SIDE
        frames = _frames(tuple(self.question.meaning.nodes[term.node].concepts)) & _frames(tuple(node.concepts))
        return max(like, _SAME_FRAME) if frames and like else like

    def _is_calling(self, term: Term, index: int) -> bool:
        """ "Printer" is an occupation, and "father" is not."""
        is_asked = not term.words.isdisjoint(words("matching.wanted.calling"))
        return is_asked and self.kinds[index] == "someone" and self.meaning.nodes[index].words.isdisjoint(words("kin"))

    def _is_converse(self, term: Term, index: int) -> bool:
        """The question's "father" is the sentence's "son of Tom", but not its "son of Ada"."""
        said = self.meaning.nodes[index].words
        for relation in (r for r in ("parent", "child", "spouse", "sibling", "teacher") if self._tells(r, said)):
            others = [self.meaning.nodes[e.target] for e in self.meaning.edges if e[:2] == (index, "ARG1")]
            genders = {Name.parse(self._text(other)).usual_gender for other in others if other.is_said}
            sexes = ("female", "male") if not genders or "" in genders else genders
            fitting = {word for sex in sexes for word, of in classes(f"matching.{sex}").items() if of == relation}
            if term.words & {relation, *fitting}:
                return True
        return False

    @staticmethod
    def _tells(relation: str, said: frozenset[str]) -> bool:
        return not said.isdisjoint(words(f"matching.converse.{relation}"))

    def _text(self, node: Node) -> str:
        return self.meaning.text[slice(*self.meaning.span(node.first, node.last))]


def _spells_out(term: Term, node: Node) -> bool:
    """ "Ada Mary Vane", when the question says "Mary Vane"."""
    asked = term.words - words("honorific")
    return (
        len(asked) > 1
        and asked < node.words
        and node.concepts[:1] == ["person"]
        and not words("generation") & node.words
    )


def _same_name(term: Term, node: Node) -> float:
    """Entities decide where both sides have one; otherwise the words do."""
    name = term.name
    if name and node.entity in name.entities:
        return 1.0
    if node.concepts[:1] and node.concepts[0] in PRONOUNS and not node.entity:
        is_person = bool(name and name.type == "person")
        fits = name and is_person == (node.concepts[0] != "it")
        return (_UNRESOLVED if node.concepts[0] in ("he", "she") else FOUND) if fits else 0.0
    asked, said = term.words - words("function", "honorific"), node.words - words("function", "honorific")
    shared = sum(max((likeness(word, other) for other in said), default=0) >= SAME_ROOT for word in asked)
    if not shared:
        return 0.0
    if name and name.type == "person" and name.entities and node.entity:
        return FOUND if said - PRONOUNS < asked else _NAMESAKE
    return SAME_ROOT * (shared / len(asked) + shared / max(len(said), shared)) / 2


@functools.lru_cache(maxsize=1 << 13)
def _frames(concepts: tuple[str, ...]) -> frozenset[str]:
    """The FrameNet frames that these concepts evoke."""
    return frozenset(frame for concept in concepts if (found := roleset(concept)) for frame in found.frames)


@functools.lru_cache(maxsize=1 << 15)
def has_doer(concept: str, verb: str) -> bool:
    """Whether one of a frame's roles is that of whoever does this: `study-01` has a teacher, and `buy-01` a seller."""
    doers = {f"{verb}er", f"{verb}r", f"{verb}or"}
    return any(doers & role_words(concept, role) for role in ("ARG1", "ARG2", "ARG3"))


@functools.lru_cache(maxsize=1 << 13)
def role_words(frame: str, role: str) -> frozenset[str]:
    """What PropBank calls the filler of a role.

    >>> role_words("study-01", "ARG2")
    frozenset({'teacher'})
    """
    found = roleset(frame)
    return frozenset(fold(found.roles.get(role, "") if found else "")[:3]) - words("function") - {"entity", "thing"}
