"""Shares of cases that came out right, and the cases that did not."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.api.collection import Collection
from hopstone.records import Quote


class Miss(NamedTuple):
    case: str
    expected: object
    given: object


class Scores:
    """Each figure is the mean of what is counted under its name, as a percentage."""

    def __init__(self) -> None:
        self._counted: dict[str, list[float]] = defaultdict(list)
        self.misses: list[Miss] = []

    def count(self, figure: str, *outcomes: float) -> None:
        if outcomes:
            self._counted[figure] += outcomes

    def judge(self, figure: str, is_right: bool, miss: Miss) -> None:
        self.count(figure, is_right)
        self.misses += [] if is_right else [miss]

    def count_quotes(self, collection: Collection, quotes: Iterable[Quote]) -> None:
        """Whether each is a slice of its document's stored text."""
        self.count("quoted", *(collection.text(each.document)[each.start : each.end] == each.text for each in quotes))

    def mean(self, figure: str) -> float:
        outcomes = self._counted[figure]
        return sum(outcomes) / len(outcomes)

    def figures(self) -> dict[str, tuple[float, int]]:
        """Each with the number of outcomes that it rests on."""
        return {name: (round(100 * self.mean(name), 1), len(each)) for name, each in sorted(self._counted.items())}
