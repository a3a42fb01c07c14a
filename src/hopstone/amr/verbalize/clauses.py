"""Clauses: which role is the subject, what goes first in a question, and the order of the rest."""

from collections.abc import Sequence

from hopstone.amr.notation import is_frame
from hopstone.amr.verbalize import inflection, lexicon, verbs, words
from hopstone.amr.verbalize.modifiers import adjective, adjunct, trailing
from hopstone.amr.verbalize.shapes import (
    ARGUMENT,
    arguments,
    is_asked,
    is_coordination,
    is_event,
    is_quality,
    is_unknown,
    subject,
    subject_role,
)
from hopstone.amr.verbalize.speaker import Form, Speaker, enumerate_, join
from hopstone.amr.verbalize.tree import OPERAND, Edge, Node, walk


def clause(speaker: Speaker, node: Node, form: Form, understood: Sequence[Node | None]) -> str:
    if node in speaker.said or not is_event(node) or node.concept == "rate-entity-91":
        return speaker.phrase(node, "subject")
    speaker.said.add(node)
    with speaker.scope():
        if node.operands and not is_frame(node.concept):
            return _coordination(speaker, node, form, understood)
        return _Clause(speaker, node, form, understood).say()


def _coordination(speaker: Speaker, node: Node, form: Form, understood: Sequence[Node | None]) -> str:
    """As in "She died in 1882 and was buried in London." A subject is not repeated."""
    members, conjunction = node.operands, words.CONJUNCTIONS.get(node.concept, "and")
    said: list[str] = []
    node.edges = [edge for edge in node.edges if not OPERAND.fullmatch(edge.role)]
    opening = _take_adverbs(node, words.OPENING_ADVERBS)
    speaker.past = speaker.past or any(verbs.tense(member, False) == "past" for member in members)
    previous, new_subject = None, False
    for member in members:
        member.mood = node.mood if member.mood == "statement" and node.mood != "exclamation" else member.mood
        member.negative = member.negative or node.negative
        doer = subject(member) if is_event(member) else None
        repeats = doer is previous and member.mood != "question"
        new_subject = bool(said) and not repeats
        said.append(speaker.clause(member, form, [*understood, previous] if repeats else understood))
        previous = doer
    if len(said) == 1:
        return join(conjunction, opening, said[0], trailing(speaker, node))
    if new_subject or conjunction == "but":
        said[-2] += ","
    return join(opening, enumerate_(said, conjunction), trailing(speaker, node))


def _take_adverbs(node: Node, adverbs: frozenset[str]) -> str:
    """The plain adverbs of one position in the clause. A connective belongs to the first."""
    taken = [
        edge
        for edge in node.edges
        if edge.role == ":opening"
        or (edge.node.concept in adverbs and edge.role in words.ADVERBIAL_ROLES and _is_bare(edge.node))
    ]
    node.edges = [edge for edge in node.edges if edge not in taken]
    return join(*(lexicon.lemma(edge.node.concept) for edge in sorted(taken, key=lambda edge: edge.role != ":opening")))


def _is_bare(node: Node) -> bool:
    return not (node.edges or node.negative or node.name)


