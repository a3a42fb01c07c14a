"""A document's dates and numbers as mentions."""

import itertools
from collections.abc import Iterator

from spacy.tokens import Span

from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.times.clock import Clock, common_date
from hopstone.records.kinds import Kind


class Values:
    """Dates and numbers, with one referent for each value. A date's name is as much of an ISO date as is known."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._referents: dict[tuple[Kind, str], Referent] = {}

    def find_dates(self, stated: str | None) -> None:
        """`stated` is the document's own date, if it has one."""
        clock = Clock(stated)
        for sentence in self._discourse.sentences:
            self._discourse.timexes[sentence.index] = found = clock.read(sentence)
            self._discourse.datelines[sentence.index] = clock.written
            for timex in found:
                if date := common_date(timex):
                    self._record(sentence, timex.span, "date", date, is_spelling=timex.date.iso == date)

    def find_numbers(self) -> None:
        for sentence in self._discourse.sentences:
            for span in _numbers(sentence.span):
                self._record(sentence, span, "number", span.text, is_spelling=True)

    def _record(self, sentence: Sentence, span: Span, kind: Kind, value: str, is_spelling: bool) -> None:
        if not self._discourse.is_free(sentence, span):
            return
        if (kind, value) not in self._referents:
            self._referents[kind, value] = self._discourse.introduce(Referent([value], kind, sure=True))
        referent = self._referents[kind, value]
        referent.spellings.add(span.text if is_spelling else value)
        self._discourse.mention(sentence, span, "value", referent)


def _numbers(sentence: Span) -> Iterator[Span]:
    """Amounts, with their currency or unit: "£640", "sixty-three", "48 tons"."""
    for entity in _entities(sentence):
        if entity[0].ent_type_ in ("CARDINAL", "MONEY", "QUANTITY", "PERCENT") and any(t.like_num for t in entity):
            start = next(token.i for token in entity if token.like_num)
            start -= start > sentence.start and sentence.doc[start - 1].is_currency
            span = sentence.doc[start : entity.end]
            if span.text.lower() != "one" and span.start > sentence.start - (len(span.text) > 2):
                yield span


def _entities(sentence: Span) -> Iterator[Span]:
    """What the tagger marked. `Span.ents` would go through all the sentences that were parsed with this one."""
    edges = [token.i for token in sentence if token.ent_iob_ != "I"]
    return (sentence.doc[start:end] for start, end in itertools.pairwise([*edges, sentence.end]))
