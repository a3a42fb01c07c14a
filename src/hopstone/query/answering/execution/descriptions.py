"""Whether an answer's evidence is about whom a description means, when a question is read whole.

A reader draws Ada's own birthplace out of the text for "Where was Ada's father born?". But the father may have no
name, so that no chain leads to him: "Her father was born in Hull".
"""

import re

from hopstone.english import classes, kinship
from hopstone.english.morphology import lemmas
from hopstone.english.names import fold
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import spelt
from hopstone.query.answering.matching.lexicon import likeness
from hopstone.query.answering.planning.noun_phrases import ANYONE, head_of, is_role
from hopstone.query.answering.planning.plan import Lookup

_ALIKE = 0.5  # the likeness at which a sentence has a word


def speaks_of(candidate: Candidate, step: Lookup, bridges: set[str]) -> bool:
    """`bridges` are those whom an inner step has found for a description. None of them is the answer as well."""
    if not step.description or candidate.is_vouched_for:
        return True
    source, head = candidate.source, step.description[head_of(step.description)]
    said = " ".join(source.text(each.start, each.end) for each in source.holding(candidate.start, candidate.end))
    if len(step.description) == 1:  # "first": one who came to Kansas need not be the first
        return classes("comparing").get(head.lower) in map(classes("comparing").get, fold(said))
    if head is form(step.question).noun:
        return _has_kin(said, head.lower)
    if any(each.entity.id in bridges for each in candidate.entities):
        return False
    owners = {id for word in step.description if word.name for id in word.name.ids}
    about = {each.entity for each in source.mentions if each.sentence in _leading_up(candidate)}
    before = "" if owners & about else candidate.excerpt.around(candidate.start, candidate.end).widened().text
    if " ".join(fold(spelt(step.description))) in " ".join(fold(f"{before} {said}")):
        return True
    is_own_page = bool(owners & source.subjects)
    if is_role(step.description) and any(word.name for word in step.description):
        if candidate.excerpt.lead:  # a bridge who was found has been asked about already
            return not (is_own_page or bridges) and mentions(candidate, head.singular)
        return _has_role(candidate, step, said)
    if (about | source.subjects) & bridges or (head.lower not in ANYONE and mentions(candidate, head.singular)):
        return True
    met = [mentions(candidate, word.lemma) for word in step.description if word.is_content]
    return not is_own_page and (not bridges or 2 * sum(met) > len(met))


def mentions(candidate: Candidate, word: str) -> bool:
    """Whether its evidence has the word, or one like it."""
    excerpts, rows = filter(None, (candidate.excerpt, candidate.excerpt.lead)), _leading_up(candidate)
    said = (e.source.text(s.start, s.end) for e in excerpts for s in e.source.sentences if s.id in rows)
    return any(likeness(word, other) >= _ALIKE for other in lemmas(" ".join(said)))


def _leading_up(candidate: Candidate) -> set[int]:
    """Its evidence, less any later sentence of its passage: whom that speaks of says nothing about the answer."""
    later = {each.id for each in candidate.source.sentences if each.start >= max(candidate.end, candidate.place[1])}
    return set(candidate.sentences) - later


def _has_kin(said: str, asked: str) -> bool:
    """A distant relative who is asked for outright must be called so, or the asker be called the converse."""
    kin = kinship.term(asked)
    terms = filter(None, map(kinship.term, re.findall(r"(?:step-?)?\w+(?:-in-law)?", said)))
    return not kin or any(each.moves in (kin.moves, kin.converse().moves) for each in terms)


def _has_role(candidate: Candidate, step: Lookup, said: str) -> bool:
    """ "Her father", but not "the father of Tom". If he is the question's subject, he must come before the answer."""
    source, role = candidate.source, step.description[head_of(step.description)].lower
    owner = next(word.name.plain for word in step.description if word.name)
    if form(step.question).auxiliary is not None:
        said = source.text(source.holding(candidate.start, candidate.end)[0].start, candidate.start)
    owned = rf"(?:['’]s|\b(?:his|her|its|my|our|your|their|the)) (?:\w+ )?{re.escape(role)}\b"
    return bool(re.search(rf"(?i){owned}(?! of (?!{re.escape(owner)}))", said))
