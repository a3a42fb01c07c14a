"""Clauses within clauses, and the subjects and objects that they leave unsaid."""

from hopstone.amr.notation import inverse
from hopstone.amr.rules.words import (
    LIGHT_VERBS,
    MODALS,
    RAISING_VERBS,
    SPEECH_VERBS,
    SUBJECT_CONTROL_VERBS,
    UNITS,
    WH_ROLES,
    WH_WORDS,
)
from hopstone.amr.tree import Node

_MODIFYING = ("relcl", "acl", "amod")
_FREE_RELATIVES = {"who": "person", "whom": "person", "where": "location", "when": "time"}


def reported_speech(node: Node) -> None:
    """ "It is late," said the clerk."""
    if node.lemma not in SPEECH_VERBS or node.pos != "VERB":
        return
    if node.dep in ("parataxis", "dep") and not node.child("ccomp") and not node.is_root:
        said = node.head
        said.give_place(node)
        node.adopt(said, "ccomp").mark("quoted")
    quoted = [child for child in node.children if "quoted" in child.marks]
    if quoted and not node.subject:
        for child in node.having("dobj", "npadvmod", "oprd", "attr")[-1:]:
            if child not in quoted:
                child.dep = "nsubj"
    if quoted and not node.child("ccomp"):
        said = max(quoted, key=lambda child: len(child.descendants()))
        if said.dep not in ("nsubj", "obl", "conj") or (said.dep == "nsubj" and len(node.having("nsubj")) > 1):
            said.dep = "ccomp"


def taking_place(node: Node) -> None:
    """The wedding took place in June; his death occurred at sea."""
    if node.lemma not in ("take", "occur") or not (event := node.subject) or event.pos != "NOUN":
        return
    place = node.child("dobj")
    if place and place.lemma == "place" and not place.marks:
        place.drop()
        node.promote(event)
    elif node.lemma == "occur" and not any(child.case == "to" for child in node.children):
        node.promote(event)


def light_verb(node: Node) -> None:
    """They paid a visit to the mill."""
    if node.lemma in LIGHT_VERBS and (event := node.child("dobj")) and event.concept == node.concept:
        node.promote(event)
        event.pos = "VERB"


def vocative(node: Node) -> None:
    """My dear Ruth, I am well."""
    clause = node.head
    if (
        node.dep not in ("npadvmod", "nsubj")
        or not clause.is_root
        or not (node.kind == "person" or node.lemma == "sir")
    ):
        return
    subject = next((other for other in clause.having("nsubj", "nsubjpass") if other is not node), None)
    if subject and subject.lemma in ("i", "we", "you") and node.start < subject.start:
        clause.wrap("say-01", ":ARG1").adopt(node, "vocative", ":ARG2")


def opening_participle(node: Node) -> None:
    """Born in Leeds, he studied in Leipzig: the participle describes the subject."""
    is_bare = node.dep == "advcl" and node.tag == "VBN" and not (node.case or node.subject or "have" in node.marks)
    if is_bare and (subject := node.head.subject) and node.start < subject.start:
        subject.adopt(node, "acl")


def relative_clause(node: Node) -> None:
    """The man who sold the press; the press he sold; the town in which he died."""
    if node.dep != "relcl" or node.is_root:
        return
    noun, node.role = node.head, ":mod"
    if relative := _relative_word(node):
        gap = relative.head.trace(noun, relative.dep)
        relative.give_place(gap)
        gap.role = WH_ROLES.get(relative.lemma, "")
        for child in relative.children[:]:
            gap.adopt(child)
    elif stranded := next((mark for mark in sorted(node.marks) if mark.startswith("stranded")), ""):
        gap = node.trace(noun, "obl")
        gap.case = stranded.split()[1]
    elif noun.lemma in UNITS or noun.lemma in ("time", "moment"):
        gap = node.trace(noun, "npadvmod", ":time")
    elif not node.subject and ("to" not in node.marks or node.child("dobj", "obl") or "passive" in node.marks):
        gap = node.trace(noun, _subject_label(node))
    else:
        verb = node.child("xcomp") or node
        gap = verb.trace(noun, "npadvmod" if verb.child("dobj") else "dobj")
    node.case = ""
    gap.mark("gap")


def _relative_word(clause: Node) -> Node | None:
    inner = [clause]
    for node in inner:
        if node.start < clause.start and _is_relative(node):
            return node
        inner += [child for child in node.children if child.dep not in ("relcl", "advcl", "conj")]
    return None


def _is_relative(node: Node) -> bool:
    is_that = node.lemma == "that" and node.dep != "det"
    return (node.lemma in WH_WORDS or is_that) and "asks" not in node.marks and not node.name


