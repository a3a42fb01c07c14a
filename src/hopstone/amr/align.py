"""Finding the words behind the variables of a graph that came without offsets.

>>> from hopstone.amr.codec import decode
>>> align(decode('(s / sing-01 :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "Vane")))'), "Ada Vane sang.")
{'p': (0, 8), 'n': (0, 8), 's': (9, 13)}

Names are placed first, then dates and numbers, then concepts. A word is used once, and where there is a
choice it is the one nearest to the node's neighbours in the graph. A node with no word gets no span.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import penman
from rapidfuzz import fuzz

from hopstone.amr.notation import is_frame, unquote
from hopstone.amr.verbalize import inflection, lexicon, words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import possible_lemmas
from hopstone.english.names import fold

Span = tuple[int, int]

_WORD = re.compile(r"\d+(?:[,.]\d{3})*|(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])+")
_NEAR_SPELLING = 85  # out of 100: a neural parser may copy a rare name imperfectly
_DATE_WIDTH = 6  # words


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def align(graph: penman.Graph, sentence: str) -> dict[str, Span]:
    """The character offsets in `sentence` of each variable that can be placed. An entity shares its name's."""
    return _Aligner(graph, sentence).run()


class _Aligner:
    def __init__(self, graph: penman.Graph, sentence: str) -> None:
        self._graph = graph
        self._words = [_Word(_fold(match.group()), *match.span()) for match in _WORD.finditer(sentence)]
        self._concepts = {variable: str(concept) for variable, _, concept in graph.instances()}
        self._free = set(range(len(self._words)))
        self._places: dict[str, range] = {}

    def run(self) -> dict[str, Span]:
        names = {(edge.source, edge.target): self._name(edge.target) for edge in self._graph.edges(role=":name")}
        for find in (self._spelt_alike, self._spelt_nearly):
            for variables, name in sorted(names.items(), key=lambda pair: -len(pair[1])):
                if name and variables[0] not in self._places:
                    self._place(list(find(name)), *variables)
        for variable, concept in self._concepts.items():
            if concept == "date-entity":
                self._place(self._dates(variable), variable)
        self._place_concepts(_is_form_of)
        self._place_concepts(_is_derived_from)
        self._place_wordless()
        return {
            variable: (self._words[place[0]].start, self._words[place[-1]].end)
            for variable, place in self._places.items()
        }

    def _place(self, choices: list[range], *variables: str) -> None:
        choices = [choice for choice in choices if self._free.issuperset(choice)]
        if choices:
            near = [self._places[each].start for each in self._neighbours(variables[0]) if each in self._places]
            best = min(choices, key=lambda choice: sum(abs(choice.start - start) for start in near))
            self._free.difference_update(best)
            self._places.update(dict.fromkeys(variables, best))

    def _neighbours(self, variable: str) -> list[str]:
        edges = self._graph.edges()
        return [e.target for e in edges if e.source == variable] + [e.source for e in edges if e.target == variable]

    def _name(self, variable: str) -> str:
        parts = [each for each in self._graph.attributes(source=variable) if re.fullmatch(r":op\d+", each.role)]
        return " ".join(unquote(str(part.target)) for part in sorted(parts, key=lambda part: int(part.role[3:])))

    def _windows(self, size: int) -> Iterator[tuple[range, str]]:
        for start in range(len(self._words) - size + 1 if size > 0 else 0):
            yield range(start, start + size), "".join(word.text for word in self._words[start : start + size])

    def _spelt_alike(self, name: str) -> Iterator[range]:
        """As in "Dvorak" for Dvořák, and "Italian" for Italy."""
        for spelling in (name, words.NATIONALITIES.get(name, "")):
            parts = [_fold(part) for part in _WORD.findall(spelling)]
            yield from (window for window, text in self._windows(len(parts)) if text == "".join(parts))

    def _spelt_nearly(self, name: str) -> Iterator[range]:
        parts = [_fold(part) for part in _WORD.findall(name)]
        windows = [pair for size in range(len(parts) - 1, len(parts) + 2) for pair in self._windows(size)]
        scores = {window: fuzz.ratio(text, "".join(parts)) for window, text in windows if self._free.issuperset(window)}
        best = max([_NEAR_SPELLING, *scores.values()])
        return (window for window, score in scores.items() if score == best)

    def _dates(self, variable: str) -> list[range]:
        """The shortest stretches that hold every field: "29th of February, 1836" or "1836-02-29"."""
        fields = [_spellings(role, str(value)) for _, role, value in self._graph.attributes(source=variable)]
        fields = [spellings for spellings in fields if any(word.text in spellings for word in self._words)]
        for size in range(len(fields), _DATE_WIDTH + 1):
            found = [
                window
                for window, _ in self._windows(size if fields else 0)
                if self._free.issuperset(window)
                and all(any(self._words[place].text in spellings for place in window) for spellings in fields)
            ]
            if found:
                return found
        return []

    def _place_concepts(self, matches: Callable[[str, str], bool]) -> None:
        """The concepts with one possible word go first, so that they can guide the others."""
        choices = {
            variable: [
                range(place, place + 1) for place in sorted(self._free) if matches(self._words[place].text, concept)
            ]
            for variable, concept in self._concepts.items()
            if variable not in self._places and concept != "name" and not self._graph.edges(variable, ":name")
        }
        for variable in sorted(choices, key=lambda variable: len(choices[variable])):
            self._place(choices[variable], variable)

    def _place_wordless(self) -> None:
        """A quantity takes its number and unit. The role frame and the `person` behind "father" take that word."""
        for source, role, value in self._graph.attributes():
            if role in (":quant", ":value") and source not in self._places:
                spellings = _spellings(role, str(value))
                self._place([window for window, text in self._windows(1) if text in spellings], source)
        for source, role, target in self._graph.edges():
            if role == ":unit" and source in self._places and target in self._places:
                places = [*self._places[source], *self._places[target]]
                self._places[source] = range(min(places), max(places) + 1)
            elif role == ":ARG2" and self._concepts[source].endswith("-role-91") and target in self._places:
                self._places.setdefault(source, self._places[target])
        for source, _, target in self._graph.edges(role=":ARG0"):
            if self._concepts[target] == "person" and source in self._places and not self._graph.edges(target, ":name"):
                self._places.setdefault(target, self._places[source])


