"""What speaks for and against an answer, as numbers for the calibrator to weigh."""

import math
import re
import statistics
from collections.abc import Iterable, Mapping
from typing import get_args

from hopstone.english import words
from hopstone.english.morphology import content_lemmas
from hopstone.english.names import fold
from hopstone.models.reader import Reading
from hopstone.query.answering.finding.candidates import Candidate, Pass
from hopstone.query.answering.finding.constraints import is_bare, wants_a_name
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import kind_wanted, plainly
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching.lexicon import likeness

Pool = list[Candidate]  # those that give one answer, the most promising first

# The sense of each signal. The rest speak for an answer.
AGAINST = """another_last behind contradicted echo focus_unread is_pronoun lacks_a_name lacks_a_number less_relevant
rival_fact sentence_length sentences skim_unread study_unread unlikely unverified unwanted_date""".split()
EITHER_WAY = "answer_length question_length wants_a_kind wants_a_name".split()

_AMOUNTS = tuple(f"matching.wanted.{each}" for each in ("age", "amount", "number"))
_FITTING = {"place": ("place", "organization"), "organization": ("organization", "place"), "group": ("group", "place")}
_BESIDE = 15  # characters, within which a word says what an answer is: "the brig Tern"
_LEAST_ODDS = -12.0  # the log-odds of what has not been rated, and the bound of what has
_NUMBER = re.compile(
    r"\d|\b(?:once|twice|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|million|dozen)",
    re.I,
)


def pooled(candidates: Iterable[Candidate]) -> list[Pool]:
    """The candidates by the answer that they give, the most promising first."""
    pools: list[Pool] = []
    for each in sorted(candidates, key=lambda each: -promise(each)):
        alike = (pool for pool in pools if pool[0].withheld_as == each.withheld_as and pool[0].agrees_with(each))
        if pool := next(alike, None):
            pool.append(each)
        else:
            pools.append([each])
    return pools


def promise(candidate: Candidate) -> float:
    """The sum of its proposers' log-odds, unweighted. It only decides what to look at more closely."""
    read = [_odds(how, each) for how, each in candidate.readings.items()]
    stated = candidate.fact.confidence if candidate.fact else candidate.match.score if candidate.match else 0.0
    return (statistics.fmean(read) if read else 0.0) + (candidate.relevance or 0.0) / 2 - math.log(1.01 - stated)


def _odds(how: Pass, reading: Reading) -> float:
    """The small reader's margins are about half as wide again as the large one's."""
    return reading.margin / (1.5 if how == "skim" else 1) + 2 * math.log(reading.share + 1e-3)


class Signals:
    """Those of the answers to one question."""

    def __init__(self, question: Question) -> None:
        self._question, self._form, self._kind = question, form(question), kind_wanted(question)
        self._noun = self._form.noun.singular if self._form.noun else ""
        self._kind = "number" if self._noun in words(*_AMOUNTS) else self._kind
        self._asked = [part for word in question.words if word.is_content for part in content_lemmas(word.lower)]
        verb = self._form.verb
        self._verb = (
            [] if verb is None or not question.words[verb].is_content else content_lemmas(question.words[verb].lower)
        )
        self._own: dict[Candidate, dict[str, float]] = {}

    def of(self, pool: Pool, rivals: list[Pool]) -> dict[str, float]:
        best = pool[0]
        if best not in self._own:
            self._own[best] = self._of_the_question() | self._of_the_answer(best) | self._of_the_evidence(best)
        found = self._own[best] | _of_the_proposers(pool) | _of_the_verifier(best) | _of_the_rivals(pool, rivals)
        return found | of_agreement(found)

    def _of_the_question(self) -> dict[str, float]:
        return {
            "question_length": math.log1p(len(self._asked) + len(self._question.names)),
            "wants_a_kind": float(self._kind not in ("", "reason")),
            "wants_a_name": float(wants_a_name(self._question)),
        }

    def _of_the_answer(self, candidate: Candidate) -> dict[str, float]:
        types, said = {each.entity.type for each in candidate.entities}, content_lemmas(candidate.text)
        is_capital = any(word[0].isupper() for word in candidate.text.split())
        fits = bool(types & set(_FITTING.get(self._kind, (self._kind,))))
        fits |= self._kind in ("number", "date") and bool(_NUMBER.search(candidate.text))
        beside = candidate.source.text(candidate.start - _BESIDE, candidate.end + _BESIDE)
        return {
            "fits": float(fits),
            "is_an_instance": _mean(coverage([self._noun], beside)) if self._noun and self._kind != "person" else 0.0,
            "lacks_a_number": float(not fits and self._kind in ("number", "date")),
            "lacks_a_name": float(not is_capital and (wants_a_name(self._question) or self._kind in _FITTING)),
            "is_entity": float(is_bare(candidate)),
            "unwanted_date": float(types == {"date"} and self._kind not in ("date", "number")),
            "echo": len(set(said) & set(content_lemmas(plainly(self._question)))) / max(len(set(said)), 1),
            "answer_length": math.log1p(len(said)),
            "sentences": float(len(candidate.source.holding(candidate.start, candidate.end)) > 1),
        }

    def _of_the_evidence(self, candidate: Candidate) -> dict[str, float]:
        source, around = candidate.source, candidate.excerpt.around(candidate.start, candidate.end)
        named = [_is_named(name, candidate) for name in self._question.names]
        return {
            "retrieval": source.retrieval,
            "words_in_sentence": _mean(coverage(self._asked, around.text)),
            "least_in_passage": min(coverage(self._asked, f"{around.heading} {source.mended.text}"), default=1.0),
            "verb_in_sentence": _mean(coverage(self._verb, around.text)),
            "names_in_sentence": _mean(named) if named else 0.0,
            "sentence_length": math.log(around.end - around.start + 1),
        } | self._of_the_roles(candidate)

    def _of_the_roles(self, candidate: Candidate) -> dict[str, float]:
        """Whether the clause with the question's verb has the answer, and is said of whom the question names."""
        source, event = candidate.source, candidate.event
        first, last = event.clause if event else (0, 0)
        asked = {id for name in self._question.names if name.type == "person" for id in name.ids}
        people = [m for m in source.mentions if source.known[m.entity].entity.type == "person" and not m.is_tentative]
        before = [m for m in people if m.end <= (event.start if event else candidate.start)]
        return {
            "in_the_event": float(first <= candidate.start < last),
            "named_in_the_event": float(any(first <= m.start < last for m in people if m.entity in asked)),
            "another_last": float(bool(asked) and any(m.entity not in asked for m in before[-1:])),
            "is_pronoun": float(any(m.form == "pronoun" and m.start == candidate.start for m in candidate.mentions)),
        }


