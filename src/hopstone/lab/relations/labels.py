"""Carrying a corpus's labels over to the referents that Hopstone itself finds, and filling in what they imply."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopstone.lab.relations.corpora import Labelled, Offsets, Triple
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Referent
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.relations.features import gender
from hopstone.nlp.relations.inputs import Inputs, Numbering, inputs
from hopstone.nlp.relations.window import Window, windows
from hopstone.records import Document

Implication = tuple[str, str, bool]  # where a fact with this property holds, so does one with that; turned round?
_PARENTS = {"male": "P22", "female": "P25"}
_KIN: list[Implication] = [("P26", "P26", True), ("P3373", "P3373", True), ("P22", "P40", True), ("P25", "P40", True)]
_SURE, _SEEN = 0.85, 10  # how often an implication must hold, and in how many cases
_USUAL_COVERAGE, _PRIOR_FACTS = 0.55, 25


@dataclass
class Example:
    """One window. The heads and tails of its `facts` index its referents, of which it keeps only the `genders`."""

    source: str
    inputs: Inputs
    genders: list[str]
    facts: set[Triple]
    coverage: dict[str, float]


def examples(labelled: Labelled, number: Numbering) -> Iterator[Example]:
    """Analyse a text as `add` does, and label its windows."""
    document = Document("", labelled.text, labelled.title)
    text = EncodedText.of(document)
    for _, window in windows(resolve(document, text), text.passages):
        if window.links:
            states = text.states_of(window.sentences)
            arrays = {name: _narrowed(array) for name, array in inputs(window, states, number).items()}
            genders = [gender(referent) for referent in window.referents]
            yield Example(labelled.source, arrays, genders, _project(labelled, window), dict(labelled.coverage))


def facts(labelled: Labelled, window: Window) -> set[Triple]:
    """The labelled facts between a window's referents, with kinship from both sides."""
    example = Example(labelled.source, {}, list(map(gender, window.referents)), _project(labelled, window), {})
    complete(example, _KIN)
    return example.facts


def implications(complete: Iterable[Example]) -> list[Implication]:
    """What nearly always comes with a fact where the labels are complete: a part's whole has it as a part."""
    seen, together = Counter[str](), Counter[Implication]()
    for example in complete:
        by_pair = defaultdict(list)
        for head, property_, tail in example.facts:
            by_pair[head, tail].append(property_)
        for head, property_, tail in example.facts:
            seen[property_] += 1
            together.update((property_, other, False) for other in by_pair[head, tail] if other != property_)
            together.update((property_, other, True) for other in by_pair[tail, head])
    return sorted({*_KIN, *(rule for rule, count in together.items() if count >= max(_SURE * seen[rule[0]], _SEEN))})


def complete(example: Example, rules: Sequence[Implication]) -> None:
    """Add the facts that the labelled ones imply."""
    parents = [(child, parent) for parent, property_, child in example.facts if property_ == "P40"]
    example.facts |= {
        (child, role, parent) for child, parent in parents if (role := _PARENTS.get(example.genders[parent]))
    }
    for given, implied, is_turned in rules:
        pairs = [(head, tail) for head, property_, tail in example.facts if property_ == given]
        example.facts |= {(tail, implied, head) if is_turned else (head, implied, tail) for head, tail in pairs}


def coverage(partial: Sequence[Example], full: Sequence[Example]) -> dict[str, float]:
    """The share of each property's facts that one corpus labels, going by a fully labelled one of the same kind."""
    found, true = (Counter(fact[1] for example in corpus for fact in example.facts) for corpus in (partial, full))
    scale = len(full) / len(partial)
    return {
        property_: min(
            (scale * found[property_] + _USUAL_COVERAGE * _PRIOR_FACTS) / (true[property_] + _PRIOR_FACTS), 0.95
        )
        for property_ in partial[0].coverage
    }


def _project(labelled: Labelled, window: Window) -> set[Triple]:
    """A referent is a labelled entity if they have a mention in common, give or take a word at its edge."""
    places: list[tuple[Offsets, Referent]] = [(m.sentence.locate(m.span), m.referent) for m in window.mentions]
    matches = [
        {window.referents[referent] for ours, referent in places for theirs in entity if _is_same(ours, theirs)}
        for entity in labelled.entities
    ]
    return {
        (head, property_, tail)
        for one, property_, other in labelled.facts
        for head in matches[one]
        for tail in matches[other]
        if head != tail
    }


def _is_same(one: Offsets, other: Offsets) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return 2 * shared > max(one[1], other[1]) - min(one[0], other[0])


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """Half the bytes, since the whole corpus is held in memory."""
    return array.astype(np.float16 if array.dtype.kind == "f" else np.int32)
