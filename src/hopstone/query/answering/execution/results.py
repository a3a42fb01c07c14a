"""What a step of a plan comes to."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hopstone.english.morphology import answer_words
from hopstone.english.names import fold
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.tables.entries import Entry
from hopstone.query.answering.values import Value
from hopstone.records import Entity, Period, Quote, Step
from hopstone.records.assertions import Factuality
from hopstone.records.kinds import VALUES

SETTLED = 0.7  # the confidence after which no other way to an answer is tried


@dataclass(frozen=True)
class Result:
    """The `steps` so far, of which the last gives `text`. If that is None, `note` says what is missing.

    `entities` and `value` are what the text stands for. The `referent` is the entity that a further step is given.
    `about` has the ids of all whom the evidence speaks of.
    A list has its `records`, among which one item may come several times. It `is_complete` if nothing had to be read.
    """

    text: str | None
    confidence: float
    steps: tuple[Step, ...] = ()
    note: str | None = None
    entities: tuple[Entity, ...] = ()
    value: Value | None = None
    about: frozenset[str] = frozenset()
    referent: Entity | None = None
    conflicts: tuple["Result", ...] = ()
    records: tuple["Result", ...] = ()
    is_complete: bool = False
    row: Entry | None = None
    status: Factuality = "asserted"
    source: Entity | None = None
    time: Period | None = None

    @classmethod
    def silent(cls, question: Question, note: str | None = None, evidence: tuple[Quote, ...] = ()) -> "Result":
        return cls(None, 0.0, (Step(str(question), None, 0.0, evidence),), note or f"They do not say: {question}")

    @classmethod
    def reasoned(cls, question: Question, text: str, premises: Sequence["Result"], note: str | None = None) -> "Result":
        """What follows from some results, and is as sure as all of them together."""
        return cls(text, 1.0, (Step(str(question), text, 1.0, methods=("reasoning",)),), note).after(*premises)

    @classmethod
    def listing(cls, records: Sequence["Result"], is_complete: bool = False) -> "Result":
        """One step that gives every item, each with its quote."""
        items = distinct(records)
        text, confidence = "; ".join(each.text or "" for each in items), min(each.confidence for each in items)
        steps = [each.steps[-1] for each in items]
        evidence = tuple(dict.fromkeys(quote for step in steps for quote in step.evidence))
        methods = tuple(dict.fromkeys(method for step in steps for method in step.methods))
        step = Step(steps[0].question, text, round(confidence, 2), evidence, methods, steps[0].subgraph)
        about = frozenset().union(*(each.about for each in items))
        listed = cls(text, confidence, (step,), about=about, records=tuple(records), is_complete=is_complete)
        return listed if len(items) > 1 else replace(items[0], records=listed.records, is_complete=is_complete)

    def after(self, *earlier: "Result") -> "Result":
        """With the steps that led to it, and whatever other documents say to those. It is no firmer than they are."""
        every = (*earlier, self)
        weakest = next((each for each in reversed(every) if each.status != "asserted"), self)
        return replace(
            self,
            confidence=self.confidence * math.prod(each.confidence for each in earlier),
            steps=tuple(dict.fromkeys(step for each in every for step in each.steps)),
            about=frozenset().union(*(each.about for each in every)),
            conflicts=tuple(conflict for each in reversed(every) for conflict in each.conflicts),
            status=weakest.status,
            source=weakest.source,
        )

    def refused(self) -> "Result":
        """As if its last step had found nothing."""
        if self.text is None:
            return self
        asked = self.steps[-1].question if self.steps else self.text
        return Result(None, 0.0, (*self.steps[:-1], Step(asked, None, 0.0)), f"They do not say: {asked}")

    @property
    def items(self) -> list["Result"]:
        return distinct(self.records or [self])

    @property
    def named(self) -> list[Entity]:
        return [each for each in self.entities if each.type not in VALUES]

    @property
    def key(self) -> tuple[str, ...]:
        """The same for two records of one item."""
        return tuple(each.id for each in self.named) or tuple(fold(self.text or ""))

    def agrees_with(self, other: "Result") -> bool:
        """Whether the two give one answer, perhaps one of them more exactly: "Hull" and "Hull, Yorkshire"."""
        if self.value and other.value and self.value.unit == other.value.unit and not (self.named or other.named):
            return self.value.compare(other.value) == 0
        ours, theirs = ({each.id for each in one.named} for one in (self, other))
        shorter, longer = sorted((answer_words(self.text or ""), answer_words(other.text or "")), key=len)
        return shorter <= longer or bool(ours and theirs and (ours <= theirs or theirs <= ours))


def distinct(records: Iterable[Result]) -> list[Result]:
    first: dict[tuple[str, ...], Result] = {}
    for each in records:
        first.setdefault(each.key, each)
    return list(first.values())
