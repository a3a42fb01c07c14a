"""Yes or no. Yes needs a sentence that bears the question out, and no needs one that denies it. Silence is not "no".

Given a yes-or-no question, the reader points at the clause that settles it. An entailment model may confirm a yes. But
it calls much a contradiction that is only another matter ("He died in Antwerp" against "He visited Paris"), so a no
must stand in the clause's own words.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english import lemma, words
from hopstone.english.names import fold
from hopstone.models.entailment import judge
from hopstone.models.reader import reader
from hopstone.query.answering.finding.finder import LEAST, Finder
from hopstone.query.answering.finding.signals import DENIAL, is_of_another
from hopstone.query.answering.finding.sources import Source
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.answering.reasoning.literal import TURNS_ROLES, verdict
from hopstone.query.answering.reasoning.results import Result
from hopstone.records import Step
from hopstone.store.texts import StoredSentence

_PASSAGES = 3
# The reader's log-odds that a clause needs: if it is found to entail the question, if it denies, and otherwise.
_ENTAILING, _DENYING, _ALONE = 1.0, 3.5, 9.0
_ENTAILED, _UNCONTRADICTED = 0.7, 0.2
_SYMMETRY = 0.1  # what may separate the two readings of "married", which holds both ways
_LITERAL = 0.75  # the confidence of a verdict that needed no model
_TURNED_DOWN = re.compile(r"\bturn(?:ed|s)? (?:\w+ ){0,3}down\b")
_HEDGE = re.compile(r"\?|\b(?:if|whether|might|perhaps|possibly|probably|supposed|rumou?red|allegedly)\b", re.I)


def yes_or_no(finder: Finder, question: Question) -> Result:
    if question.words[1:2] and question.words[1].lower in ("not", "n't"):
        question = question.replacing(1, 2)
    if sum(word.is_content or bool(word.name) for word in question.words) < 2:
        return Result.silent(question, f"The question does not say enough to be true or false: {question}")
    sources = finder.sources(question).on_topic(_PASSAGES)
    read = () if finder.mode == "graph" else (_read(finder, question, source) for source in sources)
    found = sorted(filter(None, read), key=lambda each: -each.confidence) or list(_literal(finder, question, sources))
    if not found:
        return Result.silent(question, f"No sentence says so, and none denies it: {question}")
    return replace(found[0], conflicts=tuple(each for each in found if each.text != found[0].text)[:1])


def _read(finder: Finder, question: Question, source: Source) -> Result | None:
    reading = reader().scan(str(question), source.context.text).best()
    place = reading and reading.margin >= _ENTAILING and source.context.locate(reading.start, reading.end)
    if not (reading and place and (sentences := source.holding(*place))):
        return None
    said = source.shown(sentences)
    lead_in = " ".join(source.context.within(sentences[0].start, place[0]).split()[-2:])
    clause = f"{lead_in} {source.context.text[reading.start : reading.end]}"
    if (
        source.is_denied(*place)
        or _HEDGE.search(said)
        or DENIAL.search(str(question))
        or not _is_about(question, source, said)
    ):
        return None
    if _denies(clause, question):
        text = "no" if reading.margin >= _DENYING and _has_values(question, source.context.text) else None
    else:
        is_so = _bears_out(question, source, said, clause, reading.margin) and _has_subject(finder, question, source)
        text = "yes" if is_so else None
    confidence = min(1 / (1 + math.exp(-reading.margin / 4)), 0.9)
    return _result(finder, question, text, confidence, sentences, "reader") if text else None


def _denies(clause: str, question: Question) -> bool:
    asked = {word.lemma for word in question.words}
    refusals = {lemma(word) for word in fold(clause)} & words("polarity.refusing")
    is_refused = bool(refusals or _TURNED_DOWN.search(clause)) and not asked & {"turn", *words("polarity.refusing")}
    return bool(DENIAL.search(clause)) != is_refused


def _bears_out(question: Question, source: Source, said: str, clause: str, margin: float) -> bool:
    asked = {word.lemma for word in question.words}
    is_planned = bool({lemma(word) for word in fold(clause)} & (words("verb.unreal") - asked))
    if is_planned or not _has_values(question, source.context.text) or _is_reversed(question, said):
        return False
    title = f"{source.passage.title}. " if source.passage.title else ""
    weighed = judge().weigh(title + said, statement(question))
    return weighed.entailed >= _ENTAILED or (margin >= _ALONE and weighed.contradicted < _UNCONTRADICTED)


def _has_subject(finder: Finder, question: Question, source: Source) -> bool:
    """ "Did Ada train Tom?" is yes only if "Who trained Tom?" gives Ada about as surely as the reverse gives Tom."""
    places = [at for at, word in enumerate(question.words) if word.name and word.name.type == "person"]
    if len(places) != 2 or places[0] != 1 or form(question).verb != 2:
        return True
    one, other = (question.words[at] for at in places)
    reverse = question.replacing(places[1], places[1] + 1, one).replacing(1, 2, other)
    forwards, backwards = (_as_subject(finder, each, source) for each in (question, reverse))
    return forwards >= max(LEAST, backwards - _SYMMETRY)


def _as_subject(finder: Finder, question: Question, source: Source) -> float:
    """The probability that the question's subject is the answer, if it is asked for."""
    who = Question("who", *Question(statement(question.replacing(1, 2, "she"))).words[1:])
    rated = finder.rate(who, source, [], [])
    ids = question.names[0].ids
    return max((each.probability for each in rated if ids & {e.entity.id for e in each.entities}), default=0.0)


def _is_about(question: Question, source: Source, said: str) -> bool:
    """Whether the passage speaks of each person in the question, and the sentence not of someone else instead."""
    mentioned = {each.entity for each in source.mentions} | source.subjects
    people = [name for name in question.names if name.type == "person"]
    return all(name.ids & mentioned for name in people) and not is_of_another(question, said)


def _has_values(question: Question, text: str) -> bool:
    """Whether the text has no other figures than the question's, if both have some."""
    asked, said = ({word for word in fold(each) if word.isdigit()} for each in (str(question), text))
    return not asked or not said or asked <= said


def _is_reversed(question: Question, said: str) -> bool:
    """ "Tom taught Ada" does not say that Ada taught Tom."""
    people = [name.plain for name in question.names if name.type == "person" and name.plain in said]
    verbs = {word.lemma for word in question.words if word.is_content} - {"marry", "meet"}
    same = verbs & {lemma(word) for word in fold(said)}
    is_passive = TURNS_ROLES.isdisjoint(fold(str(question))) != TURNS_ROLES.isdisjoint(fold(said))
    return len(people) == 2 and (said.index(people[0]) > said.index(people[1])) != is_passive and bool(same)


def _literal(finder: Finder, question: Question, sources: list[Source]) -> Iterator[Result]:
    for source in sources:
        for sentence in source.sentences:
            said = source.shown([sentence])
            text = verdict(str(question), said, [name.plain for name in question.names])
            if text and not (is_of_another(question, said) or source.is_denied(sentence.start, sentence.end)):
                yield _result(finder, question, text, _LITERAL, [sentence], "reasoning")


def _result(
    finder: Finder, question: Question, text: str, confidence: float, sentences: list[StoredSentence], method: str
) -> Result:
    evidence = tuple(dict.fromkeys(finder.store.texts.quotes(each.id for each in sentences).values()))
    return Result(text, confidence, (Step(str(question), text, round(confidence, 2), evidence, (method,)),))
