"""Nouns that hide a frame ("teacher", "wife", "mayor"), and the ways of saying that someone is one."""

from hopstone.amr.notation import inverse
from hopstone.amr.rules.words import KIN, NAMING_NOUNS, OFFICES, QUANTIFIERS, RANKS
from hopstone.amr.tree import Node

_ROLE_FRAMES = ("have-rel-role-91", "have-org-role-91")
_OF_THE_PERSON = ("amod", "relcl", "acl", "det", "nummod", "appos", "age")
_WHILE_IN_OFFICE = ("former", "current", "then", "future", "late")


def _core(noun: Node, role: str, concept: str) -> Node:
    """The frame that defines a noun, as `teach-01` does "teacher"."""
    core = noun.add(role, concept)
    core.dep, core.lemma, core.pos, core.tag = "core", noun.lemma, noun.pos, noun.tag
    return core


def _is_complement(node: Node) -> bool:
    return node.dep == "poss" or (node.dep == "obl" and node.case == "of")


def kinship(node: Node) -> None:
    """Her elder brother; a son of the miller; they had two daughters."""
    if node.lemma not in KIN or node.concept or node.pos != "NOUN":
        return
    relative = next(filter(_is_complement, node.children), None)
    phrase = node.head if node.dep == "conj" else node
    owner = phrase.head.subject if phrase.dep == "dobj" and phrase.head.lemma in ("have", "bear") else None
    if node.lemma == "child" and not relative and not owner:
        return
    node.concept, node.kind = "person", "person"
    core = _core(node, ":ARG0-of", "have-rel-role-91")
    relation = core.add(":ARG2", node.lemma)
    if relative:
        core.adopt(relative, role=":ARG1")
    elif owner:
        core.trace(owner, "poss", ":ARG1")
    for child in node.children[:]:
        if child.kind == "ordinal" or child.lemma in ("maternal", "paternal", "great", "half", "step", "close"):
            relation.adopt(child)


def office(node: Node) -> None:
    """The former mayor of Leeds; King Olaf; the society's honorary secretary."""
    if (node.lemma not in OFFICES and node.lemma not in RANKS) or node.concept or node.pos != "NOUN":
        return
    bodies = [c for c in node.children if _is_complement(c) or (c.name and c.kind != "person" and c.dep != "conj")]
    is_held = node.head.name or node.subject or any(child.name for child in node.having("appos"))
    if node.lemma in RANKS and not bodies and not is_held:
        return
    if node.lemma in ("head", "chair", "fellow") and not is_held and not any(body.case == "of" for body in bodies):
        return
    node.concept, node.kind = "person", "person"
    core = _core(node, ":ARG0-of", "have-org-role-91")
    title = core.add(":ARG2", node.lemma)
    body = max(bodies, key=lambda child: (bool(child.name), child.kind != "group"), default=None)
    for child in node.children[:]:
        if child is body and (child.name or child.dep == "poss" or child.marks):
            core.adopt(child, role=":ARG1")
        elif child.lemma in _WHILE_IN_OFFICE:
            core.adopt(child, role=":time")
        elif child.kind == "ordinal":
            core.adopt(child)
        elif _is_complement(child) and not child.name:
            title.adopt(child, role=":topic")
        elif child.dep in ("compound", "amod") and not child.name and child.tag != "JJS":
            title.adopt(child)


def unfold(node: Node) -> None:
    """A teacher of music; an unhappy man. The word's concept is a small graph: `person :ARG0-of teach-01`."""
    if " " not in node.concept:
        return
    node.concept, role, inner, *attribute = node.concept.split()
    if inner == "-":
        node.set(role, inner)
        return
    core = _core(node, role, inner)
    if attribute:
        core.add(*attribute)
    bearers = [other for other in (node.subject, node.head.subject, node.head, *node.having("appos")) if other]
    is_said_of_a_person = node.dep not in ("obl", "dobj") and any(
        other.name and other.kind == "person" for other in bearers
    )
    if node.concept == "person" or (role == ":ARG0-of" and is_said_of_a_person):  # "publisher" is a company otherwise
        node.concept = node.kind = "person"
    if core.is_frame and role.endswith("-of"):
        for child in node.children[:]:
            is_argument = _is_complement(child) or (child.dep == "compound" and child.kind != "group")
            if is_argument or (node.concept == "thing" and child.dep in ("obl", "acl") and child.case):
                core.adopt(child)


