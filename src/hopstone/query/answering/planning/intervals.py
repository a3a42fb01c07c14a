"""Plans for the date of something, and for the years between two dates."""

from typing import TYPE_CHECKING

from hopstone.english import classes
from hopstone.english.morphology import inflected
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.periods import when
from hopstone.query.answering.grammar.question import Phrase, Question
from hopstone.query.answering.grammar.statements import inverted
from hopstone.query.answering.planning.noun_phrases import closing, head_of, is_person, name_in
from hopstone.query.answering.planning.plan import Given, Interval, Lookup, Plan, either

if TYPE_CHECKING:
    from hopstone.query.answering.planning.planner import Planner

_ORIGINS = {"person": ("born",), "work": ("released",), "organization": ("founded", "opened"), "event": ("held",)}
_PASSIVE = ("build", "establish", "form", "found", "launch", "publish", "release")
_PRONOUNS = ("he", "she", "it", "they")


def interval(planner: "Planner", question: Question) -> Plan | None:
    """A sentence may give the age or the span itself. If none does, it is worked out."""
    worked_out = _age(planner, question) or _gap(planner, question)
    return worked_out and either(planner.stepwise(question), worked_out)


def origin(planner: "Planner", subject: Phrase) -> Plan:
    """When someone was born, or when something began."""
    name, head = name_in(subject), subject[head_of(subject)]
    kind = "person" if is_person(head) or (name and name.is_slot) else name.type if name else ""
    verbs = _ORIGINS.get(kind, ("built", "founded", "released") if kind else ("born", "built", "founded"))
    return either(*(planner.plan(Question("when was", *subject, verb)) for verb in verbs))


def date_of(planner: "Planner", phrase: Phrase, owner: Phrase = ()) -> Plan:
    """When "Tom left", "her death", "the opening of the Lyric" or "the fire" was. A pronoun means the `owner`."""
    if any(word.tag in ("VBD", "VBZ") for word in phrase[1:]):
        subject = owner if owner and phrase[0].lower in _PRONOUNS else phrase[:1]
        return planner.plan(Question("when", *inverted(Question(*subject, *phrase[1:]).words)))
    verb = next(filter(None, (classes("event").get(word.lower) for word in phrase)), None)
    subject = tuple(word for word in phrase if word.name)[:1] or owner
    if not (verb and subject):
        return origin(planner, phrase) if phrase[-1].name else Lookup(Question("when was", *phrase))
    if verb == "bear" or verb in _PASSIVE:
        return Lookup(Question("when was", *subject, "born" if verb == "bear" else inflected(verb, "VBN")))
    return Lookup(Question("when did", *subject, verb))


def lifetime(planner: "Planner", subject: Phrase, question: Question | None = None) -> Plan:
    asked = question or Question("how long did", *subject, "live")
    dates = origin(planner, subject), planner.plan(Question("when did", *subject, "die"))
    return either(Interval(asked, *dates), Lookup(Question("how old was", *subject, "at death")))


def _age(planner: "Planner", question: Question) -> Plan | None:
    """How old was Ada when she married? At what age did Ada marry? How long did Ada live?"""
    row, shape = question.words, form(question)
    if shape.auxiliary is None or not (subject := row[shape.auxiliary + 1 : closing(row, shape.auxiliary + 1)]):
        return None
    rest = row[shape.auxiliary + 1 + len(subject) :]
    if [word.lower for word in rest] in (["live"], ["live", "for"]):
        return lifetime(planner, subject, question)
    if not rest or not (shape.wh == "how old" or (shape.noun and shape.noun.lower == "age")):
        return None
    if rest[0].lower not in ("when", "at", "on", "in"):
        if shape.wh == "how old":
            return None
        end = planner.plan(Question("when", *row[shape.auxiliary :]))
    elif rest[1:]:
        end = Given((rest[1:],)) if when(question) and rest[0].lower != "when" else date_of(planner, rest[1:], subject)
    else:
        return None
    return Interval(question, origin(planner, subject), end, is_age=True)


def _gap(planner: "Planner", question: Question) -> Plan | None:
    """How many years after Ada's death did Tom marry? How much older was Ada than Tom? How long between A and B?"""
    row = question.words
    names = [(word,) for word in row if word.name]
    if not any(map(question.has, ("how many years", "how long", "how much older", "how much younger"))):
        return None
    if len(names) == 2 and question.find("older", "younger"):
        return Interval(question, origin(planner, names[0]), origin(planner, names[1]))
    owner = names[0] if names else ()
    between, link = question.find("between"), question.find("after", "before")
    auxiliaries = [at for at, word in enumerate(row) if word.lower in ("did", "was", "were")]
    if between and (middle := question.find("and", start=between + 2)) and row[middle + 1 :]:
        start, end = (date_of(planner, each, owner) for each in (row[between + 1 : middle], row[middle + 1 :]))
        return Interval(question, start, end)
    if link is None or not auxiliaries:
        return None
    at = auxiliaries[-1] if link < auxiliaries[0] else auxiliaries[0]
    event, clause = (row[link + 1 : at], row[at:]) if link < at else (row[link + 1 :], row[at:link])
    if not event:
        return None
    return Interval(question, date_of(planner, event, owner), planner.plan(Question("when", *clause)))