def _fold(word: str) -> str:
    return "".join(fold(word))


def _spellings(role: str, value: str) -> set[str]:
    """
    >>> sorted(_spellings(":month", "2"))
    ['02', '2', 'feb', 'february']
    """
    spellings = {value, value.zfill(2)}
    if role == ":month" and value.isdecimal() and 1 <= int(value) <= len(MONTHS):
        month = MONTHS[int(value) - 1]
        return spellings | {month, month[:3]}
    return spellings | {inflection.cardinal(value), inflection.ordinal(value)}


def _is_form_of(word: str, concept: str) -> bool:
    """As in "sang" of `sing-01`, "her" of `she`, "children" of `child`."""
    lemma = _fold(lexicon.lemma(concept).split(" ")[0])
    if concept in words.PRONOUNS:
        return word in map(str.lower, words.PRONOUNS[concept])
    if concept.endswith(("-91", "-entity", "-quantity")):
        return False
    return word == lemma or lemma in possible_lemmas(word) or (concept, word) == ("bear-02", "born")


def _is_derived_from(word: str, concept: str) -> bool:
    """As in "marriage" from `marry-01`, "death" from `die-01`, "teacher" from `teach-01`."""
    if not is_frame(concept) or concept.endswith("-91"):
        return False
    frame, stem = lexicon.frame(concept), lexicon.lemma(concept).split(" ")[0].rstrip("ey")
    return word in (frame.noun, frame.adjective) or (len(stem) > 3 and word.startswith(stem))
