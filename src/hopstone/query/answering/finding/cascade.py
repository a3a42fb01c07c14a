"""The work that may be done on one question, in stages from the cheapest to the dearest."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from hopstone.models.reader import LARGE, SMALL, Scan, reader
from hopstone.models.reranker import reranker
from hopstone.models.threads import side_by_side
from hopstone.query.answering.finding.candidates import Candidate, Pass
from hopstone.query.answering.finding.constraints import fitted_to
from hopstone.query.answering.finding.excerpts import Excerpt, whole
from hopstone.query.answering.finding.factuality import Assessor, may_be_beside_the_point, reconsider
from hopstone.query.answering.finding.linking import linked_excerpts
from hopstone.query.answering.finding.proof import anaphor, context
from hopstone.query.answering.finding.proposing import fact_wanted, from_facts, from_graphs, from_reader
from hopstone.query.answering.finding.signals import Signals, pooled
from hopstone.query.answering.finding.sources import Sources
from hopstone.query.answering.grammar.frames import kind_wanted, plainly
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.search.index import Index
from hopstone.query.verification.verifier import Verifier
from hopstone.query.verification.weighing import Judgement
from hopstone.store import Store

Mode = Literal["auto", "graph", "reader"]
Stage = Literal["facts", "graphs", "glanced", "skimmed", "read", "reread"]


class Effort(NamedTuple):
    """How much has been done by the end of a stage. This sets the cost of an answer; what it is worth is learned."""

    reranked: int  # passages
    skimmed: int
    focused: int  # answers
    is_verified: bool = False  # whether the graphs are matched too, and the verifier checks those answers
    studied: int = 0  # passages


_EFFORTS: dict[Stage, Effort] = {
    "glanced": Effort(3, 1, 1),
    "skimmed": Effort(6, 2, 1),
    "read": Effort(10, 4, 2, True),
    "reread": Effort(10, 4, 2, True, 2),
}
_FOR_A_LIST: dict[Stage, Effort] = {"read": Effort(20, 8, 8, True), "reread": Effort(20, 8, 8, True, 2)}
_FOR_A_LINK: dict[Stage, Effort] = {"read": Effort(5, 4, 2, True), "reread": Effort(5, 4, 2, True, 2)}
_MATCHED = _STATING = 4  # passages whose graphs are matched, or that are read for the sake of a fact
_SPANS, _SPANS_FOR_A_LIST = 2, 5  # of one passage
_CLOSE = 1.5  # the reranker's log-odds within which another document is read too, in case it disagrees
_NEAR = 0.85  # likewise, as a share of the best score in the search
_SEARCH = 4.0  # what the best score in the search is worth, in the reranker's log-odds
_WORTH_READING = 0.1  # a match's score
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
        self._scans: dict[tuple[Pass, str], Scan] = {}
        self._found: list[Candidate] = []

    def stages(self, mode: Mode) -> Iterator[tuple[Stage, list[Candidate]]]:
        """After each stage, one candidate for each distinct answer so far, with its signals."""
        wanted = fact_wanted(self._question) if mode != "reader" and not self._linked else None
        self._add(from_facts(self._store, self._scope, self._sources, wanted, self._names) if wanted else ())
        if mode == "graph":
            self._match(self._ranked(_EFFORTS["read"].reranked))
            yield "graphs", self._answers(self._likeliest(_MATCHES_VERIFIED))
            return
        if len(pooled(self._found)) == 1 and not self._every and not self._may_be_disputed():
            yield "facts", self._answers([])
        for stage, effort in (_FOR_A_LIST if self._every else _FOR_A_LINK if self._linked else _EFFORTS).items():
            ranked = self._ranked(effort.reranked)
            self._read("skim", [*ranked[: effort.skimmed], *_close_rivals(ranked, self._relevance), *self._stating()])
            if stage == "read" and mode == "auto" and not self._linked:
                self._match(ranked)
            leading = [each.excerpt for each in self._likeliest(1)[:1] if each.readings]
            self._read("study", [*{each.text: each for each in (*leading, *ranked)}.values()][: effort.studied])
            self._scan("focus", [(each.excerpt, each.focus) for each in self._likeliest(effort.focused)], 1)
            yield stage, self._answers(self._likeliest(effort.focused) if effort.is_verified else [])

    def _match(self, ranked: list[Excerpt]) -> None:
        self._add(from_graphs(self._store, self._question, ranked[:_MATCHED], self._names))

    def _likeliest(self, count: int) -> list[Candidate]:
        """And the graphs' best match, which may be a paraphrase that the small reader saw nothing in."""
        pools = pooled(self._found)
        matched = [pool for pool in pools[count:] if any(m.match and m.match.score >= _WORTH_READING for m in pool)]
        return [best for best, *_ in (*pools[:count], *matched[:1])]

    def _may_be_disputed(self) -> bool:
        """Whether search puts a document that has none of the facts near the best."""
        stated = {each.source.passage.segment for each in self._found}
        return any(each.passage.segment not in stated and each.retrieval > _NEAR for each in self._sources.on_topic(2))

    def _ranked(self, passages: int) -> list[Excerpt]:
        """The best passages, and those that state a fact, as the reranker orders them. No copies."""
        if self._linked:
            ids = {id for name in self._question.names for id in name.ids}
            found = list(linked_excerpts(self._sources.anywhere(passages), self._names, ids))
        else:
            found = [each for source in self._sources.on_topic(passages) if (each := whole(source, self._names))]
        distinct: dict[str, Excerpt] = {}
        for each in (*found, *self._stating()):
            distinct.setdefault(each.text, each)
        new = [text for text in distinct if text not in self._relevance]
        self._relevance |= side_by_side(functools.partial(reranker().score, self._asked), new)
        return sorted(distinct.values(), key=lambda each: -self._relevance[each.text] - _SEARCH * each.source.retrieval)

    def _stating(self) -> list[Excerpt]:
        stated = (each for each in self._found if each.fact)
        return list({each.excerpt.text: each.excerpt for each in stated}.values())[:_STATING]

    def _read(self, how: Pass, passages: list[Excerpt]) -> None:
        self._scan(how, [(each, each) for each in passages], _SPANS_FOR_A_LIST if self._every else _SPANS)

    def _scan(self, how: Pass, texts: list[tuple[Excerpt, Excerpt]], spans: int) -> None:
        """Each of the `texts` is a passage, and as much of it as is shown. Every candidate is rated by every scan."""
        new = {shown.text: (passage, shown) for passage, shown in texts if (how, shown.text) not in self._scans}
        if not new:
            return
        model = reader(SMALL if how == "skim" else LARGE)
        for text, scan in side_by_side(functools.partial(model.scan, self._asked), new).items():
            self._scans[how, text], (passage, shown) = scan, new[text]
            places = from_reader(scan, shown, kind_wanted(self._question), spans)
            self._add(Candidate(passage, start, end) for start, end in places)

    def _add(self, proposed: Iterable[Candidate]) -> None:
        for each in filter(None, (fitted_to(self._store, self._question, each) for each in proposed)):
            same = next((old for old in self._found if old.overlaps(each) and old.words == each.words), None)
            if same is None or (same.fact and each.fact):
                each.anaphor = anaphor(self._question, each)
                self._assessor.assess(each)
                self._found.append(each)
            else:
                same.match = same.match or each.match
        for each in self._found:
            each.relevance = self._relevance.get(each.excerpt.text)
            for how in (how for how in get_args(Pass) if how not in each.readings):
                shown = each.focus if how == "focus" else each.excerpt
                scan = self._scans.get((how, shown.text))
                if reading := scan and scan.rate(*shown.place(each.start, each.end)):
                    each.readings[how] = reading

    def _answers(self, verified: list[Candidate]) -> list[Candidate]:
        for each in verified:
            self._verified(each)
        for each in filter(may_be_beside_the_point, self._likeliest(2)):
            reconsider(each, self._verified(each))
        pools = pooled(self._found)
        answers = []
        for pool in pools:
            rivals = [] if self._every else [each for each in pools if each is not pool and not each[0].is_withheld]
            fact = next((each.fact for each in pool if each.fact and each.overlaps(pool[0])), None)
            signals = self._signals.of(pool, rivals)
            is_loose = not (signals["names_in_sentence"] or signals["words_in_sentence"] >= 0.5)
            more = () if fact or pool[0].anaphor else context(self._question, pool[0], is_loose)
            answers.append(replace(pool[0], fact=fact, signals=signals, context=more))
        return answers

    def _verified(self, candidate: Candidate) -> Judgement:
        if candidate.judgement is None:
            claim = statement(self._question, candidate.text)
            candidate.judgement = Verifier(self._store, self._scope).weigh(claim, candidate.sentences)
        return candidate.judgement


def _close_rivals(ranked: list[Excerpt], relevance: dict[str, float]) -> list[Excerpt]:
    """Of the first few, the best of each document that comes near the best of all."""
    close = [each for each in ranked[:3] if relevance[each.text] >= relevance[ranked[0].text] - _CLOSE]
    return [*{each.source.passage.segment: each for each in reversed(close)}.values()]