def partitive(node: Node) -> None:
    """Many of the letters; one of her pupils; a lot of money."""
    if not (node.kind == "number" or (node.lemma in QUANTIFIERS and not node.name)):
        return
    whole = next((child for child in node.having("obl") if child.case == "of"), None)
    if whole is None:
        return
    if node.constant:
        part = node.wrap("", ":quant")
        part.lemma, part.pos, part.tag, part.marks = whole.lemma, "NOUN", "NN", node.marks
        part.concept = (
            "person" if whole.kind == "person" else "thing" if whole.kind or whole.is_frame else whole.concept
        )
        part.kind, node.marks = whole.kind if whole.kind == "person" else "", frozenset()
        _core(part, ":ARG1-of", "include-91").adopt(whole, role=":ARG2")
        for child in node.children[:]:
            part.adopt(child)
        if node.concept == "1" and part.subject:
            node.detach()
    else:
        node.give_place(whole)
        whole.marks, node.marks = whole.marks | node.marks, frozenset()
        for child in node.children[:]:
            if child.role != ":op1" and child.dep not in ("amod", "advmod"):
                whole.adopt(child)
        if node.lemma == "none":
            whole.head.mark("not")
        else:
            whole.adopt(node, "nummod", ":mod" if node.lemma in ("all", "any", "both", "each") else ":quant")


def appointment(node: Node) -> None:
    """He became mayor, and served as treasurer: he holds the office."""
    is_predicative = node.dep in ("attr", "oprd") or node.case == "as"
    if is_predicative and not node.subject and (core := node.child("core")) and core.concept in _ROLE_FRAMES:
        verb = node.head
        holder = (verb.child("dobj") if node.dep == "oprd" else None) or verb.subject
        if holder and holder is not node:
            for predicate in [node, *node.having("conj")]:
                predicate.trace(holder, "nsubj")


def predicate_noun(node: Node) -> None:
    """Ada was Tom's teacher: she fills the frame's role herself."""
    subject, core = node.subject, node.child("core")
    if not subject or not core or not core.is_frame or not core.role.endswith("-of") or subject.constant:
        return
    if core.concept not in _ROLE_FRAMES and not any(map(_is_complement, core.children)):
        return
    subject.role = inverse(core.role)
    for child in node.having(*_OF_THE_PERSON):
        subject.adopt(child)
    core.role = ""
    node.promote(core)
    node.antecedent = None
    node.corefer(subject)


def naming(node: Node) -> None:
    """The city of Leeds and the Vane family are appositions too."""
    if node.name and node.head.lemma in NAMING_NOUNS and not node.head.name and node.head.tag == "NN":
        is_of = node.case == "of" and "the" in node.head.marks and node.concept != "country"
        if (is_of and node.head.lemma != "family") or (node.dep == "compound" and node.head.lemma == "river"):
            node.dep, node.case = "appos", ""


def apposition(node: Node) -> None:
    """Her brother, Tom Vane; the poet Ruth Hale; the novel Middlemarch; Leeds, England."""
    head = node.head
    if node.dep not in ("appos", "compound", "nmod") or node.is_root or node.role:
        return
    if _is_named(node) and _is_named(head):
        if node.referent is not None and node.referent == head.referent:
            node.drop()
        elif node.dep == "appos" and node.kind == "place" and head.kind != "person":
            node.role = ":location"
    elif _is_named(head) and node.pos == "NOUN" and node.kind not in ("date", "quantity"):
        if node.dep == "appos" or node.kind == "person" or (head.kind != "person" and "the" in head.marks):
            _describe(head, node)
    elif _is_named(node) and node.dep == "appos" and head.pos == "NOUN" and head.kind not in ("date", "quantity"):
        if node.kind == "place" and head.kind == "person":
            return
        head.give_place(node)
        node.marks, head.marks = node.marks | head.marks, frozenset()
        for child in head.having("nsubj", "appos"):
            node.adopt(child)
        _describe(node, node.adopt(head, "appos"))


def _is_named(node: Node) -> bool:
    return node.pos == "PROPN" or bool(node.name and node.pos == "PRON")


def _describe(named: Node, noun: Node) -> None:
    if noun.child("core") or noun.concept == "person":
        if noun.concept == "person" and named.name and not named.marks & {"name", "pronoun"}:
            named.concept = named.kind = "person"
    elif named.name and named.kind != "person" and not noun.is_frame and noun.concept not in ("and", "or"):
        named.concept = noun.concept
    else:
        noun.role = ":mod"
        return
    for child in noun.children[:]:
        named.adopt(child)
    noun.detach()
    noun.corefer(named)
