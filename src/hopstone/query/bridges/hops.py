"""One hop: how firmly the documents tie two entities together, and the quote that mentions both.

That quote is a sentence wherever one has both. Otherwise it is the shortest run of sentences that leads from one to
the other, and two that stand further apart than a reader would quote make no hop.
"""

import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hopstone.entities.records import gender
from hopstone.query.bridges import kinship
from hopstone.query.bridges.corpus import StoreCorpus
from hopstone.query.bridges.inference import AROUND, SOMEWHERE, WITHIN
from hopstone.records import Entity, Fact, Quote
from hopstone.records.assertions import Factuality
from hopstone.store import Store
from hopstone.store.browsing import Browsing
from hopstone.store.events import governing
from hopstone.store.graph import Occurrence, StoredFact
from hopstone.store.segments import Segment

_TYPED, _WORDED = 1.0, 0.85
_SAME_SENTENCE, _IN_ACCOUNT, _SAME_PARAGRAPH, _SAME_DOCUMENT = 0.7, 0.55, 0.42, 0.28
_UNASSERTED = 0.7  # for a sentence that only reports, supposes or intends what joins the two
_SURE = 0.6  # the confidence from which a fact counts as stated
_MOST_DOCUMENTS = 6  # that mention both; more would seldom hold a better sentence
_MOST_MENTIONS = 40  # of one entity in one sentence, compared pair by pair
_LONGEST_RUN = 1200  # characters

_BACKWARDS = 0.12  # taken from a fact that would have to be read from tail to head


@dataclass(frozen=True)
class Hop:
    """`strength` runs from 0 to 1. Without a `fact`, the label only says how near the two stand.

    Its quote runs from the first of its `sentences` to the last.
    """

    strength: float
    label: str
    document: Segment
    sentences: tuple[int, ...]
    fact: StoredFact | None = None
    status: Factuality = "asserted"

    @property
    def is_stated(self) -> bool:
        return self.fact is not None and self.fact.confidence >= _SURE

    @property
    def is_containment(self) -> bool:
        return self.fact is not None and self.fact.property in WITHIN | AROUND

    def as_fact(self, store: Store, head: Entity, tail: Entity) -> Fact:
        evidence = (self._quote(store),)
        if self.fact is None:
            return Fact(head, tail, self.label, None, round(self.strength / 2, 2), evidence, status=self.status)
        stored = self.fact
        source = store.graph.known([stored.source])[stored.source].entity if stored.source else None
        fact = Fact(head, tail, self.label, stored.property, stored.confidence, evidence, stored.head != head.id)
        return kinship.as_property(replace(fact, source=source, time=stored.time), lambda each: gender(store, each))

    def _quote(self, store: Store) -> Quote:
        first, *rest = sorted(store.texts.quotes(self.sentences).values(), key=lambda quote: quote.start)
        if not rest:
            return first
        end = rest[-1].end
        passages = Browsing(store.database).passages(self.document.document, first.start, end)
        text = "".join(text for _, _, text in passages)[first.start - passages[0][1] :]
        return replace(first, text=text[: end - first.start], end=end)


def hops(corpus: StoreCorpus, start: str, end: str) -> list[Hop]:
    """The best hop from one entity to another in each document that has both, strongest first."""
    segments = sorted(corpus.shared(start, end)[:_MOST_DOCUMENTS], key=corpus.fingerprint)
    return sorted(
        filter(None, (_best_in(corpus, segment, start, end) for segment in segments)), key=lambda h: -h.strength
    )


def _best_in(corpus: StoreCorpus, segment: Segment, start: str, end: str) -> Hop | None:
    ones, others = (corpus.occurrences(entity, segment) for entity in (start, end))
    stated = (*_stated(segment, corpus.facts(start, end, segment), start), *_around(corpus, segment, start, end))
    quotable = filter(None, (_quotable(corpus, hop, ones, others) for hop in stated))
    found = [*quotable, *_together(corpus, segment, ones, others)]
    return max(found, key=lambda hop: hop.strength) if found else _apart(corpus, segment, ones, others)


def _stated(segment: Segment, facts: list[StoredFact], start: str) -> Iterator[Hop]:
    """A fact between the two. One that reads in the direction of travel is preferred."""
    for fact in facts:
        strength = _SAME_SENTENCE + (_TYPED - _SAME_SENTENCE) * fact.confidence if fact.property else _WORDED
        is_backwards = fact.head != start and not kinship.is_kin(fact.label)
        yield Hop(strength - _BACKWARDS * is_backwards, fact.label, segment, fact.evidence, fact)


