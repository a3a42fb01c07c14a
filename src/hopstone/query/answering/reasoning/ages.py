"""Ages and spans of years that no sentence gives, worked out from two dates."""

from hopstone.english import classes
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.pairs import pair
from hopstone.query.answering.grammar.question import Part, Question, Word
from hopstone.query.answering.grammar.statements import inverted
from hopstone.query.answering.reasoning.results import Result, Solver
from hopstone.query.answering.reasoning.values import Span, dated, when

_PRONOUNS = ("he", "she", "it", "they")


def worked_out(solver: Solver, question: Question) -> Result | None:
    dates = _age(question) or _lifetime(question) or _gap(question)
    if dates is None:
        return None
    first, start = when(solver, dates[0])
    if start is None:
        return first
    second, end = when(solver, dates[1])
    if end is None:
        return second.after(first)
    is_age = bool(_age(question))
    if is_age and end < start:
        return Result.silent(question, "The dates that they give are in the wrong order.").after(first, second)
    span = Span.between(start, end)
    return Result.reasoned(question, str(span) if is_age else f"{span} years", [first, second])


def _age(question: Question) -> tuple[Question, Question] | None:
    """How old was Ada when she married? At what age did Ada marry?"""
    row, shape = question.words, form(question)
    if shape.auxiliary is None or not (shape.wh == "how old" or (shape.noun and shape.noun.lower == "age")):
        return None
    if shape.end > shape.start + 2 and shape.verb is not None:
        subject = row[shape.auxiliary + 1 : shape.verb]
        return Question("when was", *subject, "born"), Question("when", *row[shape.auxiliary :])
    at = question.find("when", "at", "on", start=shape.end + 1)
    if at is None or at + 1 == len(row):
        return None
    subject, clause = row[shape.auxiliary + 1 : at], row[at + 1 :]
    if clause[0].lower in _PRONOUNS:
        clause = (*subject, *clause[1:])
    event = Question("when", *inverted(clause)) if row[at].lower == "when" else _event(clause, list(subject))
    return Question("when was", *subject, "born"), event


def _lifetime(question: Question) -> tuple[Question, Question] | None:
    """How long did Ada live?"""
    row, shape = question.words, form(question)
    if not (question.has("how long") or question.has("how many years")) or shape.verb is None:
        return None
    if [word.lower for word in row[shape.verb :]] not in (["live"], ["live", "for"]):
        return None
    subject = row[shape.end + 1 : shape.verb]
    return Question("when was", *subject, "born"), Question("when did", *subject, "die")


def _gap(question: Question) -> tuple[Question, Question] | None:
    """How many years after Ada's death did Tom marry? How much older was Ada than Tom? How long between A and B?"""
    row, both = question.words, pair(question)
    if not any(map(question.has, ("how many years", "how long", "how much older", "how much younger"))):
        return None
    if both and (question.has("older") or question.has("younger")):
        return Question("when was", *both.sides[0].subject, "born"), Question(
            "when was", *both.sides[1].subject, "born"
        )
    between, link = question.find("between"), question.find("after", "before")
    if between is not None and (middle := question.find("and", start=between)):
        return _event(row[between + 1 : middle], _names(row)), _event(row[middle + 1 :], _names(row))
    auxiliary = question.find("did", "was", "were")
    if link is None or auxiliary is None:
        return None
    if link < auxiliary:
        auxiliary = max(i for i, word in enumerate(row) if word.lower in ("did", "was", "were"))
        return _event(row[link + 1 : auxiliary], _names(row)), Question("when", *row[auxiliary:])
    return _event(row[link + 1 :], _names(row)), Question("when", *row[auxiliary:link])


def _event(phrase: tuple[Word, ...], owner: list[Part]) -> Question:
    """The question for the date of "her death", "the opening of the Lyric", "Tom left" or "the fire"."""
    if any(word.tag in ("VBD", "VBZ") for word in phrase):
        subject = owner if phrase[0].lower in _PRONOUNS else phrase[:1]
        return Question("when", *inverted(Question(*subject, *phrase[1:]).words))
    verb = next(filter(None, (classes("event").get(word.lower) for word in phrase)), None)
    return dated(verb, _names(phrase) or owner) if verb else Question("when was", *phrase)


def _names(phrase: tuple[Word, ...]) -> list[Part]:
    names: list[Part] = [word for word in phrase if word.name]
    return names[:1]
