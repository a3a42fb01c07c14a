"""What the finder and the verifier make of prose, as results."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english import classes
from hopstone.english.dates import overlaps
from hopstone.english.names import name_key
from hopstone.query.answering.execution.descriptions import mentions, speaks_of
from hopstone.query.answering.execution.results import SETTLED, Result
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import LEAST, Finder, Mode
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import COUNTRY, frame
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import affirmed, statement
from hopstone.query.answering.matching import subgraph_of
from hopstone.query.answering.planning.plan import Lookup
from hopstone.query.answering.tables.terms import DENIAL
from hopstone.query.answering.values import value_of
from hopstone.query.search.index import Index
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.verifier import Verifier
from hopstone.records import Quote, Step
from hopstone.store import Store

_GIVEN_AS = {
    "denied": "denied",
    "reported": "reported",
    "possible": "given only as possible",
    "intended": "given only as intended or wished for",
    "conditional": "given only under a condition",
    "asked": "only asked about",
}
_BETWEEN_ITEMS = re.compile(r"[,;]?(?:.*,)? ?(?:and|&) (?:the )?|[,;] (?:the )?")


class Prose:
    def __init__(self, store: Store, index: Index, mode: Mode) -> None:
        self._store, self._scope, self._mode = store, index.scope, mode
        self._finder = Finder(store, index, mode)

    def answers(self, step: Lookup, least: float, bridges: set[str]) -> Iterator[Result]:
        """Likeliest first. Two passages are read together only if no single one will do."""
        found = self._fitting(step, least, bridges, linked=False)
        if step.linked and self._mode != "graph" and not (found and found[0].probability >= SETTLED):
            found += self._fitting(step, least, bridges, linked=True)
        return (self._result(step.question, each) for each in sorted(found, key=lambda each: -each.probability))

    def items(self, question: Question, least: float) -> Iterator[Result]:
        """Asked for someone's executors, those of sentences that speak of executors, if any do."""
        found = self._finder.find(question, every=True)
        likely = [each for each in found if each.probability >= least and _is_denied_if_asked(question, each)]
        shape = form(question)
        if shape.noun and shape.auxiliary is not None and shape.verb is None:
            fitting = [each for each in likely if each.fact or mentions(each, shape.noun.singular)]
            likely = fitting or likely
        return (self._result(question, item) for each in likely for item in _enumerated(each))

    def verdict(self, question: Question) -> Result:
        """In graph mode it is checked as a draft's claim is, without the reader."""
        claim = Claim(statement(question), None if self._mode == "graph" else str(question))
        finding, speaker = Verifier(self._store, self._scope).decide(claim)
        if finding.verdict == "unsupported":
            return Result.silent(question, f"No sentence says so, and none denies it: {question}")
        sides = {"yes": tuple(q for q in finding.evidence if q not in finding.against), "no": finding.against}
        first, *others = (
            Result(text, finding.confidence, (Step(str(question), text, finding.confidence, quotes, ("reasoning",)),))
            for text, quotes in sides.items()
            if quotes and (finding.verdict == "disputed" or (text == "yes") == (finding.verdict == "supported"))
        )
        if speaker:
            first = replace(first, note=f"This is reported, according to {speaker.name}.", status="reported")
        return replace(first, note=finding.note or first.note, conflicts=tuple(others), source=speaker)

    def refusal(self, question: Question, every: bool = False) -> Result:
        """With the sentence that would answer, if it were given as so. Its words are named only if they are likely."""
        withheld = self._finder.withheld(question, every=every)
        if not withheld:
            return Result.silent(question)
        best = withheld[0]
        what = f'"{best.text}"' if best.probability >= LEAST else "The nearest that they come to it"
        refusal = Result.silent(question, f"{what} is {_given_as(best)}.", self._quotes(best))
        return replace(refusal, status=best.status, source=best.speaker, time=best.time)

    def _fitting(self, step: Lookup, least: float, bridges: set[str], linked: bool) -> list[Candidate]:
        return [
            each
            for each in self._finder.find(step.question, linked=linked)
            if each.probability >= least
            and not (step.period and each.time and not overlaps(step.period, each.time))
            and _is_denied_if_asked(step.question, each)
            and speaks_of(each, step, bridges)
        ]

    def _quotes(self, candidate: Candidate) -> tuple[Quote, ...]:
        quotes = self._store.texts.quotes(candidate.sentences)
        return tuple(dict.fromkeys(quotes[row] for row in candidate.sentences))

    def _result(self, question: Question, candidate: Candidate) -> Result:
        text, source, evidence = _with_country(question, candidate.text), candidate.source, self._quotes(candidate)
        subgraph = candidate.match.subgraph if candidate.match else None
        if candidate.fact and not subgraph:
            asked = {name.plain: name.ids for name in question.names}
            subgraph = subgraph_of(self._store, source.passage, candidate.start, candidate.end, asked)
        step = Step(str(question), text, round(candidate.probability, 2), evidence, candidate.methods, subgraph)
        entities = tuple(each.entity for each in candidate.entities if each.has_name or each.entity.type != "person")
        about = frozenset(m.entity for m in source.mentions if m.sentence in candidate.sentences) | source.subjects
        after = source.passage.text[candidate.end - source.passage.start :][:5]
        value = value_of(form(question).kind, text + (after if re.match(r" ?B\.?C", after) else ""), entities)
        known = candidate.entity(kind := form(question).kind)
        referent = known.entity if known and (kind != "person" or known.entity.type != "place") else None
        is_plain = candidate.status == "asserted" or (candidate.status == "denied" and affirmed(question))
        note = None if is_plain else f"This is {_given_as(candidate)}."
        result = Result(text, candidate.probability, (step,), note, entities, value, about, referent)
        return replace(result, status=candidate.status, source=candidate.speaker, time=candidate.time)


