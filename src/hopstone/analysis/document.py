"""The analysis of one document: a pure function of that document and the models."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from hopstone.amr import codec
from hopstone.amr.graph import SentenceGraph
from hopstone.analysis.coreference import resolve
from hopstone.analysis.discourse import Discourse, Referent
from hopstone.analysis.doubts import with_other_readings
from hopstone.analysis.graphs import sentence_graphs
from hopstone.analysis.language import is_english
from hopstone.analysis.misreadings import mend
from hopstone.analysis.passages import Passage, passages
from hopstone.analysis.pieces import Piece, pieces
from hopstone.analysis.profiles import attach_links, profile
from hopstone.analysis.relations import model
from hopstone.analysis.relations.claim import Claim
from hopstone.analysis.relations.merging import merged
from hopstone.analysis.relations.typed import typed_facts
from hopstone.analysis.relations.window import windows
from hopstone.analysis.relations.worded import worded_statements
from hopstone.analysis.result import Analysis, MentionRecord, PassageRecord, SentenceRecord, Statement
from hopstone.analysis.rewriting import Rewritten
from hopstone.analysis.sentences import Sentence, split
from hopstone.analysis.typography import plain_type
from hopstone.analysis.volume import bind
from hopstone.models.threads import one_thread
from hopstone.records import Document, Link


@one_thread()
def analyse(document: Document, parser: str | None = None) -> Analysis:
    """Find a document's passages, sentences, mentions, statements, graphs and vectors.

    The models read the text in plain type and without its misreadings, one piece at a time.
    """
    plain = read = Rewritten(document.text)
    if not document.graphs:
        plain = plain_type(plain)
        read = mend(plain, f"{document.title or ''} {document.author or ''}")
    parts = ((start, _analyse_piece(piece, parser)) for start, piece in _pieces(document, read))
    analysis = replace(bind(document.text, read, parts), is_english=is_english(read.text))
    return analysis if read is plain else with_other_readings(analysis, document.text)


def _pieces(document: Document, read: Rewritten) -> Iterator[tuple[int, Document]]:
    """Each piece as a document, with its offset. What has one author, or comes with its graphs, is one piece."""
    title = document.title and plain_type(Rewritten(document.title)).text
    is_whole = document.author or document.graphs
    pages = [read.shown(page) for page in document.pages]
    links = sorted((read.shown(link.start), read.shown(link.end), link.target) for link in document.links)
    found = [Piece(0, len(read.text), title)] if is_whole else pieces(read.text, pages, title)
    for number, piece in enumerate(found):
        own = links[bisect.bisect_left(links, (piece.start,)) : bisect.bisect_left(links, (piece.end,))]
        yield (
            piece.start,
            replace(
                document,
                id=f"{document.id}#{number}" if number else document.id,
                text=read.text[piece.start : piece.end],
                title=piece.title,
                links=tuple(Link(start - piece.start, end - piece.start, target) for start, end, target in own),
                date=None if number else document.date,
            ),
        )


def _analyse_piece(document: Document, parser: str | None) -> Analysis:
    sentences = split(document.text, [(given.start, given.end) for given in document.graphs])
    discourse = resolve(sentences, document.title, author=document.author, date=document.date)
    attach_links(discourse, document.links)
    graphs = sentence_graphs(discourse, parser, document.graphs)
    found = passages(document.text, sentences)
    vectors, typed = encode(discourse, found, document.title, model.load())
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
            for passage, vector in zip(found, vectors, strict=True)
        ],
    )


def encode(
    discourse: Discourse, found: list[Passage], title: str | None, relations: model.Model
) -> tuple[list[bytes], list[Claim]]:
    """One pass of the encoder gives both each passage's search vector and the states that facts are read from."""
    vectors, typed = [], []
    for group, window in windows(discourse, found):
        pooled, states = zip(*(passage.encode(title) for passage in group), strict=True)
        vectors += [vector.astype(np.float16).tobytes() for vector in pooled]
        typed += typed_facts(discourse, window, np.concatenate(states), relations)
    return vectors, typed


def _sentence_records(
    discourse: Discourse, graphs: Iterable[SentenceGraph], typed: list[Claim]
) -> Iterator[SentenceRecord]:
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    mentions = defaultdict(list)
    for referent, number in numbers.items():
        for m in referent.mentions:
            mentions[m.sentence].append(MentionRecord(*m.sentence.locate(m.span), m.form, number))
    filed = defaultdict(list)
    for claim in typed:
        filed[claim.evidence[0]].append(claim)
    for sentence, parsed in zip(discourse.sentences, graphs, strict=True):
        claims = merged(filed[sentence], worded_statements(discourse, sentence, parsed))
        yield SentenceRecord(
            sentence.start,
            sentence.end,
            sentence.block,
            sorted(mentions[sentence], key=lambda mention: mention.start),
            [_statement(claim, numbers) for claim in claims],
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
