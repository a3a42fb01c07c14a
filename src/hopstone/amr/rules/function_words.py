"""Function words leave the tree, and what they said stays behind as a mark or a case on their content word."""

from hopstone.amr.rules.words import DEMONSTRATIVES, MODALS, NEGATIONS, PRONOUNS, SEMI_MODALS, WH_WORDS
from hopstone.amr.tree import Node

_EMPHATIC = {("own", "amod"), ("both", "dep"), ("both", "advmod"), ("all", "dep")}
_CONTRACTED = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would"}


def article(node: Node) -> None:
    """The mayor's wife had no key."""
    if node.concept:
        return
    if node.lemma in ("a", "an", "the") and node.pos != "NOUN":
        node.head.mark("the" if node.lemma == "the" else "a")
        node.drop()
    elif node.lemma == "neither" and node.head.child("conj"):
        node.head.mark("neither")
        node.drop()
    elif node.lemma in ("no", "neither") and node.dep in ("det", "neg", "advmod"):
        governor = node.head.head if node.head.dep == "dobj" else node.head
        governor.mark("not")
        node.drop()
    elif node.tag == "POS" or node.dep in ("case", "preconj") or (node.lemma, node.dep) in _EMPHATIC:
        node.drop()


def auxiliary(node: Node) -> None:
    """It could have been sold."""
    if node.concept or not (node.dep in ("aux", "auxpass") or (node.tag == "MD" and node.dep != "ROOT")):
        return
    verb = node.head
    verb.mark("passive" if node.dep == "auxpass" else _CONTRACTED.get(node.lemma, node.lemma))
    if node.lemma == "be" and verb.tag == "VBN":
        verb.mark("passive")
    node.drop()


def negation(node: Node) -> None:
    """She never returned, and perhaps did not want to."""
    if node.concept or node.dep == "cc" or node.is_root:
        return
    if node.lemma == "any-more":
        node.concept, node.role = "anymore", ":time"
    elif node.lemma in NEGATIONS:
        if only := node.head.modifier(("only",)):
            only.drop()
        else:
            node.head.mark("not")
        if node.lemma in ("never", "no-longer"):
            node.concept, node.role = ("ever", ":time") if node.lemma == "never" else ("no-longer", ":time")
        else:
            node.drop()
    elif node.dep == "advmod" and node.lemma in MODALS:
        node.head.mark(node.lemma)
        node.drop()


def subordinator(node: Node) -> None:
    """He left because it rained, when the bell rang."""
    is_adverb = node.lemma in ("when", "whenever", "where") and node.head.dep == "advcl" and "asks" not in node.marks
    if not node.concept and (node.dep == "mark" or is_adverb):
        node.head.case = node.head.case or node.lemma
        node.drop()


def preposition(node: Node) -> None:
    """A letter from Leeds: the object takes the preposition's place."""
    if node.concept:
        return
    target = node.child("pobj", "pcomp")
    if target and node.dep != "mark":
        measure = node.child("npadvmod")
        dep = node.dep if node.dep in ("conj", "ROOT") else "advcl" if target.pos in ("VERB", "AUX") else "obl"
        case = node.lemma
        node.promote(target)
        target.dep, target.case = dep, case
        if measure:
            measure.dep = "measure"
        preposition(target)  # "from under the bridge"
    elif node.dep in ("prep", "agent", "dative") and node.pos in ("ADP", "SCONJ", "PART"):
        _stranded(node)


def _stranded(node: Node) -> None:
    """Who was she married to?"""
    if complement := node.child("amod", "advmod", "acomp"):
        node.promote(complement)
        complement.dep, complement.case = "obl", node.lemma
        return
    for candidate in node.head.having("dobj", "dep", "pobj", "attr"):
        if candidate.start < node.head.start:
            candidate.dep, candidate.case = "obl", node.lemma
            break
    else:
        node.head.mark(f"stranded {node.lemma}")
    node.drop()


def semi_modal(node: Node) -> None:
    """She had to leave; he was going to stay."""
    modal = SEMI_MODALS.get(node.lemma)
    verb = node.child("xcomp") if modal and not node.concept else None
    if not modal or not verb or "to" not in verb.marks or node.child("dobj", "obl") or "passive" in node.marks:
        return
    if (node.lemma == "go" and node.tag != "VBG") or (node.lemma == "use" and node.tag != "VBD"):
        return
    verb.marks -= {"to"}
    node.promote(verb)
    verb.mark(modal)


def pronoun(node: Node) -> None:
    """He himself told them these things."""
    text = node.text.lower()
    if node.pos == "PRON" and text.endswith(("self", "selves")) and node.dep in ("appos", "npadvmod"):
        node.drop()
    elif node.concept:
        return
    elif text in PRONOUNS and node.pos in ("PRON", "DET") and node.text != "US":
        node.concept = node.lemma = PRONOUNS[text]
        node.kind = "pronoun"
    elif text in DEMONSTRATIVES:
        node.lemma = DEMONSTRATIVES[text]
    elif text in WH_WORDS:
        node.lemma = text
    elif text in ("people", "folk"):
        node.concept = node.kind = "person"
