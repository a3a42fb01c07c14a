"""The analysis of one letter, article or other piece of running text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hopstone.amr import codec
from hopstone.amr.graph import SentenceGraph
from hopstone.nlp.assertions import Assessor
from hopstone.nlp.coreference import resolve
from hopstone.nlp.correspondence import with_frame
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.graphs import sentence_graphs
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.profiles import attach_links, profiles
from hopstone.nlp.relations import model
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions import Cast, casts, stated
from hopstone.nlp.relations.merging import combined, merged
from hopstone.nlp.relations.tolls import tolls
from hopstone.nlp.relations.typed import typed_facts
from hopstone.nlp.relations.window import windows
from hopstone.nlp.relations.worded import worded_statements
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.times.anchoring import Anchoring
from hopstone.nlp.times.entries import covering, entries
from hopstone.records import Document, Segment
from hopstone.records.analysis import Alignment, Analysis, MentionRecord, PassageRecord, SentenceRecord, Statement


def analyse_prose(document: Document, parser: str | None) -> Analysis:
    text = EncodedText.of(document)
    discourse = resolve(document, text)
    attach_links(discourse, document.links)
    graphs = sentence_graphs(discourse, parser, document.graphs)
    scenes = list(casts(discourse))
    typed = with_frame(discourse, document, typed_claims(scenes, discourse, text, model.load()))
    assessor = Assessor(discourse, document)
    typed = assessor.assessed(typed)
    records = list(_sentence_records(discourse, zip(scenes, graphs, strict=True), typed, assessor))
    return Analysis(
        profiles(discourse, document, [claim for claim in typed if claim.status == "asserted"]),
        [
            PassageRecord(
                passage.start,
                passage.text,
                _context(discourse, passage.sentences, document.title),
                vector,
                [records[sentence.index] for sentence in passage.sentences],
            )
            for passage, vector in zip(text.passages, text.vectors, strict=True)
        ],
        segments=(Segment(0, len(document.text), date=covering(days)),)
        if (days := [*entries(discourse).values()])
        else (),
    )


def typed_claims(scenes: list[Cast], discourse: Discourse, text: EncodedText, relations: model.Model) -> list[Claim]:
    linked = (window for _, window in windows(discourse, text.passages) if window.links)
    scored = [claim for w in linked for claim in typed_facts(discourse, w, text.states_of(w.sentences), relations)]
    return combined(stated(scenes), scored)


def _sentence_records(
    discourse: Discourse, parses: Iterable[tuple[Cast, SentenceGraph]], typed: list[Claim], assessor: Assessor
) -> Iterator[SentenceRecord]:
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    mentions = defaultdict(list)
    for referent, number in numbers.items():
        for m in referent.mentions:
            mentions[m.sentence].append(MentionRecord(*m.sentence.locate(m.span), m.form, number))
    filed, anchoring = defaultdict(list), Anchoring(discourse)
    for claim in typed:
        filed[claim.evidence[0]].append(claim)
    for cast, parsed in parses:
        sentence = cast.sentence
        worded = [*worded_statements(cast, parsed), *tolls(discourse, sentence)]
        claims = anchoring.claims(merged(filed[sentence], assessor.assessed(worded)))
        told = anchoring.events(sentence, assessor.events(sentence, parsed))
        yield SentenceRecord(
            sentence.start,
            sentence.end,
            sentence.block,
            sorted(mentions[sentence], key=lambda mention: mention.start),
            [_statement(claim, numbers) for claim in claims],
            codec.encode(parsed.graph, indent=None),
            dict(_nodes(parsed)),
            parsed.degraded,
            numbers.get(speaker) if (speaker := discourse.speakers[sentence.index]) else None,
            tuple(event.record(sentence, numbers) for event in told),
        )


def _statement(claim: Claim, numbers: dict[Referent, int]) -> Statement:
    return Statement(
        numbers[claim.head],
        claim.label,
        numbers[claim.tail],
        round(claim.confidence, 3),
        claim.property,
        tuple(sentence.index for sentence in claim.evidence[1:]),
        claim.status,
        numbers.get(claim.source) if claim.source else None,
        claim.time,
    )


def _nodes(parsed: SentenceGraph) -> Iterator[tuple[str, Alignment]]:
    for variable in sorted({*parsed.spans, *parsed.referents}):
        start, end = parsed.spans.get(variable, (None, None))
        yield variable, (start, end, parsed.referents.get(variable))


def _context(discourse: Discourse, group: list[Sentence], title: str | None) -> str:
    mentions = [mention for sentence in group for mention in discourse.mentions(sentence)]
    spelt_out = {mention.span.text for mention in mentions}
    names = [
        mention.referent.name for mention in mentions if not (mention.referent.is_value or mention.referent.is_nameless)
    ]
    names += [discourse.subject.name] if discourse.subject and not title else []
    years = [
        m.referent.name[:4] for m in mentions if m.referent.kind == "date" and m.referent.name[:4] not in m.span.text
    ]
    return "; ".join(dict.fromkeys([title or "", *(name for name in names if name not in spelt_out), *years]))
