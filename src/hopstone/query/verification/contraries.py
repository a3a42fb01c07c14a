"""What a source may say instead of a claim.

An entailment model calls much a contradiction that is only another matter: "he sold the press" against "he founded the
press". So a claim is contradicted only by evidence for something that excludes it: its negation, another figure or
date, another name where there can be only one, or a word's opposite.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hopstone.english import words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import lemma
from hopstone.english.names import fold
from hopstone.query.conflicts.fillers import extent
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import Clause, counterpart
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.roles import DOER, DONE_TO, WHERE
from hopstone.query.verification.terms import content, figures, terms

_NEGATION = re.compile(r"\b(?:not|never|no|neither|nor)\b ?|n['’]t\b", re.IGNORECASE)
_OWNED = re.compile(r"\b(?:(?:[A-Z]\w+ )*[A-Z]\w+['’]s|my|your|his|her|our|their) (\w+)")


class Contrary(NamedTuple):
    """If `premise` bears out `claim`, the source is at odds with what was claimed.

    It `may_recur` if both could be true, of different occasions.
    """

    claim: Claim
    premise: Premise
    note: str
    may_recur: bool = False


def contraries(claim: Claim, premise: Premise) -> Iterator[Contrary]:
    if premise.namesakes or (not claim.subject & premise.terms and not other_name(claim, [premise])):
        return
    yield from _denials(claim, premise)
    if not claim.clauses or claim.clauses[0].status != "asserted":
        return
    is_once = not claim.terms.isdisjoint(words("once"))
    predicate = content(claim.clauses[0].word) or claim.terms - claim.subject - {
        each.term for each in figures(claim.text)
    }
    if predicate <= premise.terms and (pair := other_figure(claim, [premise])):
        yield _instead(claim, premise, *pair, may_recur=not is_once and _kind(terms(pair[0])[0]) != "number")
    if (pair := other_name(claim, [premise], once=True)) and extent(pair[0]) == extent(pair[1]):
        yield _instead(claim, premise, *pair)
    if pair := _opposite(claim, premise):
        yield _instead(claim, premise, *pair, may_recur=True)


def other_figure(claim: Claim, premises: Sequence[Premise]) -> tuple[str, str] | None:
    """A number, year or month that the claim has and the sources lack, and one of that kind which they have instead."""
    held = frozenset().union(*(each.terms for each in premises))
    offered = [each for each in figures(premises[0].text) if each.term not in claim.terms]
    for claimed in figures(claim.text):
        alike = [each for each in offered if _kind(each.term) == _kind(claimed.term)]
        rivals = [each for each in alike if _kind(each.term) != "number" or each.around & claimed.around]
        if claimed.term in claim.terms - held and claimed.is_exact and rivals:
            return claimed.written, max(rivals, key=lambda each: len(each.around & claimed.around)).written
    return None


def other_name(claim: Claim, premises: Sequence[Premise], once: bool = False) -> tuple[str, str] | None:
    """A name that the claim gives a role, and the one that has this role in a sentence that lacks the first."""
    for tie in (each for each in claim.ties if each.is_name and not figures(each.written)):
        telling = [each for each in premises if tie.predicate in each.terms]
        if any(tie.filler & each.terms for each in telling) or (once and not _is_unique(tie.predicate, tie.role)):
            continue
        for other in (other for each in telling for other in each.ties if other.is_name):
            if (other.predicate, other.role) == (tie.predicate, tie.role) and other.filler.isdisjoint(claim.terms):
                return tie.written, other.written
    return None


def _is_unique(predicate: str, role: str) -> bool:
    """One is born in one place and killed by one hand, while others may be born in that place too."""
    return predicate in words("once") if role == WHERE else role == DOER and predicate in words("claim.by_one")


def _denials(claim: Claim, premise: Premise) -> Iterator[Contrary]:
    """What is denied must follow from what is affirmed: "she did not marry Tom" leaves open whether she married."""
    for claimed in claim.clauses[:1]:
        found = counterpart(claimed, premise.clauses, claim.subject)
        found = found and _with_copula(found, premise.clauses)
        is_affirmed = claimed.status in ("asserted", "possible")
        if found and (claimed.status, found.status) == ("denied", "asserted"):
            yield Contrary(Claim(_affirmed(claim.text)), premise, "The source says that it is so.")
        elif found and is_affirmed and found.status == "denied" and _has_subject(claim, premise, found):
            denied = Claim(_untitled(_as_definite(_affirmed(alone(found, premise.clauses)), claim), claim))
            if claim.subject.isdisjoint(denied.terms) and denied.terms <= claim.terms:
                denied = claim  # a bare infinitive is no sentence for the model to weigh
            source = f"{found.source.name} denies it." if found.source else "The source denies it."
            yield Contrary(denied, Premise(claim.text, tuple(claim.clauses)), source[0].upper() + source[1:])


def _untitled(text: str, claim: Claim) -> str:
    """ "Ada Vane" for "Miss Ada Vane", if that is what the claim calls her."""
    titled = re.compile(r"\b([A-Z]\w+)\.? (?=([A-Z]\w+ [A-Z]\w+))")
    return titled.sub(lambda m: "" if m[1].lower() in words("honorific") and m[2] in claim.text else m[0], text)


def _with_copula(found: Clause, clauses: Sequence[Clause]) -> Clause:
    """The whole of "the pumps were rotten", for its last word."""
    around = (each for each in clauses if found.text in each.text and each.status == found.status)
    return next((each for each in around if found.text == found.word and not content(each.word)), found)


def _has_subject(claim: Claim, premise: Premise, denied: Clause) -> bool:
    """The clause of "Tom refused to marry" has no subject, so that of its sentence must be the claim's."""
    ties = (tie for tie in premise.ties if tie.role in (DOER, DONE_TO))
    return bool(claim.subject & (content(denied.text) | next((tie.filler for tie in ties), frozenset())))


