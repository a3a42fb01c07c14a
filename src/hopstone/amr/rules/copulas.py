"""AMR has no "be": the predicate takes the verb's place."""

from hopstone.amr.rules.words import LOCATIVES, RAISING_VERBS
from hopstone.amr.tree import Node

_POSSESSIVES = ("mine", "yours", "his", "hers", "ours", "theirs")
_RELATIONS = {
    "'s": ("belong-01", ":ARG0", ":ARG1"),
    "like": ("resemble-01", ":ARG1", ":ARG2"),
    "as-if": ("resemble-01", ":ARG1", ":ARG2"),
    "from": ("be-from-91", ":ARG1", ":ARG2"),
    "because": ("cause-01", ":ARG1", ":ARG0"),
    "because-of": ("cause-01", ":ARG1", ":ARG0"),
    "due-to": ("cause-01", ":ARG1", ":ARG0"),
}


def _is_be(node: Node) -> bool:
    return node.lemma in ("be", "'s", "’s") and not node.concept


def existential(node: Node) -> None:
    """There was a well in the yard."""
    there = node.child("expl")
    if not there and _is_be(node) and not node.child("obl") and (last := node.modifier(("there",))):
        there = last if any("asks" in word.marks for word in node.descendants()) else None  # "how many are there?"
    if there:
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
        _become_predicate(node, predicate)
    elif heir := node.subject or next(iter(node.children), None):
        node.promote(heir)


def _become_predicate(be: Node, predicate: Node) -> None:
    case = "'s" if predicate.text.lower() in _POSSESSIVES and predicate.kind == "pronoun" else predicate.case
    if case in _RELATIONS and (subject := be.subject):  # "he is from Leeds", "it is mine"
        be.concept, subject.role, predicate.role = _RELATIONS[case]
        predicate.case = ""
        return
    for second in predicate.having("appos"):  # "he was a painter, the son of an engraver"
        if not second.name and not predicate.name and second.pos == "NOUN":
            second.dep = "conj"
    be.promote(predicate)
    predicate.mark("copular", f"copular {case}".strip())
    if case == "without":
        predicate.mark("not")


def _is_place(node: Node) -> bool:
    if node.dep == "obl":
        return node.case in LOCATIVES or node.case in ("before", "after")
    return node.dep == "advmod" and (node.lemma in LOCATIVES or node.lemma == "when")


def _other_predicate(be: Node) -> Node | None:
    for dep in ("xcomp", "ccomp", "obl", "npadvmod", "advmod", "advcl"):
        for child in be.children:
            if child.dep == dep and child.start > be.start:
                subject = be.subject
                if not subject or not child.subject or child.case in _RELATIONS:
                    return child
                if subject.concept == "it":  # "it may be that he left"
                    subject.drop()
                    return child
                child.dep, child.case = "csubj", ""  # "the truth is that he left"
                return subject
    return None


def _order_arguments(be: Node) -> None:
    """The predicate is the description, in "Who was the mayor?" and in "Her father was John Vane" too."""
    nominals = be.having("nsubj", "attr")
    if len(nominals) < 2:
        if nominals and not be.subject and (be.child("acomp") or any(map(_is_place, be.children))):
            nominals[0].dep = "nsubj"
        return
    first, second = sorted(nominals, key=lambda nominal: nominal.start)[:2]
    asks_for_description = first.modifier(("what", "whose"))  # "whose son was the miller?"
    if first.pos == "NOUN" and (asks_for_description or (second.name and not first.modifier(("which",)))):
        first, second = second, first
    first.dep, second.dep = "nsubj", "attr"


def dummy_subject(node: Node) -> None:
    """It is hard to say; it seems that he left."""
    if node.dep in ("nsubj", "nsubjpass") and node.concept == "it":
        predicate = node.head
        clause = predicate.child("xcomp", "ccomp")
        if "copular" in predicate.marks and not clause:
            clause = next((child for child in predicate.having("advcl") if "to" in child.marks), None)
        if clause and clause.start > predicate.start:
            if predicate.lemma in RAISING_VERBS or "passive" in predicate.marks:
                node.drop()
            elif "copular" in predicate.marks:
                node.drop()
                clause.dep, clause.case = "csubj", ""
