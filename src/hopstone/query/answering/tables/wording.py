"""A cell as an answer, if it is the kind of thing that the question wants."""

import re

from hopstone.english import words
from hopstone.english.dates import first_date
from hopstone.english.headings import EVENTS, is_prose, senses
from hopstone.english.names import fold
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.tables.entries import Field
from hopstone.query.answering.tables.terms import idiom, terms_of
from hopstone.query.answering.values import amount_in

_NAME_PARTS = frozenset({"given", "surname"})


def wording(question: Question, field: Field) -> str | None:
    """As it is written. But a name is given whole, and a date in figures with its ISO form: "4/6/1902 (1902-06-04)"."""
    shape, text, entities = form(question), " ".join(field.text.split()), list(field.entities.values())
    if field.is_remark and shape.kind in ("date", "place", "number", "person"):
        return _date_in(question, field) if shape.kind == "date" else None
    if field.is_dated and shape.kind == "place":  # "3 May 1851, Louth"
        return next((field.text[at:] for at, each in field.entities.items() if each.type == "place"), None)
    if not _fits(question, field):
        return None
    if re.fullmatch(r"\d\d?[./-]\d\d?[./-]\d+", text) and entities and len(entities[0].name) == len("1902-06-04"):
        return f"{text} ({entities[0].name})"
    is_part = field.senses & _NAME_PARTS and not any(term.senses & _NAME_PARTS for term in terms_of(question))
    return entities[0].name if is_part and entities and entities[0].type == "person" else text


def _fits(question: Question, field: Field) -> bool:
    shape, types = form(question), {each.type for each in field.entities.values()}
    if field.is_dated:
        return shape.kind == "date" or (not shape.kind and shape.noun is not None)
    if shape.kind == "person" or (shape.noun and shape.noun.singular in words("column.person")):
        return bool(types - {"place", "number", "text"})
    by_kind = {
        "date": "date" in field.senses,
        "number": bool(amount_in(field.text) or field.senses & {"sentence", "number", "age"}),
        "place": "place" in field.senses or bool(types & {"place", "organization", "thing"}),
        "reason": bool(idiom(question)),
    }
    return by_kind.get(shape.kind, shape.noun is not None or "place" not in types)


def _date_in(question: Question, field: Field) -> str | None:
    """That of a short remark, "Pardoned June 1840", unless it tells of another event. A longer one is for reading."""
    told = frozenset().union(*map(senses, fold(field.text))) & EVENTS
    date = None if is_prose(field.text) else first_date(field.text)
    is_other = told and not any(term.senses & told or term.is_in(field) for term in terms_of(question))
    return field.text[date.start : date.end] if date and not is_other else None
