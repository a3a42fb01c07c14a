"""Questions that the headings of letters answer: who wrote to whom, when, from where, and how often."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english import words
from hopstone.english.dates import in_words, iso_prefix
from hopstone.english.names import fold, name_key
from hopstone.entities.lookup import find
from hopstone.query.answering.execution.results import Result
from hopstone.query.answering.grammar.form import BE, form
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.periods import when
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.tables.terms import DENIAL
from hopstone.query.answering.values import date_in
from hopstone.query.scope import Scope
from hopstone.records import Entity, Period, Step
from hopstone.store import Store
from hopstone.store.listings import Listings
from hopstone.store.scopes import Letter

_CONFIDENCE, _BY_GIVEN_NAME = 0.9, 0.6  # set by hand; the first as for the facts that a heading gives
_LABELS = {"recipient": ("wrote to",), "date": ("wrote on", "wrote in"), "place": ("wrote from",)}


def from_headings(store: Store, scope: Scope, question: Question) -> list[Result]:
    """A record for each letter that fits, oldest first. None fits a question that asks about more than its heading."""
    if DENIAL.search(str(question)) or not (asked := _parsed(question)):
        return []
    wanted, names = asked
    dated, listings = when(question), Listings(store.database)
    letters = {
        letter: min(
            (_likeness(name, getattr(letter, role), letter) for role, name in names.items()), default=_CONFIDENCE
        )
        for letter in listings.letters()
        if letter.segment in scope
        and letter.recipient
        and (not dated or ((time := _time(letter)) and dated.admits(time)))
    }
    letters = {letter: confidence for letter, confidence in letters.items() if confidence}
    headings = listings.headings(letter.segment for letter in letters)
    stated = {
        fact.sentence: fact.evidence
        for fact in store.graph.facts_in(headings.values())
        if fact.label.startswith("wrote ")
    }
    quotes = store.texts.quotes({*headings.values(), *(row for rows in stated.values() for row in rows)})
    is_sure = all(confidence == _CONFIDENCE for confidence in letters.values())
    note = None if is_sure else "Some of these letters have only a given name, which may be someone else's."
    found = []
    for letter, confidence in letters.items():
        labels = [*_LABELS.get(wanted, ()), "wrote to", *(_LABELS["date"] if dated or wanted == "letter" else ())]
        rows = [headings[key] for label in labels if (key := (letter.segment, label)) in headings]
        rows = [row for each in rows for row in stated.get(each, [each])] or [headings[letter.segment, ""]]
        evidence = tuple(dict.fromkeys(quotes[row] for row in sorted(rows)))
        about = frozenset(id for name in names.values() for id in _ids(store, name, letter))
        for result in _told(store, letter, wanted):
            step = Step(str(question), result.text, confidence, evidence, ("fact",))
            told = replace(result, confidence=confidence, steps=(step,), note=note)
            found.append(replace(told, about=about, time=_time(letter)))
    return found


def _time(letter: Letter) -> Period | None:
    date = iso_prefix(letter.date)
    return Period(date, date) if date else None


def _parsed(question: Question) -> tuple[str, dict[str, Named]] | None:
    """Which part of the heading is wanted, or "letter"; and the name that each other part must have."""
    row, shape, dated = question.words, form(question), when(question)
    said = {
        w.singular if w.is_plural else w.lemma
        for at, w in enumerate(row)
        if not (dated and dated.start <= at < dated.end) and w.is_content
    }
    is_letter, is_got = bool(said & words("correspondence.noun")), bool(said & words("correspondence.getting"))
    has_address = any(word.lower in ("to", "from") for word in row) or shape.kind in ("date", "place")
    if said - words("correspondence") or not (is_letter or ("write" in said and has_address)) or not shape.wh:
        return None
    subject, other = ("recipient", "author") if is_got else ("author", "recipient")
    names: dict[str, Named] = {}
    for at, word in enumerate(row):
        if word.name:
            link = row[at - 1].lower if at else ""
            role = {"to": "recipient", "by": subject, "from": "author"}.get(link, subject)
            is_place = link in ("from", "at", "in") and word.name.type != "person"
            is_object = link in ("write", "wrote", "sent", "send") or (row[-1].lower == "by" and link in BE)
            role = "place" if is_place else other if is_object else role
            if role in names:
                return None
            names[role] = word.name
    if shape.kind in ("date", "place") or (shape.noun and shape.noun.singular in words("correspondence.noun")):
        wanted = shape.kind if shape.kind in ("date", "place") else "letter"
        return (wanted, names) if is_letter or "recipient" in names or question.has("from") else None
    preposition = row[0].lower if row[0].tag in ("IN", "TO") else row[-1].lower
    wanted = {"to": "recipient", "from": "author"}.get(preposition, other if subject in names else subject)
    return (wanted, names) if shape.kind == "person" and wanted not in names else None


def _likeness(name: Named, written: str | None, letter: Letter) -> float:
    """How surely a heading means this name. "My dear Lydia" may be Lydia Scarth, though nothing joins the two."""
    if name.type != "person":
        return _CONFIDENCE * (set(fold(name.plain)) <= set(fold(written or "")))
    spellings = {name_key(each) for known in name.entities for each in (known.entity.name, *known.entity.aliases)}
    if letter.segment in name.segments and not spellings.isdisjoint(map(name_key, _people(written))):
        return _CONFIDENCE
    return _BY_GIVEN_NAME * any(fold(each) == fold(name.plain)[:1] for each in _people(written))


def _ids(store: Store, name: Named, letter: Letter) -> list[str]:
    if len(name.ids) == 1:
        return list(name.ids)
    return [id for id, segment in store.graph.segments_of(name.ids) if segment == letter.segment]


def _told(store: Store, letter: Letter, wanted: str) -> Iterator[Result]:
    date = iso_prefix(letter.date)
    if wanted == "letter":
        text = f"{letter.author or 'someone'} to {letter.recipient}" + (f", {in_words(date)}" if date else "")
        yield Result(text, _CONFIDENCE, entities=(Entity(f"letter {letter.segment}", text, "work"),))
    elif wanted == "date" and date:
        yield Result(in_words(date), _CONFIDENCE, value=date_in(date))
    elif wanted == "place" and letter.place:
        yield Result(letter.place, _CONFIDENCE, entities=_bearer(store, letter.place, letter))
    elif wanted in ("author", "recipient"):
        for written in _people(getattr(letter, wanted)):
            bearer = _bearer(store, written, letter)
            text, referent = (bearer[0].name, bearer[0]) if bearer else (written, None)
            yield Result(text, _CONFIDENCE, entities=bearer, referent=referent)


def _bearer(store: Store, written: str, letter: Letter) -> tuple[Entity, ...]:
    known = {each.entity.id: each.entity for each in find(store, written)}
    present = {id for id, segment in store.graph.segments_of(known) if segment == letter.segment}
    return tuple(entity for id, entity in known.items() if id in present)[:1]


def _people(written: str | None) -> list[str]:
    return re.split(r"; | and | & ", written) if written else []
