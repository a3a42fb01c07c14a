"""Training the second stage, which says whether a link's words state a fact about a person.

A labelled fact is taken to be stated by the link that the network gives most for it. Every link of a pair without that
label is a negative. Narrative has no labels and states few such facts, so all of its links are negatives. Those that
the network believes in are the hard ones, which weigh more.
"""

import gzip
import itertools
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from hopstone.lab.relations import corpora, labels
from hopstone.lab.relations.corpora import Labelled
from hopstone.lab.relations.written import written
from hopstone.nlp.coreference import resolve
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.relations import model
from hopstone.nlp.relations.features import Features
from hopstone.nlp.relations.support import wording
from hopstone.nlp.relations.window import Window, windows
from hopstone.records import Document

_ANNOTATED, _KNOWLEDGENET, _EVERY_WRITTEN = 900, 900, 3  # how many texts of each corpus, or one in how many
_BELIEVED = 0.25  # the network's probability
_EASY_SHARE = 0.25  # of the links that are neither labelled nor believed in, those that are kept
_HARD_WEIGHT = 3.0
_LEAST_FACTS, _LEAST_LINKS = 8, 3  # that a property needs, and a feature
_STRENGTH = 4.0  # the inverse of the L1 penalty


@dataclass(frozen=True)
class Wording:
    """One link, read one way. It `states` some properties; of the `unknown` ones another link may be the evidence."""

    features: list[str]
    states: set[str]
    unknown: set[str]
    believed: set[str]
    coverage: Mapping[str, float]


def texts(data: Path, revised: Sequence[Labelled], properties: Mapping[str, str]) -> Iterator[Labelled]:
    yield from revised
    yield from corpora.narrative(data, properties)
    yield from itertools.islice(written(properties), 0, None, _EVERY_WRITTEN)
    yield from itertools.islice(corpora.docred(data, "train_annotated"), _ANNOTATED)
    known = list(corpora.knowledgenet(data))
    yield from random.Random(0).sample(known, min(_KNOWLEDGENET, len(known)))


def wordings(labelled: Labelled, network: model.Model) -> Iterator[Wording]:
    """Those of a text's links that have a person at one end."""
    document = Document("", labelled.text, labelled.title)
    text, dice = EncodedText.of(document), random.Random(labelled.text)
    for _, window in windows(resolve(document, text), text.passages):
        if window.links:
            scores = network.score(window, text.states_of(window.sentences))
            yield from _wordings(labelled, window, scores, list(network.properties), dice)


def _wordings(
    labelled: Labelled, window: Window, scores: model.Scores, properties: list[str], dice: random.Random
) -> Iterator[Wording]:
    facts, features, referents = labels.facts(labelled, window), Features(window), window.referents
    for (head, tail), readings in window.readings.items():
        if "person" not in (head.kind, tail.kind) or head.is_value:
            continue
        one, other = referents[head], referents[tail]
        true = {property_ for a, property_, b in facts if (a, b) == (one, other) and property_ in properties}
        believed = {properties[column] for column in np.flatnonzero(scores.pairs[one, other] >= _BELIEVED)}
        best = {each: max(readings, key=lambda at: scores.shares[at][properties.index(each)]) for each in true}
        for number, way in readings if true or believed or dice.random() < _EASY_SHARE else ():
            states = {each for each in true if best[each] == (number, way)}
            yield Wording(
                wording(features, window.links[number], head), states, true - states, believed, labelled.coverage
            )


def fit(examples: Sequence[Wording], folder: Path) -> None:
    """Write the weights of each property that enough links state."""
    vectoriser = CountVectorizer(analyzer=list, min_df=min(_LEAST_LINKS, len(examples)), binary=True, dtype=np.float64)
    rows = vectoriser.fit_transform(each.features for each in examples)
    features, weights = vectoriser.get_feature_names_out(), {}
    for property_ in _frequent(each.states for each in examples):
        counts = np.array([_weight(each, property_) for each in examples])
        truths = np.array([property_ in each.states for each in examples])
        line = LogisticRegression(
            l1_ratio=1, C=_STRENGTH, intercept_scaling=5, solver="liblinear", tol=0.003, random_state=0
        )
        line.fit(rows[counts > 0], truths[counts > 0], counts[counts > 0])
        found = {str(features[at]): round(line.coef_[0, at], 2) for at in np.flatnonzero(abs(line.coef_[0]) >= 0.01)}
        weights[property_] = {"": round(line.intercept_[0], 2), **found}
    (folder / model.SUPPORT).write_bytes(gzip.compress(json.dumps(weights, separators=(",", ":")).encode(), mtime=0))


def _frequent(stated: Iterable[set[str]]) -> list[str]:
    return sorted(each for each, count in Counter(itertools.chain(*stated)).items() if count >= _LEAST_FACTS)


def _weight(example: Wording, property_: str) -> float:
    """A missing label counts as far as its corpus labels that property."""
    if property_ in example.states or property_ in example.unknown:
        return float(property_ in example.states)
    coverage = example.coverage.get(property_, 0.0)
    return coverage * (_HARD_WEIGHT if property_ in example.believed and coverage == 1 else 1.0)
