"""Chains of two and three bridges: a beam search from both ends, over the entities that share a sentence or a fact.

Nearly any two people are a few steps apart through a town or a famous name, which tells nothing. So only particular
entities are stepped on, those that a fact leads to first.
"""

import functools
import itertools
from collections.abc import Callable, Iterator

from hopstone.query.bridges.corpus import StoreCorpus
from hopstone.store.graph import Known

_BEAM = 20  # neighbours of each end
_SPECIFIC = 0.3


class Chains:
    def __init__(self, corpus: StoreCorpus, specificity: Callable[[Known], float]) -> None:
        self._corpus, self._specificity = corpus, specificity
        self._company = functools.cache(corpus.company)
        self._neighbours = functools.cache(self._find_neighbours)

    def of_two(self, head: Known, tail: Known) -> list[tuple[Known, ...]]:
        """The most promising first."""
        return self._ranked(head, tail, (pair for pair in self._pairs(head, tail) if self._meet(*pair)))

    def of_three(self, head: Known, tail: Known) -> list[tuple[Known, ...]]:
        """None that a shorter chain cuts across."""
        chains = []
        near_an_end = self._company(head.entity.id).keys() | self._company(tail.entity.id).keys()
        for first, last in self._pairs(head, tail):
            if not self._meet(first, last):
                both = self._company(first.entity.id).keys() & self._company(last.entity.id).keys()
                middles = self._particular(both - near_an_end - {head.entity.id, tail.entity.id})
                chains += [(first, middle, last) for middle in middles]
        return self._ranked(head, tail, iter(chains))

    def _pairs(self, head: Known, tail: Known) -> Iterator[tuple[Known, Known]]:
        near_head, near_tail = self._neighbours(head), self._neighbours(tail)
        taken = {head, tail, *(set(near_head) & set(near_tail))}
        return (pair for pair in itertools.product(near_head, near_tail) if taken.isdisjoint(pair))

    def _meet(self, one: Known, other: Known) -> bool:
        return other.entity.id in self._company(one.entity.id) or one.entity.id in self._company(other.entity.id)

    def _find_neighbours(self, end: Known) -> list[Known]:
        company = self._company(end.entity.id)
        found = self._particular(set(company))
        return sorted(found, key=lambda each: (not company[each.entity.id], -self._specificity(each)))[:_BEAM]

    def _particular(self, ids: set[str]) -> list[Known]:
        self._corpus.spreads(ids)  # in one query
        return [each for each in self._corpus.known(sorted(ids)).values() if self._specificity(each) > _SPECIFIC]

    def _ranked(self, head: Known, tail: Known, chains: Iterator[tuple[Known, ...]]) -> list[tuple[Known, ...]]:
        def promise(bridges: tuple[Known, ...]) -> tuple[int, float]:
            steps = itertools.pairwise(each.entity.id for each in (head, *bridges, tail))
            stated = sum(self._is_stated(*step) for step in steps)
            return stated, sum(map(self._specificity, bridges))

        return sorted(chains, key=promise, reverse=True)

    def _is_stated(self, one: str, other: str) -> bool:
        return self._company(one).get(other, False) or self._company(other).get(one, False)