def _around(corpus: StoreCorpus, segment: Segment, start: str, end: str) -> Iterator[Hop]:
    """Whoever was born in "Otley, Yorkshire" was born in Yorkshire."""
    if corpus.known([end])[end].entity.type == "person":
        return
    places = corpus.occurrences(end, segment)
    for fact in corpus.facts_in(each.sentence for each in places):
        if fact.head == start and fact.property in SOMEWHERE:
            ends = {inner.end for inner in corpus.occurrences(fact.tail, segment)}
            if any(outer.start - len(", ") in ends for outer in places):
                yield from _stated(segment, [fact._replace(tail=end)], start)


def _together(corpus: StoreCorpus, segment: Segment, ones: list[Occurrence], others: list[Occurrence]) -> Iterator[Hop]:
    """Both in one sentence. The Leeds inside "Leeds Mercury" does not stand beside it."""
    by_sentence = defaultdict(list)
    for each in others:
        by_sentence[each.sentence].append(each)
    pairs = [(a, b) for a in ones for b in by_sentence[a.sentence][:_MOST_MENTIONS] if _gap(a, b) >= 0]
    for a, b in sorted(pairs, key=lambda pair: _gap(*pair)):
        status, strength = _status(corpus, a, b), _SAME_SENTENCE * (1 - min(_gap(a, b), 300) / 1000)
        if status == "asserted":
            yield Hop(strength, "mentioned with", segment, (a.sentence,))
            return
        if status != "denied":
            yield Hop(_UNASSERTED * strength, "mentioned with", segment, (a.sentence,), status=status)


def _gap(a: Occurrence, b: Occurrence) -> int:
    return max(a.start - b.end, b.start - a.end)


def _status(corpus: StoreCorpus, a: Occurrence, b: Occurrence) -> Factuality:
    """That of the event between the two: denied in "Ada never met Tom", intended in "Ada hoped to meet Tom"."""
    first, last = sorted((a, b), key=lambda each: each.start)
    events = corpus.events(a.sentence)
    event = governing(events, last.start, last.end)
    if event is None or not first.start < event.start < last.start:
        return "asserted"
    is_another_clause = event.status == "denied" and event != governing(events, first.start, first.end)
    return "asserted" if is_another_clause else event.status


def _apart(corpus: StoreCorpus, segment: Segment, ones: list[Occurrence], others: list[Occurrence]) -> Hop | None:
    """In different sentences. If the document is about one of the two, whatever it says of the other bears on it."""
    if (pair := _nearest(corpus, ones, others)) is None:
        return None
    a, b = pair
    distance, both = abs(a.position - b.position), (a.sentence, b.sentence)
    if a.block == b.block:
        found = [Hop(_SAME_PARAGRAPH / (1 + distance / 12), "in the same paragraph as", segment, both)]
    else:
        found = [Hop(_SAME_DOCUMENT / (1 + distance / 20), "in the same document as", segment, both)]
    for own, named in ((a, b), (b, a)):
        if corpus.is_about(segment, own.entity):
            found.append(Hop(_IN_ACCOUNT * (1 - min(named.position, 40) / 80), "in the same account as", segment, both))
    return max(found, key=lambda hop: hop.strength)


def _quotable(corpus: StoreCorpus, hop: Hop, ones: list[Occurrence], others: list[Occurrence]) -> Hop | None:
    """A fact's hop, with just so much of its evidence as mentions both ends. None if they are too far apart in it."""
    ones, others = ([each for each in mentions if each.sentence in hop.sentences] for mentions in (ones, others))
    has_both = {each.sentence for each in ones} & {each.sentence for each in others}
    if hop.sentences[0] in has_both:
        return replace(hop, sentences=hop.sentences[:1])
    pair = _nearest(corpus, ones, others)
    return replace(hop, sentences=tuple(each.sentence for each in pair)) if pair else None


def _nearest(corpus: StoreCorpus, ones: list[Occurrence], others: list[Occurrence]) -> tuple[Occurrence, ...] | None:
    """A mention of each in two sentences that can be quoted as one run, if possible of one paragraph."""
    positions = [each.position for each in others]
    pairs: list[tuple[Occurrence, ...]] = []
    for a in ones:
        before, after = bisect.bisect_left(positions, a.position), bisect.bisect_right(positions, a.position)
        pairs += [(a, b) for b in (*others[max(before - 1, 0) : before], *others[after : after + 1])]
    pairs = [(a, b) for a, b in pairs if abs(a.start - b.start) <= _LONGEST_RUN]
    pairs.sort(key=lambda pair: (pair[0].block != pair[1].block, abs(pair[0].position - pair[1].position)))
    return next((pair for pair in pairs if corpus.length(each.sentence for each in pair) <= _LONGEST_RUN), None)
