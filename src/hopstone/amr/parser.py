"""From a dependency parse to AMR."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hopstone.amr.graph import Anchor, SentenceGraph
from hopstone.amr.layout import join, symbol, write
from hopstone.amr.tree import Node, fuse, plant

if TYPE_CHECKING:
    from spacy.tokens import Span

__all__ = ["join", "parse_sentence"]

MAX_TOKENS = 150
_ROLES = {"nsubj": ":ARG0", "nsubjpass": ":ARG1", "dobj": ":ARG1", "ccomp": ":ARG1", "xcomp": ":ARG1", "poss": ":poss"}


def parse_sentence(sentence: "Span", anchors: Sequence[Anchor] = ()) -> SentenceGraph:
    """The sentence's AMR, with spans in the `Doc`'s character offsets."""
    top, words = plant(sentence[:MAX_TOKENS])
    seen: dict[int, Node] = {}
    for anchor in anchors:
        if anchor.form != "value" and (covered := words[anchor.start - sentence.start : anchor.end - sentence.start]):
            node = fuse(covered)
            node.concept, node.name, node.referent = anchor.kind, anchor.name, anchor.referent
            node.corefer(seen.setdefault(anchor.referent, node))
    for node in top.descendants():
        if not node.concept and node.pos in ("PUNCT", "SPACE", "DET", "ADP", "PART", "AUX"):
            node.drop()
        node.concept = node.concept or symbol(node.lemma) + ("-01" if node.pos == "VERB" else "")
        node.role = _ROLES.get(node.dep, ":mod")
    root, *others = top.children or [Node(concept="amr-empty")]
    for other in others:
        root.adopt(other)
    return write(root, len(sentence) > MAX_TOKENS)
