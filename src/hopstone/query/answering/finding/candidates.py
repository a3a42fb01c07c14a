"""Stretches of a passage that may answer a question, and how each is worded as an answer."""

from dataclasses import dataclass, field

from hopstone.english import classes, words
from hopstone.english.names import fold, name_key
from hopstone.query.answering.finding.sources import Source
from hopstone.query.answering.matching import Match
from hopstone.records.kinds import VALUES
from hopstone.store.graph import Known, Occurrence

NAMED_TYPES = ("person", "place", "organization", "work", "thing", "event")


@dataclass
class Candidate:
    """Characters `start` to `end` of the source's document, and what each way of finding answers makes of them.

    `margin` is the reader's log-odds, and `best_margin` is that of its favourite in the same passage.
    """

    source: Source
    start: int
    end: int
    fact: float = 0.0
    match: Match | None = None
    margin: float | None = None
    best_margin: float | None = None
    support: tuple[int, ...] = ()  # further sentences that a fact rests on
    signals: dict[str, float] = field(default_factory=dict)
    probability: float = 0.0
    cell: str | None = None  # how it is worded, if it is a cell of a table

    @property
    def sentences(self) -> tuple[int, ...]:
        own = [each.id for each in self.source.holding(self.start, self.end)]
        own += [self.source.entry.sentence] if self.source.entry else []
        return tuple(dict.fromkeys((*self.source.lead.sentences, *sorted((*self.support, *own)))))

    @property
    def methods(self) -> tuple[str, ...]:
        found = {"fact": self.fact, "graph": self.match, "reader": self.margin is not None and self.margin > 0}
        return tuple(method for method, is_found in found.items() if is_found) or ("reader",)

    @property
    def mentions(self) -> list[Occurrence]:
        """Those that it overlaps, without any that is inside another."""
        outer: list[Occurrence] = []
        for each in self.source.mentions:
            if each.start < self.end and self.start < each.end and not (outer and each.end <= outer[-1].end):
                outer.append(each)
        return outer

    @property
    def entities(self) -> list[Known]:
        """Those that it stands for: Tom in "her brother Tom", but not her."""
        mentions = self.mentions
        named = [each for each in mentions if each.form in ("name", "value")]
        whole = [each for each in mentions if each.start <= self.start and self.end <= each.end]
        return [self.source.known[each.entity] for each in named or whole]

    @property
    def is_subject(self) -> bool:
        """Whether it is the name of whom a table's row is about."""
        entry = self.source.entry
        return entry is not None and any(each.entity.id == entry.subject.id for each in self.entities)

    def entity(self, kind: str) -> Known | None:
        """The first that is of this kind, or else the first that has a name."""
        entities = self.entities
        others = (each for each in entities if each.entity.type not in (*VALUES, "group"))
        return next((each for each in entities if each.entity.type == kind), None) or next(others, None)

    @property
    def text(self) -> str:
        """The words themselves; but a whole name for a pronoun or for part of one, and a date beside "last spring"."""
        if self.cell:
            return self.cell
        around = next((m for m in self.mentions if m.start <= self.start and self.end <= m.end), None)
        if around is None:
            return self.source.text(self.start, self.end).strip(' ,;:"“”')
        said, entity = self.source.text(around.start, around.end), self.source.known[around.entity].entity
        if around.form == "value":
            own = self.source.text(self.start, self.end)
            is_relative = entity.type == "date" and not any(w.isdigit() and len(w) > 2 for w in fold(said))
            return f"{own} ({entity.name})" if is_relative and not entity.name.startswith("0") else own
        is_part = entity.type == "person" and len(set(fold(said)) - words("honorific")) == 1
        return entity.name if around.form != "name" or is_part else said.strip(' ,;:"“”')

    def overlaps(self, other: "Candidate") -> bool:
        return self.source.passage.id == other.source.passage.id and self.start < other.end and other.start < self.end

    def agrees_with(self, other: "Candidate") -> bool:
        """Whether the two give one answer, perhaps one of them more exactly: "1901" and "3 May 1901"."""
        ours, theirs = ({each.entity.id for each in one.entities} for one in (self, other))
        shorter, longer = sorted(
            ({country(w) for w in fold(one.text)} - words("function") for one in (self, other)), key=len
        )
        return shorter <= longer or bool(ours and theirs and (ours <= theirs or theirs <= ours))


def country(name: str) -> str:
    """One key for a country and for its people: "France" and "French"."""
    key = name_key(name)
    return classes("nationality").get(key, key)
