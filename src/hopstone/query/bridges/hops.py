"""One hop: how firmly the documents tie two entities together, and the sentences that do it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.entities.records import gender
from hopstone.query.bridges import kinship
from hopstone.query.bridges.corpus import StoreCorpus
from hopstone.query.bridges.inference import AROUND, SOMEWHERE, WITHIN
from hopstone.records import Entity, Fact
from hopstone.store import Store
from hopstone.store.graph import Occurrence, StoredFact
from hopstone.store.pieces import Piece

_TYPED, _WORDED = 1.0, 0.85
_SAME_SENTENCE, _IN_ACCOUNT, _SAME_PARAGRAPH, _SAME_DOCUMENT = 0.7, 0.55, 0.42, 0.28
_SURE = 0.6  # the confidence from which a fact counts as stated
_MOST_DOCUMENTS = 6  # that mention both; more would seldom hold a better sentence
_MOST_MENTIONS = 40  # of one entity in one document, compared pair by pair

_BACKWARDS = 0.12  # taken from a fact that would have to be read from tail to head


@dataclass(frozen=True)
class Hop:
    """`strength` runs from 0 to 1. Without a `fact`, the label only says how near the two stand."""

    strength: float
    label: str
    document: Piece
    sentences: tuple[int, ...]
    fact: StoredFact | None = None

    @property
    def is_stated(self) -> bool:
        return self.fact is not None and self.fact.confidence >= _SURE

    @property
    def is_containment(self) -> bool:
        return self.fact is not None and self.fact.property in WITHIN | AROUND

    def as_fact(self, store: Store, head: Entity, tail: Entity) -> Fact:
        quotes = store.texts.quotes(self.sentences)
        evidence = tuple(sorted(set(quotes.values()), key=lambda quote: quote.start))
        if self.fact is None:
            return Fact(head, tail, self.label, None, round(self.strength / 2, 2), evidence)
        fact = Fact(
            head, tail, self.label, self.fact.property, self.fact.confidence, evidence, self.fact.head != head.id
        )
        return kinship.as_property(fact, lambda entity: gender(store, entity))


def hops(corpus: StoreCorpus, start: str, end: str) -> list[Hop]:
    """The best hop from one entity to another in each document that has both, strongest first."""
    found = []
    for piece in sorted(corpus.shared(start, end)[:_MOST_DOCUMENTS], key=corpus.fingerprint):
        ones, others = (corpus.occurrences(entity, piece) for entity in (start, end))
        ways = [
            *_stated(piece, corpus.facts(start, end, piece), start),
            *_around(corpus, piece, start, end),
            *_together(piece, ones, others),
            *_apart(piece, ones, others),
        ]
        for entity, own, named in ((start, ones, others), (end, others, ones)):
            ways += _in_account(piece, own, named) if corpus.is_about(piece, entity) else ()
        found += [max(ways, key=lambda hop: hop.strength)] if ways else []
    return sorted(found, key=lambda hop: -hop.strength)


def _stated(piece: Piece, facts: list[StoredFact], start: str) -> Iterator[Hop]:
    """A fact between the two. One that reads in the direction of travel is preferred."""
    for fact in facts:
        strength = _SAME_SENTENCE + (_TYPED - _SAME_SENTENCE) * fact.confidence if fact.property else _WORDED
        is_backwards = fact.head != start and not kinship.is_kin(fact.label)
        yield Hop(strength - _BACKWARDS * is_backwards, fact.label, piece, fact.evidence, fact)


def _around(corpus: StoreCorpus, piece: Piece, start: str, end: str) -> Iterator[Hop]:
    """Whoever was born in "Otley, Yorkshire" was born in Yorkshire."""
    if corpus.known([end])[end].entity.type == "person":
        return
    places = corpus.occurrences(end, piece)
    for fact in corpus.facts_in(each.sentence for each in places):
        if fact.head == start and fact.property in SOMEWHERE and piece in corpus.shares(fact.tail):
            ends = {inner.end for inner in corpus.occurrences(fact.tail, piece)}
            if any(outer.start - len(", ") in ends for outer in places):
                yield from _stated(piece, [fact._replace(tail=end)], start)


def _together(piece: Piece, ones: list[Occurrence], others: list[Occurrence]) -> Iterator[Hop]:
    """Both in one sentence. The Leeds inside "Leeds Mercury" does not stand beside it."""
    by_sentence = defaultdict(list)
    for each in others:
        by_sentence[each.sentence].append(each)
    for a in ones:
        for b in by_sentence[a.sentence][:_MOST_MENTIONS]:
            if (gap := max(a.start - b.end, b.start - a.end)) >= 0:
                yield Hop(_SAME_SENTENCE * (1 - min(gap, 300) / 1000), "mentioned with", piece, (a.sentence,))


def _in_account(piece: Piece, own: list[Occurrence], named: list[Occurrence]) -> Iterator[Hop]:
    """The document is about one of the two, so a sentence about the other bears on it."""
    outside = (a for a in named if not any(b.start <= a.start and a.end <= b.end for b in own))
    if first := next(outside, None):
        sentences = tuple(dict.fromkeys(each.sentence for each in (*own[:1], first)))
        yield Hop(_IN_ACCOUNT * (1 - min(first.position, 40) / 80), "in the same account as", piece, sentences)


def _apart(piece: Piece, ones: list[Occurrence], others: list[Occurrence]) -> Iterator[Hop]:
    pairs = [(a, b) for a in ones[:_MOST_MENTIONS] for b in others[:_MOST_MENTIONS] if a.sentence != b.sentence]
    if pairs:
        a, b = min(pairs, key=lambda pair: (pair[0].block != pair[1].block, abs(pair[0].position - pair[1].position)))
        distance, both = abs(a.position - b.position), (a.sentence, b.sentence)
        if a.block == b.block:
            yield Hop(_SAME_PARAGRAPH / (1 + distance / 12), "in the same paragraph as", piece, both)
        else:
            yield Hop(_SAME_DOCUMENT / (1 + distance / 20), "in the same document as", piece, both)
