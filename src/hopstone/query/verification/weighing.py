"""How far some sentences bear a claim out."""

from collections.abc import Sequence
from dataclasses import dataclass

from hopstone.models.entailment import Entailment, judge
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.premises import Premise
from hopstone.records.findings import Verdict


@dataclass(frozen=True)
class Judgement:
    """The probabilities that the `premises` support a claim and that they contradict it.

    `entailment` is the model's own opinion, before any objection or calibration.
    """

    support: float
    contradiction: float
    entailment: Entailment
    premises: Sequence[Premise] = ()
    note: str | None = None

    @property
    def verdict(self) -> Verdict:
        return "supported" if self.support > 0.5 else "contradicted" if self.contradiction > 0.5 else "unsupported"


def weigh(claim: Claim, premises: Sequence[Premise]) -> Judgement:
    text = " ".join(each.text for each in sorted(premises, key=lambda each: each.place))
    opinion = judge().weigh(text, claim.text)
    held = frozenset().union(*(each.terms for each in premises))
    is_same_matter = len(claim.terms - held) <= 1 and claim.subject <= held
    is_of_another = any(each.namesakes for each in premises)
    support, contradiction = opinion.entailed, opinion.contradicted * is_same_matter
    return Judgement(support * (not is_of_another), contradiction * (not is_of_another), opinion, premises)
