"""A sentence of the sources as the entailment model is shown it: with names for "I" and "she", and years for "then"."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from hopstone.english.names import Name, fold, name_key
from hopstone.nlp.sentences import split
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import Clause, clauses
from hopstone.query.verification.roles import Tie, ties
from hopstone.query.verification.terms import content
from hopstone.records import Entity
from hopstone.store import Store
from hopstone.store.events import StoredEvent
from hopstone.store.graph import Known, Occurrence
from hopstone.store.texts import Passage

_POSSESSIVE = re.compile(
    r"(?:his|its|my|your|their)\b|her\s+(?!(?:a|an|the|as|at|by|for|from|in|into|on|to|with|and|that|out|up)\b)\w", re.I
)


@dataclass(frozen=True, eq=False)
class Premise:
    """`row` is its sentence's, and `place` orders it. `context` has the terms of its passage and its title.

    `bearers` gives the entity that it means by each of the claim's names. `namesakes` gives, for a name that it does
    not mean, someone else of that surname whom it speaks of.
    """

    text: str
    clauses: tuple[Clause, ...]
    context: frozenset[str] = frozenset()
    row: int = 0
    place: tuple[int, int] = (0, 0)
    bearers: Mapping[str, str] = field(default_factory=dict)
    namesakes: Mapping[str, str] = field(default_factory=dict)

    @functools.cached_property
    def terms(self) -> frozenset[str]:
        return content(self.text)

    @functools.cached_property
    def ties(self) -> list[Tie]:
        return [tie for sentence in split(self.text) for tie in ties(sentence.span)]

    def is_of_the_same(self, other: "Premise") -> bool:
        """Whether the two mean one person by each name that they share."""
        return all(other.bearers.get(name, entity) == entity for name, entity in self.bearers.items())


def given(texts: Iterable[str]) -> list[Premise]:
    """From texts that are in no store."""
    sentences = [sentence for text in texts for sentence in split(text)]
    return [Premise(each.text, tuple(clauses(each.span)), place=(0, at)) for at, each in enumerate(sentences)]


def stored(store: Store, rows: Iterable[int], claim: Claim) -> list[Premise]:
    """Every sentence of some passages. Whoever the claim names goes by the claim's name for them."""
    passages = store.texts.passages(rows)
    sentences = store.texts.sentences(passages)
    events = store.events.of(each.id for each in sentences)
    mentions = defaultdict(list)
    for mention in store.graph.occurrences_in_passages(passages):
        mentions[mention.sentence] += [] if mention.is_tentative else [mention]
    sources = {event.source for each in events.values() for event in each if event.source}
    cast = _Cast(store.graph.known({each.entity for group in mentions.values() for each in group} | sources), claim)
    contexts = {row: content(f"{passage.title or ''}\n{passage.text}") for row, passage in passages.items()}
    found = []
    for row, passage, start, end in sentences:
        own, said = mentions[row], functools.partial(cast.said, passages[passage], mentions[row])
        told = tuple(
            Clause(said(each.start, each.end), said(*each.clause), each.status, cast.name(each.source))
            for each in events[row]
        )
        bearers = {name: each.entity for each in own if (name := cast.claimed.get(each.entity))}
        namesakes = {name: other for name, other in cast.namesakes(own) if name not in bearers}
        text = _dated(said(start, end), events[row], claim)
        found.append(Premise(text, told, contexts[passage], row, (passages[passage].piece, start), bearers, namesakes))
    return found


class _Cast:
    """The entities of some passages, and which of them the claim names."""

    def __init__(self, known: dict[str, Known], claim: Claim) -> None:
        self._known, self._claim = known, claim
        self._pronouns = set(fold(claim.text))
        self.claimed = {
            id: name
            for id, each in known.items()
            for name in claim.names
            if each.has_name and _bears(each.entity, name)
        }

    def name(self, entity: str | None) -> str | None:
        return self._known[entity].entity.name if entity else None

    def namesakes(self, mentions: list[Occurrence]) -> Iterator[tuple[str, str]]:
        others = (self._known[each.entity].entity for each in mentions if each.entity not in self.claimed)
        for person in (each for each in others if each.type == "person"):
            other = Name.parse(person.name)
            for written, name in self._claim.names.items():
                if name.stem == other.stem and not name.is_single:
                    yield written, person.name

    def said(self, passage: Passage, mentions: list[Occurrence], start: int, end: int) -> str:
        """A stretch of a sentence, with a full name where it first speaks of someone."""
        pieces, named, at = [], set(), start
        for mention in mentions:
            if at <= mention.start and mention.end <= end and mention.entity not in named:
                named.add(mention.entity)
                if name := self._in_full(mention, passage):
                    pieces += [passage.text[at - passage.start : mention.start - passage.start], name]
                    at = mention.end
        return " ".join("".join([*pieces, passage.text[at - passage.start : end - passage.start]]).split())

    def _in_full(self, mention: Occurrence, passage: Passage) -> str | None:
        known, at = self._known[mention.entity], mention.start - passage.start
        written, claimed = passage.text[at : mention.end - passage.start], self.claimed.get(mention.entity)
        name = claimed or known.entity.name
        if mention.form == "pronoun" and known.has_name and (claimed or written.lower() not in self._pronouns):
            return name + "'s" * bool(_POSSESSIVE.match(passage.text, at))
        if mention.form == "description" and claimed:
            return f"{written}, {name},"
        is_person = mention.form == "name" and known.entity.type == "person"
        return name if is_person and not content(name) <= content(written) else None


@functools.lru_cache(maxsize=1 << 12)
def _bears(entity: Entity, written: str) -> bool:
    """Whether an entity may go by a name. That Mary Smith is also called "Smith" does not make her John Smith."""
    known_as = (entity.name, *entity.aliases)
    if name_key(written) in map(name_key, known_as):
        return True
    forms = [Name.parse(each) for each in known_as] if entity.type == "person" else []
    return any(map(Name.parse(written).fits, [form for form in forms if not form.is_single] or forms))


def _dated(text: str, events: list[StoredEvent], claim: Claim) -> str:
    """With the year that analysis found for it, if the claim has a year and the sentence has none."""
    periods = (each.time for each in events if each.time and each.time.start and each.time.end)
    years = {period.start[:4] for period in periods if period.start and period.start[:4] == (period.end or "")[:4]}
    is_wanted = any(len(number) == 4 for number in claim.numbers) and not re.search(r"\b\d{4}\b", text)
    return f"In {min(years)}, {text}" if is_wanted and len(years) == 1 else text
