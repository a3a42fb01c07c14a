"""Stretches of a passage that may answer a question, and how each is worded as an answer."""

import functools
from dataclasses import dataclass, field
from typing import Literal

from hopstone.english import words
from hopstone.english.dates import as_answer
from hopstone.english.morphology import answer_words
from hopstone.english.names import fold
from hopstone.models.reader import Reading
from hopstone.query.answering.finding.excerpts import Excerpt
from hopstone.query.answering.finding.sources import Source
from hopstone.query.answering.matching import Match
from hopstone.query.verification.weighing import Judgement
from hopstone.records import Entity, Period
from hopstone.records.assertions import Factuality
from hopstone.records.kinds import VALUES
from hopstone.store.events import StoredEvent
from hopstone.store.graph import Known, Occurrence, StoredFact

# The small reader on the whole passage; the large one on the candidate's own sentence; the large one on the passage.
Pass = Literal["skim", "focus", "study"]


@dataclass(eq=False)
class Candidate:
    """Characters `start` to `end` of the excerpt's document, and what each way of finding answers makes of them.

    `relevance` is the reranker's log-odds for the excerpt, and `readings` has the opinion of each pass.
    `event` is the one in its sentence that the question asks about.
    `status`, `speaker` and `time` are those of the assertion that it is part of. It `is_withheld` if that is not
    given as so, and the question asks what is.
    """

    excerpt: Excerpt
    start: int
    end: int
    fact: StoredFact | None = None
    unmentioned: Known | None = None  # the end of a fact that a user has added, if its sentence has no such mention
    anaphor: Occurrence | None = None  # the "she" that the question is about, if the reader pointed at her name
    match: Match | None = None
    relevance: float | None = None
    readings: dict[Pass, Reading] = field(default_factory=dict)
    judgement: Judgement | None = None
    signals: dict[str, float] = field(default_factory=dict)
    probability: float = 0.0
    event: StoredEvent | None = None
    status: Factuality = "asserted"
    speaker: Entity | None = None
    time: Period | None = None
    context: tuple[int, ...] = ()  # the row of another sentence, if its own makes no sense as proof without that
    is_withheld: bool = False
    is_vouched_for: bool = False  # by the user, who has confirmed or added its fact

    @property
    def source(self) -> Source:
        return self.excerpt.source

    @functools.cached_property
    def focus(self) -> Excerpt:
        return self.excerpt.focused(self.start, self.end)

    @property
    def withheld_as(self) -> Factuality | None:
        return self.status if self.is_withheld else None

    @property
    def place(self) -> tuple[int, int]:
        """Where it stands in the sentence that proves it."""
        return (self.anaphor.start, self.anaphor.end) if self.anaphor else (self.start, self.end)

    @property
    def sentences(self) -> tuple[int, ...]:
        """The rows of its evidence."""
        lead = self.excerpt.lead.sentences if self.excerpt.lead else ()
        own = {each.id for each in self.source.holding(*self.place)}
        own |= {*(self.fact.evidence if self.fact else ()), *self.context, *filter(None, [self.source.cells])}
        return (*(each.id for each in lead), *sorted(own))

    @property
    def methods(self) -> tuple[str, ...]:
        is_read = any(each.margin > 0 for each in self.readings.values())
        found = {"fact": self.fact, "graph": self.match, "reader": is_read}
        return tuple(method for method, is_found in found.items() if is_found) or ("reader",)

    @functools.cached_property
    def mentions(self) -> list[Occurrence]:
        """Those that it overlaps, without any that is inside another."""
        outer: list[Occurrence] = []
        for each in self.source.mentions:
            is_named = each.form in ("name", "value") or self.source.known[each.entity].has_name
            if is_named and each.start < self.end and self.start < each.end:
                outer += [] if outer and each.end <= outer[-1].end else [each]
        return outer

    @functools.cached_property
    def entities(self) -> list[Known]:
        """Those that it stands for: Tom in "her brother Tom", but not her."""
        if self.unmentioned:
            return [self.unmentioned]
        named = [each for each in self.mentions if each.form in ("name", "value")]
        return [self.source.known[each.entity] for each in named or filter(None, [self._whole])]

    def entity(self, kind: str) -> Known | None:
        """The first that is of this kind, or else the first that has a name."""
        others = (each for each in self.entities if each.entity.type not in (*VALUES, "group"))
        return next((each for each in self.entities if each.entity.type == kind), None) or next(others, None)

    @functools.cached_property
    def text(self) -> str:
        """The words themselves; but a whole name for a pronoun or for part of one, and a date beside "last spring"."""
        if self.unmentioned:
            return self.unmentioned.entity.name
        own, whole = self.source.text(self.start, self.end).strip(' ,;:"“”‘_'), self._whole
        if whole is None:
            return own
        said, entity = self.source.text(whole.start, whole.end), self.source.known[whole.entity].entity
        if whole.form == "value":
            return as_answer(own, entity.name if entity.type == "date" and not entity.name.startswith("0") else None)
        if whole.form == "description":
            return f"{own} ({entity.name})"
        is_part = entity.type == "person" and len(set(fold(said)) - words("honorific")) == 1
        return entity.name if whole.form != "name" or is_part else said.strip(' ,;:"“”')

    @functools.cached_property
    def words(self) -> frozenset[str]:
        return answer_words(self.text)

    def overlaps(self, other: "Candidate") -> bool:
        return self.source.passage.id == other.source.passage.id and self.start < other.end and other.start < self.end

    def agrees_with(self, other: "Candidate") -> bool:
        """Whether the two give one answer, perhaps one of them more exactly: "1901" and "3 May 1901"."""
        ours, theirs = ({each.entity.id for each in one.entities} for one in (self, other))
        shorter, longer = sorted((self.words, other.words), key=len)
        return shorter <= longer or (bool(ours) and ours == theirs and len(longer) <= 2 * len(shorter) + 1)

    @functools.cached_property
    def _whole(self) -> Occurrence | None:
        """The mention that it lies within. "Her father" is no more than the mention "father"."""
        for each in self.mentions:
            before = fold(self.source.text(self.start, each.start)) if self.start < each.start else []
            is_determined = each.form == "description" and set(before) <= words("function")
            if (each.start <= self.start or is_determined) and self.end <= each.end:
                return each
        return None
