"""The paper's measures, and their 95% confidence intervals."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hopstone.lab.benchmark.records import GRADES, Grade

_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Scores:
    """A row of Table 3. The names are the paper's, and the reverse of the usual ones.

    `p` is the share of all samples that are right, and `r` is the share of the answers given.
    """

    samples: int
    yes: int
    no: int
    not_given: int
    p: Estimate | None
    r: Estimate | None
    f1: Estimate | None


@dataclass(frozen=True)
class Spread:
    """A cell of Table 4. The deviation is a sample's, so it takes two values."""

    samples: int
    mean: float | None
    deviation: float | None


def scores(grades: Iterable[Grade]) -> Scores:
    """F1's interval joins the ends of the other two."""
    counts = Counter(grades)
    yes, no, not_given = (counts[grade] for grade in GRADES)
    p, r = share(yes, counts.total()), share(yes, yes + no)
    ends = zip(vars(p).values(), vars(r).values(), strict=True) if p and r else ()
    f1 = [float(statistics.harmonic_mean(pair)) for pair in ends]
    return Scores(counts.total(), yes, no, not_given, p, r, Estimate(*f1) if f1 else None)


def share(part: int, whole: int) -> Estimate | None:
    """With Wilson's interval, which holds for few samples and near 0 or 1."""
    if not whole:
        return None
    centre = (part + _Z**2 / 2) / (whole + _Z**2)
    half = _Z * math.sqrt(part * (whole - part) / whole + _Z**2 / 4) / (whole + _Z**2)
    return Estimate(part / whole, centre - half if part else 0.0, centre + half if part < whole else 1.0)


def spread(values: Sequence[int]) -> Spread:
    deviation = statistics.stdev(values) if len(values) > 1 else None
    return Spread(len(values), statistics.fmean(values) if values else None, deviation)


def spearman(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """Rho with average ranks, and Bonett and Wright's interval. None if either side never varies."""
    sides = list(zip(*pairs, strict=True))
    if not sides or any(len(set(side)) < 2 for side in sides):
        return None
    rho = max(-1.0, min(1.0, statistics.correlation(*map(_ranks, sides))))
    if len(pairs) < 4 or math.isclose(abs(rho), 1):
        return Estimate(rho, -1.0, 1.0)
    half = _Z * math.sqrt((1 + rho**2 / 2) / (len(pairs) - 3))
    return Estimate(rho, math.tanh(math.atanh(rho) - half), math.tanh(math.atanh(rho) + half))


def sign_test(wins: int, losses: int) -> float:
    """How often chance alone would give so uneven a split. On two runs' disagreements this is McNemar's exact test.

    >>> sign_test(5, 0), sign_test(3, 3)
    (0.0625, 1.0)
    """
    tail = sum(math.comb(wins + losses, fewer) for fewer in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << (wins + losses)))


def _ranks(values: Sequence[float]) -> list[float]:
    """
    >>> _ranks([7, 3, 7, 9])
    [2.5, 1.0, 2.5, 4.0]
    """
    rank, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank[value] = below + (count + 1) / 2
        below += count
    return [rank[value] for value in values]
