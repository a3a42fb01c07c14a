"""Gathering a simple question's candidates from facts, graphs and the reader, and ranking them as one."""

import itertools
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.openings import is_prose
from hopstone.query.answering.cells.entries import Tables
from hopstone.query.answering.cells.matching import in_row, ranked
from hopstone.query.answering.finding.calibration import probability
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.facts import stated
from hopstone.query.answering.finding.fitting import fitted_to
from hopstone.query.answering.finding.reading import read
from hopstone.query.answering.finding.signals import is_denied, is_ruled_out, plain_signals, reader_signals
from hopstone.query.answering.finding.sources import Source, Sources
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import frame, kind_wanted, plainly
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching import matches
from hopstone.query.search.index import Index
from hopstone.store import Store

Mode = Literal["auto", "graph", "reader"]

LEAST = 1 / 3  # the probability below which an answer is withheld
MOST_ROWS = 500  # of tables, that one question is held against
_READ, _LINKED = 4, 3  # passages
_SURE = 0.85  # after this, only a close rival from another document is read, in case it disagrees
_CLOSE = 0.85  # of the best passage's score in the search
_UNLIKELY = 0.15  # a probability, or a match's score, at which a candidate is not worth more time
_HOPELESS = -11.0  # the reader's log-odds


class Finder:
    def __init__(self, store: Store, index: Index, mode: Mode) -> None:
        self.store, self.index, self.mode = store, index, mode
        self._tables = Tables(store) if mode != "reader" else None
        self._sources: dict[object, Sources] = {}
        self._cells: dict[object, list[Candidate]] = {}

    def sources(self, question: Question) -> Sources:
        if question.words not in self._sources:
            self._sources[question.words] = Sources(self.store, self.index, question, self._tables)
        return self._sources[question.words]

    def cells(self, question: Question) -> list[Candidate]:
        """The cells of tables that answer, likeliest first. Rows are looked at for as long as some of them do."""
        if question.words not in self._cells:
            batches = (
                [c for row in rows for c in in_row(question, row)] for rows in self.sources(question).rows(MOST_ROWS)
            )
            found = [each for batch in itertools.takewhile(bool, batches) for each in batch]
            self._cells[question.words] = ranked(found)
        return self._cells[question.words]

    def find(self, question: Question, *, every: bool = False, linked: bool = False) -> list[Candidate]:
        """Likeliest first. For `every` answer nothing is left unread. A `linked` passage is read after another."""
        sources = self.sources(question)
        wanted = frame(question) if self.mode != "reader" else None
        facts = stated(self.store, sources, wanted) if wanted else []
        cells = self.cells(question) or [replace(each, probability=each.fact) for each in facts if _is_cell(each)]
        searched = list(sources.linked(_LINKED)) if linked else sources.on_topic(_READ)
        answered = {each.source.passage.id for each in cells}
        searched = [each for each in searched if each.passage.id not in answered and _has_prose(each)]
        found = self._in_prose(question, [each for each in facts if not _is_cell(each)], searched, every, linked)
        return sorted([*cells, *found], key=lambda each: -each.probability)

    def _in_prose(
        self, question: Question, facts: list[Candidate], searched: list[Source], every: bool, linked: bool
    ) -> list[Candidate]:
        by_row = {source.passage.id: source for source in (*(fact.source for fact in facts), *searched)}
        if facts and not (every or linked) and (settled := self._settled(question, by_row.values(), facts)):
            return settled
        found = self._with_matches(question, by_row, facts)
        rated: list[Candidate] = []
        for source in by_row.values():
            own = [each for each in found if each.source.passage.id == source.passage.id]
            if every or _is_worth_reading(source, own, rated):
                rated += self.rate(question, source, own, facts)
        return rated

    def _settled(self, question: Question, sources: Collection[Source], facts: list[Candidate]) -> list[Candidate]:
        """The facts alone, if they are sure of one answer and no other passage might disagree. No model need run."""
        if self.mode != "auto":
            return []
        unread = Finder(self.store, self.index, "graph")
        own = [(each, [replace(f) for f in facts if f.source.passage.id == each.passage.id]) for each in sources]
        rated = [each for source, found in own for each in unread.rate(question, source, found, facts)]
        rated.sort(key=lambda each: -each.probability)
        is_open = any(_is_worth_reading(source, found, rated[:1]) for source, found in own)
        return [] if is_open else rated

    def rate(
        self, question: Question, source: Source, found: list[Candidate], facts: list[Candidate]
    ) -> list[Candidate]:
        """What was `found` in one source and what the reader finds there, each with its probability."""
        for each in found:
            each.source = source
        if self.mode != "graph":
            found = read(plainly(question), kind_wanted(question), source, found)
        fitted = (fitted_to(self.store, question, each) for each in found)
        kept = [
            each for each in fitted if each and _may_answer(question, each) and not self._is_dateline(question, each)
        ]
        for each in kept:
            rivals = (fact.fact for fact in facts if not each.fact and not fact.agrees_with(each))
            each.signals = plain_signals(question, each, max(rivals, default=0.0))
            each.signals |= reader_signals(each) if self.mode != "graph" else {}
            each.probability = probability(self.mode, each.signals)
        return [each for each in kept if not (is_ruled_out(question, each) or self._is_denied(question, each))]

    def _is_dateline(self, question: Question, candidate: Candidate) -> bool:
        """Whether a birth or a death is asked for, and this only says when or where a letter was written."""
        wanted, source = frame(question), candidate.source
        if candidate.fact or not wanted or not wanted.labels[0].endswith(("birth", "death")):
            return False
        facts = self.store.graph.facts_in(each.id for each in source.sentences)
        framing = {fact.tail for fact in facts if fact.label in ("wrote on", "wrote in", "wrote from")}
        is_framing = any(each.entity.id in framing for each in candidate.entities)
        return is_framing and not any(
            is_prose(source.text(s.start, s.end)) for s in source.holding(candidate.start, candidate.end)
        )

    def _is_denied(self, question: Question, candidate: Candidate) -> bool:
        return self.mode != "graph" and candidate.probability > _UNLIKELY and is_denied(question, candidate)

    def _with_matches(self, question: Question, sources: dict[int, Source], facts: list[Candidate]) -> list[Candidate]:
        found = list(facts)
        if self.mode == "reader" or not sources:
            return found
        asked = plainly(question)
        for match in matches(self.store, asked, list(sources), {_as_in(asked, n): n.ids for n in question.names}):
            candidate = Candidate(sources[match.passage], match.start, match.end)
            same = [each for each in found if each.overlaps(candidate)]
            found += [] if same or match.score < _UNLIKELY else [candidate]
            for each in same or [candidate]:
                each.match = each.match or match
        return found


