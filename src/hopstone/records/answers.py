"""An answer, and how it was reached."""

from dataclasses import dataclass

from hopstone.records.assertions import Factuality, Period
from hopstone.records.graph import Entity, Hit, Quote
from hopstone.records.rendering import Citable


@dataclass(frozen=True)
class Step:
    """One simple question on the way to an answer. Its `answer` is None if this is where the documents fell silent.

    `methods` says what found it: "fact", "graph" or "reader", or "reasoning" for what follows from other steps.
    """

    question: str
    answer: str | None
    confidence: float
    evidence: tuple[Quote, ...] = ()
    methods: tuple[str, ...] = ()
    subgraph: str | None = None
    verbalization: str | None = None


@dataclass(frozen=True)
class Answer(Citable):
    """An answer and its proof. When the documents don't say, `text` is None and `nearest` has what comes closest.

    `note` tells why there is no answer, or whom a name was taken to mean. `subgraph` is the part of a sentence's AMR
    that answers, and `verbalization` is that in words. `conflicts` are the answers that other documents give instead.
    `status`, `source` and `time` are those of the assertion that answers, as in `Fact`. `plan` has a line for each
    step that was planned, indented under the step that uses it.
    """

    text: str | None
    confidence: float
    evidence: tuple[Quote, ...] = ()
    subgraph: str | None = None
    note: str | None = None
    verbalization: str | None = None
    steps: tuple[Step, ...] = ()
    conflicts: tuple["Answer", ...] = ()
    nearest: tuple[Hit, ...] = ()
    status: Factuality = "asserted"
    source: Entity | None = None
    time: Period | None = None
    plan: tuple[str, ...] = ()
