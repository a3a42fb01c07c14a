"""What rules a source out as support, however much it resembles a claim. An entailment model misses all of these."""

import re
from collections.abc import Iterator, Sequence

from hopstone.english import kinship, words
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import SHORT, Clause, counterpart
from hopstone.query.verification.contraries import alone, other_figure, other_name
from hopstone.query.verification.evidence import JOINED
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.roles import DOER, DONE_TO, OF, WHEN, WHERE, Tie
from hopstone.query.verification.terms import content, figures

_KIN_TERM = re.compile(r"\b(?:(?:step|half|great|grand|foster)[- ])*\w+(?:[- ]in[- ]law)?")
_GIVEN_AS = {
    "asserted": "The source says the opposite",
    "denied": "The source denies this, or something like it",
    "reported": "The source only passes this on",
    "possible": "The source gives this only as possible",
    "intended": "The source gives this only as intended or wished for",
    "conditional": "The source gives this only under a condition",
    "asked": "The source only asks about this",
}


def objection(claim: Claim, premises: Sequence[Premise]) -> str | None:
    """The first that there is, as a sentence for the user."""
    return next((found for rule in _RULES for found in rule(claim, premises)), None)


def leaves_open(claim: Claim, premises: Sequence[Premise]) -> bool:
    """Whether sentences are no ground for a no, however they sound.

    A denial in the claim's own words is for `contraries`: "she did not marry Tom" leaves open whether she married.
    """
    for claimed in claim.clauses[:1]:
        found = counterpart(claimed, premises[0].clauses, claim.subject)
        is_alike = _is_worded_alike(claim, found)
        found = found if is_alike else _in_doubt(claim, premises[0]) or found
        if found and not _is_settled(found) and found.status != claimed.status:
            return True
        denied = alone(found, premises[0].clauses) if found and is_alike and found.status == "denied" else ""
        if content(denied) - claim.terms:
            return True
    return any(next(rule(claim, premises), None) for rule in _RULES if rule is not _not_given_as_so)


