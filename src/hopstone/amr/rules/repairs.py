"""Mistakes that spaCy's parser makes again and again, in questions and around names, put right."""

from collections.abc import Sequence
from itertools import pairwise

from hopstone.amr.rules.words import KIN, OFFICES, PERIODS, RANKS, UNITS
from hopstone.amr.tree import Node

_CHILDREN = ("son", "daughter", "child")


def repair(words: Sequence[Node]) -> None:
    live = [word for word in words if word.attached and word.pos != "SPACE"]
    for place, (before, word) in enumerate(pairwise(live), 1):
        if "asks" in before.marks and before.lemma in ("which", "what"):
            _asking_determiner(before, live[place:])
        elif word.name and word.pos == "PROPN":
            _name_after_noun(word, live[place - 2] if before.text == "," and place > 1 else before, before)
        elif word.lemma == "wife" and word.dep == "conj":
            _second_parent(word)
        elif word.text == "?" and before.pos == "NOUN" and not before.concept and place > 1:
            _verb_taken_for_noun(before, live[place - 2])


def _move(node: Node, head: Node, dep: str) -> None:
    """Hang `node` from `head`, which first takes its place if it is below it."""
    if node in head.ancestors():
        node.give_place(head)
    head.adopt(node, dep)


def _asking_determiner(which: Node, following: Sequence[Node]) -> None:
    """In which English towns did she sing? "Which" belongs to the noun, and is no object of "in"."""
    noun = None
    for word in following:
        if word.pos == "NOUN":
            noun = word
        if word.dep not in ("amod", "compound", "nmod"):
            break
    if noun and which.head is not noun and which.dep != "det":
        if which.dep in ("pobj", "pcomp") and which.head.start < which.start and noun not in which.ancestors():
            which.give_place(noun)
            noun.dep = "pobj"
        _move(which, noun, "det")


def _name_after_noun(name: Node, noun: Node, before: Node) -> None:
    """The son of the engraver Hans Keller; his wife, Mary Holt. The name is the noun's."""
    if noun.pos != "NOUN" or noun.concept or noun.lemma in UNITS or noun.lemma in PERIODS or name in noun.ancestors():
        return
    is_twin = any(other.dep == name.dep and other.head is name.head for other in (noun, *noun.ancestors()))
    is_adrift = name.dep in ("appos", "npadvmod", "dep") or (is_twin and name.dep in ("pobj", "nsubj", "dobj"))
    is_person = noun.lemma in KIN or noun.lemma in OFFICES or noun.lemma in RANKS
    if is_adrift and (before is noun or (is_person and name.kind == "person" and name.dep == "appos")):
        noun.adopt(name, "appos")


def _second_parent(wife: Node) -> None:
    """She was the daughter of John Vane and his wife: the wife is a parent, not a second thing that she was."""
    child = wife.head.child("attr") or wife.head
    of = child.child("prep") if child.lemma in _CHILDREN else None
    if of and of.lemma == "of" and (father := of.child("pobj")) and wife.child("poss"):
        for word in [*wife.head.having("cc"), wife]:
            father.adopt(word)


def _verb_taken_for_noun(verb: Node, before: Node) -> None:
    """Where did Hale's mother study? After "did", the last word is no part of a compound "mother study"."""
    root = [verb, *verb.ancestors()][-2]
    fronted = root.having("aux", "advmod")
    if root.pos != "NOUN" or before.head is not verb or not any(word.lemma == "do" for word in fronted):
        return
    verb.promote(before)
    subject = before if root is verb else root
    verb.antecedent, verb.pos, verb.tag = None, "VERB", "VB"
    subject.give_place(verb)
    verb.adopt(subject, "nsubj")
    for word in fronted:
        verb.adopt(word)


def split_auxiliary(node: Node) -> None:
    """Where was the author born? Which books did Vane print? The far-flung auxiliary is not the main verb."""
    if node.lemma not in ("be", "do") or node.dep not in ("ROOT", "csubj", "ccomp") or not _opens_question(node):
        return
    if node.dep == "csubj" and node.head.pos == "VERB":
        verb = node.head
    elif found := _stray_verb(node):
        verb = found
        node.give_place(verb)
        verb.marks |= node.marks
    else:
        return
    for child in node.children[:]:
        verb.adopt(child, "dobj" if child.dep == "attr" else "")
    verb.adopt(node, "auxpass" if node.lemma == "be" and verb.tag != "VBG" else "aux")


def _opens_question(auxiliary: Node) -> bool:
    fronted = [child for child in auxiliary.children if child.start < auxiliary.start]
    asks = any("asks" in word.marks for child in fronted for word in (child, *child.descendants()))
    return asks or ("?" in auxiliary.marks and not fronted)


def _stray_verb(auxiliary: Node) -> Node | None:
    if auxiliary.lemma == "do":
        return next((verb for verb in auxiliary.having("ccomp") if verb.tag in ("VB", "VBP")), None)
    participles = [
        word
        for word in auxiliary.descendants()
        if word.tag in ("VBN", "VBD") and word.dep in ("acl", "ccomp", "acomp", "advcl") and not word.subject
    ]
    last = max(participles, key=lambda word: word.start, default=None)
    is_stranded = last and any(not preposition.children for preposition in last.having("prep", "agent"))
    return last if is_stranded or len(auxiliary.having("nsubj", "attr")) == 1 else None


def circumstance(node: Node) -> None:
    """He moved to Leeds in 1890 and studied law with Vane: the date and the teacher belong to the verbs."""
    noun = node.head
    if node.dep != "obl" or noun.dep not in ("dobj", "obl") or noun.head.pos != "VERB" or noun.start < noun.head.start:
        return
    is_bare = noun.dep == "dobj" and noun.pos == "NOUN" and not noun.marks and not noun.child("poss", "nummod", "det")
    says_when = node.kind == "date" and node.case in ("in", "on", "until", "since")
    says_where = node.name and node.case in ("with", "under", "at")
    if (says_when and (noun.name or is_bare)) or (says_where and is_bare):
        noun.head.adopt(node)


def list_or_address(node: Node) -> None:
    """Calgary, Alberta, Canada is one place; Oxford, Yale and Harvard are three. Only a list has a conjunction."""
    head = node.head
    if not node.name or not head.name or node.pos != "PROPN":
        return
    has_conjunction = any(word.child("cc") for word in (head, node, *node.having("conj")))
    if node.dep == "conj" and node.kind == head.kind == "place" and not has_conjunction:
        if not any(word.dep == "cc" for word in node.descendants()):
            node.dep = "appos"
    elif node.dep == "appos" and node.kind == head.kind != "place" and node.child("cc"):
        node.dep = "conj"
