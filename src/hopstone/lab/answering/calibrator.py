"""Learning how likely an answer is to be right after each stage of the cascade, and when to stop."""

import json
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from hopstone.api.collection import Collection
from hopstone.english import classes, words
from hopstone.english.morphology import lemma
from hopstone.english.names import fold
from hopstone.lab.answering.corpora import Case, corpora
from hopstone.query.answering.finding.calibration import WEIGHTS, Calibrator
from hopstone.query.answering.finding.cascade import Cascade, Stage
from hopstone.query.answering.finding.finder import LEAST
from hopstone.query.answering.finding.signals import AGAINST, EITHER_WAY
from hopstone.query.answering.grammar.naming import split
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import straightened
from hopstone.query.scope import resolve
from hopstone.query.search.index import Index
from hopstone.store import Store

_WORTH = {"written": 1.5, "tales": 1.0, "qamr": 0.7, "docred": 0.7}  # by how far their labels can be trusted
_PENALTY = 40.0  # on the squares of the weights of standardised signals
_FOLDS, _CANDIDATES = 5, 6
_LOSS = 0.0025  # the share of questions that may be the worse for stopping early, at each threshold


class Row(NamedTuple):
    signals: dict[str, float]
    is_right: bool


@dataclass(frozen=True)
class Example:
    """A case, with its most promising answers after each stage."""

    case: Case
    stages: dict[Stage, list[Row]]


class Outcome(NamedTuple):
    """Of the likeliest answer."""

    probability: float
    is_right: bool

    @property
    def gain(self) -> int:
        """1 for a right answer, -1 for a wrong one, and 0 for a refusal."""
        return (self.probability >= LEAST) * (2 * self.is_right - 1)


def train(data: Path, folder: Path) -> dict[str, object]:
    """Write the calibrators, and return how those fitted to four fifths of the documents do on the rest."""
    documents, cases = corpora(data)
    with tempfile.TemporaryDirectory() as scratch, Collection(Path(scratch) / "calibration.hop") as collection:
        collection.add(documents)
        examples = [example_of(collection._store, case) for case in cases]
    return save(examples, folder)


def example_of(store: Store, case: Case) -> Example:
    index = Index(store, resolve(store, [case.document] if case.is_local else None))
    question = straightened(Question(*split(store, case.question)))
    stages: dict[Stage, list[Row]] = {}
    for mode in ("auto", "graph"):
        for stage, found in Cascade(store, index, question, every=False, linked=False).stages(mode):
            stages[stage] = [Row(each.signals, is_right(each.text, case)) for each in found[:_CANDIDATES]]
    return Example(case, stages)


def is_right(given: str, case: Case) -> bool:
    """Whether it has most of an answer's words, or an answer most of its own, and is not much longer."""
    asked = _graded_words(case.question)
    pairs = (sorted((_graded_words(given) - asked, _graded_words(answer) - asked), key=len) for answer in case.answers)
    return any(
        2 * len(short & long) > len(short) and len(long) <= min(len(short) + 5, 4 * len(short)) for short, long in pairs
    )


def save(examples: Sequence[Example], folder: Path) -> dict[str, object]:
    outcomes = {stage: held_out(examples, stage) for stage in get_args(Stage)}
    fitted = {stage: fit(examples, stage) for stage in outcomes}
    for stage in ("facts", "glanced", "skimmed", "read"):
        pairs = [(outcome, outcomes["reread"][case]) for case, outcome in outcomes[stage].items()]
        fitted[stage] = with_thresholds(fitted[stage], pairs, may_give_up=stage != "facts")
    text = json.dumps({stage: asdict(each) for stage, each in fitted.items()}, indent=1)
    (folder / WEIGHTS.name).write_text(text + "\n", encoding="utf-8")
    return {stage: {source: measure(own, source) for source in _WORTH} for stage, own in outcomes.items()}