def _given_as(candidate: Candidate) -> str:
    whose = f", according to {candidate.speaker.name}" if candidate.speaker else ""
    return _GIVEN_AS[candidate.status] + whose


def _with_country(question: Question, text: str) -> str:
    """Asked for a country, the text may have only its adjective: "French (France)"."""
    wanted, country = frame(question), classes("nationality").get(name_key(text))
    return f"{text} ({country.title()})" if wanted and wanted.labels == COUNTRY and country else text


def _is_denied_if_asked(question: Question, candidate: Candidate) -> bool:
    """A reader hardly heeds the "not" of "Who did not sign?", and would give those who did."""
    said = candidate.excerpt.around(candidate.start, candidate.end).text
    return not affirmed(question) or candidate.status == "denied" or bool(DENIAL.search(said))


def _enumerated(candidate: Candidate) -> list[Candidate]:
    """Each name of the enumeration that a candidate is in: "Edwin, Louisa (the eldest) and Matthew"."""
    source, sentences = candidate.source, candidate.source.holding(candidate.start, candidate.end)
    whole = replace(candidate, start=sentences[0].start, end=sentences[-1].end) if sentences else candidate
    names = [m for m in whole.mentions if m.form == "name"]
    runs = [names[:1]]
    for before, mention in itertools.pairwise(names):
        gap = source.passage.text[before.end - source.passage.start : mention.start - source.passage.start]
        if _BETWEEN_ITEMS.fullmatch(re.sub(r"\s+", " ", re.sub(r" ?\([^()]*\)", "", gap))):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    run = [m for run in runs if any(m.start < candidate.end and candidate.start < m.end for m in run) for m in run]
    is_town_and_county = len(run) == 2 and "and" not in source.text(run[0].end, run[1].start)
    if len(run) < 2 or is_town_and_county:
        return [candidate]
    return [replace(candidate, start=mention.start, end=mention.end) for mention in run]