def _subject_label(verb: Node) -> str:
    is_participle = verb.tag == "VBN" and "have" not in verb.marks and not verb.child("dobj")
    is_mistagged = verb.tag == "VBD" and verb.dep in ("acl", "amod")
    if is_participle or is_mistagged:
        verb.mark("passive")
    return "nsubjpass" if "passive" in verb.marks else "nsubj"


def free_relative(node: Node) -> None:
    """She knew what he wanted: the thing that he wanted."""
    if node.dep not in ("ccomp", "csubj", "advcl", "xcomp", "dobj") or node.pos == "NOUN":
        return
    word = node.modifier(WH_WORDS)
    if word and word.lemma != "which" and "asks" not in word.marks and not word.name and word.start < node.start:
        noun = node.wrap(_FREE_RELATIVES.get(word.lemma, "thing"), "")
        noun.pos, noun.tag, noun.lemma = "NOUN", "NN", noun.concept
        noun.dep = {"csubj": "nsubj", "advcl": "obl"}.get(noun.dep, "dobj")
        node.dep = "relcl"
        relative_clause(node)


def participle(node: Node) -> None:
    """A letter written in haste; a happy, singing child. The noun is the modifier's subject."""
    if node.dep not in ("acl", "amod") or not node.is_frame or node.role or node.is_root:
        return
    if not node.subject and not node.case and "to" not in node.marks:
        node.trace(node.head, _subject_label(node)).mark("gap")
        node.role = ":mod"


def understood_subject(node: Node) -> None:
    """She wanted to sing, and left home, taking nothing. The role model may still reject a guessed subject."""
    if node.is_root or node.subject or node.antecedent or node.name:
        return
    governor = node.head
    if node.dep == "conj":
        if (subject := governor.subject) and (node.pos == "VERB" or {"copular"} & (node.marks | governor.marks)):
            _share_subject(node, governor, subject)
    elif node.is_frame or node.dep in ("acomp", "oprd"):
        controller = _controller(node)
        if controller and controller is not node and not node.child("poss"):
            trace = node.trace(controller, _subject_label(node), ":ARG1" if node.kind == "age" else "")
            if node.dep != "xcomp" and node.kind != "age":
                trace.mark("optional")


def _share_subject(conjunct: Node, first: Node, subject: Node) -> None:
    is_participle = conjunct.tag == "VBN" or any(child.case == "by" for child in conjunct.children)
    if "passive" in first.marks and is_participle and not conjunct.child("dobj"):
        conjunct.mark("passive")
    if conjunct.pos != "VERB":
        conjunct.mark("copular")
    conjunct.trace(subject, "nsubjpass" if "passive" in conjunct.marks else "nsubj")


def _controller(node: Node) -> Node | None:
    governor = node.head
    if node.dep in ("xcomp", "oprd") and governor.lemma not in SUBJECT_CONTROL_VERBS:
        return governor.child("dobj", "dative") or governor.subject
    if node.pos == "NOUN" and node.kind != "age" and (governor.pos != "VERB" or node.marks & {"the"}):
        return None
    if node.dep in ("xcomp", "oprd", "acomp", "advcl", "dobj", "obl", "ccomp", "npadvmod", "acl"):
        return governor.subject or (governor.head.subject if node.pos == "VERB" else None)
    return None


def raising(node: Node) -> None:
    """He seemed to agree: he does the agreeing, but no seeming."""
    verb = node.child("xcomp", "oprd", "acomp") if node.lemma in RAISING_VERBS else None
    if verb and (subject := node.subject) and (trace := verb.subject) and trace.antecedent is subject:
        trace.give_place(subject)


def modality(node: Node) -> None:
    """She could not stay; he must not go. "Not" negates the ability, but what the duty is about."""
    if not node.marks and not node.case:
        return
    negated = node
    for modal in sorted(node.marks & MODALS.keys())[:1]:
        outer = node.wrap(*MODALS[modal])
        outer.marks = node.marks & {"?"}
        node.marks -= {"?", *MODALS}
        negated = outer if modal in ("can", "could") else node
    if "not" in node.marks or node.case in ("without", "unless"):
        node.marks -= {"not"}
        negated.set(":polarity", "-")


def turn_inside_out(node: Node) -> None:
    """The man who can sing: `man :ARG0-of sing-01 :ARG1-of possible-01`, with no edge from man to possible-01."""
    if "gap" not in node.marks:
        return
    path = [node]
    while path[-1].dep not in _MODIFYING or path[-1] is node:
        if path[-1].is_root:
            return
        path.append(path[-1].head)
    noun = path[-1].head
    if noun.resolve() is not node.resolve() or any(step.constant for step in path):
        return
    roles = [inverse(step.role or ":mod") for step in path[:-1]]
    for child in node.children[:]:
        noun.adopt(child)
    node.detach()
    for step, role in zip(path[1:], roles, strict=True):
        noun = noun.adopt(step, "everted", role)
