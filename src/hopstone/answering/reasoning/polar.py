"""Yes or no. Yes needs a sentence that bears the question out, and no needs one that denies it. Silence is not "no".

Given a yes-or-no question, the reader points at the clause that settles it. An entailment model may confirm a yes. But
it calls much a contradiction that is only another matter ("He died in Antwerp" against "He visited Paris"), so a no
must stand in the clause's own words.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.answering.finding.finder import LEAST, Finder
from hopstone.answering.finding.signals import DENIAL, is_of_another
from hopstone.answering.finding.sources import Source
from hopstone.answering.grammar.form import form
from hopstone.answering.grammar.question import Question
from hopstone.answering.grammar.statements import statement
from hopstone.answering.reasoning.literal import verdict
from hopstone.answering.reasoning.results import Result
from hopstone.english import lemma, words
from hopstone.models.entailment import judge
from hopstone.models.reader import reader
from hopstone.names import fold
from hopstone.records import Step
from hopstone.store.texts import StoredSentence

_PASSAGES = 3
# The reader's log-odds that a clause needs: if it is found to entail the question, if it denies, and otherwise.
_ENTAILING, _DENYING, _ALONE = 1.0, 4.5, 9.0
_ENTAILED, _UNCONTRADICTED = 0.7, 0.2
_LITERAL = 0.75  # the confidence of a verdict that needed no model
_TURNED_DOWN = re.compile(r"\bturn(?:ed|s)? (?:\w+ ){0,3}down\b")
_HEDGE = re.compile(r"\?|\b(?:if|whether|might|perhaps|possibly|probably|supposed|rumou?red|allegedly)\b", re.I)


def yes_or_no(finder: Finder, question: Question) -> Result:
    if question.words[1:2] and question.words[1].lower in ("not", "n't"):
        question = question.replacing(1, 2)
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
    if _HEDGE.search(said) or DENIAL.search(str(question)) or not _is_about(question, source, said):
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
    """Between two people, "Did Ada train Tom?" is yes only if "Who trained Tom?" gives Ada."""
    shape, people = form(question), [name for name in question.names if name.type == "person"]
    if len(people) < 2 or shape.verb != 2 or not question.words[1].name:
        return True
    who = Question("who", *Question(statement(question.replacing(1, 2, "she"))).words[1:])
    best = max(finder.rate(who, source, [], []), key=lambda each: each.probability, default=None)
    return bool(best and best.probability >= LEAST and people[0].ids & {each.entity.id for each in best.entities})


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
    is_passive = question.has("by") != ("by" in fold(said))
    return len(people) == 2 and (said.index(people[0]) > said.index(people[1])) != is_passive and bool(same)


def _literal(finder: Finder, question: Question, sources: list[Source]) -> Iterator[Result]:
    for source in sources:
        for sentence in source.sentences:
            said = source.shown([sentence])
            text = verdict(str(question), said, [name.plain for name in question.names])
            if text and not is_of_another(question, said):
                yield _result(finder, question, text, _LITERAL, [sentence], "reasoning")


def _result(
    finder: Finder, question: Question, text: str, confidence: float, sentences: list[StoredSentence], method: str
) -> Result:
    evidence = tuple(dict.fromkeys(finder.store.texts.quotes(each.id for each in sentences).values()))
    return Result(text, confidence, (Step(str(question), text, round(confidence, 2), evidence, (method,)),))