class _Clause:
    """One predicate with its roles."""

    def __init__(self, speaker: Speaker, node: Node, form: Form, understood: Sequence[Node | None]) -> None:
        self._speaker, self._node, self._form, self._understood = speaker, node, form, understood
        self._frame = lexicon.frame(node.concept)
        self._is_verb = node.concept != "be" and self._frame.category == "verb"
        role, self._passive = subject_role(node)
        self._subject = node.take(role) if role else None
        self._finite = form in ("main", "finite")
        if self._subject and self._finite and self._is_heavy(self._subject):  # "It is hard to please him"
            node.add(":extraposed", self._subject)
            self._subject = Node("it")

    def say(self) -> str:
        speaker, node, doer = self._speaker, self._node, self._subject
        when = verbs.tense(node, speaker.past)
        speaker.past = when == "past" and node.mood != "command"
        opening, middle = _take_adverbs(node, words.OPENING_ADVERBS), _take_adverbs(node, words.MIDDLE_ADVERBS)
        if node.negative and "ever" in middle.split():
            node.negative, middle = False, middle.replace("ever", "never")
        asked = None if doer and is_asked(doer) else self._take_asked()
        fronted = self._complement(asked) if asked else ""
        inverted = self._form == "main" and (bool(asked) or (node.mood == "question" and not (doer and is_asked(doer))))
        agent = self._say_subject()
        speaker.subject = (speaker.head or doer.head) if doer and doer.head else doer or speaker.subject
        group = verbs.conjugate(node, self._verb(), self._form, when, speaker.subject if doer else None, inverted)
        start = (group.auxiliary, agent) if inverted else (agent, group.auxiliary)
        predicate = "" if self._is_verb or node.concept == "be" else self._predicate()
        rest = [self._complement(edge) for edge in sorted(node.edges, key=self._rank)]
        return join(opening, fronted, *start, group.negation, middle, group.rest, predicate, *rest)

    def _is_heavy(self, doer: Node) -> bool:
        impersonal = not self._is_verb or self._node.concept in words.IMPERSONAL
        return impersonal and is_event(doer) and doer not in self._speaker.said and bool(arguments(doer))

    def _take_asked(self) -> Edge | None:
        for edge in self._node.edges if self._finite else []:
            if is_asked(edge.node) and edge.node not in self._speaker.said and not self._is_clausal(edge):
                self._node.edges.remove(edge)
                return edge
        return None

    def _say_subject(self) -> str:
        doer = self._subject
        if self._node.mood == "command" and self._finite:
            return "" if not doer or doer.concept == "you" else f"let {self._speaker.phrase(doer)}"
        if not doer:
            acts = self._is_verb and lexicon.lemma(self._node.concept) not in words.WEATHER
            return "" if not self._finite else "someone" if acts else "it"
        if doer in self._understood:
            return ""
        return self._speaker.phrase(doer, "subject" if self._finite else "object")

    def _verb(self) -> str:
        word = lexicon.lemma(self._node.concept)
        return "be" if not self._is_verb else f"be {inflection.verb(word, 'VBN')}" if self._passive else word

    def _predicate(self) -> str:
        """The adjective or noun of a frame that is not a verb."""
        quality = Node(self._node.concept)
        graded = (":degree", ":than", ":so-that")
        quality.edges = [
            edge for edge in self._node.edges if edge.role in graded or edge.node.concept in ("so", "very")
        ]
        self._node.edges = [edge for edge in self._node.edges if edge not in quality.edges]
        if self._frame.category == "noun":
            return self._speaker.phrase(quality, article="a")
        return join(adjective(self._speaker, quality), trailing(self._speaker, quality))

    def _rank(self, edge: Edge) -> tuple[int, str]:
        """Objects, then prepositional arguments, then adjuncts with time last, then clauses."""
        if edge.role == ":predicate" or self._is_indirect_object(edge):
            return 0, ""
        if self._is_capacity(edge):
            return 2, ""
        if ARGUMENT.fullmatch(edge.role):
            return 5 if self._is_clausal(edge) else 2 if self._marker(edge) else 1, edge.role
        if edge.role in (":relative", ":result", ":contrast", ":extraposed") or is_event(edge.node):
            return 6, ""
        if edge.role.startswith(":prep-"):
            return 2, edge.role
        return 5 if edge.node.get(":relative") else 4 if edge.role in (":time", ":duration") else 3, ""

    def _is_indirect_object(self, edge: Edge) -> bool:
        is_light = edge.node.concept in words.PRONOUNS or bool(self._node.get(":ARG1") and self._is_told())
        return edge.role == ":ARG2" and self._node.concept in words.DITRANSITIVE and is_light

    def _is_capacity(self, edge: Edge) -> bool:
        """Whether the argument only says what a participant is: "served as mayor", "became a judge"."""
        node, holder = edge.node, edge.node.get(":subject")
        title = node.get(":predicate")
        is_plain = title and not (node.negative or node.modal or (is_quality(title) and title.get(":degree")))
        takes_part = holder is self._speaker.subject or (
            self._node.concept in words.LINKING and holder in self._speaker.said
        )
        reports = self._frame.clauses.get(edge.role) == "that" and self._node.concept not in words.LINKING
        intends = self._node.concept in words.CONTROL | words.RAISING | words.SPEECH
        return bool(is_plain and takes_part and ARGUMENT.fullmatch(edge.role) and not (reports or intends))

    def _is_told(self) -> bool:
        return any(self._is_clausal(edge) for edge in self._node.edges)

    def _marker(self, edge: Edge) -> str:
        if self._is_indirect_object(edge):
            return ""
        if self._node.concept == "marry-01" and edge.role == ":ARG2" and self._node.get(":ARG1"):
            return "to"
        default = "by" if edge.role == ":ARG0" else "" if edge.role == ":ARG1" else "with"
        return self._frame.markers.get(edge.role, default) or ("" if self._is_verb else "of")

    def _is_clausal(self, edge: Edge) -> bool:
        node = edge.node
        if not is_event(node) or node in self._speaker.said or not ARGUMENT.fullmatch(edge.role):
            return False
        if node.get(":poss", ":quant") or is_unknown(node.get(":mod")) or lexicon.category(node.concept) == "noun":
            return node.concept in ("be", "multi-sentence") or is_coordination(node)
        has_noun = lexicon.frame(node.concept).noun and not (node.negative or (is_quality(node) and arguments(node)))
        return (
            not has_noun
            or bool(node.modal)
            or (edge.role in self._frame.clauses and bool(arguments(node) or node.get(":time")))
        )

    def _complement(self, edge: Edge) -> str:
        speaker, node = self._speaker, edge.node
        if edge.role == ":predicate":
            return self._described(node)
        if edge.role == ":extraposed":
            return self._embedded(node, "that" if subject(node) and not subject_role(node)[1] else "to", [])
        if edge.role == ":age" and self._node.concept == "be" and not is_unknown(node):
            return f"{speaker.phrase(node)} old"
        if edge.role == ":among" and self._node.concept == "be" and not self._node.get(":predicate"):
            return f"among {speaker.phrase(node)}"
        if edge.role == ":degree" and node.concept in ("very", "so", "too"):
            return f"{adjunct(speaker, edge)} much"
        if not ARGUMENT.fullmatch(edge.role):
            return adjunct(speaker, edge)
        if self._node.concept in words.SPEECH and edge.role == ":ARG1" and _is_quotation(speaker, node):
            return f", “{speaker.sentence(node)}”"
        if self._is_capacity(edge) and node not in speaker.said:
            said = speaker.clause(node, "participle", [node.get(":subject")])
            return join("" if self._node.concept in words.LINKING else "as", said)
        if self._is_clausal(edge):
            return self._clausal(edge)
        if node is speaker.subject:
            return join(self._marker(edge), speaker.reflexive(node))
        if is_quality(node) and node not in speaker.said:
            return self._described(node)
        marker = self._marker(edge)
        return join(marker, speaker.phrase(node, article="the" if marker not in ("", "as") else "a"))

    def _described(self, node: Node) -> str:
        members = node.operands if is_coordination(node) else [node]
        graded = is_frame(node.concept) and node.get(":degree")
        if node not in self._speaker.said and (graded or all(is_quality(member) for member in members)):
            superlative = (degree := node.get(":degree")) and degree.concept in ("most", "least")
            return join("the" if superlative else "", adjective(self._speaker, node), trailing(self._speaker, node))
        return self._speaker.phrase(node, article="a")

    def _clausal(self, edge: Edge) -> str:
        """As in "to sing", "her to sing", "that she sang", "of singing"."""
        controllers = list(self._speaker.said)
        marker, doer = self._marker(edge), subject(edge.node)
        guess = f"{marker} -ing" if marker not in ("", "to") else "to" if doer in (None, self._subject) else "that"
        style = self._frame.clauses.get(edge.role, guess)
        if not doer and style == "that" and lexicon.category(edge.node.concept) == "verb":
            style = "to"
        elif edge.node.modal:
            style = "that"
        elif doer is self._subject and self._node.concept in words.CONTROL:
            style = "to"
        if self._node.concept in words.BARE_INFINITIVE and not self._passive:
            return self._embedded(edge.node, "to", [self._subject]).replace("to be ", "to ", 1).replace("to ", "", 1)
        objects = self._node.concept not in words.RAISING
        return self._embedded(edge.node, style, controllers if objects else [self._speaker.subject])

    def _embedded(self, node: Node, style: str, controllers: Sequence[Node | None]) -> str:
        if style == "that":
            is_question = node.mood == "question" or any(is_unknown(edge.node) for edge in node.edges)
            return join(
                "whether" if node.mood == "question" else "" if is_question else "that", self._speaker.clause(node)
            )
        if style == "to":
            return self._speaker.clause(node, "to", controllers)
        return join(style.removesuffix("-ing").strip(), self._speaker.clause(node, "-ing", controllers))


def _is_quotation(speaker: Speaker, node: Node) -> bool:
    """Whether the words cannot be reported after "that": they ask, order or exclaim, or say "I" or "you"."""
    if node in speaker.said or node.constant or is_unknown(node) or node.head:
        return False
    inside = [each for each in walk([node]) if each not in speaker.said]
    direct = {"i", "you", "amr-unknown", "multi-sentence", *words.INTERJECTIONS}
    return node.concept == "but" or any(each.mood != "statement" or each.concept in direct for each in inside)
