"""Fitting the probability that some sentences support a claim.

A label is that of a whole example, which may make several claims. It is supported if all of them are, so the model's
probability for it is the product of theirs.
"""

import json
import random
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from hopstone.api.collection import Collection
from hopstone.lab.verification import examples
from hopstone.query.scope import resolve
from hopstone.query.verification import evidence
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.drafts import claims
from hopstone.query.verification.signals import WEIGHTS
from hopstone.query.verification.verifier import Verifier
from hopstone.query.verification.weighing import LIKELY, support
from hopstone.store import Store

_SAMPLE = 700  # of BoolQ's questions and of QAMR's sentences
_FOLDS = 5
_SHRINKAGE = 1e-3
_SHARES = {"wice": 0.45, "qamr": 0.45, "boolq": 0.1}  # a "yes" of BoolQ often takes more than its passage says

Floats = NDArray[np.float64]


class Reading(NamedTuple):
    """The signals of each claim of an example. If it `is_ruled_out`, by an objection, the weights have no say."""

    corpus: str
    document: str
    is_supported: bool
    signals: list[Mapping[str, float]]
    is_ruled_out: bool


def train(data: Path, output: Path) -> dict[str, dict[str, float]]:
    """Write the weights into the folder `output`, and give the figures of a cross-validation by document."""
    corpora = {
        "wice": examples.wice(data),
        "boolq": examples.boolq(data, _SAMPLE, random.Random(0)),
        "qamr": examples.qamr(data, _SAMPLE, random.Random(0)),
    }
    readings: list[Reading] = []
    for name, (documents, labelled) in corpora.items():
        with tempfile.TemporaryDirectory() as folder, Collection(Path(folder) / "store.hop") as collection:
            collection.add(documents)
            readings += read(collection._store, name, labelled)
    (output / WEIGHTS.name).write_text(json.dumps(fit(readings), indent=2) + "\n", encoding="utf-8")
    return cross_validate(readings)


def read(store: Store, corpus: str, labelled: Sequence[examples.Example]) -> Iterator[Reading]:
    for document, text, is_supported in labelled:
        verifier, judged = Verifier(store, resolve(store, document)), []
        for claim in (Claim(each.text) for each in claims(text)):
            candidates = verifier.candidates(claim)
            judged.append(support(claim, evidence.completed(claim, evidence.ranked(claim, candidates)[0], candidates)))
        is_ruled_out = not judged or any(each.note for each in judged)
        yield Reading(corpus, document, is_supported, [each.signals for each in judged], is_ruled_out)


def fit(readings: Sequence[Reading]) -> dict[str, float]:
    """A corpus's true and false examples count equally. No signal may count against its sense."""
    sizes = Counter((each.corpus, each.is_supported) for each in readings)
    open_ones = [each for each in readings if not each.is_ruled_out]
    names = list(open_ones[0].signals[0])
    rows = np.array([[row[name] for name in names] for each in open_ones for row in each.signals])
    scales = np.maximum(rows.std(axis=0), 1e-9)
    inputs = np.column_stack([np.ones(len(rows)), rows / scales])
    owners = np.repeat(np.arange(len(open_ones)), [len(each.signals) for each in open_ones])
    labels = np.array([each.is_supported for each in open_ones])
    shares = np.array([_SHARES[each.corpus] / 2 / sizes[each.corpus, each.is_supported] for each in open_ones])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = inputs @ weights
        logs = np.minimum(np.bincount(owners, log_expit(odds)), -1e-9)
        slopes = shares * np.where(labels, -1, 1 / np.expm1(-logs))
        total = -shares @ np.where(labels, logs, np.log(-np.expm1(logs))) + _SHRINKAGE * weights[1:] @ weights[1:]
        return total, inputs.T @ (slopes[owners] * expit(-odds)) + 2 * _SHRINKAGE * np.r_[0, weights[1:]]

    bounds = [(None, None), *[(0, None)] * len(names)]
    bias, *best = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = {name: round(float(weight / scale), 3) for name, weight, scale in zip(names, best, scales, strict=True)}
    return {"bias": round(float(bias), 3)} | weights


def cross_validate(readings: Sequence[Reading]) -> dict[str, dict[str, float]]:
    """For each corpus the percentages of true and of false examples that are judged rightly. And how often
    "supported" is right at each confidence."""
    least: dict[int, float] = {}
    for fold in range(_FOLDS):
        held = {at for at, each in enumerate(readings) if zlib.crc32(each.document.encode()) % _FOLDS == fold}
        weights = fit([each for at, each in enumerate(readings) if at not in held])
        least |= {at: _least(readings[at], weights) for at in held}
    outcomes: dict[tuple[str, str], list[bool]] = {}
    for at, each in enumerate(readings):
        is_right = (least[at] > LIKELY) == each.is_supported
        outcomes.setdefault((each.corpus, "true" if each.is_supported else "false"), []).append(is_right)
        if least[at] > LIKELY:
            outcomes.setdefault(("supported at", f"{int(10 * least[at]) / 10}"), []).append(is_right)
    figures: dict[str, dict[str, float]] = {}
    for (group, name), rights in sorted(outcomes.items()):
        figures.setdefault(group, {})[name] = round(100 * sum(rights) / len(rights), 1)
    return figures


def _least(reading: Reading, weights: Mapping[str, float]) -> float:
    odds = (weights["bias"] + sum(weights[name] * value for name, value in row.items()) for row in reading.signals)
    return 0.0 if reading.is_ruled_out else float(expit(min(odds)))