def _of_the_proposers(pool: Pool) -> dict[str, float]:
    signals = {
        "fact": max((each.fact.confidence for each in pool if each.fact), default=0.0),
        "graph": max((each.match.score for each in pool if each.match), default=0.0),
        "relevance": _bounded(pool[0].relevance),
        "passages": math.log(len({each.excerpt.text for each in pool})),
    }
    for how in get_args(Pass):
        readings = [each.readings[how] for each in pool if how in each.readings]
        own = pool[0].readings.get(how)
        signals[f"{how}_unread"] = float(own is None)
        signals[f"{how}_margin"] = _bounded(own.margin, 20) if own else 0.0
        signals[f"{how}_share"] = own.share if own else 0.0
        signals[f"{how}_best_margin"] = _bounded(max(readings).margin, 20) if readings else 0.0
        signals[f"{how}_best_share"] = max((each.share for each in readings), default=0.0)
    return signals


def _of_the_verifier(candidate: Candidate) -> dict[str, float]:
    opinion = candidate.judgement.entailment if candidate.judgement else None
    return {
        "unverified": float(opinion is None),
        "entailed": opinion.entailed if opinion else 0.0,
        "contradicted": opinion.contradicted if opinion else 0.0,
        "unlikely": -math.log(opinion.entailed + 1e-3) if opinion else 0.0,
    }


def of_agreement(signals: Mapping[str, float]) -> dict[str, float]:
    """The verifier's word counts for more where the large reader or a graph has come to the same by itself."""
    return {
        "entailed_and_read": signals["entailed"] * (signals["focus_margin"] > 0),
        "entailed_and_matched": signals["entailed"] * min(3 * signals["graph"], 1.0),
    }


def _of_the_rivals(pool: Pool, rivals: list[Pool]) -> dict[str, float]:
    own, best = promise(pool[0]), max((promise(each[0]) for each in rivals), default=-math.inf)
    facts = (each.fact.confidence for rival in rivals for each in rival if each.fact)
    return {
        "less_relevant": max([0.0, *(_bounded(each[0].relevance) - _bounded(pool[0].relevance) for each in rivals)]),
        "ahead": max(_bounded(own - max(best, _LEAST_ODDS)), 0.0),
        "behind": max(_bounded(best - own), 0.0),
        "rival_fact": 0.0 if any(each.fact for each in pool) else max(facts, default=0.0),
    }


def coverage(asked: list[str], text: str) -> list[float]:
    """How nearly a text has each of some lemmas, from 0 to 1."""
    said = content_lemmas(text)
    return [1.0 if word in said else max((likeness(word, other) for other in said), default=0.0) for word in asked]


def _is_named(name: Named, candidate: Candidate) -> float:
    """1 if the evidence mentions the name's bearer, and a half if they are only what the document is about."""
    source, lead = candidate.source, candidate.excerpt.lead
    mentioned = {m.entity for m in source.mentions if m.sentence in candidate.sentences}
    if name.ids & mentioned or (lead and name.ids & ({m.entity for m in lead.mentions} | lead.source.subjects)):
        return 1.0
    if name.ids & source.subjects:
        return 0.5
    return 0.0 if name.type == "person" else _share(name, candidate.excerpt.around(candidate.start, candidate.end).text)


def _share(name: Named, text: str) -> float:
    written = set(fold(name.plain)) - words("function", "honorific")
    return len(written & set(fold(text))) / max(len(written), 1)


def _bounded(odds: float | None, bound: float = -_LEAST_ODDS) -> float:
    return -bound if odds is None else min(max(odds, -bound), bound)


def _mean(values: list[float]) -> float:
    return statistics.fmean(values) if values else 1.0
