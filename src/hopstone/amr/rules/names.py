"""Names: from the caller's anchors first, then from spaCy's entities, then from runs of proper nouns."""

from collections.abc import Sequence
from itertools import groupby

from hopstone.amr.graph import Anchor
from hopstone.amr.rules.gazetteer import (
    DEMONYMS,
    KIND_TYPES,
    KINDS,
    KNOWN_NAMES,
    LANGUAGE_VERBS,
    PLACE_TYPES,
    TYPE_WORDS,
)
from hopstone.amr.rules.words import ABBREVIATED_TITLES, HONORIFICS, KIN, LABELS, OFFICES, RANKS
from hopstone.amr.tree import SUBJECTS, Node, fuse

UNTYPED = "named-entity"  # the concept of a name until its type is chosen
_TITLES = HONORIFICS | OFFICES | RANKS | KIN | ABBREVIATED_TITLES.keys() | {"prime", "vice"}


def anchor_name(covered: Sequence[Node], anchor: Anchor) -> None:
    """Vane sold her press; the printer retired. Each of the three is a node that carries the full name."""
    if anchor.form == "description":
        noun = covered[-1]
        node = noun.adopt(Node(noun.start, noun.end, anchor.name, pos="PROPN", tag="NNP"), "appos")
    else:
        node = _fuse_name(covered) if anchor.form == "name" else fuse(covered)
    node.concept, node.name, node.kind, node.referent = UNTYPED, anchor.name, anchor.kind, anchor.referent
    node.mark(anchor.form)


def find_names(words: Sequence[Node]) -> None:
    """Mr. Hale of the Leeds Mercury wrote to Ada Vane."""
    for label, run in groupby(words, lambda word: word.entity if word.attached and not word.concept else ""):
        if label in KINDS:
            _name(list(run), KINDS[label])
    for proper, run in groupby(words, _is_unclaimed_proper_noun):
        if proper:
            _name(list(run), "")
    for word in words:
        if word.pos == "PROPN" and not word.concept:
            word.pos, word.tag = "NOUN", word.tag.replace("NNP", "NN")
            word.lemma = ABBREVIATED_TITLES.get(word.lemma.rstrip("."), word.lemma)


def _is_unclaimed_proper_noun(word: Node) -> bool:
    is_proper = word.pos == "PROPN" or word.lemma in DEMONYMS
    return is_proper and word.attached and not word.concept and not word.text.islower()


def _name(run: list[Node], kind: str) -> None:
    if len(run) == 2 and run[0].lemma in LABELS and run[1].pos == "NUM":  # Chapter 9
        return
    is_personal = kind in ("person", "") or (len(run) > 2 and run[0].lemma in RANKS and run[1].text == "of")
    while run and (_is_trimming(run[0]) or (is_personal and run[0].lemma.rstrip(".") in _TITLES)):
        run.pop(0)
    while run and _is_trimming(run[-1]):
        run.pop()
    is_common_word = len(run) == 1 and run[0].pos in ("INTJ", "VERB", "ADV", "NOUN") and kind in ("work", "thing")
    is_capitalised = any(word.pos == "PROPN" or word.text != word.text.lower() for word in run)
    if is_capitalised and not is_common_word and any(word.text[0].isalnum() for word in run):
        node = _fuse_name(run)
        node.concept, node.name, node.kind = UNTYPED, node.text, kind


def _is_trimming(word: Node) -> bool:
    return word.text in ("the", "of") or word.tag == "POS" or word.pos in ("PUNCT", "SPACE", "SYM")


def _fuse_name(run: Sequence[Node]) -> Node:
    node = fuse(run)
    node.lemma, node.pos, node.tag = node.text.lower(), "PROPN", "NNP"
    return node


def honorific(node: Node) -> None:
    """Mrs. Vane: the honorific adds no concept."""
    if node.head.name and not node.concept and node.lemma.rstrip(".") in HONORIFICS:
        node.drop()


def demonym(node: Node) -> None:
    """An Italian soprano, who spoke French and married a Belgian."""
    if node.concept != UNTYPED or node.kind not in ("group", "place", "thing", ""):
        return
    home = DEMONYMS.get(node.lemma) or DEMONYMS.get(node.lemma.removesuffix("s"))
    if not home:
        return
    if _is_language(node):
        node.concept, node.kind = "language", "thing"
        return
    node.name, node.concept = home, KNOWN_NAMES[home.lower().replace(" ", "_")]
    if node.dep in ("amod", "compound", "nmod", "conj", "acomp"):
        node.kind, node.pos = "group", "ADJ"
    else:
        people = node.wrap("person", ":mod")
        people.pos, people.marks = "NOUN", node.marks
        for child in node.children[:]:
            people.adopt(child)


def _is_language(node: Node) -> bool:
    phrase = next(word for word in (node, *node.ancestors()) if word.dep != "conj")
    is_object = phrase.dep in ("dobj", "obl", "nsubjpass") and not phrase.marks & {"a", "the"}
    is_used = phrase.head.lemma in LANGUAGE_VERBS or phrase.case in ("in", "into", "from")
    return node.lemma in DEMONYMS and is_object and is_used


def evident_type(node: Node) -> None:
    """Norway is a country and the University of Oslo a university, whatever the context."""
    if node.concept != UNTYPED:
        return
    parts = node.name.lower().split() or [""]
    known = KNOWN_NAMES.get("_".join(parts).removeprefix("the_"))
    hinted = _type_word(parts)
    if node.kind == "person" and (node.referent is not None or not (hinted or known)):
        node.concept = "person"
    elif not (hinted or known) and _has_a_life(node):
        set_type(node, "person")
    elif node.kind != "work":
        set_type(node, known or hinted or UNTYPED)
    elif hinted in (*KIND_TYPES["work"], "newspaper", "journal", "magazine"):
        set_type(node, hinted)


def _has_a_life(node: Node) -> bool:
    """Ferro was born; the widow of Ferro."""
    if node.dep in SUBJECTS:
        return node.head.lemma in ("die", "marry") or (node.head.lemma == "bear" and "passive" in node.head.marks)
    return node.head.lemma in ("wife", "husband", "widow", "mother") and (node.dep == "poss" or node.case == "of")


def _type_word(parts: Sequence[str]) -> str:
    head = parts[parts.index("of", 1) - 1] if "of" in parts[1:] else parts[-1]
    if head.endswith("shire"):
        return "county"
    return (TYPE_WORDS.get(head) or TYPE_WORDS.get(parts[0], "")) if len(parts) > 1 else ""


def set_type(node: Node, concept: str) -> None:
    node.concept = concept
    if concept == "person" or concept in PLACE_TYPES:
        node.kind = "person" if concept == "person" else "place"
