"""From a dependency parse to AMR.

Rules rewrite the dependency tree, and three small linear models make the decisions that rules make badly:

    tokens ─ rules ─▶ content words ─ concepts, entity types ─ rules ─▶ predicates ─ roles ─ rules ─▶ graph
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from hopstone.amr import stages
from hopstone.amr.concepts import choose_concepts
from hopstone.amr.entity_types import choose_types
from hopstone.amr.graph import Anchor, SentenceGraph
from hopstone.amr.layout import join, write
from hopstone.amr.model import Model, load
from hopstone.amr.tree import Node

if TYPE_CHECKING:
    from spacy.tokens import Span

__all__ = ["MAX_TOKENS", "join", "parse_sentence"]

MAX_TOKENS = 200


def parse_sentence(sentence: "Span", anchors: Sequence[Anchor] = (), model: Model | None = None) -> SentenceGraph:
    """The sentence's AMR, with spans in the `Doc`'s character offsets.

    The graph is always connected; a sentence without words gives `amr-empty`. Only the first `MAX_TOKENS` tokens are
    parsed, and the graph of a longer sentence is `degraded`.
    """
    model = model or load()
    vectors = np.asarray(sentence.doc.vocab.vectors.data)
    is_long = len(sentence) > MAX_TOKENS
    top = stages.content_words(sentence[:MAX_TOKENS] if is_long else sentence, anchors)
    choose_types(top, model.entity_types, vectors)
    choose_concepts(top, model.lexicon)
    stages.predicates(top)
    model.roles.label(top, vectors)
    stages.finish(top)
    return write(top.children[0] if top.children else Node(concept="amr-empty"), is_long)