def alone(clause: Clause, others: Sequence[Clause]) -> str:
    """Without what it holds that is so: "she never married", from "she never married and died young".

    Nor does a denial reach into a clause that a comma sets off: "I have not married him, whatever they may say".
    """
    text = clause.text
    for other in (each for each in others if each.text != clause.text and " " in each.text):
        text = text.replace(other.text if other.status == "asserted" else f", {other.text}", "")
    return re.sub(r"^(?:that|to) |\W*\b(?:and|but)\W*$", "", text)


def _as_definite(text: str, claim: Claim) -> str:
    """A claim about "the schooner" is about the one that the source has, whoever's that is.

    >>> _as_definite("Robert did sell Edwin Scarth's schooner", Claim("Robert sold the schooner."))
    'Robert did sell the schooner'
    """
    return _OWNED.sub(lambda owned: f"the {owned[1]}" if f"the {owned[1]}" in claim.text else owned[0], text)


def _affirmed(text: str) -> str:
    """
    >>> _affirmed("she didn't marry, and had no son")
    'she did marry, and had son'
    """
    return _NEGATION.sub("", text)


def _opposite(claim: Claim, premise: Premise) -> tuple[str, str] | None:
    ours, theirs = ({lemma(word): word for word in fold(text)} for text in (claim.text, premise.text))
    for pair in sorted(words("claim.opposites")):
        for one, other in (pair.split("/"), pair.split("/")[::-1]):
            if one in ours.keys() - theirs.keys() and other in theirs.keys() - ours.keys():
                return ours[one], theirs[other]
    return None


def _instead(claim: Claim, premise: Premise, claimed: str, found: str, may_recur: bool = False) -> Contrary:
    text = re.sub(rf"(?<!\w){re.escape(claimed)}(?!\w)", lambda _: found, claim.text, count=1, flags=re.IGNORECASE)
    return Contrary(Claim(text), premise, f"The source has {found}, not {claimed}.", may_recur)


def _kind(term: str) -> str:
    return "month" if term in MONTHS else "year" if re.fullmatch(r"1\d{3}|20\d\d", term) else "number"
