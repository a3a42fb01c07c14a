"""Rewrites of the frames that AMR uses where English has a noun, a conjunction, a modal or a preposition.

Each may stand at the top of a clause ("Tom is her father") or hang from a noun through a gap ("her father").
"""

from penman.models.amr import reifications

from hopstone.amr.verbalize import lexicon, words
from hopstone.amr.verbalize.shapes import is_coordination, is_event, is_unknown
from hopstone.amr.verbalize.tree import Node

_REIFIED = {concept: role for role, concept, *_ in reifications if concept.endswith("-91")}
_REIFIED |= {"instead-of-91": ":prep-instead-of", "regardless-91": ":prep-regardless-of", "resemble-01": ":prep-like"}
_REIFIED |= {"be-from-91": ":source", "have-name-91": ":prep-called", "include-91": ":among", "age-01": ":age"}
_DEGREE_ROLES = {":ARG3": ":degree", ":ARG4": ":than", ":ARG5": ":among", ":ARG6": ":so-that"}


def role(node: Node) -> None:
    """As in "Tom is Ada's father", "Tom, her father", "her father"; and so for offices."""
    if node.concept not in ("have-rel-role-91", "have-org-role-91"):
        return
    kin = node.concept == "have-rel-role-91"
    holder, other = node.take(":ARG0"), node.take(":ARG1")
    title = node.take(":ARG2") or Node("relative" if kin else "member")
    title.personal = title.concept != "capital" and not is_unknown(title)
    title.add(_link_to(other, title, kin), other).add(":topic" if kin else ":prep-for", node.take(":ARG3"))
    title.article = "a" if title.concept in words.ONE_OF_MANY or not other else "the"
    if holder and holder.head:
        _describe(holder.head.current, node, title)
    elif holder:
        holder.personal = holder.personal or title.personal
        inverted = other is not None and (other.head is not None or is_unknown(other))  # "whose father is Tom"
        _copula(node, *((title, holder) if inverted else (holder, title)))
    elif other and other.head:
        _copula(node, title, Node("someone"))
    else:
        node.merge(title)


def _link_to(other: Node | None, title: Node, kin: bool) -> str:
    if kin or not other or other.head or other.concept in words.PRONOUNS:
        return ":poss"
    return ":prep-at" if title.concept in words.EMPLOYEES else ":prep-of"


def _describe(head: Node, clause: Node, noun: Node) -> None:
    """Say `noun` for the head's relative clause: in its place if it says little itself, otherwise beside it."""
    if clause.negative or clause.modal:
        _copula(clause, Node("gap", head=head), noun)
        return
    head.drop(clause)
    noun.edges += clause.edges
    if not head.name and (head.concept in ("person", "thing") or not (head.edges or head.concept in words.PRONOUNS)):
        head.merge(noun)
    else:
        head.add(":apposition", noun)


def _copula(node: Node, subject: Node | None, predicate: Node | None) -> None:
    node.concept = "be"
    node.add(":subject", subject).add(":predicate", predicate)


def participant(node: Node) -> None:
    """A person who teaches harmony is "a teacher of harmony"; a thing that she opines is "her opinion"."""
    role, head = node.gap() or ("", node)
    noun = lexicon.participant(head.concept, role, node.concept)
    if noun and not (head.name or node.negative or node.get(":time", ":location", ":duration", ":ARG2", ":manner")):
        node.take(role)
        node.rename({":ARG0": ":poss", ":ARG1": ":prep-of"})
        _describe(head, node, Node(noun, personal=head.concept == "person"))


def degree(node: Node) -> None:
    """As in "She is taller than Tom", "the tallest of the sisters", "too many books to carry"."""
    if node.concept not in ("have-degree-91", "have-quant-91"):
        return
    gap, is_amount = node.gap(), node.concept == "have-quant-91"
    if gap and gap[0] not in (":ARG1", ":ARG2"):
        node.concept = "be"
        node.rename(_DEGREE_ROLES | {":ARG1": ":subject", ":ARG2": ":predicate"})
        return
    owner, quality = node.take(":ARG1"), node.take(":ARG2") or Node("many" if is_amount else "much")
    quality = gap[1] if gap and gap[0] == ":ARG2" else quality
    for old, new in _DEGREE_ROLES.items():
        quality.add(new, node.take(old))
    if owner and not is_unknown(owner):
        quality.drop(owner.head.current if owner.head else owner)
    if not gap:
        _copula(node, owner, quality)
        return
    gap[1].drop(node)
    quality.negative = quality.negative or node.negative
    gap[1].edges += node.edges
    if gap[0] == ":ARG1":
        gap[1].add(":quant" if is_amount else ":mod", quality)
    elif owner and is_event(quality) and not quality.get(":ARG1") and quality not in (e.node for e in owner.edges):
        quality.add(":ARG1", owner)


