"""Fitting the probability that some sentences support a claim, and that they answer a question with yes or with no.

A label is that of a whole example, which may make several claims, each of them read in several ways. The model's
probability for it is the product, over its claims, of that of each one's best reading.
"""

import json
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from hopstone.api.collection import Collection
from hopstone.lab.verification import examples
from hopstone.query.answering.grammar.naming import split
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.scope import resolve
from hopstone.query.verification import evidence
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.drafts import claims
from hopstone.query.verification.signals import WEIGHTS, Outcome
from hopstone.query.verification.verifier import Verifier
from hopstone.query.verification.weighing import LIKELY, support
from hopstone.store import Store

_BOOLQ, _QAMR = 150, 300  # questions, and sentences
_FOLDS = 5
_CONFIDENCES = (0.5, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.0)
_SHRINKAGE = 1e-3
_SHARES: dict[Outcome, dict[str, float]] = {  # of the loss. An answer in BoolQ often takes more than its passage says
    "supported": {"wice": 0.45, "qamr": 0.4, "papers": 0.15},
    "yes": {"papers": 0.85, "boolq": 0.15},
    "no": {"papers": 0.85, "boolq": 0.15},
}

Floats = NDArray[np.float64]
Signals = Mapping[str, float]


class Case(NamedTuple):
    """An example, as to one outcome: for each claim, the signals of the readings that no objection rules out."""

    corpus: str
    document: str
    is_so: bool
    claims: list[list[Signals]]


def train(data: Path, output: Path) -> dict[str, dict[str, str]]:
    """Write the weights into the folder `output`, and give the figures of a cross-validation by document.

    The corpora's stores are kept there too, so that a second run need not analyse them.
    """
    corpora = {
        "papers": examples.papers(),
        "wice": examples.wice(data),
        "qamr": examples.qamr(data, _QAMR, random.Random(0)),
        "boolq": examples.boolq(data, _BOOLQ, random.Random(0)),
    }
    cases: dict[Outcome, list[Case]] = {outcome: [] for outcome in _SHARES}
    for corpus, (documents, labelled) in corpora.items():
        with Collection(output / f"{corpus}.hop") as collection:
            collection.add(documents, workers=1)
            for outcome, case in (each for example in labelled for each in read(collection._store, corpus, example)):
                cases[outcome] += [case] * (corpus in _SHARES[outcome])
    weights = {outcome: fit(outcome, own) for outcome, own in cases.items()}
    (output / WEIGHTS.name).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    return {outcome: cross_validate(outcome, own) for outcome, own in cases.items()}


def read(store: Store, corpus: str, example: examples.Example) -> Iterator[tuple[Outcome, Case]]:
    """A question also serves as a claim, put as a statement."""
    verifier, (document, text, verdict) = Verifier(store, resolve(store, example.document)), example
    is_asked = text.endswith("?")
    stated = [statement(Question(*split(store, text)))] if is_asked else [each.text for each in claims(text)]
    readings: list[list[Signals]] = []
    for claim in map(Claim, stated):
        candidates = verifier.candidates(claim)
        judged = [
            support(claim, evidence.completed(claim, each, candidates))
            for each in evidence.ranked(claim, candidates)[:1]
        ]
        readings.append([each.signals for each in judged if not each.note])
    yield "supported", Case(corpus, document, verdict == "supported", readings)
    if is_asked:
        claim = Claim(stated[0], text)
        judged = verifier.readings(claim, verifier.candidates(claim))
        yield (
            "yes",
            Case(corpus, document, verdict == "supported", [[each.signals for each in judged if not each.note]]),
        )
        doubted = [each.signals for each in judged if each.denial is not None]
        yield "no", Case(corpus, document, verdict == "contradicted", [doubted])


def fit(outcome: Outcome, cases: Sequence[Case]) -> dict[str, float]:
    """No signal of support may count against its sense."""
    share = _sharing(outcome, cases)
    open_ones = [each for each in cases if each.claims and all(each.claims)]
    parts = [readings for each in open_ones for readings in each.claims]
    names, width = list(parts[0][0]), max(map(len, parts))
    rows = np.array([[[each[min(at, len(each) - 1)][name] for name in names] for at in range(width)] for each in parts])
    scales = np.maximum(rows.std(axis=(0, 1)), 1e-9)
    inputs = np.insert(rows / scales, 0, 1, axis=2)
    owners = np.repeat(np.arange(len(open_ones)), [len(each.claims) for each in open_ones])
    labels = np.array([each.is_so for each in open_ones])
    shares = np.array(list(map(share, open_ones)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        best = inputs[np.arange(len(inputs)), (inputs @ weights).argmax(axis=1)]
        odds = best @ weights
        logs = np.minimum(np.bincount(owners, log_expit(odds)), -1e-9)
        slopes = shares * np.where(labels, -1, 1 / np.expm1(-logs))
        total = -shares @ np.where(labels, logs, np.log(-np.expm1(logs))) + _SHRINKAGE * weights[1:] @ weights[1:]
        return total, best.T @ (slopes[owners] * expit(-odds)) + 2 * _SHRINKAGE * np.r_[0, weights[1:]]

    bounds = [(None, None), *[(0 if outcome == "supported" else None, None)] * len(names)]
    bias, *best = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = {name: round(float(weight / scale), 3) for name, weight, scale in zip(names, best, scales, strict=True)}
    return {"bias": round(float(bias), 3)} | weights


def _sharing(outcome: Outcome, cases: Sequence[Case]) -> Callable[[Case], float]:
    """An example's share of the loss. A claim is taken to be as likely true as false, whatever its corpus has."""
    is_even = outcome == "supported"
    sizes = Counter((each.corpus, is_even and each.is_so) for each in cases)
    return lambda case: _SHARES[outcome][case.corpus] / sizes[case.corpus, is_even and case.is_so] / (1 + is_even)


def cross_validate(outcome: Outcome, cases: Sequence[Case]) -> dict[str, str]:
    """How many are judged rightly: of each corpus's true and false examples, and of those given each confidence.

    An example counts for its share of the loss.
    """
    rights: defaultdict[str, list[tuple[bool, float]]] = defaultdict(list)
    share = _sharing(outcome, cases)
    for fold in range(_FOLDS):
        held = {each.document for each in cases if zlib.crc32(each.document.encode()) % _FOLDS == fold}
        weights = fit(outcome, [each for each in cases if each.document not in held])
        for each in (each for each in cases if each.document in held):
            least = min((_best(readings, weights) for readings in each.claims), default=0.0)
            groups = [f"{each.corpus}, {'true' if each.is_so else 'false'}"]
            groups += [f"given {low} to {high}" for low, high in _CONFIDENCES if low < least <= high]
            for group in groups:
                rights[group].append(((least > LIKELY) == each.is_so, share(each)))
    columns = {group: np.array(own).T for group, own in sorted(rights.items())}
    return {group: f"{np.average(right, weights=by):.0%} of {len(right)}" for group, (right, by) in columns.items()}


def _best(readings: Sequence[Signals], weights: Mapping[str, float]) -> float:
    odds = (weights["bias"] + sum(weights[name] * value for name, value in each.items()) for each in readings)
    return float(expit(max(odds, default=-np.inf)))
