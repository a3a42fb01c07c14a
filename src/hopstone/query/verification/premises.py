"""A sentence of the sources as the entailment model is shown it: with names for "I" and "she", and with its year."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from hopstone.english.morphology import is_possessive
from hopstone.english.names import Name, fold, name_key
from hopstone.nlp.sentences import split
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import Clause, clauses
from hopstone.query.verification.roles import Tie, ties
from hopstone.query.verification.rows import Cell, worded
from hopstone.query.verification.terms import content
from hopstone.records import Entity
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.amendments import Amendments, Rejected
from hopstone.store.events import StoredEvent
from hopstone.store.graph import Occurrence, StoredFact
from hopstone.store.texts import StoredSentence

_OfSentence = TypeVar("_OfSentence", Occurrence, StoredFact, Rejected)
_SPEAKER = re.compile(r"I(\s+(?:am|have|do)|['’](?:m|ve))?\b(?!['’]t)|[Mm][ey]\b")
# A quotation that is still open at the end, or the words after a colon in the last sentence.
_SPEECH = re.compile(r"""(?<![\w.,;!?])["“‘'](?=\w)(?:[^"”’']|(?<=\w)[’'])*$|:\s[^.!?]*$""")
_THIRD_PERSON = {"am": "is", "m": "is", "have": "has", "ve": "has", "do": "does"}


class Pointer(NamedTuple):
    """The words that the reader takes to settle a question, and their log-odds against no answer."""

    text: str
    margin: float


@dataclass(frozen=True, eq=False)
class Premise:
    """`row` is its sentence's, `place` is its segment and offset, and `context` has the terms of what stands around it.

    `bearers` gives the entity that it means by each of the claim's names. `namesakes` gives, for a name that it does
    not mean, someone else of that surname whom it speaks of. `rejected` is what the user says it does not state.
    For a question, it may have the reader's `pointer`.
    """

    text: str
    clauses: tuple[Clause, ...]
    context: frozenset[str] = frozenset()
    row: int = 0
    place: tuple[int, int] = (0, 0)
    entities: frozenset[str] = frozenset()
    bearers: Mapping[str, str] = field(default_factory=dict)
    namesakes: Mapping[str, str] = field(default_factory=dict)
    rejected: tuple[Cell, ...] = ()
    people: frozenset[str] = frozenset()
    passage: int = 0
    pointer: Pointer | None = None

    @property
    def terms(self) -> frozenset[str]:
        return content(self.text)

    @property
    def ties(self) -> tuple[Tie, ...]:
        return _ties(self.text)

    @property
    def speaker(self) -> Entity | None:
        """Whoever it quotes."""
        return next((each.source for each in self.clauses if each.is_quoted), None)

    def is_of_others_than(self, other: "Premise") -> bool:
        """Whether each speaks of someone whom the other does not, as two bequests of one will do."""
        return not (self.people <= other.people or other.people <= self.people)

    def is_of_the_same(self, other: "Premise") -> bool:
        """Whether the two mean one person by each name that they share."""
        return all(other.bearers.get(name, entity) == entity for name, entity in self.bearers.items())


def given(texts: Iterable[str]) -> list[Premise]:
    """From texts that are in no store."""
    sentences = [sentence for text in texts for sentence in split(text)]
    return [Premise(each.text, tuple(clauses(each.span)), place=(0, at)) for at, each in enumerate(sentences)]


def stored(store: Store, passages: Iterable[int], claim: Claim) -> list[Premise]:
    """Every sentence of some passages. Whoever the claim names goes by the claim's name for them."""
    analysis = _Analysis(store, list(passages), claim)
    return list(map(analysis.premise, analysis.sentences))


