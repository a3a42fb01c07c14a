"""Who has held an office, and when, by the stored facts."""

from hopstone.english.morphology import answer_words
from hopstone.english.names import fold
from hopstone.query.answering.execution.results import Result
from hopstone.query.answering.grammar.form import BE, form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.scope import Scope
from hopstone.records import Step
from hopstone.store import Store

_HELD = "position held"


def holders(store: Store, scope: Scope, question: Question) -> list[Result]:
    """For "Who was clerk?" or "Who was chairman of the Council?", a record for each term that has a time."""
    row = question.words
    said = [word for word in row[2:] if word.name or word.is_content]
    if form(question).wh != "who" or not said or row[1].lower not in BE or not said[0].is_noun or len(said) > 2:
        return []
    office, body = said[0].singular, said[1].text if said[1:] else ""
    facts = [fact for fact in scope.facts(store, store.graph.facts_labelled([f"{office} of", _HELD])) if fact.time]
    facts = Scope(frozenset(store.concordance().segments_with(body))).facts(store, facts) if body else facts
    known = store.graph.known(end for fact in facts for end in (fact.head, fact.tail))
    tails = {fact: known[fact.tail].entity.name for fact in facts}
    facts = [
        f
        for f in facts
        if (fold(tails[f]) == [office] if f.label == _HELD else answer_words(body) <= answer_words(tails[f]))
    ]
    if not body and len({fact.tail for fact in facts if fact.label != _HELD}) > 1:
        return []  # of several bodies, and the question does not say which
    quotes = store.texts.quotes(row for fact in facts for row in fact.evidence)
    found = []
    for fact in facts:
        holder, evidence = known[fact.head].entity, tuple(quotes[row] for row in fact.evidence)
        step = Step(str(question), holder.name, fact.confidence, evidence, ("fact",))
        about = frozenset({fact.head, fact.tail})
        found.append(
            Result(holder.name, fact.confidence, (step,), None, (holder,), None, about, holder, time=fact.time)
        )
    return found
