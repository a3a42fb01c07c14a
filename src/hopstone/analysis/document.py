"""The analysis of one document: a pure function of that document and the models."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hopstone.amr import codec
from hopstone.amr.graph import SentenceGraph
from hopstone.analysis.coreference import resolve
from hopstone.analysis.discourse import Discourse, Referent
from hopstone.analysis.graphs import sentence_graphs
from hopstone.analysis.language import is_english
from hopstone.analysis.passages import Passage, passages
from hopstone.analysis.profiles import attach_links, profile
from hopstone.analysis.relations import model
from hopstone.analysis.relations.claim import Claim
from hopstone.analysis.relations.merging import by_sentence
from hopstone.analysis.relations.typed import typed_facts
from hopstone.analysis.relations.window import windows
from hopstone.analysis.relations.worded import worded_statements
from hopstone.analysis.result import Analysis, MentionRecord, PassageRecord, SentenceRecord, Statement
from hopstone.analysis.sentences import Sentence, split
from hopstone.records import Document


def analyse(document: Document, parser: str | None = None) -> Analysis:
    """Find a document's passages, sentences, mentions, statements, graphs and vectors."""
    sentences = split(document.text, [(given.start, given.end) for given in document.graphs])
    discourse = resolve(sentences, document.title)
    attach_links(discourse, document.links)
    graphs = list(sentence_graphs(discourse, parser, document.graphs))
    pieces = passages(document.text, sentences)
    vectors, typed = encode(discourse, pieces, document.title, model.load())
    records = list(_sentence_records(discourse, graphs, typed))
    return Analysis(
        [profile(discourse, referent, document) for referent in discourse.referents],
        [
            PassageRecord(
                passage.start,
                passage.text,
                _context(discourse, passage.sentences, document.title),
                vector,
                [records[sentence.index] for sentence in passage.sentences],
            )
            for passage, vector in zip(pieces, vectors, strict=True)
        ],
        is_english(document.text),
    )


def encode(
    discourse: Discourse, pieces: list[Passage], title: str | None, relations: model.Model
) -> tuple[list[bytes], list[Claim]]:
    """One pass of the encoder gives both each passage's search vector and the states that facts are read from."""
    vectors, typed = [], []
    for group, window in windows(discourse, pieces):
        pooled, states = zip(*(passage.encode(title) for passage in group), strict=True)
        vectors += [vector.astype(np.float16).tobytes() for vector in pooled]
        typed += typed_facts(discourse, window, np.concatenate(states), relations)
    return vectors, typed


def _sentence_records(
    discourse: Discourse, graphs: list[SentenceGraph], typed: list[Claim]
) -> Iterator[SentenceRecord]:
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    mentions = defaultdict(list)
    for referent, number in numbers.items():
        for m in referent.mentions:
            mentions[m.sentence].append(MentionRecord(*m.sentence.locate(m.span), m.form, number))
    parses = list(zip(discourse.sentences, graphs, strict=True))
    claims = by_sentence(typed, (claim for parse in parses for claim in worded_statements(discourse, *parse)))
    for sentence, parsed in parses:
        yield SentenceRecord(
            sentence.start,
            sentence.end,
            sentence.block,
            mentions[sentence],
            [_statement(claim, numbers) for claim in claims.get(sentence, ())],
            codec.encode(parsed.graph, indent=None),
            dict(_nodes(parsed)),
            parsed.degraded,
        )


def _statement(claim: Claim, numbers: dict[Referent, int]) -> Statement:
    also = tuple(sentence.index for sentence in claim.evidence[1:])
    return Statement(
        numbers[claim.head], claim.label, numbers[claim.tail], round(claim.confidence, 3), claim.property, also
    )


def _nodes(parsed: SentenceGraph) -> Iterator[tuple[str, tuple[int | None, int | None, int | None]]]:
    for variable in sorted({*parsed.spans, *parsed.referents}):
        start, end = parsed.spans.get(variable, (None, None))
        yield variable, (start, end, parsed.referents.get(variable))


def _context(discourse: Discourse, group: list[Sentence], title: str | None) -> str:
    mentions = [mention for sentence in group for mention in discourse.mentions(sentence)]
    spelt_out = {mention.span.text for mention in mentions}
    names = [mention.referent.name for mention in mentions if not mention.referent.is_value]
    names += [discourse.subject.name] if discourse.subject and not title else []
    years = [
        m.referent.name[:4] for m in mentions if m.referent.kind == "date" and m.referent.name[:4] not in m.span.text
    ]
    return "; ".join(dict.fromkeys([title or "", *(name for name in names if name not in spelt_out), *years]))
