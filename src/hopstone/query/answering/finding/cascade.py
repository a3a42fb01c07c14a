"""The work that may be done on one question, in stages from the cheapest to the dearest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from hopstone.models.reader import LARGE, SMALL, Scan, reader
from hopstone.models.reranker import reranker
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.constraints import fitted_to
from hopstone.query.answering.finding.excerpts import Excerpt, excerpts
from hopstone.query.answering.finding.factuality import Assessor
from hopstone.query.answering.finding.linking import linked_excerpts
from hopstone.query.answering.finding.proposing import fact_wanted, from_facts, from_graphs, from_reader
from hopstone.query.answering.finding.signals import Signals, pooled
from hopstone.query.answering.finding.sources import Sources
from hopstone.query.answering.grammar.frames import kind_wanted, plainly
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.search.index import Index
from hopstone.query.verification.verifier import Verifier
from hopstone.store import Store

Mode = Literal["auto", "graph", "reader"]
Stage = Literal["facts", "graphs", "skimmed", "read", "reread"]

# How much is done. These set the cost of an answer; what the results are worth is learned.
_SKIMMED, _SEARCHED, _LINKED = 3, 9, 5  # passages
_READ, _REREAD, _READ_FOR_A_LIST = 5, 3, 12  # excerpts
_SPANS, _SPANS_FOR_A_LIST = 2, 4  # of one excerpt
_CLOSE = 1.5  # the reranker's log-odds within which another document is read too, in case it disagrees
_NEAR = 0.85  # likewise, as a share of the best score in the search
_MATCHES_VERIFIED = 4


class Cascade:
    """For `every` answer more is read, and no answer counts against another. A `linked` excerpt follows a lead."""

    def __init__(self, store: Store, index: Index, question: Question, every: bool, linked: bool) -> None:
        self._store, self._scope, self._question, self._every, self._linked = (
            store,
            index.scope,
            question,
            every,
            linked,
        )
        self._sources = Sources(store, index, question)
        self._asked = plainly(question)
        self._names = {id: name.plain for name in question.names for id in name.ids}
        self._signals, self._assessor = Signals(question), Assessor(store, question)
        self._relevance: dict[str, float] = {}
        self._scans: dict[tuple[str, str], tuple[Excerpt, Scan]] = {}
        self._found: list[Candidate] = []

    def stages(self, mode: Mode) -> Iterator[tuple[Stage, list[Candidate]]]:
        """After each stage, one candidate for each distinct answer so far, with its signals."""
        wanted = fact_wanted(self._question) if mode != "reader" and not self._linked else None
        self._add(from_facts(self._store, self._scope, self._sources, wanted, self._names) if wanted else ())
        if mode == "graph":
            self._add(from_graphs(self._store, self._question, self._ranked(_SEARCHED)[:_READ], self._names))
            yield "graphs", self._answers(_MATCHES_VERIFIED)
            return
        if self._found and not self._every and not self._may_be_disputed():
            yield "facts", self._answers()
        if not (self._every or self._linked):
            self._read(SMALL, _close_rivals(self._ranked(_SKIMMED), self._relevance))
            yield "skimmed", self._answers(1)
        ranked = self._ranked(_SEARCHED * (1 + self._every))
        self._read(SMALL, ranked[: _READ_FOR_A_LIST if self._every else _READ])
        yield "read", self._answers(_READ if self._every else 1)
        likeliest = dict.fromkeys(each.excerpt for each, *_ in pooled(self._found) if each.readings)
        self._read(LARGE, list(likeliest)[:_REREAD])
        yield "reread", self._answers(_READ if self._every else 1)

    def _may_be_disputed(self) -> bool:
        """Whether search puts a document that has none of the facts near the best."""
        stated = {each.source.passage.segment for each in self._found}
        return any(each.passage.segment not in stated and each.standing > _NEAR for each in self._sources.on_topic(2))

    def _ranked(self, passages: int) -> list[Excerpt]:
        """The excerpts of the best passages, and those that state a fact, as the reranker orders them. No copies."""
        if self._linked:
            ids = {id for name in self._question.names for id in name.ids}
            found = list(linked_excerpts(self._sources.anywhere(_LINKED), self._names, ids))
        else:
            found = [each for source in self._sources.on_topic(passages) for each in excerpts(source, self._names)]
        distinct: dict[str, Excerpt] = {}
        for each in (*found, *self._stating()):
            distinct.setdefault(each.text, each)
        for text in distinct.keys() - self._relevance.keys():
            self._relevance[text] = reranker().score(self._asked, text)
        return sorted(distinct.values(), key=lambda each: -self._relevance[each.text])

    def _stating(self) -> list[Excerpt]:
        stated = (each for each in self._found if each.fact)
        return list({each.excerpt.text: each.excerpt for each in stated}.values())[:_READ]

    def _read(self, size: str, chosen: list[Excerpt]) -> None:
        """The large reader is shown the sentence before, too, so that the two make different mistakes."""
        for excerpt in [*chosen, *(self._stating() if size == SMALL else ())]:
            if (size, excerpt.text) not in self._scans:
                shown = excerpt.widened() if size == LARGE else excerpt
                scan = reader(size).scan(self._asked, shown.text)
                self._scans[size, excerpt.text] = shown, scan
                most = _SPANS_FOR_A_LIST if self._every else _SPANS
                places = from_reader(scan, shown, kind_wanted(self._question), most)
                self._add(Candidate(excerpt, start, end) for start, end in places)
        for each in self._found:
            if size not in each.readings and (size, each.excerpt.text) in self._scans:
                shown, scan = self._scans[size, each.excerpt.text]
                reading = scan.rate(*shown.place(each.start, each.end))
                each.readings |= {size: reading} if reading else {}

    def _add(self, proposed: Iterable[Candidate]) -> None:
        for each in filter(None, (fitted_to(self._store, self._question, each) for each in proposed)):
            same = next((old for old in self._found if old.overlaps(each) and old.words == each.words), None)
            if same is None or (same.fact and each.fact):
                self._assessor.assess(each)
                self._found.append(each)
            else:
                same.match = same.match or each.match

    def _answers(self, verified: int = 0) -> list[Candidate]:
        """The most promising few are `verified`."""
        for each in self._found:
            each.relevance = self._relevance.get(each.excerpt.text)
        pools = pooled(self._found)
        for best, *_ in pools[:verified]:
            if best.judgement is None:
                claim = statement(self._question, best.text)
                best.judgement = Verifier(self._store, self._scope).weigh(claim, best.sentences)
        answers = []
        for pool in pools:
            rivals = [] if self._every else [each for each in pools if each is not pool and not each[0].is_withheld]
            fact = next((each.fact for each in pool if each.fact and each.overlaps(pool[0])), None)
            signals = self._signals.of(pool, rivals)
            is_loose = not (fact or signals["names_in_sentence"] or signals["words_in_sentence"] > 0.5)
            answers.append(replace(pool[0], fact=fact, signals=signals, context=_before(pool[0]) if is_loose else ()))
        return answers


def _close_rivals(ranked: list[Excerpt], relevance: dict[str, float]) -> list[Excerpt]:
    """The best two, and the best of each other document that comes near them."""
    close = [each for each in ranked if relevance[each.text] >= relevance[ranked[0].text] - _CLOSE]
    return [*ranked[:2], *{each.source.passage.segment: each for each in reversed(close)}.values()]


def _before(candidate: Candidate) -> tuple[int, ...]:
    around = candidate.excerpt.around(candidate.start, candidate.end)
    return tuple(each.id for each in around.widened().sentences if each.start < around.start)
