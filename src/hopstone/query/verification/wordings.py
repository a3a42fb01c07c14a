"""Whether a language model's wording says what an answer and its quotes say, and nothing more."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hopstone.english.names import fold
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.clauses import Clause
from hopstone.query.verification.drafts import claims
from hopstone.query.verification.premises import Premise, given
from hopstone.query.verification.terms import content, terms
from hopstone.query.verification.weighing import LIKELY, support
from hopstone.records import Answer

_FRAME = re.compile(r"^\W*(?:(?:yes|no)\b\W*)?(?:(?:according to|based on) the \w+, )?", re.IGNORECASE)


def flaw(wording: str, question: str, answer: Answer) -> str | None:
    """Why the wording cannot stand for the answer, as a clause about "it", or None if it can."""
    return next(_flaws(wording, question, answer), None)


def _flaws(wording: str, question: str, answer: Answer) -> Iterator[str]:
    text, quotes = answer.text or "", [quote.text for quote in answer.evidence]
    if not _gives(wording, text, question):
        yield f'it does not give the answer "{text}"'
    sources = " ".join([question, text, *quotes])
    for pronouns in ({"he", "him", "his"}, {"she", "her", "hers"}):
        if pronouns.isdisjoint(fold(sources)) and not pronouns.isdisjoint(fold(wording)):
            yield "the evidence does not say whether that is a man or a woman"
    premises = [replace(each, context=content(sources)) for each in (*_stated(question, answer), *given(quotes))]
    said = _FRAME.sub("", wording)
    if said.rstrip().endswith("?"):
        yield "it is a question"
    for claim in (Claim(each.text) for each in claims(said) if not content(each.text) <= content(text)):
        alike = (each for each in premises if _is_hedged(each.clauses) or not _is_hedged(claim.clauses))
        if not any(support(claim, [premise]).support > LIKELY for premise in alike):
            yield f'the evidence does not say "{claim.text.rstrip(".")}"'


def _is_hedged(clauses: Sequence[Clause]) -> bool:
    return any(each.status == "possible" for each in clauses[:1])


def _gives(wording: str, answer: str, question: str) -> bool:
    """A yes, a no or a choice comes first, since a sentence about two may be about either."""
    said, wanted, asked = terms(wording), terms(answer), terms(question)
    if wanted in (["yes"], ["no"]) or ("or" in asked and set(wanted) <= set(asked)):
        return said[: len(wanted)] == wanted
    in_order = iter(said)
    return bool(wanted) and set(wanted) <= set(said) and all(each in in_order for each in wanted if each[0].isdigit())


def _stated(question: str, answer: Answer) -> list[Premise]:
    """The question with its answer put in. An answer that is only reported must not be worded as so."""
    if answer.text not in ("yes", "no"):
        text = statement(Question(question), answer.text or "")
    else:
        text = statement(Question(question))
        text = text if answer.text == "yes" else f"It is not true that {text}"
    return given([text]) if answer.status == "asserted" or answer.text == "no" else []
