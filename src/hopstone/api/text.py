"""Text to AMR and back, with no collection."""

import penman

from hopstone.errors import InputError
from hopstone.records import Document
from hopstone.system.controls import require_utf8


def parse(text: str, *, parser: str | None = None) -> penman.Graph:
    """The AMR of a text: one sentence's graph, or a `multi-sentence` graph of several.

    Pronouns and surnames are resolved within the text. `parser` names a seq2seq checkpoint to use instead of
    the built-in parser.
    """
    from hopstone.amr.parser import join
    from hopstone.nlp.coreference import resolve
    from hopstone.nlp.graphs import sentence_graphs

    require_utf8(text)
    discourse = resolve(Document("", text))
    if not discourse.sentences:
        raise InputError("There is no text to parse. Give at least one word.")
    return join(list(sentence_graphs(discourse, parser)))


def verbalize(graph: penman.Graph | str) -> str:
    """An English sentence from a graph or subgraph alone. Raises `ParseError` for malformed PENMAN."""
    from hopstone.amr.verbalize import verbalize

    require_utf8(graph if isinstance(graph, str) else "")
    return verbalize(graph)
