"""The statuses, sources and times that an analysis of format 1 lacks, from its text, mentions and facts.

Only the syntax is read again, which takes a small part of the time of a new analysis, and changes no entity or fact.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from hopstone.amr import codec
from hopstone.amr.graph import SentenceGraph
from hopstone.english.dates import iso_prefix
from hopstone.nlp.assertions import Assessor
from hopstone.nlp.coreference.quotations import find_quotations
from hopstone.nlp.discourse import Discourse, Referent, Speech
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.sentences import Sentence, split
from hopstone.nlp.structure.turn_labels import labels
from hopstone.nlp.structure.turns import find_turns
from hopstone.nlp.times.anchoring import Anchoring
from hopstone.nlp.times.clock import Clock
from hopstone.records import Document
from hopstone.records.analysis import Analysis, SentenceRecord, Statement


def reassess(document: Document, analysis: Analysis) -> Iterator[SentenceRecord]:
    """Each sentence that has words, with its events, and with its statements in the order that they had."""
    records = [sentence for passage in analysis.passages for sentence in passage.sentences]
    if not records:
        return
    said = {label.start: label.end for label in labels(document.text)}  # "Q." is no word of its sentence
    starts = (said[each.start] if said.get(each.start, each.end) < each.end else each.start for each in records)
    sentences = split(document.text, zip(starts, (each.end for each in records), strict=True))
    discourse = _discourse(sentences, records, analysis, Clock(iso_prefix(document.date)))
    anchoring = Anchoring(discourse)
    numbers = {referent: number for number, referent in enumerate(discourse.referents)}
    assessor = Assessor(discourse, replace(document, turns=document.turns or tuple(find_turns(document.text, None))))
    for sentence in sentences:
        record = records[sentence.block]
        claims = anchoring.claims(assessor.assessed(_claim(discourse, sentence, each) for each in record.statements))
        spans = {node: (start, end) for node, (start, end, _) in record.nodes.items() if start is not None and end}
        events = anchoring.events(sentence, assessor.events(sentence, SentenceGraph(codec.decode(record.graph), spans)))
        yield replace(
            record,
            statements=[
                replace(old, status=new.status, time=new.time, source=numbers.get(new.source) if new.source else None)
                for old, new in zip(record.statements, claims, strict=True)
            ],
            events=tuple(each.record(sentence, numbers) for each in events),
        )


def _discourse(sentences: list[Sentence], records: list[SentenceRecord], analysis: Analysis, clock: Clock) -> Discourse:
    discourse = Discourse(sentences)
    for each in analysis.profiles:
        discourse.introduce(Referent([*each.names], each.kind, tentative=each.tentative, is_subject=each.is_subject))
    for mention in (mention for record in records for mention in record.mentions) if sentences else ():
        if located := discourse.locate(mention.start, mention.end):
            discourse.mention(*located, mention.form, discourse.referents[mention.referent])
    discourse.speeches = [Speech(each.start, each.end, None, each.depth > 0) for each in find_quotations(sentences)]
    for sentence in sentences:
        discourse.timexes[sentence.index] = clock.read(sentence)
        discourse.datelines[sentence.index] = clock.written
    return discourse


def _claim(discourse: Discourse, sentence: Sentence, statement: Statement) -> Claim:
    """It is taken to be stated by the words that lead from the one end to the other."""
    head, tail = discourse.referents[statement.head], discourse.referents[statement.tail]
    ends = ([each.head for each in discourse.mentions(sentence) if each.referent is end] for end in (head, tail))
    via = min(itertools.starmap(_path, itertools.product(*ends)), key=len, default=frozenset())
    return Claim(head, statement.label, tail, statement.confidence, (sentence,), statement.property, via)


def _path(one: Token, other: Token) -> frozenset[int]:
    ups, downs = ([each.i for each in (word, *word.ancestors)] for word in (one, other))
    return frozenset({*ups} ^ {*downs}).union([at for at in ups if at in downs][:1])
