"""How far some sentences bear a claim out, or tell against it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hopstone.english import words
from hopstone.models.entailment import Entailment, judge
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import counterpart
from hopstone.query.verification.contraries import contraries
from hopstone.query.verification.objections import leaves_open, objection
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.roles import DOER, DONE_TO
from hopstone.query.verification.signals import answer_signals, probability, signals

LIKELY = 0.5
_PLAINLY = 0.8  # a contradiction from which no supported claim of WiCE's or QAMR's is lost
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


@dataclass(frozen=True)
class Judgement:
    """The probability that the `premises` support a claim.

    `entailment` is the model's own opinion, and `note` is any objection. For a question, `denial` is the probability
    that they say no in other words, unless they cannot.
    """

    support: float
    entailment: Entailment
    signals: Mapping[str, float]
    premises: Sequence[Premise]
    note: str | None = None
    denial: float | None = None


@dataclass(frozen=True)
class Dissent:
    """A sentence that is at odds with a claim."""

    probability: float
    premise: Premise
    note: str | None
    may_recur: bool


def support(claim: Claim, premises: Sequence[Premise]) -> Judgement:
    """The sentences are read together."""
    opinion = _opinion(claim, premises)
    note = objection(claim, premises)
    is_same_wording = claim.terms <= premises[0].terms and opinion.entailed < LIKELY  # no other signal could tell
    if not note and (is_same_wording or opinion.contradicted > _PLAINLY):
        note = "The source has such words, but does not seem to say this."
    if not claim.question:
        found = signals(claim, premises, opinion)
        return Judgement(0.0 if note else probability("supported", found), opinion, found, premises, note)
    found = answer_signals(claim, premises[0], opinion, judge().weigh(claim.text, premises[0].text))
    denial = None if leaves_open(claim, premises) else probability("no", found)
    return Judgement(0.0 if note else probability("yes", found), opinion, found, premises, note, denial)


def dissent(claim: Claim, premises: Iterable[Premise]) -> list[Dissent]:
    """Those of the sentences that likely contradict a claim, the surest first."""
    found = [
        Dissent(support(each.claim, [each.premise]).support, premise, each.note, each.may_recur)
        for premise in premises
        for each in contraries(claim, premise)
    ]
    return sorted((each for each in found if each.probability > LIKELY), key=lambda each: -each.probability)


def _opinion(claim: Claim, premises: Sequence[Premise]) -> Entailment:
    """The model is misled by what surrounds a clause, as in "he did not realise that". So one that is known to be so,
    and has all of the claim, is read alone."""
    text = " ".join(each.text for each in sorted(premises, key=lambda each: each.place))
    for claimed in claim.clauses[:1]:
        found = counterpart(claimed, premises[0].clauses, claim.subject)
        if found and found.status == claimed.status == "asserted" and claim.terms <= found.terms:
            text = found.text
    return judge().weigh(*(_THOUSANDS.sub("", each) for each in (text, _in_the_order_of(premises[0], claim))))


def _in_the_order_of(premise: Premise, claim: Claim) -> str:
    """ "Tom married Ada" as "Ada married Tom", if that is how the source has it."""
    ties = (tie for tie in claim.ties if tie.predicate in words("claim.mutual") and tie.role in (DOER, DONE_TO))
    match [tie.written for tie in ties if tie.is_name]:
        case [one, other] if premise.text.find(one) > premise.text.find(other) >= 0:
            return other.join(part.replace(other, one) for part in claim.text.split(one))
    return claim.text