def _of_a_namesake(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "Mary Smith kept bees" is no evidence that John Smith did."""
    for premise in premises:
        for name, other in premise.namesakes.items():
            yield (
                f"The source speaks of {other}."
                if other.endswith(name)
                else f"The source speaks of {other}, not {name}."
            )


def _rejected(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """The user has read the sentence, and found that it does not state this."""
    for fact in (each for premise in premises for each in premise.rejected):
        head, tail = content(fact.head), content(fact.tail.name)
        if all(part & claim.terms for part in (head, tail, content(str(fact)) - head - tail or tail)):
            yield f'You rejected "{fact.head}, {fact.label}, {fact.tail.name}" for this sentence.'


def _not_given_as_so(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "The vicar said that she poisoned him" is no evidence that she did."""
    for place, claimed in enumerate(claim.clauses):
        rest = claim.terms - content(claimed.word)
        told = [*premises[0].clauses, *(each for other in premises[1:] for each in other.clauses if rest & each.terms)]
        found = counterpart(claimed, list(filter(claimed.is_of_the_word_of, told)), claim.subject)
        found = found or counterpart(claimed, premises[0].clauses, claim.subject)
        is_same_word = found is not None and found.is_of_the_word_of(claimed)
        is_short = len(claim.terms - claim.subject) <= SHORT
        if place == 0 and (claim.question or is_short) and not _is_worded_alike(claim, found):
            found = _in_doubt(claim, premises[0]) or found
        is_at_stake = place == 0 or (is_same_word and claimed.status in ("asserted", "denied"))
        if found and is_at_stake and not _agree(claimed, found, is_same_word):
            status = "reported" if found.status == claimed.status else found.status
            source = f", on the word of {found.source.name}" if found.source and status == "reported" else ""
            is_of_it = is_same_word or any(claim.subject & each.terms for each in premises)
            yield f"{_GIVEN_AS[status]}{source}." if is_of_it else "The source does not say this."


def _is_worded_alike(claim: Claim, found: Clause | None) -> bool:
    return bool(found and (found.is_of_the_word_of(claim.clauses[0]) or claim.terms - claim.subject <= found.terms))


def _in_doubt(claim: Claim, premise: Premise) -> Clause | None:
    """Where the words differ, any clause may be the one: "they say that he was tipsy", for "he was drunk".

    The reader narrows it down. If it points at less than a clause, it may be any about the claim's subject.
    """
    pointed = premise.pointer.text if premise.pointer else premise.text
    there = [each for each in premise.clauses if each.word in pointed]
    is_clause = any(each.text != each.word for each in there)
    likely = there if is_clause else [*there, *(each for each in premise.clauses if claim.subject & each.terms)]
    return next((each for each in likely if not _is_settled(each)), None)


def _is_settled(clause: Clause) -> bool:
    return clause.status in ("asserted", "denied")


def _agree(claimed: Clause, found: Clause, is_same_word: bool) -> bool:
    """What is so may be claimed as less than that. And "she stayed single" says that she did not marry."""
    if found.status == "asserted":
        return claimed.status != "denied" or not is_same_word
    return claimed.status == found.status and (claimed.is_passed_on or not found.is_passed_on)


def _in_another_role(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "Oost taught Vane" is no evidence that Vane taught Oost, nor "from Leeds to York" of the way back."""
    for tie in (each for each in claim.ties if each.is_name and each.predicate not in words("claim.mutual")):
        known = list(_ties_of(tie.predicate, premises))
        roles = {other.role for other in known if other.has_filler_of(tie)}
        is_taken = any(each.role == tie.role and each.is_name for each in known)
        is_swapped = any(each.predicate == tie.predicate and each.role in roles and each.is_name for each in claim.ties)
        if roles and tie.role not in roles and (is_taken or is_swapped):
            yield f"The source gives {tie.written} another part in this."


def _only_in_company(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "Ruth travelled with Piet", or "served under" him, is no evidence that she did anything to him."""
    for tie in (each for each in claim.ties if each.is_name and each.role == DONE_TO):
        roles = {other.role for each in premises for other in each.ties if other.has_filler_of(tie)}
        if roles and roles <= {"with", "under"} and tie.predicate not in words("claim.mutual"):
            yield f"The source gives {tie.written} another part in this."


def _of_a_relative(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "Ada's teacher was born in Delft" is no evidence that Ada was."""
    for tie in (each for each in claim.ties if each.is_name and each.role in (DOER, DONE_TO)):
        known = list(_ties_of(tie.predicate, premises))
        for other in known if not any(each.has_filler_of(tie) for each in known) else ():
            owners = (each for noun in other.filler - claim.terms for each in _ties_of(noun, premises))
            if other.role == tie.role and any(each.role == OF and each.has_filler_of(tie) for each in owners):
                yield f"The source says this of {tie.written}'s {other.written}."


def _of_other_kin(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """A stepson is no son, nor a brother-in-law a brother, nor a grandmother a mother."""
    told = _kin(" ".join(each.text for each in premises))
    for word, kin in _kin(claim.text).items():
        is_told = any(each in (kin, kin.converse(each.gender)) for each in told.values())
        for other in (each for each in told if not is_told and word.removesuffix("s") in each):
            if (told[other].moves, told[other].by) != (kin.moves, kin.by) or other.startswith("half"):
                yield f"The source has {other}, not {word}."


def _kin(text: str) -> dict[str, kinship.Kin]:
    return {word: kin for word in _KIN_TERM.findall(text.lower()) if (kin := kinship.term(word))}


def _other_value(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "Born in Leeds in 1850" is no evidence of York, or of 1852."""
    for claimed, found in filter(None, (other_figure(claim, premises), other_name(claim, premises))):
        yield f"The source has {found}, not {claimed}."


def _unheard_of(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "She was born in Leeds" is no evidence that it was in 1850, or in England.

    A name may come from the sentences around, and so may a figure if there was no room to cite one more.
    """
    around = frozenset().union(*(each.terms | each.context for each in premises))
    cited = around if len(premises) >= JOINED else frozenset().union(*(each.terms for each in premises))
    exact = (each.written for each in figures(claim.text) if each.is_exact and each.term in claim.terms - cited)
    unnamed = (name for name in claim.names if content(name).isdisjoint(around))
    yield from (f"The source does not mention {each}." for each in (*exact, *unnamed))


def _of_another_event(claim: Claim, premises: Sequence[Premise]) -> Iterator[str]:
    """ "She was born in Leeds and died in 1902" is no evidence that she was born in 1902."""
    verbs = {term for each in premises for clause in each.clauses for term in content(clause.word)}
    for tie in (each for each in claim.ties if each.is_name and each.role in (WHERE, WHEN) and each.predicate in verbs):
        naming = (each for each in premises if tie.filler <= each.terms)
        uses = [(each, other) for each in naming for other in each.ties if tie.filler <= other.filler]
        if uses and all(
            other.predicate in verbs - claim.terms and not _is_shared(other, tie, each) for each, other in uses
        ):
            yield f"The source has {tie.written} for something else."


def _is_shared(found: Tie, claimed: Tie, premise: Premise) -> bool:
    """In "In 1880 she went to York and married" the year is that of both."""
    before = content(premise.text.partition(found.written)[0])
    return claimed.predicate in premise.terms and found.predicate not in before


def _ties_of(predicate: str, premises: Sequence[Premise]) -> Iterator[Tie]:
    return (tie for each in premises if predicate in each.terms for tie in each.ties if tie.predicate == predicate)


_RULES = (
    _of_a_namesake,
    _rejected,
    _not_given_as_so,
    _other_value,
    _in_another_role,
    _only_in_company,
    _of_a_relative,
    _of_other_kin,
    _of_another_event,
    _unheard_of,
)