def superlative(node: Node) -> None:
    """As in "the highest mountain in Italy", not "the highest of the mountains in Italy"."""
    for edge in node.edges[:]:
        quality, members = edge.node, edge.node.get(":among")
        if not members or edge.role not in (":mod", ":predicate") or not quality.get(":degree"):
            continue
        if members.name or members.concept in words.PRONOUNS or members.get(":quant") or is_coordination(members):
            members.plural = not members.name
        elif edge.role == ":predicate":
            node.drop(quality)
            node.add(":predicate", quality.take(":among"))
            members.add(":mod", quality)
        elif members.concept == node.concept:
            quality.take(":among")
            node.edges += members.edges
        else:
            quality.rename({":among": ":location"})


def cause(node: Node) -> None:
    """As in "She left because he sang", "He sang, so she left", "She died of fever"."""
    if node.concept != "cause-01" or node.negative:
        return
    role, head = node.gap() or ("", node)
    reason, result = node.get(":ARG0"), node.get(":ARG1")
    if role == ":ARG1" and (is_event(head) or head.get(":domain")):
        head.drop(node)
        head.add(":prep-of" if head.concept == "die-01" and reason and not is_event(reason) else ":cause", reason)
    elif role == ":ARG0" and is_event(head) and result and is_event(result):
        head.drop(node)
        head.add(":result", result)
    elif not role and result and (is_event(result) or result.get(":domain")):
        node.take(":ARG1")
        node.rename({":ARG0": ":cause"})
        node.merge(result if reason else result.add(":opening", Node("so")))
    elif not role and reason and not result and is_event(reason):
        node.take(":ARG0")
        node.merge(reason.add(":opening", Node("for")))


def contrast(node: Node) -> None:
    """As in "She sang, but he left", "But he left"."""
    if node.concept != "contrast-01":
        return
    if gap := node.gap():
        gap[1].drop(node)
        gap[1].add(":contrast", node.get(":ARG2" if gap[0] == ":ARG1" else ":ARG1"))
    else:
        node.concept = "but"
        node.rename({":ARG1": ":op1", ":ARG2": ":op2"})


def modal(node: Node) -> None:
    """As in "She cannot sing", "She may not sing", "She does not have to sing"."""
    if node.concept not in words.MODALS or (node.concept != "obligate-01" and node.get(":ARG0")):
        return
    role, verb = words.MODALS[node.concept]
    event = node.get(role)
    if not event:
        return
    target = event.head.current if event.head else event
    if not (is_event(target) or target.get(":domain")) or target.modal or (node.negative and target.negative):
        return
    if target.negative or node.negative:
        verb = {("can", True): "may", ("must", False): "have to"}.get((verb, target.negative), verb)
    node.take(role)
    if (bound := node.take(":ARG1")) and not target.get(":ARG0", ":domain") and bound is not target.get(":ARG1"):
        target.add(":ARG0", bound)
    for member in target.operands if is_coordination(target) else [target]:
        member.modal, member.negative = verb, member.negative or node.negative
    if event.head:
        target.drop(node)
        target.edges += node.edges
    else:
        node.negative = False
        node.merge(target)


def apposition(node: Node) -> None:
    """As in "His brother, Ignazio", "the nobles, including Palffy", "She sang, right?" """
    role, head = node.gap() or ("", node)
    if (node.concept, role) in [("mean-01", ":ARG1"), ("include-91", ":ARG2")] and not node.negative:
        head.drop(node)
        head.add(":apposition" if role == ":ARG1" else ":subset", node.get(":ARG2" if role == ":ARG1" else ":ARG1"))
    elif node.concept == "request-confirmation-91" and role:
        head.drop(node)
        head.mood = "question"


def reification(node: Node) -> None:
    """As in "The knife is in the drawer", "two of the sisters", "like a star", "at the age of five"."""
    role, gap = _REIFIED.get(node.concept), node.gap()
    if not role or (node.concept == "resemble-01" and (not gap or gap[0] != ":ARG1" or node.negative)):
        return
    if node.concept == "include-91" and (members := node.get(":ARG2")):
        members.plural, members.article = True, "the"
    node.rename({":ARG2": role, ":ARG3": ":extent"})
    event = node.get(":ARG1")
    if gap and gap[0] == ":ARG1" and not node.negative:
        node.take(":ARG1")
        gap[1].drop(node)
        gap[1].edges += node.edges
    elif event and is_event(event) and not gap and not node.negative:
        node.take(":ARG1")
        node.merge(event if node.get(role) else event.add(":opening", Node("but")))
    else:
        _copula(node, node.take(":ARG1"), node.take(":mod") if role == ":mod" else None)
