"""Which of two is earlier, older, longer-lived or greater: each is asked about alone, and the values are compared."""

from collections.abc import Callable

from hopstone.english import classes
from hopstone.query.answering.grammar.form import BE, WH, form
from hopstone.query.answering.grammar.pairs import Pair, Side, pair
from hopstone.query.answering.grammar.question import Part, Question, Word, spelt
from hopstone.query.answering.reasoning.results import Result, Solver
from hopstone.query.answering.reasoning.values import amount_of, compare, dated, lifetime, origin, when

_Value = tuple[float, ...]
_Measured = tuple[list[Result], _Value | None, str]  # the steps, the value if they found one, and its unit
_VAGUE = ("be", "have", "come", "happen", "occur", "exist", "do", "take")


def compared(solver: Solver, question: Question) -> Result | None:
    both = pair(question)
    words = [word for word in both.rest if word.lower in classes("comparing")] if both else []
    if both is None or not words or not _is_comparison(question, both):
        return None
    word = next((each for each in words if each.lower not in ("more", "most")), words[0])
    sense = classes("comparing")[word.lower]
    measure, is_least = _measure(solver, both, word, sense)
    steps: list[Result] = []
    values = []
    for side in both.sides:
        results, value, unit = measure(side)
        if value is None:
            return results[-1].after(*steps, *results[:-1])
        steps += results
        values.append((value, unit))
    (one, unit), (other, other_unit) = values
    order = compare(one, other) if unit == other_unit else 0
    if order == 0:
        cause = "are in different units" if unit != other_unit else "do not tell the two apart"
        return Result.silent(question, f"The figures that they give {cause}.").after(*steps)
    is_first = (order < 0) == is_least
    if form(question).is_polar and both.link != "or":
        return Result.reasoned(question, "yes" if is_first else "no", steps)
    return Result.reasoned(question, _called(both.sides[not is_first]), steps)


def _is_comparison(question: Question, both: Pair) -> bool:
    shape = form(question)
    if both.link == "or":
        return True
    if shape.is_polar:
        return not both.link and any(word.lower in ("than", "before", "after") for word in both.rest)
    is_among = any(word.lower in ("of", "between", "among") for word in both.rest)
    return both.link == "and" and is_among and shape.wh in ("who", "which", "what", "whose")


def _measure(solver: Solver, both: Pair, word: Word, sense: str) -> tuple[Callable[[Side], _Measured], bool]:
    """How to measure a side, and whether the smaller value wins."""
    stems = {each.lemma for each in both.rest}
    is_age = sense in ("older", "younger")
    if (stems & {"live", "life", "lifespan"} and sense not in ("earlier", "later")) or (is_age and "die" in stems):
        return lambda side: _lifetime(solver, side), sense in ("less", "younger")
    if sense in ("more", "less"):
        return lambda side: _amount(solver, both, word, side), sense == "less"
    return lambda side: _date(solver, both, side, is_age), sense in ("earlier", "older")


def _lifetime(solver: Solver, side: Side) -> _Measured:
    results, span = lifetime(solver, side.subject)
    return results, ((span.least + span.most) / 2,) if span else None, ""


def _date(solver: Solver, both: Pair, side: Side, is_age: bool) -> _Measured:
    predicate = [] if is_age else _predicate(both)
    if side.event:
        result, date = when(solver, dated(side.event, side.subject))
    elif not predicate:
        result, date = origin(solver, side)
    else:
        is_passive = any(w.lower in BE for w in both.rest) and predicate[0].lemma != "die"
        is_passive |= predicate[0].lower == "born"
        verb: Part = predicate[0] if is_passive else predicate[0].lemma
        result, date = when(
            solver, Question("when was" if is_passive else "when did", *side.subject, verb, *predicate[1:])
        )
    return [result], date, ""


def _amount(solver: Solver, both: Pair, word: Word, side: Side) -> _Measured:
    after = both.rest[both.rest.index(word) + 1 :]
    nouns = [each for each in after if each.is_content]
    predicate = _predicate(both)[:1]
    if nouns and nouns[-1].is_plural:
        question = Question("how many", *nouns, "did", *side.subject, predicate[0].lemma if predicate else "have")
    elif nouns:
        question = Question("what was the", *nouns, "of", *side.subject)
    elif predicate:
        question = Question(f"how {word.lemma} did", *side.subject, predicate[0].lemma)
    else:
        question = Question(f"how {word.lemma} is", *side.subject)
    result = solver.solve(question)
    amount = amount_of(result)
    if amount is None:
        return [result if result.text is None else Result.silent(question)], None, ""
    return [result], (amount[0],), "" if nouns and nouns[-1].is_plural else amount[1]


def _predicate(both: Pair) -> list[Word]:
    """The verb and what goes with it: "opened a school" in "Who opened a school first, ...?"."""
    rest = both.rest
    verbs = (
        i for i, w in enumerate(rest) if i and (w.tag.startswith("VB") or w.may_be_participle) and w.lower not in WH
    )
    at = next((i for i in verbs if rest[i].lemma not in _VAGUE and rest[i].lower not in classes("comparing")), None)
    if at is None:
        return []
    end = next((i for i in range(at, len(rest)) if rest[i].lower in (*classes("comparing"), "out")), len(rest))
    return list(rest[at:end])


def _called(side: Side) -> str:
    return side.name.text if side.event or side.role else spelt(side.phrase)
