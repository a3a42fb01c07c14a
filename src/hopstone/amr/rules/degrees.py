"""Comparatives, superlatives and their kin, which AMR writes with `have-degree-91`."""

from hopstone.amr.rules.words import DEGREE_WORDS
from hopstone.amr.tree import Node

_ENDINGS = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_NOT_GRADED = (
    "more",
    "most",
    "less",
    "least",
    "much",
    "many",
    "later",
    "further",
    "latter",
    "upper",
    "rather",
    "earlier",
)


def comparison(node: Node) -> None:
    """Tom was taller than Ada, who had the largest house, and too much pride to sell it."""
    if node.pos not in ("ADJ", "ADV") or node.name or node.text.lower() in _NOT_GRADED or node.kind:
        return
    word = next((c for c in node.having("advmod") if c.text.lower() in DEGREE_WORDS), None)
    level = DEGREE_WORDS[word.text.lower()] if word else _ENDINGS.get(node.tag)
    if not level and (word := node.modifier(("so",))) and any(child.case == "as" for child in node.children):
        level = "equal"  # "not so tall as Ada"
    if not level or (node.lemma == "well" and node.head.lemma in ("know", "remember")):
        return
    subject, head = node.subject, node.head
    is_attributive = node.dep in ("amod", "advmod") and not node.is_root
    frame = node.wrap("have-degree-91", ":ARG2")
    frame.marks, node.marks = node.marks, frozenset()
    degree = frame.add(":ARG3", level)
    if word:
        word.drop()
    _share_out(node, frame, degree)
    if is_attributive:
        frame.role = ":ARG1-of"
        if subject:
            subject.marks -= {"gap"}
        if level == "most" and head.subject and "copular" in head.marks and frame.dep == "amod":
            _rank_subject(frame, head)
    elif subject:
        frame.adopt(subject, role=":ARG1")
        if node.is_frame:
            node.trace(subject, "nsubj")


def _share_out(adjective: Node, frame: Node, degree: Node) -> None:
    for child in [*adjective.children, *(frame.head.children if frame.dep in ("amod", "advmod") else ())]:
        if child.case == "than" or (child.case == "as" and degree.concept == "equal"):
            frame.adopt(child, role=":ARG4")
        elif child.head is not adjective:
            continue
        elif child.lemma in ("much", "far", "even", "a-little") or child.kind == "quantity":
            degree.adopt(child, role=":quant")
        elif degree.concept in ("too", "enough") and child.dep in ("xcomp", "advcl"):
            frame.adopt(child, role=":ARG6")
        elif degree.concept == "most" and child.case in ("of", "among"):
            frame.adopt(child, role=":ARG5")
        elif child.dep in ("conj", "cc", "advcl", "advmod", "ccomp"):
            frame.adopt(child)


def _rank_subject(frame: Node, noun: Node) -> None:
    """Ada was the best printer in Leeds: she has the degree, and the printers are those compared."""
    subject = noun.subject
    if subject is None or noun.is_frame or noun.child("conj"):
        return
    noun.give_place(frame)
    frame.marks, noun.marks = noun.marks, frozenset()
    frame.adopt(subject, role=":ARG1")
    for child in noun.having("cc"):
        frame.adopt(child)
    frame.adopt(noun, "compared", ":ARG5")
    for trace in frame.children[0].having("nsubj"):
        trace.antecedent = subject


def last(node: Node) -> None:
    """Her last opera; but last night is no ordinal."""
    if node.lemma == "last" and node.dep == "amod" and (node.head.marks or node.head.child("poss")):
        node.concept, node.kind, node.role = "ordinal-entity", "ordinal", ":ord"
        node.set(":value", -1)


def greatest_amount(node: Node) -> None:
    """Who wrote the most letters?"""
    if node.dep == "amod" and node.text.lower() == "most" and "the" in node.head.marks:
        node.concept = "most"
        node.wrap("have-quant-91", ":ARG3").role = ":ARG1-of"
