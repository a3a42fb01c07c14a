"""What the documents make of a claim."""

from dataclasses import dataclass
from typing import Literal

from hopstone.records.graph import Quote
from hopstone.records.rendering import Citable

Verdict = Literal["supported", "contradicted", "disputed", "unsupported"]


@dataclass(frozen=True)
class Finding:
    """The verdict on characters `start` to `end` of a draft. `claim` is what they say, as a sentence of its own.

    A claim is disputed if some of its `evidence` bears it out and the rest, which is also in `against`, does not agree.
    The evidence of an unsupported claim is what comes nearest, if anything does. `note` tells what is amiss.
    `confidence` is the probability that the verdict is right.
    """

    claim: str
    start: int
    end: int
    verdict: Verdict
    confidence: float
    evidence: tuple[Quote, ...] = ()
    against: tuple[Quote, ...] = ()
    note: str | None = None


@dataclass(frozen=True)
class CheckedDraft(Citable):
    """A draft with its findings, which `to_html` and `to_markdown` give as footnotes."""

    text: str
    findings: tuple[Finding, ...]
