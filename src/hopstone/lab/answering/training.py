"""Learning how likely a candidate answer is to be right, in each mode of `ask`."""

import json
import random
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from hopstone.api.collection import Collection
from hopstone.english import words
from hopstone.english.names import fold
from hopstone.lab.answering_data import Case, docred, qamr
from hopstone.query.answering.finding.calibration import WEIGHTS
from hopstone.query.answering.finding.candidates import country
from hopstone.query.answering.finding.finder import LEAST, Finder, Mode
from hopstone.query.answering.grammar.naming import split
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import straightened
from hopstone.query.search.index import Index

_ARTICLES, _PAGES = 120, 200
_PENALTY = 1.0  # on the squares of the weights
_AGAINST = ("rival_fact", "misfits", "denied", "reader_against", "reader_prefers_another")
_EITHER_WAY = ("length",)


@dataclass(frozen=True)
class Row:
    """One candidate of one case."""

    case: Case
    signals: dict[str, float]
    is_right: bool


def train(data: Path) -> dict[str, object]:
    """Write the weights, and return how those fitted to four fifths of the documents do on the rest."""
    with tempfile.TemporaryDirectory() as folder:
        rows = gather(data, Path(folder) / "calibration.hop")
    WEIGHTS.write_text(json.dumps({mode: fit(own) for mode, own in rows.items()}, indent=1) + "\n", encoding="utf-8")
    return {mode: held_out(own) for mode, own in rows.items()}


def gather(data: Path, store: Path, modes: Sequence[Mode] = get_args(Mode)) -> dict[Mode, list[Row]]:
    chance = random.Random(0)
    corpora = qamr(data, _ARTICLES, chance), docred(data, _PAGES, chance)
    with Collection(store) as collection:
        collection.add([document for documents, _ in corpora for document in documents])
        index = Index(collection._store)
        cases = [case for _, cases in corpora for case in cases]
        return {mode: list(_rows(Finder(collection._store, index, mode), cases)) for mode in modes}


def fit(rows: Sequence[Row]) -> dict[str, float]:
    """A logistic regression in which no signal may count against its sense, however the sample happens to fall."""
    from scipy.optimize import minimize

    names = sorted(name for name in rows[0].signals if any(row.signals[name] for row in rows))
    inputs, truth = _inputs(rows, names), np.array([row.is_right for row in rows], float)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, penalised = inputs @ weights, np.append(weights[:-1], 0.0)
        value = np.sum(np.logaddexp(0, odds) - truth * odds) + _PENALTY * penalised @ penalised / 2
        return float(value), inputs.T @ (1 / (1 + np.exp(-odds)) - truth) + _PENALTY * penalised

    bounds = [(None, 0) if name in _AGAINST else (None, None) if name in _EITHER_WAY else (0, None) for name in names]
    best = minimize(loss, np.zeros(len(names) + 1), jac=True, bounds=[*bounds, (None, None)]).x
    return {name: round(float(weight), 3) for name, weight in zip((*names, "bias"), best, strict=True)}


def held_out(rows: Sequence[Row]) -> dict[str, object]:
    """Five-fold, by document: how each question's best candidate does, and how true its probability is."""
    best: dict[Case, tuple[float, bool]] = {}
    for fold_ in range(5):
        tested = [row for row in rows if _fold(row) == fold_]
        weights = fit([row for row in rows if _fold(row) != fold_])
        odds = _inputs(tested, list(weights)[:-1]) @ np.array(list(weights.values())) if tested else []
        for row, each in zip(tested, odds, strict=True):
            best[row.case] = max(best.get(row.case, (0.0, False)), (1 / (1 + float(np.exp(-each))), row.is_right))
    bins = [[pair for pair in best.values() if low <= 5 * pair[0] < low + 1] for low in range(5)]
    given = [is_right for probability, is_right in best.values() if probability >= LEAST]
    error = sum(abs(sum(p - is_right for p, is_right in pairs)) for pairs in bins) / len(best)
    return {
        "questions": len(best),
        "answered": len(given),
        "precision": round(100 * sum(given) / max(len(given), 1), 1),
        "calibration_error": round(100 * error, 1),
        "right_by_fifth_of_confidence": [round(100 * np.mean([r for _, r in b])) if b else None for b in bins],
    }


def _rows(finder: Finder, cases: Sequence[Case]) -> Iterator[Row]:
    for case in cases:
        question = straightened(Question(*split(finder.store, case.question)))
        if all(name.pieces for name in question.names):
            for candidate in finder.find(question):
                is_right = any(_is_same(candidate.text, answer, case.question) for answer in case.answers)
                yield Row(case, candidate.signals, is_right)


def _is_same(given: str, answer: str, question: str) -> bool:
    one, other, asked = (
        {country(word) for word in fold(text)} - words("function") for text in (given, answer, question)
    )
    shorter, longer = sorted((one - asked, other - asked), key=len)
    return bool(shorter) and 2 * len(shorter & longer) > len(shorter) and len(longer) <= len(shorter) + 6


def _inputs(rows: Sequence[Row], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[*(row.signals[name] for name in names), 1.0] for row in rows])


def _fold(row: Row) -> int:
    return zlib.crc32(row.case.document.encode()) % 5
