"""Questions, commands and exclamations."""

from hopstone.amr.rules.words import MODALS, WH_ROLES
from hopstone.amr.tree import Node

_NOT_COMMANDS = {"to", "will", "would", "shall", "did", "?", "copular", *MODALS}
_EXCLAMATIONS = ("ah", "alas", "hum", "hurrah", "oh")


def fronted_object(node: Node) -> None:
    """Which books did Vane print? spaCy often takes the fronted phrase for a second subject, or for nothing."""
    if "asks" not in node.marks:
        return
    phrase = node
    while phrase.dep in ("det", "amod", "advmod", "poss") and phrase.head.pos in ("NOUN", "ADJ", "PROPN"):
        phrase = phrase.head
    verb = phrase.head
    lacks_only_an_object = not verb.child("dobj") and any(subject is not phrase for subject in verb.having("nsubj"))
    if "do" in verb.marks and phrase.dep in ("nsubj", "dep", "npadvmod", "ccomp") and lacks_only_an_object:
        phrase.dep = "dobj"


def question_word(node: Node) -> None:
    """Who came, from which town, and with how many men?"""
    if "asks" not in node.marks:
        return
    node.concept, node.kind, head = "amr-unknown", "unknown", node.head
    if (
        node.lemma == "how"
        and head.lemma in ("many", "much", "long", "often")
        and not (head.subject and head.lemma == "long")
    ):
        role = {"long": ":duration", "often": ":frequency"}.get(head.lemma, ":quant")
        head.promote(node)
        if role != ":quant" or node.dep in ("amod", "nummod", "det"):
            node.role = role
    elif node.lemma == "how" and head.pos in ("ADJ", "ADV"):
        node.role = node.role or ":quant"
    elif node.dep == "det" and head.lemma in ("year", "month", "century", "decade") and head.dep != "nsubj":
        head.concept, head.kind, node.role = "date-entity", "date", f":{head.lemma}"
    elif node.dep == "det":
        node.role = node.role or ":mod"
    elif node.dep == "advmod" and node.lemma != "where":
        node.role = node.role or WH_ROLES.get(node.lemma, "")


def alternatives(node: Node) -> None:
    """Who was born first, Tom or Ada? The answer is one of the two."""
    if "conjunction or" not in node.marks or node.dep not in ("npadvmod", "appos", "dep") or not node.name:
        return
    clause = [node, *node.ancestors()][-2]
    unknown = next((word for word in clause.descendants() if word.kind == "unknown"), None)
    if unknown and unknown.start < node.start and unknown not in node.descendants():
        unknown.adopt(node, "choice", ":domain")


def yes_or_no(node: Node) -> None:
    """Did she marry?"""
    if "?" in node.marks:
        node.add(":polarity", "amr-unknown")


def command(node: Node) -> None:
    """Send me the proofs."""
    if node.tag != "VB" or node.pos != "VERB" or node.subject or node.marks & _NOT_COMMANDS:
        return
    if (node.is_root or "quoted" in node.marks) and not any(child.kind == "unknown" for child in node.children):
        addressee = node.add("", "you")
        addressee.dep, addressee.kind, addressee.pos, addressee.lemma = "nsubj", "pronoun", "PRON", "you"
        for verb in [node, *(other for other in node.having("conj") if other.tag == "VB" and not other.subject)]:
            verb.set(":mode", "imperative")
        if please := node.modifier(("please",)):
            please.drop()
            node.set(":polite", "+")


def exclamation(node: Node) -> None:
    """Alas!"""
    if node.concept in _EXCLAMATIONS:
        node.set(":mode", "expressive")
