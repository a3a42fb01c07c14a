"""Widening or narrowing a candidate to just what the question asks for."""

from dataclasses import replace

from hopstone.entities.records import gender
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import gender_wanted
from hopstone.query.answering.grammar.question import Question
from hopstone.store import Store
from hopstone.store.graph import Occurrence

_LONGEST_ADDRESS = 3  # places


def fitted_to(store: Store, question: Question, candidate: Candidate) -> Candidate | None:
    """None if it is a man for "mother", or a woman for "son"."""
    shape, wanted = form(question), gender_wanted(question)
    if shape.wh == "where" or (shape.noun and shape.noun.lower in ("place", "birthplace")):
        return _whole_address(candidate)
    people = [each for each in candidate.mentions if each.form == "name" and _type(candidate, each) == "person"]
    if not (wanted and people and shape.noun and not shape.noun.is_plural):
        return candidate
    fitting = [each for each in people if gender(store, candidate.source.known[each.entity].entity) in (wanted, "")]
    if len(fitting) in (0, len(people)):
        return candidate if fitting else None
    return replace(candidate, start=fitting[0].start, end=fitting[0].end)


def _whole_address(candidate: Candidate) -> Candidate:
    """ "Cromer, Norfolk" for either of the two."""
    source = candidate.source
    whole = replace(candidate, start=source.passage.start, end=source.passage.start + len(source.passage.text))
    runs: list[list[Occurrence]] = []
    for each in (each for each in whole.mentions if each.form == "name" and _type(candidate, each) == "place"):
        if runs and source.text(runs[-1][-1].end, each.start) == ",":
            runs[-1].append(each)
        else:
            runs.append([each])
    for run in (run for run in runs if run[0].start < candidate.end and candidate.start < run[-1].end):
        is_list = source.text(run[-1].end, run[-1].end + 6).lstrip(", ").startswith(("and ", "or "))
        if len(run) <= _LONGEST_ADDRESS and not (is_list and len(run) > 2):
            return replace(candidate, start=min(candidate.start, run[0].start), end=max(candidate.end, run[-1].end))
    return candidate


def _type(candidate: Candidate, mention: Occurrence) -> str:
    return candidate.source.known[mention.entity].entity.type
