"""Dates and amounts as values that can be compared, each with the steps that found it."""

import re
from dataclasses import dataclass

from hopstone.query.answering.grammar.pairs import Side
from hopstone.query.answering.grammar.question import Part, Question
from hopstone.query.answering.reasoning.results import Result, Solver

Date = tuple[int, ...]  # the year, and as far as they are known the month and the day

_ORIGINS = {"person": ("born",), "work": ("released",), "organization": ("founded", "opened"), "event": ("held",)}
_PASSIVE = ("bear", "build", "establish", "form", "found", "launch", "publish", "release")
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}


@dataclass(frozen=True)
class Span:
    """A number of whole years, known to lie from `least` to `most`."""

    least: int
    most: int

    @classmethod
    def between(cls, one: Date, other: Date) -> "Span":
        """
        >>> print(Span.between((1850, 3, 2), (1921, 2)), "|", Span.between((1850,), (1921,)))
        70 | 70 or 71
        """
        start, end = sorted((one, other))
        years, order = end[0] - start[0], compare(start[1:], end[1:])
        if order == 0 and min(len(start), len(end)) < 3:
            return cls(max(years - 1, 0), years)
        return cls(years - (order > 0), years - (order > 0))

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least} or {self.most}"


def compare(one: tuple[float, ...], other: tuple[float, ...]) -> int:
    """Below 0 if the first is earlier. It is 0 if they are the same as far as both are known."""
    known = min(len(one), len(other))
    return (one[:known] > other[:known]) - (one[:known] < other[:known])


def date_of(result: Result) -> Date | None:
    if not result.candidates or result.text is None:
        return None
    dates = (each.entity.name for each in result.candidates[0].entities if each.entity.type == "date")
    if iso := next(filter(None, (re.fullmatch(r"\d{1,4}(-\d\d){0,2}", date) for date in dates)), None):
        date = tuple(map(int, iso[0].split("-")))
    elif year := re.search(r"\b\d{3,4}\b", result.text):
        date = (int(year[0]),)
    else:
        return None
    candidate = result.candidates[0]
    is_before = re.search(r"\bB\.?C", candidate.source.text(candidate.start, candidate.end + 5))
    return (-date[0], *date[1:]) if is_before else date


def amount_of(result: Result) -> tuple[float, str] | None:
    """A number and its unit, which is "" if it has none."""
    numbers = [each.entity.name for c in result.candidates for each in c.entities if each.entity.type == "number"]
    for text in (result.text or "", *numbers):
        if found := re.search(r"([£$€]?)(\d[\d,]*(?:\.\d+)?) ?(thousand|million|billion)? ?([a-z%]*)", text):
            value = float(found[2].replace(",", "")) * _SCALES.get(found[3], 1)
            return value, found[1] or found[4].removesuffix("s")
    return None


def when(solver: Solver, *questions: Question) -> tuple[Result, Date | None]:
    """The first of these that the documents give a date for."""
    first = None
    for question in questions:
        result = solver.solve(question)
        for each in (result, *result.rivals):  # "in the night" is no use, and "on Tuesday" may be
            if date := date_of(each):
                return each, date
        first = first or (result if result.text is None else Result.silent(question))
    assert first is not None
    return first, None


def dated(event: str, subject: list[Part]) -> Question:
    """The question for the date of an event, given as its verb: "When was the Lyric built?"."""
    from lemminflect import getInflection

    if event not in _PASSIVE:
        return Question("when did", *subject, event)
    return Question("when was", *subject, "born" if event == "bear" else getInflection(event, "VBN")[0])


def origin(solver: Solver, side: Side) -> tuple[Result, Date | None]:
    """When someone was born, or when something began."""
    verbs = _ORIGINS.get(side.type, ("built", "founded", "released"))
    return when(solver, *(Question("when was", *side.subject, verb) for verb in verbs))


def lifetime(solver: Solver, subject: list[Part]) -> tuple[list[Result], Span | None]:
    """From the dates of birth and death, or else from the age at death."""
    born, birth = when(solver, Question("when was", *subject, "born"))
    died, death = when(solver, Question("when did", *subject, "die")) if birth else (born, None)
    if birth and death:
        return [born, died], Span.between(birth, death)
    aged = solver.finder.mode != "graph" and solver.solve(Question("what was the age of", *subject, "at death"))
    if aged and (age := amount_of(aged)) and age[0] < 125:
        return [aged], Span(int(age[0]), int(age[0]))
    return [died], None
