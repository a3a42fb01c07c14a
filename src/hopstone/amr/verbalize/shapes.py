"""Questions about a node that decide which construction says it."""

import re

from hopstone.amr.notation import is_frame
from hopstone.amr.verbalize import lexicon, words
from hopstone.amr.verbalize.tree import Node

ARGUMENT = re.compile(r":ARG\d")


def is_coordination(node: Node) -> bool:
    return node.concept in words.CONJUNCTIONS and not node.constant and bool(node.operands)


def is_event(node: Node) -> bool:
    """Whether the node can be said as a clause. A coordination can if one of its members can."""
    members = node.operands if is_coordination(node) else [node]
    return any(not each.constant and not each.name and _is_predicate(each) for each in members)


def _is_predicate(node: Node) -> bool:
    return node.concept in ("be", "multi-sentence") or is_frame(node.concept)


def is_unknown(node: Node | None) -> bool:
    return node is not None and node.concept == "amr-unknown"


def is_person(node: Node) -> bool:
    return node.personal or node.concept in words.PEOPLE


def is_quality(node: Node) -> bool:
    """Whether the node is an adjective or an adverb."""
    return not (node.constant or node.name or node.head) and lexicon.category(node.concept) in ("adjective", "adverb")


def is_plural(node: Node) -> bool:
    """AMR has no number, so a noun is plural only if something says that there are several."""
    if node.plural or node.concept in ("we", "they", "you", "these", "those"):
        return True
    if is_coordination(node):
        return node.concept == "and"
    if node.name or node.concept in words.STANDALONE or node.concept in words.PRONOUNS:
        return False
    counted = not lexicon.is_mass(node.concept) and node.concept not in words.UNIQUE
    if quantity := node.get(":quant"):
        return _is_many(quantity, counted)
    return counted and any(edge.role == ":mod" and edge.node.concept in words.PLURAL_QUANTIFIERS for edge in node.edges)


def _is_many(quantity: Node, counted: bool) -> bool:
    number = next(iter(quantity.operands), quantity)  # "about 30"
    if number.constant:
        return number.concept != "1"
    return counted and quantity.concept not in ("each", "every", "little", "much", "half", "no", "any")


def is_asked(node: Node, depth: int = 3) -> bool:
    """Whether the phrase holds a question word or a gap, and so goes first: "who", "whose son", "how tall"."""
    inside = (edge.node for edge in node.edges if edge.role in (":mod", ":poss", ":quant", ":degree", ":ord"))
    if node.head or is_unknown(node):
        return True
    return depth > 0 and node.concept != "be" and any(is_asked(each, depth - 1) for each in inside)


def arguments(node: Node) -> list[Node]:
    return [edge.node for edge in node.edges if ARGUMENT.fullmatch(edge.role)]


def subject_role(node: Node) -> tuple[str | None, bool]:
    """The role that is the subject of the node's clause, and whether the clause is then passive."""
    if node.concept == "be":
        return ":subject", False
    frame = lexicon.frame(node.concept)
    roles = sorted(edge.role for edge in node.edges if ARGUMENT.fullmatch(edge.role))
    if frame.category == "verb" and _is_named_by_its_agent(node) and frame.markers.get(":ARG1") == "":
        return ":ARG1", True
    if active := [role for role in roles if role in frame.subjects]:
        return active[0], False
    promoted = [role for role in roles if role == ":ARG0" or not frame.markers.get(role)]
    if not promoted and roles[:1] == [":ARG1"] and (frame.category != "verb" or len(roles) > 1):
        promoted = roles
    return (promoted[0], frame.category == "verb") if promoted else (None, False)


def _is_named_by_its_agent(node: Node) -> bool:
    """As in "a poem written by Lamb", which reads better than "a poem which Lamb wrote"."""
    agent, patient = node.get(":ARG0"), node.get(":ARG1")
    is_state = lexicon.lemma(node.concept) in words.STATES
    return bool(agent and agent.name and patient and patient.head and not is_person(patient.head) and not is_state)


def subject(node: Node) -> Node | None:
    clause = node.operands[0] if is_coordination(node) else node
    role, _ = subject_role(clause)
    return clause.get(role) if role else None
