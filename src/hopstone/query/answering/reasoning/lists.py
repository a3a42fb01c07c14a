"""Questions with several answers, gathered from every passage that has one; and how many there are."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import LEAST, Finder
from hopstone.query.answering.grammar.descriptions import descriptions
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.reasoning.results import Result, Solver
from hopstone.query.answering.reasoning.simple import result
from hopstone.records import Step

_REREADS = 3  # of one passage, each time without the sentences that have answered
_LIKE_THE_BEST = 0.5  # the share of the best item's probability that a further one needs
_BETWEEN_ITEMS = re.compile(r"[,;]?(?:.*,)? ?(?:and|&) (?:the )?|[,;] (?:the )?")


def listed(solver: Solver, question: Question) -> Result | None:
    shape = form(question)
    is_plural = shape.noun is not None and shape.noun.is_plural and shape.wh in ("who", "what", "which")
    if not is_plural or descriptions(question):
        return None
    items = _items(solver.finder, question)
    return joined(solver.finder, question, items) if items else None


def counted(solver: Solver, question: Question, stated: Result) -> Result:
    """If no sentence gives the number, the things themselves are counted, provided that they have names."""
    shape = form(question)
    if stated.text is not None or shape.wh != "how many" or shape.noun is None or descriptions(question):
        return stated
    at = question.find("how") or 0
    which = question.replacing(at, at + 2, "which")
    items = [each for each in _items(solver.finder, which) if each.entity("")]
    if not items:
        return stated
    note = "Counted from those that the documents name. There may have been more."
    return Result.reasoned(question, str(len(items)), [joined(solver.finder, which, items)], note)


def joined(finder: Finder, question: Question, items: list[Candidate]) -> Result:
    steps = [result(finder, question, each).steps[0] for each in items]
    text, confidence = "; ".join(each.text for each in items), min(each.probability for each in items)
    evidence = tuple(dict.fromkeys(quote for step in steps for quote in step.evidence))
    methods = tuple(dict.fromkeys(method for step in steps for method in step.methods))
    step = Step(str(question), text, round(confidence, 2), evidence, methods, steps[0].subgraph)
    return Result(text, confidence, (step,), candidates=tuple(items))


def _items(finder: Finder, question: Question) -> list[Candidate]:
    found = [each for each in finder.find(question, every=True) if len(each.source.holding(each.start, each.end)) == 1]
    least = max(LEAST, _LIKE_THE_BEST * found[0].probability) if found else LEAST
    found = [each for each in found if each.probability >= least]
    for _, group in itertools.groupby(sorted(found, key=_passage), key=_passage):
        found = [*found, *_further(finder, question, list(group), least)]
    items: list[Candidate] = []
    for each in (item for candidate in found for item in _enumerated(candidate)):
        is_unlike = bool(items) and bool(items[0].entities) != bool(each.entities)
        if not is_unlike and not any(each.overlaps(other) or each.agrees_with(other) for other in items):
            items.append(each)
    return sorted(items, key=lambda each: (each.source.passage.name, each.start))


def _further(finder: Finder, question: Question, taken: list[Candidate], least: float) -> Iterator[Candidate]:
    """The reader points at one answer a passage, so it is shown the passage again without that one."""
    source = taken[0].source
    for _ in range(_REREADS if finder.mode != "graph" else 0):
        source = source.without([row for each in taken for row in each.sentences])
        taken = [each for each in finder.rate(question, source, [], []) if each.probability >= least and each.entities]
        if not taken:
            return
        yield from taken


def _enumerated(candidate: Candidate) -> list[Candidate]:
    """Each name of the enumeration that a candidate is in: "Edwin, Louisa (the eldest) and Matthew"."""
    source, sentences = candidate.source, candidate.source.holding(candidate.start, candidate.end)
    whole = replace(candidate, start=sentences[0].start, end=sentences[-1].end) if sentences else candidate
    names = [m for m in whole.mentions if m.form == "name"]
    runs = [names[:1]]
    for before, mention in itertools.pairwise(names):
        gap = re.sub(
            r" ?\([^()]*\)",
            "",
            source.passage.text[before.end - source.passage.start : mention.start - source.passage.start],
        )
        if _BETWEEN_ITEMS.fullmatch(re.sub(r"\s+", " ", gap)):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    run = [m for run in runs if any(m.start < candidate.end and candidate.start < m.end for m in run) for m in run]
    is_town_and_county = len(run) == 2 and "and" not in source.text(run[0].end, run[1].start)
    if len(run) < 2 or is_town_and_county:
        return [candidate]
    return [replace(candidate, start=mention.start, end=mention.end) for mention in run]


def _passage(candidate: Candidate) -> int:
    return candidate.source.passage.id
