"""From a question as it was typed to its answer."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from hopstone.amr.verbalize import verbalize
from hopstone.english.names import fold, is_given_name
from hopstone.errors import InputError
from hopstone.models.threads import one_thread
from hopstone.query.answering.disputes import disputing
from hopstone.query.answering.execution.executor import Executor
from hopstone.query.answering.execution.lookups import Lookups
from hopstone.query.answering.execution.results import Result
from hopstone.query.answering.finding.finder import Mode
from hopstone.query.answering.grammar.naming import Named, is_someone, respelt, split, taken_for
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.spelling import corrected
from hopstone.query.answering.grammar.statements import straightened
from hopstone.query.answering.namesakes import disclosed, told_apart
from hopstone.query.answering.planning.plan import outline
from hopstone.query.answering.planning.planner import Planner
from hopstone.query.search.hits import search
from hopstone.query.search.index import Index
from hopstone.records import Answer, Step
from hopstone.store import Store

_LONGEST = 100  # words
_NEAREST = 3  # passages


@one_thread()
def ask(store: Store, index: Index, typed: str, mode: Mode) -> Answer:
    typed = _checked(typed)
    parts, notes = split(store, typed), []
    meant = "".join(_corrected(store, parts))
    if meant.lower() != typed.lower():
        parts, notes = split(store, meant), [f"Read as: {meant}"]
    for at, name in ((at, part) for at, part in enumerate(parts) if isinstance(part, Named)):
        is_doubtful = not name.segments or (not name.entities and is_given_name(fold(name.text)[0]))
        if is_doubtful and (spelling := respelt(store, name.text)):
            parts[at] = spelling
            notes.append(f'Took "{name.text}" to mean "{spelling.text}".')
        elif not name.segments and is_someone(parts, at):
            unknown = Result(None, 0.0, (Step(typed, None, 0.0),), f'They do not mention "{name.text}".')
            return _with_nearest(store, index, _answer(unknown))
        elif known_as := taken_for(name):
            notes.append(f'Took "{name.text}" to mean "{known_as}".')
    asked = Question(*parts)
    plan = Planner().plan(straightened(told_apart(store, asked)))
    result = Executor(Lookups(store, index, mode)).answer(plan)
    notes += disclosed(store, index.scope, asked.names, result.about) if result.text else ()
    answer = _answer(replace(result, note=" ".join(filter(None, (*notes, result.note))) or None))
    subjects = sorted({id for name in asked.names for id in name.ids} & result.about)
    conflicts = (*answer.conflicts, *disputing(store, index.scope, answer, subjects if result.text else ()))
    answer = replace(answer, plan=tuple(outline(plan)), conflicts=conflicts)
    return answer if answer.text is not None else _with_nearest(store, index, answer)


def _corrected(store: Store, parts: list[str | Named]) -> Iterator[str]:
    for at, part in enumerate(parts):
        if isinstance(part, Named):
            yield part.text
        else:
            yield corrected(part, lambda word: bool(store.concordance().segments_with(word)), is_opening=at == 0)


def _checked(typed: str) -> str:
    typed = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", typed))
    typed = " ".join(typed.split()).rstrip("? ") + "?"
    if not fold(typed):
        raise InputError("The question is empty. Ask something, such as: Where was Ada Vane born?")
    if len(fold(typed)) > _LONGEST or len(typed) > 20 * _LONGEST:
        raise InputError(f"The question is too long. Keep it under {_LONGEST} words.")
    return typed.lower() if typed.isupper() or typed.istitle() else typed  # then capitals mark no name


def _answer(result: Result) -> Answer:
    steps = tuple(replace(s, verbalization=verbalize(s.subgraph)) if s.subgraph else s for s in result.steps)
    if result.text is None:
        refusal = Answer(None, 0.0, steps[-1].evidence, note=result.note, steps=steps)
        return replace(refusal, status=result.status, source=result.source, time=result.time)
    evidence = tuple(dict.fromkeys(quote for step in steps for quote in step.evidence))
    last = steps[-1]
    conflicts = tuple(_conflict(each, last) for each in result.conflicts)
    return Answer(
        result.text,
        round(result.confidence, 2),
        evidence,
        last.subgraph,
        result.note,
        last.verbalization,
        steps,
        conflicts,
        status=result.status,
        source=result.source,
        time=result.time,
    )


def _conflict(result: Result, last: Step) -> Answer:
    question = result.steps[-1].question
    return replace(_answer(result), note=None if question == last.question else f"To the step: {question}")


def _with_nearest(store: Store, index: Index, refusal: Answer) -> Answer:
    return replace(refusal, nearest=tuple(search(store, index, refusal.steps[-1].question, _NEAREST)))
