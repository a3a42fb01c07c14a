"""Each sentence's AMR graph, with its nodes tied to the document's text and referents."""

import functools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hopstone.amr import codec
from hopstone.amr.align import align
from hopstone.amr.graph import Anchor, SentenceGraph
from hopstone.amr.parser import parse_sentence
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.sentences import Sentence
from hopstone.records import Parsed

if TYPE_CHECKING:
    from hopstone.amr.neural import NeuralParser


def sentence_graphs(
    discourse: Discourse, parser: str | None = None, given: Sequence[Parsed] = ()
) -> Iterator[SentenceGraph]:
    """Graphs whose `spans` index the document, and whose `referents` index `discourse.referents`.

    They are those that were `given`, or else come from the neural `parser`, or else from the built-in one.
    """
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    sentences = discourse.sentences
    if given:
        graphs = (codec.decode(each.penman) for each in given)
        parsed = [SentenceGraph(graph, align(graph, s.span.text)) for graph, s in zip(graphs, sentences, strict=True)]
    elif parser:
        parsed = _neural(parser).parse([sentence.text for sentence in sentences])
    else:
        yield from (_built_in(sentence, discourse.mentions(sentence), numbers) for sentence in sentences)
        return
    for sentence, foreign in zip(sentences, parsed, strict=True):
        yield _tied(foreign, sentence, discourse.mentions(sentence), numbers)


def _built_in(sentence: Sentence, mentions: list[Mention], numbers: dict[Referent, int]) -> SentenceGraph:
    """Somebody who has no name stays "I" in the graph, and is tied to that node afterwards."""
    anchors = [
        Anchor(m.span.start, m.span.end, numbers[m.referent], m.referent.name, m.referent.kind, m.form)
        for m in mentions
        if not m.referent.is_nameless
    ]
    parsed = parse_sentence(sentence.span, anchors)
    spans = {variable: sentence.locate_characters(*span) for variable, span in parsed.spans.items()}
    nameless = {sentence.locate(m.span): numbers[m.referent] for m in mentions if m.referent.is_nameless}
    referents = {variable: nameless[span] for variable, span in spans.items() if span in nameless} | parsed.referents
    return SentenceGraph(parsed.graph, spans, referents, parsed.degraded or sentence.is_cut)


def _tied(
    parsed: SentenceGraph, sentence: Sentence, mentions: list[Mention], numbers: dict[Referent, int]
) -> SentenceGraph:
    """Another parser knows nothing of the referents, so a node gets that of the mention whose words it has."""
    first = sentence.span.start_char
    spans = {v: sentence.locate_characters(first + start, first + end) for v, (start, end) in parsed.spans.items()}
    names = {edge.target for edge in parsed.graph.edges(role=":name")}
    named = {edge.source for edge in parsed.graph.edges(role=":name")}
    referents: dict[str, int] = {}
    for mention in mentions:
        start, end = sentence.locate(mention.span)
        covering = [v for v, (a, b) in spans.items() if a < end and start < b and v not in names]
        fitting = [v for v in covering if v in named] if mention.form == "name" else covering
        referents |= dict.fromkeys(fitting[:1], numbers[mention.referent])
    return SentenceGraph(parsed.graph, spans, referents, parsed.degraded or sentence.is_cut)


@functools.cache
def _neural(checkpoint: str) -> "NeuralParser":
    from hopstone.amr.neural import NeuralParser

    return NeuralParser(checkpoint)
