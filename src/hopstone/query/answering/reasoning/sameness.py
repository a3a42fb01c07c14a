"""Questions about two at once: whether they are from the same country, both painters, or have something in common."""

from hopstone.english import classes, labels
from hopstone.english.names import fold
from hopstone.query.answering.finding.candidates import country
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.pairs import Pair, Side, pair
from hopstone.query.answering.grammar.question import Part, Question
from hopstone.query.answering.reasoning.results import Result, Solver
from hopstone.query.answering.reasoning.values import date_of

_SINGULAR = {"are": "is", "were": "was", "do": "does", "have": "has"}
_SHARED = ("which country is {} from", "what was the occupation of {}", "where was {} born")


def of_both(solver: Solver, question: Question) -> Result | None:
    both = pair(question)
    if both is None or both.link == "or":
        return None
    if question.has("in common"):
        return _in_common(solver, question, both)
    if not form(question).is_polar:
        return None
    if question.has("same"):
        return _same(solver, question, both)
    return _each(solver, question, both) if both.link == "and" and question.has("both") else None


def _same(solver: Solver, question: Question, both: Pair) -> Result:
    at = next(i for i, word in enumerate(both.rest) if word.lower == "same")
    noun = [word for word in both.rest[at + 1 :] if word.lower != "as"]
    before: list[Part] = ["have" if w.lower == "share" else w for w in both.rest[1:at] if w.lower != "the"]
    auxiliary = _SINGULAR.get(both.rest[0].lower, both.rest[0].lower)
    asked = [Question("which", *noun, auxiliary, *side.subject, *before) for side in both.sides]
    results: list[Result] = []
    for each in asked:
        result = solver.solve(each)
        if result.text is None:
            return result.after(*results)
        results.append(result)
    one, other = (_keys(solver, each, result) for each, result in zip(asked, results, strict=True))
    is_country = question.has("country") or question.has("nationality")
    if not one & other and is_country and not all(keys & set(labels("nationality")) for keys in (one, other)):
        return Result.silent(question, "One of the two may lie in the other: they do not say.").after(*results)
    return Result.reasoned(question, "yes" if one & other else "no", results)


def _each(solver: Solver, question: Question, both: Pair) -> Result:
    """One "no" is enough for no. Yes needs both."""
    results = [solver.solve(_alone(both, side)) for side in both.sides]
    if denied := [each for each in results if each.text == "no"]:
        return Result.reasoned(question, "no", denied[:1])
    if silent := [each for each in results if each.text is None]:
        return silent[0].after(*(each for each in results if each.text))
    return Result.reasoned(question, "yes", results)


def _alone(both: Pair, side: Side) -> Question:
    auxiliary, *rest = both.rest
    if auxiliary.lemma == "be" and rest and rest[-1].is_plural and all(w.tag.startswith(("NN", "JJ")) for w in rest):
        return Question(_SINGULAR.get(auxiliary.lower, auxiliary), *side.subject, "a", *rest[:-1], rest[-1].singular)
    return Question(_SINGULAR.get(auxiliary.lower, auxiliary), *side.subject, *rest)


def _in_common(solver: Solver, question: Question, both: Pair) -> Result:
    for template in _SHARED:
        before, after = template.split("{}")
        asked = [Question(before, *side.subject, after) for side in both.sides]
        one, other = results = [solver.solve(each) for each in asked]
        if one.text and other.text and _keys(solver, asked[0], one) & _keys(solver, asked[1], other):
            return Result.reasoned(question, min(one.text, other.text, key=len), results)
    return Result.silent(question)


def _keys(solver: Solver, question: Question, result: Result) -> set[str]:
    """What an answer can be matched by. Someone may have two countries, and England is in Britain."""
    if (date := date_of(result)) and form(question).kind == "date":
        return {str(date if question.has("day") or question.has("date") else date[:1])}
    candidates = [each for one in (result, *result.rivals) for each in one.candidates]
    keys = {country(each.text) for each in candidates} | {e.entity.id for each in candidates for e in each.entities}
    if question.has("country") or question.has("nationality"):
        around = (
            each.source.text(max(each.start - 12, each.source.passage.start), each.end + 12) for each in candidates
        )
        keys |= {country(word) for text in around for word in fold(text)} & set(labels("nationality"))
    return keys | {classes("realm")[key] for key in (key.replace(" ", "_") for key in keys) if key in classes("realm")}
