"""Prepositions and subordinators that decide a role by themselves, or that AMR keeps as concepts."""

from hopstone.amr.rules.words import CASE_ROLES, SPATIAL_RELATIONS, TEMPORAL_RELATIONS
from hopstone.amr.tree import SUBJECTS, Node

_PLACE_ROLES = (":location", ":direction", ":path", ":destination", ":source")


def evident_role(node: Node) -> None:
    """She left because of the rain, although she had promised to stay."""
    if node.role:
        return
    if node.case in CASE_ROLES:
        node.role = CASE_ROLES[node.case]
    elif node.case == "if" and node.dep == "advcl":
        node.role = ":condition"
    elif node.dep in SUBJECTS and not node.head.is_frame:
        node.role = ":domain"
    elif node.kind == "date" and node.dep in ("nummod", "compound", "nmod", "amod", "appos", "npadvmod"):
        node.role = ":time"
    elif node.dep in ("measure", "nummod") or (node.dep == "amod" and node.lemma in ("many", "several", "few")):
        node.role = ":quant"


def relational_preposition(node: Node) -> None:
    """Two days after the flood they camped under the bridge."""
    is_located = node.role in _PLACE_ROLES or node.head.concept in ("be-located-at-91", "be-temporally-at-91")
    if node.case in TEMPORAL_RELATIONS and (is_located or node.role in (":time", ":duration")):
        outer = node.wrap(TEMPORAL_RELATIONS[node.case], ":op1")
    elif node.case in SPATIAL_RELATIONS and is_located:
        outer = node.wrap(node.case, ":op1")
    else:
        return
    outer.case = ""
    for measure in node.having("measure"):
        outer.adopt(measure)


def reify(node: Node) -> None:
    """He wept for joy. A role such as `:ARG1-of cause-01 :ARG0` is a frame between the two words."""
    if " " in node.role:
        role, concept, inner = node.role.split()
        node.wrap(concept, inner).role = role
