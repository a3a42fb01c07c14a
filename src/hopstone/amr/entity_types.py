"""Choosing a name's type where neither the gazetteer nor a word in it tells: is "Arden" a city or a company?"""

from hopstone.amr.classifier import Classifier, Floats, embed
from hopstone.amr.rules.gazetteer import KIND_TYPES
from hopstone.amr.rules.names import UNTYPED, set_type
from hopstone.amr.tree import Node


def untyped_names(top: Node) -> list[Node]:
    return [node for node in top.descendants() if node.concept == UNTYPED]


def features(node: Node) -> list[str]:
    """The description of a name that the classifier sees."""
    slot, parts = f"{node.dep} {node.case}", node.name.split() or [""]
    shape = "acronym" if node.name.isupper() else f"{min(len(parts), 4)} words"
    return [
        f"kind {node.kind}",
        f"spacy {node.entity}",
        slot,
        f"{slot}|{node.head.lemma}",
        f"under {node.head.lemma}",
        f"{node.kind}|{shape}",
        f"{node.kind}|{'the' in node.marks}",
        f"ends {parts[-1][-2:]}",
    ]


def allowed_types(node: Node) -> tuple[str, ...]:
    """The types that agree with the name's kind; none in particular if that is unknown or a mere guess of spaCy's."""
    return KIND_TYPES.get(node.kind, ()) if node.referent is not None or node.kind == "group" else ()


def choose_types(top: Node, classifier: Classifier, vectors: Floats) -> None:
    """Give a type to every name that has none yet."""
    nodes = untyped_names(top)
    if not nodes:
        return
    scores = classifier.scores([features(node) for node in nodes], embed(vectors, [node.vector for node in nodes]))
    for node, row in zip(nodes, scores.tolist(), strict=True):
        score = dict(zip(classifier.labels, row, strict=True))
        set_type(node, max(allowed_types(node) or score, key=lambda label: score.get(label, -99.0)))
