"""The nodes that get no individual of their own, because they fold into a neighbour.

A node folds only when nothing would be lost. In "a big ball" `big` becomes a quality of the ball, but in
"a very big ball" it stays an individual, so that `very` has something to hang on.
"""

from hopstone.rdf import lexicon, tables
from hopstone.rdf.nodes import Constant, Edge, Node, is_operand


def is_quality(node: Node) -> bool:
    return not node.predicate and (node.concept in lexicon.DETERMINERS or node.concept in tables.qualities())


def is_name(node: Node) -> bool:
    """`:name (n / name :op1 "Ann" :op2 "Lee")` is one string."""
    return (
        node.concept == "name"
        and {edge.role for edge in node.incoming} == {"name"}
        and bool(node.edges)
        and all(is_operand(edge.role) and isinstance(edge.target, Constant) for edge in node.edges)
    )


def is_bare_modifier(node: Node) -> bool:
    """A single word under `:mod`: "that boy", "big ball", "opera house". "His" and "which" are not such words."""
    pronoun = node.concept in lexicon.RENAMED and node.concept not in lexicon.DEMONSTRATIVES
    return _only_role(node) == "mod" and not (node.edges or node.predicate or pronoun)


def is_ordinal(node: Node) -> bool:
    """`:ord (o / ordinal-entity :value 2)`, "the second planet"."""
    value = node.constant("value") or ""
    return _only_role(node) == "ord" and len(node.edges) == 1 and value.isascii() and value.isdigit()


def is_unknown(node: Node) -> bool:
    """What a question asks for, where it says no more about it: "Where did she sing?"."""
    return node.concept == "amr-unknown" and bool(node.incoming) and not node.edges


def is_sentence_list(node: Node) -> bool:
    return node.concept == "multi-sentence" and not node.incoming and all(e.role.startswith("snt") for e in node.edges)


def preposition_object(node: Node) -> Node | None:
    """The house, in `:location (n / near :op1 (h / house))`."""
    return _only_operand(node) if node.concept in lexicon.PREPOSITIONS and _only_role(node) else None


def conceded(node: Node) -> Node | None:
    """The rain, in `:concession (e / even-if :op1 (r / rain-01))`."""
    return _only_operand(node) if node.concept == "even-if" and _only_role(node) == "concession" else None


def copula_subject(node: Node) -> Node | None:
    """Ann, in `(l / lawyer :domain Ann)`, "Ann is a lawyer", and in `(t / tall :domain Ann)`.

    The lawyer is Ann, so what is said of the lawyer is said of her. That does not hold for "Ann is not a
    lawyer", "Ann was a lawyer in 1890" or "Ann is very tall", where it is said of her being so.
    """
    subjects = node.targets("domain")
    if len(subjects) != 1 or not isinstance(subject := subjects[0], Node) or subject.targets("domain"):
        return None
    if node.predicate or node.concept in lexicon.RENAMED or node.concept in lexicon.GROUPS:
        return None
    if subject.concept == "amr-unknown" or not all(map(_leads_to_clause, node.incoming)):
        return None
    if is_quality(node):
        return subject if len(node.edges) == 1 and all(e.role.startswith("snt") for e in node.incoming) else None
    return subject if is_asserted(node) and not node.targets("time") else None


def is_asserted(node: Node) -> bool:
    """Neither denied, asked, ordered nor made conditional."""
    return not any(edge.role in ("polarity", "mode", "condition") for edge in node.edges)


def _leads_to_clause(edge: Edge) -> bool:
    return edge.role.startswith(("ARG", "snt")) or edge.source.concept == "and"


def _only_role(node: Node) -> str | None:
    return node.incoming[0].role if len(node.incoming) == 1 else None


def _only_operand(node: Node) -> Node | None:
    """The operand of a node that has nothing else, unless that might fold away in its turn."""
    operand = node.edges[0].target if [edge.role for edge in node.edges] == ["op1"] else None
    if isinstance(operand, Node) and operand.concept not in lexicon.PREPOSITIONS and operand.concept != "amr-unknown":
        return operand
    return None
