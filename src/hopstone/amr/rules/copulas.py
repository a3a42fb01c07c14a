"""AMR has no "be": the predicate takes the verb's place."""

from hopstone.amr.rules.english import LOCATIVES, RAISING_VERBS, WH_WORDS
from hopstone.amr.tree import Node


def _is_be(node: Node) -> bool:
    return node.lemma in ("be", "'s", "’s") and not node.concept


def existential(node: Node) -> None:
    """There was a well in the yard."""
    if there := node.child("expl"):
        there.drop()
        if _is_be(node) and (thing := node.child("attr", "nsubj", "dobj", "npadvmod")):
            node.promote(thing)


def copula(node: Node) -> None:
    """Ada was a printer, and was in Leeds."""
    if not _is_be(node):
        return
    _order_arguments(node)
    predicate = node.child("acomp") or node.child("attr", "oprd", "dobj")
    place = next((child for child in node.children if _is_place(child)), None)
    if predicate is None and place and (subject := node.subject):
        node.concept = "be-temporally-at-91" if place.kind == "date" or place.lemma == "when" else "be-located-at-91"
        subject.role, place.role = ":ARG1", ":ARG2"
        return
    predicate = predicate or _other_predicate(node)
    if predicate:
        case = predicate.case
        node.promote(predicate)
        predicate.mark("copular", f"copular {case}" if case else "copular")
    elif heir := node.subject or next(iter(node.children), None):
        node.promote(heir)


def _is_place(node: Node) -> bool:
    if node.dep == "obl":
        return node.case in LOCATIVES or node.case in ("before", "after")
    return node.dep == "advmod" and (node.lemma in LOCATIVES or node.lemma == "when")


def _other_predicate(be: Node) -> Node | None:
    for dep in ("xcomp", "ccomp", "obl", "npadvmod", "advmod", "advcl"):
        for child in be.children:
            if child.dep == dep and child.start > be.start:
                if child.subject and (subject := be.subject):  # "the truth is that he left"
                    child.dep, child.case = "csubj", ""
                    return subject
                return child
    return None


def _order_arguments(be: Node) -> None:
    """The predicate is the description, in "Who was the mayor?" and in "Her father was John Vane" too."""
    nominals = be.having("nsubj", "attr")
    if len(nominals) < 2:
        if nominals and not be.subject and (be.child("acomp") or any(map(_is_place, be.children))):
            nominals[0].dep = "nsubj"
        return
    first, second = sorted(nominals, key=lambda nominal: nominal.start)[:2]
    if second.name and first.pos == "NOUN" and not first.modifier(WH_WORDS):
        first, second = second, first
    first.dep, second.dep = "nsubj", "attr"


def dummy_subject(node: Node) -> None:
    """It is hard to say; it seems that he left."""
    if node.dep == "nsubj" and node.concept == "it":
        predicate = node.head
        clause = predicate.child("xcomp", "ccomp")
        if clause and clause.start > predicate.start:
            if predicate.lemma in RAISING_VERBS or "passive" in predicate.marks:
                node.drop()
            elif "copular" in predicate.marks:
                node.drop()
                clause.dep, clause.case = "csubj", ""