def _is_cell(fact: Candidate) -> bool:
    entry = fact.source.entry
    return entry is not None and fact.support[0] == entry.sentence


def _has_prose(source: Source) -> bool:
    return source.entry is None or any(field.is_readable for field in source.entry.fields)


def _as_in(question: str, name: Named) -> str:
    return name.text if name.text in question else name.plain


def _is_worth_reading(source: Source, found: list[Candidate], rated: Iterable[Candidate]) -> bool:
    sure = [each for each in rated if each.probability >= _SURE]
    if not sure:
        return True
    if found and any(each.fact for each in found):
        return not all(any(each.agrees_with(other) for other in sure) for each in found)
    return source.standing >= _CLOSE and all(source.passage.piece != each.source.passage.piece for each in sure)


def _may_answer(question: Question, candidate: Candidate) -> bool:
    """Not if it only repeats the question, or if nothing at all speaks for it."""
    asked = {id for name in question.names for id in name.ids}
    is_asked = bool(candidate.entities) and all(each.entity.id in asked for each in candidate.entities)
    own = candidate.source.text(candidate.start, candidate.end)
    is_echo = set(fold(candidate.text)) - words("function") <= set(fold(plainly(question)))
    is_found = bool(candidate.fact or candidate.match) or (candidate.margin or 0.0) > _HOPELESS
    is_name = len(fold(own)) <= 1 + sum(len(fold(candidate.source.text(m.start, m.end))) for m in candidate.mentions)
    wants_alias = any(
        question.has(word) for word in ("name", "called", "pseudonym", "alias", "nickname", "abbreviation")
    )
    return is_found and not is_echo and not (is_asked and is_name and not wants_alias and form(question).kind)
