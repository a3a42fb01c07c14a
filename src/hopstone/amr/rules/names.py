"""Names: from the caller's anchors first, then from spaCy's entities, then from runs of proper nouns."""

from collections.abc import Sequence
from itertools import groupby

from hopstone.amr.graph import Anchor
from hopstone.amr.rules.english import ABBREVIATED_TITLES, HONORIFICS, KIN, OFFICES, PRONOUNS, RANKS
from hopstone.amr.rules.gazetteer import DEMONYMS, KIND_TYPES, KINDS, KNOWN_NAMES, LANGUAGE_VERBS, TYPE_WORDS
from hopstone.amr.tree import Node, fuse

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
    while run and (_is_trimming(run[0]) or (kind in ("person", "") and run[0].lemma.rstrip(".") in _TITLES)):
        run.pop(0)
    while run and _is_trimming(run[-1]):
        run.pop()
    if any(word.pos == "PROPN" or not word.text.islower() for word in run):
        node = _fuse_name(run)
        node.concept, node.name, node.kind = UNTYPED, node.text, kind


def _is_trimming(word: Node) -> bool:
    return word.text == "the" or word.tag == "POS" or word.pos in ("PUNCT", "SPACE") or word.lemma in PRONOUNS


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
    adjective = node.lemma.replace(" ", "_")
    home = DEMONYMS.get(adjective) or DEMONYMS.get(adjective.removesuffix("s"))
    if not home:
        return
    if node.dep in ("dobj", "obl", "nsubjpass") and not node.marks & {"a", "the"} and _is_language(node):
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
    return node.lemma in DEMONYMS and (node.head.lemma in LANGUAGE_VERBS or node.case in ("in", "into", "from"))


def evident_type(node: Node) -> None:
    """Norway is a country and the University of Oslo a university, whatever the context."""
    if node.concept != UNTYPED:
        return
    parts = node.name.lower().split()
    if node.kind == "person" and (node.marks or parts[-1] not in TYPE_WORDS):
        node.concept = "person"
    elif known := KNOWN_NAMES.get("_".join(parts).removeprefix("the_")):
        node.concept = known if node.kind != "work" else UNTYPED
    elif len(parts) > 1:
        head = parts[parts.index("of") - 1] if "of" in parts[1:] else parts[-1]
        concept = TYPE_WORDS.get(head) or (TYPE_WORDS.get(parts[0]) if node.kind != "work" else None)
        if concept and (node.kind != "work" or concept in (*KIND_TYPES["work"], "newspaper", "journal", "magazine")):
            node.concept = concept
        elif head.endswith("shire"):
            node.concept = "county"
    elif parts and parts[0].endswith("shire"):
        node.concept = "county"
