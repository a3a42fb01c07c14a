"""What speaks for and against an answer, as numbers for the calibrator to weigh."""

import math
import re
import statistics
from collections.abc import Iterable

from hopstone.english import words
from hopstone.english.morphology import content_lemmas
from hopstone.english.names import fold
from hopstone.models.reader import LARGE, SMALL
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.constraints import is_bare, wants_a_name
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import kind_wanted, plainly
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching.lexicon import likeness

Pool = list[Candidate]  # those that give one answer, the most promising first

# The sense of each signal. The rest speak for an answer.
AGAINST = """behind contradicted echo large_unread lacks_a_name lacks_a_number objected rival_fact sentences
small_unread unnamed unwanted_date""".split()
EITHER_WAY = "answer_length question_length wants_a_kind wants_a_name".split()

_AMOUNTS = tuple(f"matching.wanted.{each}" for each in ("age", "amount", "number"))
_FITTING = {"place": ("place", "organization"), "organization": ("organization", "place"), "group": ("group", "place")}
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
    read = [each.margin + math.log(each.share + 1e-9) for each in candidate.readings.values()]
    stated = candidate.fact.confidence if candidate.fact else candidate.match.score if candidate.match else 0.0
    return (statistics.fmean(read) if read else 0.0) + (candidate.relevance or 0.0) - math.log(1.01 - stated)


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
        return self._own[best] | _of_the_proposers(pool) | _of_the_verifier(best) | _of_the_rivals(pool, rivals)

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
        return {
            "fits": float(fits),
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
        named = {name: _is_named(name, candidate) for name in self._question.names}
        unnamed = (name for name, how in named.items() if not how)
        return {
            "standing": source.standing,
            "words_in_sentence": _mean(coverage(self._asked, around.text)),
            "least_in_passage": min(coverage(self._asked, f"{around.heading} {source.mended.text}"), default=1.0),
            "verb_in_sentence": _mean(coverage(self._verb, around.text)),
            "names_in_sentence": _mean([*named.values()]) if named else 0.0,
            "unnamed": float(any(_share(name, candidate.excerpt.widened().text) < 1 for name in unnamed)),
        }


def _of_the_proposers(pool: Pool) -> dict[str, float]:
    signals = {
        "fact": max((each.fact.confidence for each in pool if each.fact), default=0.0),
        "graph": max((each.match.score for each in pool if each.match), default=0.0),
        "relevance": _bounded(pool[0].relevance),
        "excerpts": math.log(len({each.excerpt.text for each in pool})),
    }
    for name, size in (("small", SMALL), ("large", LARGE)):
        readings = [each.readings[size] for each in pool if size in each.readings]
        own = pool[0].readings.get(size)
        signals[f"{name}_unread"] = float(own is None)
        signals[f"{name}_margin"] = _bounded(own.margin, 20) if own else 0.0
        signals[f"{name}_share"] = own.share if own else 0.0
        signals[f"{name}_best_margin"] = _bounded(max(readings).margin, 20) if readings else 0.0
        signals[f"{name}_best_share"] = max((each.share for each in readings), default=0.0)
    return signals


def _of_the_verifier(candidate: Candidate) -> dict[str, float]:
    judged = candidate.judgement
    return {
        "entailed": judged.entailment.entailed if judged else 0.0,
        "contradicted": judged.entailment.contradicted if judged else 0.0,
        "entailed_odds": math.log1p(judged.entailment.entailed * 1e3) if judged else 0.0,
        "objected": float(bool(judged and judged.note)),
    }


def _of_the_rivals(pool: Pool, rivals: list[Pool]) -> dict[str, float]:
    own, best = promise(pool[0]), max((promise(each[0]) for each in rivals), default=-math.inf)
    facts = (each.fact.confidence for rival in rivals for each in rival if each.fact)
    return {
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
