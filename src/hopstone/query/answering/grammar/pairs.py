"""The two things that a question sets side by side: "Who was born first, Ada or Tom?"."""

import itertools
from dataclasses import dataclass

from hopstone.english import classes
from hopstone.query.answering.grammar.form import kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Part, Question, Word

Phrase = tuple[Word, ...]


@dataclass(frozen=True)
class Side:
    """A name, and the `phrase` around it. In "the opening of the Lyric" the `event` is "open"."""

    name: Named
    phrase: Phrase
    event: str = ""
    role: str = ""  # "director", if what is compared is each film's director

    @property
    def subject(self) -> list[Part]:
        """What the facts are wanted about."""
        own: list[Part] = [self.name] if self.event else list(self.phrase)
        return [f"the {self.role} of", *own] if self.role else own

    @property
    def type(self) -> str:
        is_someone = self.role or any(kind_of(word) == "person" for word in self.phrase)
        return "person" if is_someone and not self.event else self.name.type


@dataclass(frozen=True)
class Pair:
    """`link` is "or", "and", or "" if the two stand apart. `rest` is the question without them."""

    sides: tuple[Side, Side]
    link: str
    rest: Phrase


def pair(question: Question) -> Pair | None:
    row = question.words
    spans = [_phrase(row, at) for at, word in enumerate(row) if word.name]
    joined = [
        (one, two)
        for one, two in itertools.pairwise(spans)
        if [word.lower for word in row[one[1] : two[0]] if word.text != ","] in (["or"], ["and"])
    ]
    if not joined and (len(spans) != 2 or spans[0][1] > spans[1][0]):
        return None
    one, two = joined[-1] if joined else spans
    start, role = _shared_role(row, one[0])
    between = () if joined else row[one[1] : two[0]]
    rest = tuple(word for word in (*row[:start], *between, *row[two[1] :]) if word.lower not in (",", "both", ":"))
    owned = (word for before, word in itertools.pairwise(rest) if _is_owned(rest, before, word))
    role = role or next((word.singular for word in owned), "")
    first, second = (_side(row[start:end], role) for start, end in (one, two))
    return Pair((first, second), row[two[0] - 1].lower if joined else "", rest)


def _side(phrase: Phrase, role: str) -> Side:
    name = next(word.name for word in phrase if word.name)
    event = next(filter(None, (classes("event").get(word.lower) for word in phrase)), "")
    return Side(name, phrase, event, role)


def _phrase(row: Phrase, at: int) -> tuple[int, int]:
    """Where "the director of the film Ebb Tide" or "Ada's father" begins and ends, given the place of its name."""
    end = at + 3 if at + 2 < len(row) and row[at + 1].tag == "POS" else at + 1
    start = at - (at > 1 and bool(kind_of(row[at - 1])) and not row[at - 1].is_plural and row[at - 2].lower != "which")
    start -= start > 0 and row[start - 1].lower == "the"
    if start > 1 and row[start - 1].lower == "of" and not row[start - 2].is_plural:
        noun = row[start - 2]
        if kind_of(noun) == "person" or noun.lower in classes("event"):
            start -= 2 + (start > 2 and row[start - 3].lower == "the")
    return start, end


def _shared_role(row: Phrase, start: int) -> tuple[int, str]:
    """Takes in "both films," or "the directors of both films" before the first of the two."""
    at = start
    while at > 1 and (row[at - 1].lower in (",", "both", "the") or (row[at - 1].is_plural and kind_of(row[at - 1]))):
        at -= 1
    if at > 2 and row[at - 1].lower == "of" and row[at - 2].is_plural and kind_of(row[at - 2]) == "person":
        return at - 2 - (row[at - 3].lower == "the"), row[at - 2].singular
    return at, ""


def _is_owned(rest: Phrase, before: Word, word: Word) -> bool:
    """The director in "Which film has the director ...", "... the older director" and "whose director"."""
    has = any(each.lemma == "have" or each.lower == "with" for each in rest[: rest.index(word)])
    is_person = kind_of(word) == "person" and not word.is_plural and before.lower != "same"
    return is_person and (before.lower == "whose" or before.tag == "POS" or has)
