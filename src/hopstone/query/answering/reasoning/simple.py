"""A question of one step: its likeliest candidate, if that is likely enough, and any that other documents oppose."""

from collections.abc import Sequence
from dataclasses import replace

from hopstone.english import labels
from hopstone.english.names import name_key
from hopstone.query.answering.finding.candidates import Candidate, country
from hopstone.query.answering.finding.finder import LEAST, Finder
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import COUNTRY, frame
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching import subgraph_of
from hopstone.query.answering.reasoning.results import Result
from hopstone.records import Step

_LEAST_CONFLICT = 0.5
_ONE_ANSWER = ("date", "number", "place", "person")  # kinds in which a second answer may be a disagreement


def best_of(finder: Finder, question: Question, candidates: Sequence[Candidate]) -> Result:
    if not candidates or candidates[0].probability < LEAST:
        return Result.silent(question)
    rivals = tuple(result(finder, question, each) for each in candidates[1:3] if each.probability >= LEAST)
    return replace(contested(finder, question, candidates[0], candidates), rivals=rivals)


def contested(finder: Finder, question: Question, chosen: Candidate, candidates: Sequence[Candidate]) -> Result:
    """One candidate's result, with those from other passages that are likely too and do not agree with it."""
    given = [chosen]
    if form(question).kind in _ONE_ANSWER or chosen.cell:
        for each in (each for each in candidates if each.probability >= _LEAST_CONFLICT):
            is_apart = all(each.source.passage.id != other.source.passage.id for other in given)
            if is_apart and not any(each.agrees_with(other) for other in given):
                given.append(each)
    first, *others = (result(finder, question, each) for each in given)
    return replace(first, conflicts=tuple(others))


def result(finder: Finder, question: Question, candidate: Candidate) -> Result:
    quotes = finder.store.texts.quotes(candidate.sentences)
    evidence = tuple(dict.fromkeys(quotes[row] for row in candidate.sentences))
    text = _with_country(question, candidate.text)
    subgraph = candidate.match.subgraph if candidate.match else None
    if candidate.fact and not subgraph:
        asked = {name.plain: name.ids for name in question.names}
        subgraph = subgraph_of(finder.store, candidate.source.passage, candidate.start, candidate.end, asked)
    step = Step(str(question), text, round(candidate.probability, 2), evidence, candidate.methods, subgraph)
    return Result(text, candidate.probability, (step,), candidates=(candidate,))


def _with_country(question: Question, text: str) -> str:
    """Asked for a country, the text may have only its adjective: "French (France)"."""
    wanted, key = frame(question), country(text)
    if wanted and wanted.labels == COUNTRY and key != name_key(text) and key in labels("nationality"):
        return f"{text} ({key.title()})"
    return text
