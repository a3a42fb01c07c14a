"""The steps that only reckon with what other steps have found."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hopstone.english import classes, labels
from hopstone.english.morphology import answer_words
from hopstone.english.names import fold
from hopstone.query.answering.execution.results import Result
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.planning.plan import Sense
from hopstone.query.answering.values import DATE, Value, in_old_money, years_between

_OF_PROSE = "Prose was read for these, and may have more."


def count(question: Question, listed: Result) -> Result:
    """A cell under "Number of children" is the count itself. In prose, only what has a name or a date is counted."""
    items = listed.items
    if len(items) == 1 and listed.row and listed.value and listed.value.unit != DATE:
        return listed
    if not listed.is_complete and not all(each.named or (each.value and len(items) > 1) for each in items):
        return Result.silent(question)
    text = str(len(items)) if listed.is_complete else f"at least {len(items)}"
    again = len(listed.records) - len(items) if listed.records[0].row else 0
    note = f"{listed.note} Taken for someone already counted: {again:,} more." if again else listed.note
    counted = Result.reasoned(question, text, [listed], note if listed.is_complete else _OF_PROSE)
    return replace(counted, value=Value((len(items),)))


def total(question: Question, listed: Result, is_mean: bool) -> Result:
    records = listed.records or (listed,)
    amounts = [each for each in records if each.value and each.value.unit != DATE]
    values = [each.value for each in amounts if each.value]
    if len(values) < 2 and not (values and listed.is_complete):
        return Result.silent(question)
    if len(units := {each.unit for each in values} - {""}) > 1:
        return Result.silent(question, f"The amounts are in different units: {', '.join(sorted(units))}.").after(listed)
    value = Value((sum(each.size[0] for each in values) / (len(values) if is_mean else 1),), "".join(units))
    is_old = value.unit == "£" and any(re.search(r"\d ?[sd]\b|shilling|pence", each.text or "") for each in amounts)
    text = in_old_money(value.size[0]) if is_old else str(value)
    left = len(records) - len(amounts)
    note = f"Of {len(values)} amounts." + (f" Left out: {left} that could not be read as one." if left else "")
    is_whole = is_mean or (listed.is_complete and not left)
    steps = [step for each in amounts for step in each.steps[-1:]]
    shown = replace(listed.steps[-1], answer="; ".join(each.text or "" for each in amounts))
    shown = replace(shown, evidence=tuple(dict.fromkeys(quote for step in steps for quote in step.evidence)))
    premise = replace(listed, steps=(*listed.steps[:-1], shown))
    return replace(Result.reasoned(question, text if is_whole else f"at least {text}", [premise], note), value=value)


def commonest(question: Question, listed: Result) -> Result:
    tally = Counter(each.key for each in listed.records)
    most = max(tally.values(), default=0)
    if most < 2:
        return Result.silent(question)
    winners = [each for each in listed.records if tally[each.key] == most]
    premise = Result.listing(winners)
    evidence = tuple(dict.fromkeys(quote for each in winners for quote in each.steps[-1].evidence))
    step = replace(premise.steps[-1], evidence=evidence, methods=("reasoning",))
    return replace(premise, steps=(step,), note=f"On record {most} times out of {len(listed.records)}.")


def furthest(keys: Sequence[Result], sense: Sense) -> list[int]:
    """The places of the keys that no other surely goes beyond. Those in another unit than most are left out."""
    values = {at: each.value for at, each in enumerate(keys) if each.value}
    if not values:
        return []
    unit = Counter(each.unit for each in values.values()).most_common(1)[0][0]
    values = {at: each for at, each in values.items() if _is_comparable({each.unit, unit})}
    is_least = sense in ("earlier", "less") or sense == ("older" if unit == DATE else "younger")
    best = (min if is_least else max)(each.size for each in values.values())
    return [at for at, each in values.items() if each.compare(Value(best)) == 0]


def are_alike(keys: Sequence[Result]) -> bool:
    return _is_comparable({each.value.unit for each in keys if each.value})


def _is_comparable(units: set[str]) -> bool:
    """A date is with a date, and an amount with one in its unit or in none."""
    return len(units) == 1 or (DATE not in units and len(units - {""}) == 1)


def interval(question: Question, start: Result, end: Result, is_age: bool) -> Result:
    assert start.value and end.value
    if is_age and end.value.compare(start.value) < 0:
        return Result.silent(question, "The dates that they give are in the wrong order.").after(start, end)
    least, most = years_between(*sorted((start.value, end.value)))
    text = (str(most) if least == most else f"{least} or {most}") + ("" if is_age else " years")
    return replace(Result.reasoned(question, text, [start, end]), value=Value(((least + most) / 2,)))


def same(question: Question, answers: Sequence[list[Result]]) -> Result:
    """Each part has its likeliest answers, since someone may have two countries or two trades."""
    firsts = [each[0] for each in answers]
    shared = next((each for each in itertools.product(*answers) if _in_common(question, each)), None)
    if not form(question).is_polar:
        text = shared and min((each.text or "" for each in shared), key=len)
        return Result.reasoned(question, text, shared) if shared and text else Result.silent(question).after(*firsts)
    is_country = question.has("country") or question.has("nationality")
    if not shared and is_country and not all(_keys(each) & _countries() for each in firsts):
        return Result.silent(question, "One of the two may lie in the other: they do not say.").after(*firsts)
    return with_even_chance(Result.reasoned(question, "yes" if shared else "no", shared or firsts), 2)


def with_even_chance(result: Result, options: int) -> Result:
    """A choice among a few that rests on a wrong premise is still right by chance."""
    return replace(result, confidence=result.confidence + (1 - result.confidence) / options)


def _in_common(question: Question, answers: Sequence[Result]) -> bool:
    values = [each.value for each in answers if each.value and each.value.unit == DATE]
    if len(values) == len(answers):
        return len({each.size if question.find("day", "date") else each.size[:1] for each in values}) == 1
    is_country = question.has("country") or question.has("nationality")
    keys = set.intersection(*(_keys(each) for each in answers))
    return bool(keys & _countries()) if is_country else all(a.agrees_with(b) for a, b in itertools.pairwise(answers))


def _keys(result: Result) -> set[str]:
    """The countries that an answer names. England is in Britain."""
    said = answer_words(result.text or "") | {"_".join(fold(each)) for each in re.split(r"[,()]", result.text or "")}
    said |= {classes("nationality").get(each.replace("_", " "), each).replace(" ", "_") for each in said}
    return {classes("realm").get(each, each) for each in said}


@functools.cache
def _countries() -> frozenset[str]:
    return frozenset(each.replace(" ", "_") for each in (*labels("nationality"), *labels("realm")))
