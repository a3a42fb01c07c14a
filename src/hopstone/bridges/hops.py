"""One hop: how firmly the documents tie two entities together, and the sentences that do it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.bridges.corpus import StoreCorpus
from hopstone.records import Entity, Fact
from hopstone.store import Store
from hopstone.store.graph import Occurrence, StoredFact

STATED = 1.0
_SAME_SENTENCE, _IN_ACCOUNT, _SAME_PARAGRAPH, _SAME_PASSAGE, _SAME_DOCUMENT = 0.7, 0.55, 0.4, 0.2, 0.1
_MOST_DOCUMENTS = 20  # that mention both; more would seldom hold a better sentence
_MOST_MENTIONS = 40  # of one entity in one document, compared pair by pair


@dataclass(frozen=True)
class Hop:
    """`strength` runs from 0 to `STATED`. Without a `fact`, the label only says how near the two stand."""

    strength: float
    label: str
    document: int
    sentences: tuple[int, ...]
    fact: StoredFact | None = None

    def as_fact(self, store: Store, head: Entity, tail: Entity) -> Fact:
        quotes = store.texts.quotes(self.sentences)
        evidence = tuple(sorted(set(quotes.values()), key=lambda quote: quote.start))
        if self.fact:
            return Fact(
                head, tail, self.label, self.fact.property, self.fact.confidence, evidence, self.fact.head != head.id
            )
        return Fact(head, tail, self.label, None, round(self.strength / 2, 2), evidence)


def hops(store: Store, corpus: StoreCorpus, one: str, other: str) -> list[Hop]:
    """The best hop between two entities in each document that has both, strongest first."""
    theirs = set(corpus.documents(other))
    shared = [document for document in corpus.documents(one) if document in theirs][:_MOST_DOCUMENTS]
    occurrences = store.graph.occurrences_in_documents(shared, [one, other]) if shared else []
    found = []
    for document, group in itertools.groupby(occurrences, key=lambda each: each.document):
        mentions = list(group)
        ones, others = ([each for each in mentions if each.entity == entity] for entity in (one, other))
        subjects = corpus.is_subject(one, document), corpus.is_subject(other, document)
        ways = [*_together(store, ones, others), *_in_account(ones, others, *subjects), *_apart(ones, others)]
        found += [max(ways, key=lambda hop: hop.strength)] if ways else []
    return sorted(found, key=lambda hop: -hop.strength)


def _together(store: Store, ones: list[Occurrence], others: list[Occurrence]) -> Iterator[Hop]:
    """Both in one sentence, which may state a fact about the two. Leeds inside "Leeds Mercury" is not beside it."""
    by_sentence = {each.sentence: each for each in others}
    pairs = {
        a.sentence: (a, b)
        for a in ones
        if (b := by_sentence.get(a.sentence)) and (a.end <= b.start or b.end <= a.start)
    }
    for fact in store.graph.facts_in(pairs) if pairs else ():
        a, b = pairs[fact.sentence]
        if {fact.head, fact.tail} == {a.entity, b.entity}:
            yield Hop(STATED, fact.label, a.document, (fact.sentence,), fact)
    for a, b in pairs.values():
        gap = max(a.start - b.end, b.start - a.end)
        yield Hop(_SAME_SENTENCE * (1 - min(gap, 300) / 1000), "mentioned with", a.document, (a.sentence,))


def _in_account(
    ones: list[Occurrence], others: list[Occurrence], one_is_subject: bool, other_is_subject: bool
) -> Iterator[Hop]:
    """One is what the document is about, so a sentence about the other bears on it too."""
    for is_subject, own, named in ((one_is_subject, ones, others), (other_is_subject, others, ones)):
        named = [a for a in named if not any(b.start <= a.start and a.end <= b.end for b in own)]
        if is_subject and named:
            strength = _IN_ACCOUNT * (1 - min(named[0].position, 40) / 80)
            sentences = tuple(dict.fromkeys(each.sentence for each in (*own[:1], named[0])))
            yield Hop(strength, "in the same account as", named[0].document, sentences)


def _apart(ones: list[Occurrence], others: list[Occurrence]) -> Iterator[Hop]:
    pairs = [(a, b) for a in ones[:_MOST_MENTIONS] for b in others[:_MOST_MENTIONS] if a.sentence != b.sentence]
    if pairs:
        a, b = min(pairs, key=lambda pair: (pair[0].block != pair[1].block, abs(pair[0].position - pair[1].position)))
        distance = abs(a.position - b.position)
        if a.block == b.block:
            yield Hop(_SAME_PARAGRAPH / distance**0.3, "in the same paragraph as", a.document, (a.sentence, b.sentence))
        else:
            strength = (_SAME_PASSAGE if distance <= 2 else _SAME_DOCUMENT) / max(distance / 15, 1)
            yield Hop(strength, "in the same document as", a.document, (a.sentence, b.sentence))
