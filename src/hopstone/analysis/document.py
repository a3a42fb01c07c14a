"""The analysis of one document: a pure function of that document and the models."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hopstone.amr import codec
from hopstone.amr.graph import SentenceGraph
from hopstone.analysis.coreference import resolve
from hopstone.analysis.discourse import Discourse
from hopstone.analysis.graphs import sentence_graphs
from hopstone.analysis.profiles import attach_links, profile
from hopstone.analysis.result import Analysis, MentionRecord, PassageRecord, SentenceRecord, Statement
from hopstone.analysis.sentences import Sentence, split
from hopstone.analysis.statements import PROPERTIES, statements
from hopstone.models.encoder import encoder
from hopstone.records import Document

_PASSAGE_TOKENS = 170  # at most, unless one sentence is longer
_SHORTEST_PASSAGE = 60  # a new paragraph starts a new passage only after this many tokens
_STATED, _READ_FROM_BRACKET = 0.7, 0.9  # confidences by rule, not calibrated


def analyse(document: Document, parser: str | None = None) -> Analysis:
    """Find a document's passages, sentences, mentions, statements, graphs and vectors."""
    sentences = split(document.text, [(given.start, given.end) for given in document.graphs])
    discourse = resolve(sentences, document.title)
    attach_links(discourse, document.links)
    records = list(_sentence_records(discourse, list(sentence_graphs(discourse, parser, document.graphs))))
    groups = list(_passages(sentences))
    edges = [0, *(group[0].start for group in groups[1:]), len(document.text)]
    passages = []
    for group, (start, end) in zip(groups, itertools.pairwise(edges), strict=True):
        text = document.text[start:end]
        vector = encoder().embed([f"{document.title}. {text}" if document.title else text])[0]
        context = _context(discourse, group, document.title)
        passages.append(
            PassageRecord(start, text, context, vector.astype(np.float16).tobytes(), [records[s.index] for s in group])
        )
    return Analysis([profile(discourse, referent, document) for referent in discourse.referents], passages)


def _sentence_records(discourse: Discourse, graphs: list[SentenceGraph]) -> Iterator[SentenceRecord]:
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    mentions = defaultdict(list)
    for referent, number in numbers.items():
        for m in referent.mentions:
            mentions[m.sentence].append(MentionRecord(*m.sentence.locate(m.span), m.form, number))
    for sentence, parsed in zip(discourse.sentences, graphs, strict=True):
        stated = [
            Statement(
                numbers[head],
                label,
                numbers[tail],
                _READ_FROM_BRACKET if label in PROPERTIES else _STATED,
                PROPERTIES.get(label),
            )
            for head, label, tail in statements(discourse, sentence)
        ]
        nodes = {
            variable: (*parsed.spans.get(variable, (None, None)), parsed.referents.get(variable))
            for variable in sorted({*parsed.spans, *parsed.referents})
        }
        graph = codec.encode(parsed.graph, indent=None)
        yield SentenceRecord(
            sentence.start, sentence.end, sentence.block, mentions[sentence], stated, graph, nodes, parsed.degraded
        )


def _passages(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Whole paragraphs where they fit, and a heading with what follows it. An empty document has one passage."""
    group: list[Sentence] = []
    size = 0
    for _, members in itertools.groupby(sentences, key=lambda sentence: sentence.block):
        block = list(members)
        ahead = sum(len(sentence.span) for sentence in block)
        for sentence in block:
            opens = sentence is block[0]
            is_full = size + (ahead if opens else len(sentence.span)) > _PASSAGE_TOKENS
            is_tail = sentence.index >= len(sentences) - 3 and ahead < _SHORTEST_PASSAGE // 2
            if (
                is_full
                and size >= _SHORTEST_PASSAGE
                and not is_tail
                and (size > _PASSAGE_TOKENS or not group[-1].is_heading)
            ):
                yield group
                group, size = [], 0
            group.append(sentence)
            size += len(sentence.span)
            ahead -= len(sentence.span)
    yield group


def _context(discourse: Discourse, group: list[Sentence], title: str | None) -> str:
    mentions = [mention for sentence in group for mention in discourse.mentions(sentence)]
    spelt_out = {mention.span.text for mention in mentions}
    names = [mention.referent.name for mention in mentions if not mention.referent.is_value]
    names += [discourse.subject.name] if discourse.subject and not title else []
    years = [
        m.referent.name[:4] for m in mentions if m.referent.kind == "date" and m.referent.name[:4] not in m.span.text
    ]
    return "; ".join(dict.fromkeys([title or "", *(name for name in names if name not in spelt_out), *years]))
