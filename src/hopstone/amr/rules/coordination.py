"""Coordination. spaCy chains conjuncts from the first; AMR hangs them all from the conjunction."""

from hopstone.amr.rules.words import CONJUNCTIONS, CONNECTIVES, KIN, MODALS, SPEECH_VERBS
from hopstone.amr.tree import Node

_MODIFIERS = ("amod", "acl", "relcl")


def juxtaposition(node: Node) -> None:
    """The mill closed; the men left. spaCy takes the first clause for a complement of the second."""
    head = node.head
    if node.dep not in ("ccomp", "parataxis") or node.case or node.is_root or "quoted" in node.marks:
        return
    comes_first = node.start < min(head.start, (head.subject or head).start)
    if ";" in node.marks or (head.lemma not in SPEECH_VERBS and (comes_first or node.dep == "parataxis")):
        node.dep = "conj"


def conjunct_chain(node: Node) -> None:
    """Ada, Tom and Ruth: every conjunct comes to hang from the first, which keeps the conjunction as a mark.

    In "he sang, and she danced and laughed", a conjunct with a subject of its own keeps the verbs that share it.
    """
    chain = node.having("conj")
    if not chain:
        return
    for conjunct in chain:
        chain += [inner for inner in conjunct.having("conj") if inner.subject or not conjunct.subject]
    for conjunct in [node, *chain]:
        for word in conjunct.having("cc"):
            if word.start > conjunct.start:
                node.mark("conjunction " + CONJUNCTIONS.get(word.lemma, "and"))
                word.drop()
    for conjunct in chain:
        if node.dep in _MODIFIERS and "conjunction or" not in node.marks and not conjunct.subject:
            node.head.adopt(conjunct, node.dep)  # "a tall and quiet man" needs no `and`
        else:
            node.adopt(conjunct)


def shared_dependent(node: Node) -> None:
    """She wrote and directed the film for her father and mother."""
    if node.dep != "conj" or node.is_root:
        return
    first = node.head
    if node.pos == first.pos == "VERB" and all(c.start <= first.start or c.dep == "conj" for c in first.children):
        for child in node.children[:]:
            if (child.dep == "dobj" and "passive" not in first.marks) or (child.dep == "obl" and child.case == "by"):
                trace = first.trace(child, child.dep)
                trace.case = child.case
                trace.mark("optional")
    elif node.lemma in KIN and not node.child("poss") and not node.marks and (owner := first.child("poss")):
        node.trace(owner, "poss")


def coordination(node: Node) -> None:
    """In 1890 he could read but not write."""
    others = node.having("conj")
    if not others:
        return
    concept = next((c for c in ("contrast-01", "or") if f"conjunction {c}" in node.marks), "and")
    conjuncts = sorted([node, *others], key=lambda conjunct: conjunct.start)
    outer = node.wrap("amr-choice" if node.dep == "choice" else concept, "")
    shared = {"?"} | (MODALS.keys() if all(o.tag == "VB" and not o.marks & MODALS.keys() for o in others) else set())
    outer.marks, node.marks = node.marks & (shared | {"quoted"}), node.marks - shared
    if "neither" in node.marks:
        outer.mark("not")
    if (subject := node.subject) and all(other.subject and other.subject.antecedent for other in others):
        for child in node.having("obl", "advcl", "npadvmod"):
            if child.start < subject.start and (child.kind == "date" or child.case in ("after", "when", "if")):
                outer.adopt(child)
    if concept == "contrast-01":
        _contrast(outer, conjuncts)
    else:
        for place, conjunct in enumerate(conjuncts, 1):
            outer.adopt(conjunct, "conjunct", f":op{place}")


def _contrast(outer: Node, conjuncts: list[Node]) -> None:
    *former, latter = conjuncts
    if len(former) == 1:
        outer.adopt(former[0], "conjunct", ":ARG1")
    else:
        group = outer.add(":ARG1", "and")
        for place, conjunct in enumerate(former, 1):
            group.adopt(conjunct, "conjunct", f":op{place}")
    outer.adopt(latter, "conjunct", ":ARG2")


def connective(node: Node) -> None:
    """But she stayed. The other half of the relation lies in an earlier sentence."""
    if node.is_root and node.case == "for" and not any(c.kind == "unknown" for c in node.children):
        node.wrap(*CONNECTIVES["for"]).case = ""
    if node.is_root or node.name or not (node.dep == "cc" or (node.dep == "advmod" and node.lemma in CONNECTIVES)):
        return
    clause = node.head
    if node.lemma in ("so", "yet") and node.dep == "advmod" and node.start > (clause.subject or node).start - 1:
        return
    node.drop()
    if (node.lemma in CONNECTIVES and node.start < clause.start) or node.lemma == "however":
        while clause.dep in ("wrapped", "conjunct") and clause.role in (":op1", ":ARG1", ":ARG2"):
            clause = clause.head
        if clause.is_root or clause.dep == "ccomp":
            clause.wrap(*CONNECTIVES[node.lemma]).marks = clause.marks & {"quoted"}