def fit(examples: Sequence[Example], stage: Stage) -> Calibrator:
    """A logistic regression in which no signal may count against its sense, however the sample happens to fall."""
    from scipy.optimize import minimize

    ranked = ((each.case, *pair) for each in examples for pair in enumerate(each.stages.get(stage, ()), 1))
    rows = [(row, _WORTH[case.source] / rank) for case, rank, row in ranked]  # the first decides most answers
    names = sorted(name for name in rows[0][0].signals if len({row.signals[name] for row, _ in rows}) > 1)
    names = ["fact"] if stage == "facts" else names  # too few questions end there to weigh more
    raw = np.array([[row.signals[name] for name in names] for row, _ in rows])
    truth, worth = np.array([row.is_right for row, _ in rows], float), np.array([each for _, each in rows])
    mean, scale = raw.mean(axis=0), raw.std(axis=0)
    inputs, penalty = np.column_stack([(raw - mean) / scale, np.ones(len(rows))]), min(_PENALTY, len(rows) / 100)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, penalised = inputs @ weights, np.append(weights[:-1], 0.0)
        value = worth @ (np.logaddexp(0, odds) - truth * odds) + penalty * penalised @ penalised / 2
        return float(value), inputs.T @ (worth * (1 / (1 + np.exp(-odds)) - truth)) + penalty * penalised

    bounds = [(None, 0) if name in AGAINST else (None, None) if name in EITHER_WAY else (0, None) for name in names]
    *weights, bias = minimize(loss, np.zeros(len(names) + 1), jac=True, bounds=[*bounds, (None, None)]).x
    plain = np.round(weights / scale, 4)
    kept = {name: weight for name, weight in zip(names, plain.tolist(), strict=True) if weight}
    return Calibrator(kept, round(float(bias - plain @ mean), 4))


def held_out(examples: Sequence[Example], stage: Stage) -> dict[Case, Outcome]:
    """Each case by a calibrator that has seen nothing of its document."""
    found = {}
    for part in range(_FOLDS):
        calibrator = fit([each for each in examples if _fold(each) != part], stage)
        for each in (each for each in examples if _fold(each) == part and stage in each.stages):
            rated = (Outcome(calibrator.probability(row.signals), row.is_right) for row in each.stages[stage])
            found[each.case] = max(rated, default=Outcome(0.0, False))
    return found


def with_thresholds(calibrator: Calibrator, pairs: list[tuple[Outcome, Outcome]], may_give_up: bool) -> Calibrator:
    """The widest at which stopping loses next to nothing. Each pair is an outcome now, and after all stages."""

    def harmless(ordered: list[tuple[Outcome, Outcome]]) -> Iterator[float]:
        lost = np.cumsum([last.gain > now.gain for now, last in ordered])
        allowed = lost <= _LOSS * len(pairs)
        return (round(now.probability, 3) for (now, _), is_allowed in zip(ordered, allowed, strict=True) if is_allowed)

    sure = min(harmless(sorted((each for each in pairs if each[0].probability >= LEAST), reverse=True)), default=1.0)
    hopeless = max(harmless(sorted(each for each in pairs if each[0].probability < LEAST)), default=0.0)
    return replace(calibrator, sure=sure, hopeless=hopeless * may_give_up)


def measure(outcomes: dict[Case, Outcome], source: str) -> dict[str, float | None]:
    """In percent. `sure` is the precision of the answers at 0.8 or more."""
    own = {case: outcome for case, outcome in outcomes.items() if case.source == source}
    shares = {
        "right": [outcome.gain > 0 for case, outcome in own.items() if case.answers],
        "refused": [not outcome.gain for case, outcome in own.items() if not case.answers],
        "precision": [each.is_right for each in own.values() if each.gain],
        "sure": [each.is_right for each in own.values() if each.probability >= 0.8],
    }
    return {name: round(100 * sum(each) / len(each)) if each else None for name, each in shares.items()}


def _graded_words(text: str) -> set[str]:
    return {classes("nationality").get(word) or lemma(word) for word in fold(text)} - (words("function") - {"one"})


def _fold(example: Example) -> int:
    return zlib.crc32(example.case.document.encode()) % _FOLDS
