"""Whether a wording says what an answer and its quotes say, and nothing more.

It is not enough that each word occurs somewhere: "born in Leeds in 1902" can be made from "born in Leeds, died in
1902". So each clause must be one of three things:

- the answer itself;
- a stretch of a quote, with no denial or doubt left behind in front of it;
- the whole question as a statement, where any further words stand between the same neighbours as in a quote.

And nobody may change roles. The test errs on the side of dropping, which costs only the wording.
"""

import itertools
import re
from collections.abc import Iterator

from spacy.tokens import Doc

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.models.syntax import pipeline
from hopstone.query.verification.roles import clash, ties
from hopstone.query.verification.terms import FEMALE, MALE, PRONOUN, find, terms
from hopstone.records import Answer

# What frames an answer, and claims nothing.
_FRAMING = frozenset(terms("according answer question quote document evidence based called named age year old"))
_DOUBTS = words("factuality.negating", "factuality.conditional", "factuality.hedging", "verb.unreal", "verb.doubting")
_BREAK = re.compile(r"[;:\n]|,? but |(?<=^yes),|(?<=^no),", re.IGNORECASE)


def flaw(wording: str, question: str, answer: Answer) -> str | None:
    """Why the wording cannot stand for the answer, as a clause about "it", or None if it can."""
    return next(_Evidence(question, answer).flaws(wording), None)


class _Evidence:
    def __init__(self, question: str, answer: Answer) -> None:
        self._text = answer.text or ""
        self._question, *self._quotes = pipeline().pipe([question, *(quote.text for quote in answer.evidence)])
        self._asked, self._answer = terms(question), terms(self._text)
        self._quoted = [_claims(quote.text, pronouns=True) for quote in self._quotes]

    def flaws(self, wording: str) -> Iterator[str]:
        said, parsed = terms(wording), pipeline()(wording)
        if not self._keeps_answer(said):
            yield f'it does not give the answer "{self._text}"'
        yield from (f'it says "{word}", which the evidence does not' for word in self._foreign(wording))
        for clause in (piece for sentence in parsed.sents for piece in _BREAK.split(sentence.text)):
            claims = _claims(clause)
            if not (set(claims) <= set(self._answer) or self._is_quoted(claims) or self._restates(claims)):
                yield f'the evidence does not say "{clause.strip().rstrip(".")}"'
        known = [tie for text in (self._question, *self._quotes) for tie in ties(text)]
        if any(clash(tie, known) for tie in ties(parsed)):
            yield "it gives someone or something another role than the evidence does"

    def _keeps_answer(self, said: list[str]) -> bool:
        """A yes, a no or a choice comes first, since a sentence about two may be about either."""
        is_choice = "or" in self._asked and set(self._answer) <= set(self._asked)
        if is_choice or self._answer in (["yes"], ["no"]):
            return 0 in find(_unframed(self._answer), _unframed(said))
        numbers = [term for term in self._answer if term[0].isdigit()]
        in_order = iter(said)
        return bool(self._answer) and set(self._answer) <= set(said) and all(each in in_order for each in numbers)

    def _foreign(self, wording: str) -> Iterator[str]:
        sources = " ".join([self._question.text, self._text, *(quote.text for quote in self._quotes)])
        allowed = {*terms(sources), *_FRAMING, *["not"] * (self._answer == ["no"])}
        if foreign := set(terms(wording)) - allowed:
            written = (word.strip('.,;:"“”()*') for word in wording.split() if not foreign.isdisjoint(terms(word)))
            yield next(written, min(foreign))
        for pronouns in (MALE, FEMALE):
            if pronouns.isdisjoint(fold(sources)):
                yield from (word for word in fold(wording) if word in pronouns)

    def _is_quoted(self, claims: list[str]) -> bool:
        bare = ([term for term in quote if term != PRONOUN] for quote in self._quoted)
        return any(_is_asserted(claims, quote) for quote in bare)

    def _restates(self, claims: list[str]) -> bool:
        given, needed = {*self._asked, *self._answer}, set(_needed(self._question, verbs=True))
        if self._answer == ["no"]:
            is_denied = claims.count("not") == 1 and "not" not in self._asked
            return is_denied and needed <= set(claims) <= given | {"not"}
        if set(claims) <= given:
            return needed <= set(claims) or self._is_choice_restated(claims)
        has_subject = set(_needed(self._question, verbs=False)) <= set(claims)
        return has_subject and all(self._is_anchored(claims, *run) for run in _runs(claims, given))

    def _is_choice_restated(self, claims: list[str]) -> bool:
        """ "Vane was born first" answers "Who was born first, Vane or Oost?" without naming Oost."""
        options = {term for word in self._question if word.pos_ == "PROPN" for term in terms(word.text)}
        needed = set(_needed(self._question, verbs=True)) - options - {"or"}
        return "or" in self._asked and 0 in find(_unframed(self._answer), claims) and needed <= set(claims)

    def _is_anchored(self, claims: list[str], start: int, end: int) -> bool:
        """Whether a quote has these terms with their neighbours. Its "she" may stand for the one before."""
        before, rest = claims[max(start - 1, 0) : start], claims[start : end + 1]
        stretches = [before + rest, *([[PRONOUN, *rest]] if set(before) <= set(self._asked) else [])]
        return any(_is_asserted(stretch, quote) for stretch in stretches for quote in self._quoted)


def _claims(text: str, pronouns: bool = False) -> list[str]:
    return _unframed(terms(text, pronouns))


def _unframed(found: list[str]) -> list[str]:
    return [term for term in found if term not in _FRAMING]


def _is_asserted(stretch: list[str], quote: list[str]) -> bool:
    return any(_DOUBTS.isdisjoint(quote[:start]) for start in find(stretch, quote))


def _runs(claims: list[str], given: set[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of terms that are not given."""
    for is_given, group in itertools.groupby(enumerate(claims), key=lambda each: each[1] in given):
        places = [place for place, _ in group]
        if not is_given:
            yield places[0], places[-1] + 1


def _needed(question: Doc, verbs: bool) -> Iterator[str]:
    """The terms that a statement must keep. The answer takes the place of "which city" and "how long"."""
    replaced = {word.head for word in question if word.tag_[0] == "W" and word.head.pos_ not in ("VERB", "AUX")}
    kept = (word.text for word in question if word not in replaced and (verbs or word.pos_ != "VERB"))
    yield from _claims(" ".join(kept))
