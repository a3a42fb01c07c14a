"""Words that stand for the same thing within one sentence share a variable."""

from hopstone.amr.rules.words import PEOPLE, SPEECH_VERBS
from hopstone.amr.tree import Node


def speaker(node: Node) -> None:
    """ "I am tired," said the clerk: the clerk is."""
    if "quoted" in node.marks and node.head.lemma in SPEECH_VERBS and (subject := node.head.subject):
        for word in node.descendants():
            if word.concept == "i" and word is not subject:
                word.corefer(subject)


def link_references(top: Node) -> None:
    """The clerk lost his pen, and he blamed me for my haste."""
    nodes = sorted((n for n in top.descendants() if not n.constant and n.end), key=lambda node: node.start)
    referents: dict[int, Node] = {}
    for node in sorted((n for n in nodes if n.referent is not None), key=lambda node: "pronoun" in node.marks):
        node.corefer(referents.setdefault(node.referent or 0, node))
    pronouns: dict[str, Node] = {}
    subjects: list[Node] = []
    for node in nodes:
        if node.antecedent:
            continue
        if node.kind == "pronoun":
            noun = next((subject for subject in reversed(subjects) if _agrees(node, subject)), node)
            node.corefer(pronouns.setdefault(node.concept, noun))
        elif node.dep in ("nsubj", "nsubjpass") and node.pos in ("NOUN", "PROPN"):
            subjects.append(node)


def _agrees(pronoun: Node, noun: Node) -> bool:
    is_plural = noun.tag in ("NNS", "NNPS") or noun.concept == "and"
    is_person = noun.kind == "person" or noun.lemma in PEOPLE or noun.head.lemma in SPEECH_VERBS
    is_fellow_argument = any(sibling.resolve() is noun for sibling in pronoun.head.children)
    if noun in pronoun.ancestors() or (is_fellow_argument and not pronoun.text.endswith(("self", "selves"))):
        return False  # "his wife" is not he, nor is "him" in "Tom saw him"
    if pronoun.concept == "they":
        return is_plural
    if pronoun.concept in ("he", "she"):  # a named person's pronouns are the caller's to resolve, if it has begun to
        return is_person and not is_plural and noun.referent is None
    return pronoun.concept == "it" and not is_person and not is_plural