class _Analysis:
    """What is stored of some passages, and which of their entities the claim names."""

    def __init__(self, store: Store, passages: list[int], claim: Claim) -> None:
        self.sentences = store.texts.sentences(passages)
        rows = [each.id for each in self.sentences]
        self._claim, self._claim_words = claim, set(fold(claim.text))
        self._passages, self._events = store.texts.passages(passages), store.events.of(rows)
        mentions = [each for each in store.graph.occurrences_in_passages(passages) if not each.is_tentative]
        facts = store.graph.facts_in(rows)  # a table's row has no events, and only a user's word makes a fact certain
        cells = [each for each in facts if not self._events[each.sentence] or each.confidence == 1]
        rejected = Amendments(store.database).rejected_in(rows)
        self._mentions, self._cells, self._rejected = _filed(mentions), _filed(cells), _filed(rejected)
        self._known = store.graph.known(
            {each.entity for each in mentions}
            | {end for fact in cells for end in (fact.head, fact.tail)}
            | {end for fact in rejected for end in (fact.head, fact.tail)}
            | {each.source for events in self._events.values() for each in events if each.source}
        )
        named = ((id, known.entity) for id, known in self._known.items() if known.has_name)
        self._claimed = {id: name for id, entity in named for name in claim.names if _bears(entity, name)}

    def premise(self, sentence: StoredSentence) -> Premise:
        passage, text = self._passages[sentence.passage], self._said(sentence, sentence.start, sentence.end)
        entities = [self._known[each.entity].entity for each in self._mentions[sentence.id]]
        entities += [self._known[each.head].entity for each in self._cells[sentence.id]]
        bearers = {self._claimed[each.id]: each.id for each in entities if each.id in self._claimed}
        cells = list(map(self._cell, self._cells[sentence.id]))
        return Premise(
            worded(text, cells, self._claim) if cells else self._dated(text, sentence),
            tuple(self._clauses(sentence)),
            content(passage.title or "") | content(passage.text),
            sentence.id,
            (passage.segment, sentence.start),
            frozenset(each.id for each in entities if each.type not in VALUES),
            bearers,
            {name: other for name, other in self._namesakes(entities) if name not in bearers},
            tuple(map(self._cell, self._rejected[sentence.id])),
            frozenset(each.id for each in entities if each.type == "person"),
            sentence.passage,
        )

    def _clauses(self, sentence: StoredSentence) -> Iterator[Clause]:
        """One is passed on if its source is not that of the main clause. A speaker's own words answer a question."""
        passage, events = self._passages[sentence.passage], self._events[sentence.id]
        for each in events:
            word, text = self._said(sentence, each.start, each.end), self._said(sentence, *each.clause)
            source = self._known[each.source].entity if each.source else None
            speech = _SPEECH.search(passage.text, 0, each.start - passage.start) if self._claim.question else None
            spoken = [other for other in events if speech and other.start - passage.start >= speech.start()]
            is_quoted = bool(spoken and source) and each.status == "reported" and each.source == _main(spoken).source
            is_passed_on = each.source != _main(events).source and not is_quoted
            yield Clause(word, text, "asserted" if is_quoted else each.status, source, is_passed_on, is_quoted)

    def _cell(self, fact: StoredFact | Rejected) -> Cell:
        head = self._claimed.get(fact.head) or self._known[fact.head].entity.name
        return Cell(head, fact.label, self._known[fact.tail].entity)

    def _namesakes(self, entities: list[Entity]) -> Iterator[tuple[str, str]]:
        for person in (each for each in entities if each.type == "person" and each.id not in self._claimed):
            for written, name in self._claim.names.items():
                if name.stem == Name.parse(person.name).stem and not name.is_single:
                    yield written, person.name

    def _said(self, sentence: StoredSentence, start: int, end: int) -> str:
        """A stretch of a sentence, with a full name where it first speaks of someone, and for every "I"."""
        passage = self._passages[sentence.passage]
        parts, named, at = [], set(), start
        for mention in self._mentions[sentence.id]:
            speaker = _SPEAKER.match(passage.text, mention.start - passage.start)
            if at <= mention.start and mention.end <= end and (speaker or mention.entity not in named):
                named.add(mention.entity)
                if name := self._in_full(mention):
                    before = passage.text[at - passage.start : mention.start - passage.start]
                    parts += [before.removesuffix(f"{name.split()[0]} "), name]  # a title is not said twice
                    at = mention.end
                    if speaker and speaker[1] and passage.start + speaker.end() <= end:
                        parts.append(" " + _THIRD_PERSON[speaker[1].lstrip("'’").strip()])
                        at = passage.start + speaker.end()
        return " ".join("".join([*parts, passage.text[at - passage.start : end - passage.start]]).split())

    def _in_full(self, mention: Occurrence) -> str | None:
        """A pronoun stays if the claim has it too."""
        passage, known = self._passages[mention.passage], self._known[mention.entity]
        at, claimed = mention.start - passage.start, self._claimed.get(mention.entity)
        written, name = passage.text[at : mention.end - passage.start], claimed or known.entity.name
        if mention.form == "pronoun" and known.has_name and (claimed or written.lower() not in self._claim_words):
            return name + "'s" * is_possessive(written, passage.text[mention.end - passage.start :])
        if mention.form == "description" and claimed:
            return f"{written}, {name},"
        is_person = mention.form == "name" and known.entity.type == "person"
        return name if is_person and not content(name) <= content(written) else None

    def _dated(self, text: str, sentence: StoredSentence) -> str:
        """With the year that analysis found for it, if the claim has a year and the sentence has none."""
        periods = (each.time for each in self._events[sentence.id] if each.time)
        years = {each.start[:4] for each in periods if each.start and each.end and each.start[:4] == each.end[:4]}
        is_wanted = any(len(number) == 4 for number in self._claim.numbers) and not re.search(r"\b\d{4}\b", text)
        return f"In {min(years)}, {text}" if is_wanted and len(years) == 1 else text


def _main(events: Iterable[StoredEvent]) -> StoredEvent:
    return max(events, key=lambda each: each.clause[1] - each.clause[0])


def _filed(records: Iterable[_OfSentence]) -> defaultdict[int, list[_OfSentence]]:
    filed = defaultdict(list)
    for record in records:
        filed[record.sentence].append(record)
    return filed


@functools.lru_cache(maxsize=1 << 12)
def _bears(entity: Entity, written: str) -> bool:
    """Whether an entity may go by a name. That Mary Smith is also called "Smith" does not make her John Smith."""
    known_as = (entity.name, *entity.aliases)
    if name_key(written) in map(name_key, known_as):
        return True
    forms = [Name.parse(each) for each in known_as] if entity.type == "person" else []
    return any(map(Name.parse(written).fits, [form for form in forms if not form.is_single] or forms))


@functools.lru_cache(maxsize=1 << 8)
def _ties(text: str) -> tuple[Tie, ...]:
    return tuple(tie for sentence in split(text) for tie in ties(sentence.span))
