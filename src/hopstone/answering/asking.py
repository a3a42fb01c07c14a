"""From a question as it was typed to its answer: spelling, parts, and steps through go-betweens."""

import dataclasses
import math

from hopstone.answering.question import Asked, asked_names, parts, respelt
from hopstone.answering.reading import read
from hopstone.answering.steps import GoBetween, go_betweens, has_role, is_distant
from hopstone.entities.lookup import find
from hopstone.entities.records import facts
from hopstone.errors import InputError
from hopstone.models.reader import reader
from hopstone.names import fold
from hopstone.records import Answer, Entity
from hopstone.search.index import Index
from hopstone.store import Store

_SURE_FACT = 0.6
_LABELS = {"wife": "spouse", "husband": "spouse", "founder": "founded by"}  # of the facts that name a role's holder
_MOST_STEPS = 4


def ask(store: Store, index: Index, question: str) -> Answer:
    question = " ".join(question.split()).rstrip("?. ") + "?"
    if not fold(question):
        raise InputError("The question is empty. Ask something, such as: Where was Ada Vane born?")
    if not reader().fits(question):
        raise InputError("The question is too long to read. Keep it under about 80 words.")
    note = None
    for name in (name for name in asked_names(store, question) if not name.documents):
        if not (spelling := respelt(store, name.text)):
            return Answer(None, 0.0, note=f'They do not mention "{name.text}".')
        question, note = question.replace(name.text, spelling), f'Took "{name.text}" to mean "{spelling}".'
    answers = [_in_steps(store, index, part, []) for part in parts(question)]
    if refusal := next((answer for answer in answers if answer.text is None), None):
        return refusal
    evidence = tuple(dict.fromkeys(quote for answer in answers for quote in answer.evidence))
    text = "; ".join(dict.fromkeys(answer.text or "" for answer in answers))
    return Answer(text, min(answer.confidence for answer in answers), evidence, note=note)


def _in_steps(store: Store, index: Index, question: str, reached: list[Entity]) -> Answer:
    """`reached` has the people whom earlier steps put into the question, so that no namesake stands in for them."""
    names = [_pinned(store, name, reached) for name in asked_names(store, question)]
    between = next(go_betweens(question, names), None)
    if between is None or len(reached) >= _MOST_STEPS:
        return read(store, index, question, names)
    chained = _chained(store, index, question, between, reached)
    if chained.text is not None:
        return chained
    whole = read(store, index, question, names)  # someone with no name can be spoken of: "Her father was a printer"
    is_plain = between.is_wanted(question) and not is_distant(between.role)
    return whole if is_plain or any(has_role(quote.text, between.role) for quote in whole.evidence) else chained


def _chained(store: Store, index: Index, question: str, between: GoBetween, reached: list[Entity]) -> Answer:
    steps: list[Answer] = []
    name = between.name
    for role in between.roles:
        step, holder = _holder(store, index, role, name)
        if holder is None:
            return Answer(None, 0.0, note=f"They do not say who the {role} of {name.text} is.")
        steps.append(step)
        reached = [*reached, holder]
        name = _pinned(store, Asked(0, holder.name, [], set()), reached)
    if not between.is_wanted(question):
        rest = question[: between.start] + name.text + question[between.end :]
        steps.append(_in_steps(store, index, rest, reached))
    if steps[-1].text is None:
        return Answer(None, 0.0, note=f"The {between.role} of {between.name.text} is {name.text}. {steps[-1].note}")
    evidence = tuple(dict.fromkeys(quote for step in steps for quote in step.evidence))
    return Answer(steps[-1].text, round(math.prod(step.confidence for step in steps), 2), evidence)


def _holder(store: Store, index: Index, role: str, name: Asked) -> tuple[Answer, Entity | None]:
    """Who is the name's father, or director: by the one such fact, or else by reading."""
    ids = [known.entity.id for known in name.entities]
    stated = [f for f in store.graph.facts(entities=ids) if f.head in ids and f.label == _LABELS.get(role, role)]
    sure = facts(store, [fact for fact in stated if fact.confidence >= _SURE_FACT])
    if len({fact.tail for fact in sure}) == 1:
        return Answer(sure[0].tail.name, sure[0].confidence, sure[0].evidence[:2]), sure[0].tail
    answer = read(store, index, f"Who is the {role} of {name.text}?", [name])
    if is_distant(role) and not any(has_role(quote.text, role) for quote in answer.evidence):
        return answer, None  # the reader takes a father for a grandfather
    quoted = {quote.document for quote in answer.evidence}
    bearers = [known.entity for known in find(store, answer.text) if known.entity.id not in ids] if answer.text else []
    there = (
        e
        for e in bearers
        if e.type not in ("place", "date", "number")
        and any(each.name in quoted for each in store.graph.presence_of([e.id]))
    )
    return answer, next(there, None)


def _pinned(store: Store, name: Asked, reached: list[Entity]) -> Asked:
    entity = next((entity for entity in reached if fold(entity.name) == fold(name.text)), None)
    if entity is None:
        return name
    documents = {each.document for each in store.graph.presence_of([entity.id])}
    return dataclasses.replace(name, entities=list(store.graph.known([entity.id]).values()), documents=documents)
