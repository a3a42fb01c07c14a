"""The two learned parts of coreference, run with numpy. `hopstone lab train-coreference` learns their weights.

`Animacy` is a logistic regression: is this name or noun a person, and is that a woman? `Ranker` is a mention-ranking
network: it gives each candidate antecedent of an anaphor, and nobody, a probability. Both read the search encoder's
token states, which `add` computes anyway.
"""

import functools
import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.names import Name
from hopstone.models import WEIGHTS
from hopstone.models.transformer import Vectors
from hopstone.nlp.coreference import syntax
from hopstone.nlp.mentions.descriptions import noun_gender
from hopstone.nlp.mentions.kinds import noun_kind

Weights = Mapping[str, NDArray[Any]]
FILES = {name: WEIGHTS / "coreference" / f"{name}.npz" for name in ("animacy", "ranker")}


class _Table:
    """A row of weights for each feature. One that training never saw has none."""

    def __init__(self, names: NDArray[np.str_], rows: Vectors) -> None:
        self._numbers = {name: number for number, name in enumerate(names.tolist(), 1)}
        self._rows = np.concatenate([np.zeros_like(rows[:1]), rows])

    def sums(self, bags: list[list[str]]) -> Vectors:
        rows, number, unseen = self._rows, self._numbers.get, itertools.repeat(0)
        return np.array([np.add.reduce(rows.take(list(map(number, bag, unseen)), axis=0)) for bag in bags])

    def for_type(self, type_: str) -> "_Table":
        """A table in which each feature has the weights of its `typed` form too."""
        plain = {name: row for name, row in self._numbers.items() if name.partition(": ")[2] not in self._numbers}
        own = [self._numbers.get(typed(type_, name), 0) for name in plain]
        return _Table(np.array(list(plain)), self._rows[list(plain.values())] + self._rows[own])


def typed(type_: str, feature: str) -> str:
    """Each feature of a pair counts twice: for any anaphor, and under this name for one of its type."""
    return f"{type_}: {feature}"


class Animacy:
    def __init__(self, weights: Weights) -> None:
        self._table, self._dense = _Table(weights["features"], weights["table"]), weights["dense"]

    @staticmethod
    def inputs(span: Span, states: Vectors) -> tuple[Vectors, list[str]]:
        """For a name or a noun, given the states of its tokens."""
        head, name = span.root, Name.parse(span.text)
        first = next((token for token in span if token.lower_.rstrip(".") not in words("honorific")), head)
        vector = np.concatenate([states.mean(axis=0), first.vector / (first.vector_norm or 1) * 4])
        before = head.doc[span.start - 1].lower_ if span.start else ""
        features = [
            f"tag={head.tag_}",
            f"entity={head.ent_type_}, {head.pos_}",
            f"role={syntax.role(head)}, {head.pos_}",
            f"before={before if before in words('function') else None}, {head.pos_}",
            f"words={min(len(span), 4)}",
            f"listed as {noun_kind(head.lemma_.lower())}, {head.pos_}",
            f"noun of {noun_gender(head)}",
            f"title of {name.gender}, {bool(name.honorifics)}",
            f"name of {name.usual_gender}, {name.is_single}",
            f"ends in {first.lower_[-2:]}, {head.pos_}",
            f"speaks={syntax.is_said_to_speak(span)}",
            f"vocative={syntax.is_vocative(span)}, {head.pos_}",
        ]
        return vector, features

    def chances(self, inputs: Iterable[tuple[Vectors, list[str]]]) -> list[list[float]]:
        """For each, that it is a person, and that such a person is a woman."""
        if not (given := list(inputs)):
            return []
        logits = np.array([vector for vector, _ in given]) @ self._dense + self._table.sums([bag for _, bag in given])
        chances: list[list[float]] = (1 / (1 + np.exp(-logits))).tolist()
        return chances


class Ranker:
    """The mean of a few small networks, whose layers are stacked along the first axis of each array."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._own = _Table(weights["own features"], weights["own table"])
        self._pair = functools.cache(_Table(weights["pair features"], weights["pair table"]).for_type)

    def represent(self, states: Vectors, features: list[str]) -> Vectors:
        """A markable's vector in each network, from the states of its head and of that word's own head."""
        projection = self._weights["states"]
        vector: Vectors = np.tanh(states @ projection + self._own.sums([features]).reshape(len(projection), -1))
        return vector

    def rank(
        self, anaphor: Vectors, type_: str, antecedents: list[Vectors | None], features: list[list[str]]
    ) -> list[float]:
        """The probability of each candidate, for an anaphor of this type. One with no markable has no vector."""
        w = self._weights
        theirs = np.stack([np.zeros_like(anaphor) if each is None else each for each in antecedents], axis=1)
        mine = np.broadcast_to(anaphor[:, None], theirs.shape)
        paired = self._pair(type_).sums(features).reshape(len(features), len(anaphor), -1).swapaxes(0, 1)
        hidden = np.maximum(np.concatenate([mine, theirs, mine * theirs], axis=2) @ w["pair"] + paired, 0)
        hidden = np.maximum(hidden @ w["hidden"] + hidden.max(axis=1, keepdims=True) @ w["rivals"] + w["bias"], 0)
        scores = (hidden @ w["score"])[..., 0]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances: list[float] = (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0).tolist()
        return chances


@functools.cache
def animacy() -> Animacy:
    return Animacy(_load("animacy"))


@functools.cache
def ranker() -> Ranker:
    return Ranker(_load("ranker"))


def _load(name: str) -> Weights:
    with FILES[name].open("rb") as file:
        return {
            key: each.astype(np.float32) if each.dtype == np.float16 else each for key, each in np.load(file).items()
        }
