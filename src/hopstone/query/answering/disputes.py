"""The stored assertions that cannot hold beside an answer, though no step had to read them."""

from collections.abc import Iterable, Iterator

from hopstone.english.morphology import answer_words
from hopstone.query.conflicts import conflicts_of
from hopstone.query.scope import Scope
from hopstone.records import Answer, Fact, Quote
from hopstone.store import Store


def disputing(store: Store, scope: Scope, answer: Answer, entities: Iterable[str]) -> Iterator[Answer]:
    """From the conflicts of the entities that were asked about, where a step's answer is one side."""
    shown = {quote for each in (answer, *answer.conflicts) for quote in each.evidence}
    for entity in entities:
        for conflict in conflicts_of(store, entity):
            if not any(_is_given(fact, answer) for fact in conflict.facts):
                continue
            in_scope = _quotes_in(store, scope, entity)
            for fact in conflict.facts:
                is_new = shown.isdisjoint(fact.evidence) and (fact.status == "denied" or not _is_said(fact, answer))
                if is_new and in_scope.issuperset(fact.evidence):
                    shown.update(fact.evidence)
                    yield _as_answer(fact, entity)


def _is_given(fact: Fact, answer: Answer) -> bool:
    return not set(fact.evidence).isdisjoint(answer.evidence) and (answer.text == "yes" or _is_said(fact, answer))


def _is_said(fact: Fact, answer: Answer) -> bool:
    """Whether some step's answer is the fact's value."""
    spellings = [answer_words(each) for each in (fact.tail.name, *fact.tail.aliases, fact.tail.name[:4])]
    return any(each and each <= answer_words(step.answer or "") for step in answer.steps for each in spellings)


def _quotes_in(store: Store, scope: Scope, entity: str) -> set[Quote]:
    facts = scope.facts(store, store.graph.facts(entities=[entity], status=None))
    return set(store.texts.quotes(row for fact in facts for row in fact.evidence).values())


def _as_answer(fact: Fact, asked: str) -> Answer:
    other = fact.head if fact.tail.id == asked else fact.tail
    text = f"not {other.name}" if fact.status == "denied" else other.name
    return Answer(text, fact.confidence, fact.evidence, status=fact.status, source=fact.source, time=fact.time)
