"""What answering a question, or a part of one, comes to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import Finder
from hopstone.query.answering.grammar.question import Question
from hopstone.records import Step


@dataclass(frozen=True)
class Result:
    """The `steps` so far, of which the last gives `text`. If that is None, `note` says what is missing."""

    text: str | None
    confidence: float
    steps: tuple[Step, ...]
    note: str | None = None
    candidates: tuple[Candidate, ...] = ()  # that the text was taken from
    conflicts: tuple["Result", ...] = ()
    rivals: tuple["Result", ...] = ()  # the next likeliest answers to the last step

    @classmethod
    def silent(cls, question: Question, note: str | None = None) -> "Result":
        return cls(None, 0.0, (Step(str(question), None, 0.0),), note or f"They do not say: {question}")

    @classmethod
    def reasoned(cls, question: Question, text: str, premises: Sequence["Result"], note: str | None = None) -> "Result":
        """What follows from some results, and is as sure as all of them together."""
        return cls(text, 1.0, (Step(str(question), text, 1.0, methods=("reasoning",)),), note).after(*premises)

    def after(self, *earlier: "Result") -> "Result":
        """With the steps that led to it, and whatever other documents say to those."""
        return replace(
            self,
            confidence=self.confidence * math.prod(each.confidence for each in earlier),
            steps=tuple(dict.fromkeys(step for each in (*earlier, self) for step in each.steps)),
            conflicts=tuple(conflict for each in (self, *earlier) for conflict in each.conflicts),
            rivals=tuple(rival.after(*earlier) for rival in self.rivals),
        )


class Solver(Protocol):
    """How a kind of reasoning has its smaller questions answered, whatever kind they are."""

    finder: Finder

    def solve(self, question: Question) -> Result: ...
