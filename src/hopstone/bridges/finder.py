"""The ways from one entity to another, scored.

PILOT proposes the bridges. Its own score counts mentions, which favours hubs such as "American". The default
score is instead the product of how firmly each hop is stated and how particular each bridge is, so a bridge
that is mentioned once can win on what its sentences say.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.bridges import pilot
from hopstone.bridges.corpus import Between, StoreCorpus
from hopstone.bridges.hops import Hop, hops
from hopstone.bridges.retrieval import Retriever
from hopstone.bridges.scoring import is_area, particularity
from hopstone.entities.wikification import connections
from hopstone.errors import InputError
from hopstone.store import Store
from hopstone.store.graph import Known

_WEAKEST = 0.04  # a way that scores less is no connection
_UNSTATED = 0.5  # for the two being named together with no bridge and no fact
_ONE_DOCUMENT = 0.5  # for hops that all lie in one document, which a reader of it already sees
_PAST_ITS_OWN = 0.9  # for hops that miss the bridge's own document
_ON_THE_WAY = 0.3  # the least worth of a place that leads to the place around it
_TWO_BRIDGES = 0.4
_GOOD_ENOUGH = 0.4  # with such a way in hand, chains of two bridges are not sought
_FIRM = 0.5  # the least strength of each hop in such a chain
_IN_KNOWLEDGE_BASE = 1.3  # for each end that the knowledge base connects a bridge to
_MOST_DOCUMENTS, _MOST_BRIDGES, _MOST_NEIGHBOURS = 40, 40, 20


@dataclass(frozen=True)
class Way:
    score: float
    bridges: tuple[Known, ...]
    hops: tuple[Hop, ...]


class Finder:
    """What is read is remembered, so use one for a single query."""

    def __init__(
        self, store: Store, retriever: Callable[[], Retriever], score: Literal["default", "paper"], strict: bool
    ) -> None:
        if strict and store.knowledge.is_empty():
            raise InputError("The strict filter needs a knowledge base. Load one with `hopstone kb add` or `kb fetch`.")
        self._store, self._is_paper, self._is_strict = store, score == "paper", strict
        self._corpus = StoreCorpus(store, retriever)
        self._size = store.pieces.count()
        self._hops = functools.cache(functools.partial(hops, store, self._corpus))
        self._connected = connections(store)

    def ways(self, head: Known, tail: Known) -> list[Way]:
        """Best first. A sentence that states a fact about the two comes before any bridge."""
        ways = list(self._one_bridge(head, tail))
        best = max((way.score for way in ways), default=0)
        if direct := next(iter(self._hops(head.entity.id, tail.entity.id)), None):
            score = max(best, direct.strength) if direct.is_stated else _UNSTATED * direct.strength**2
            ways.insert(0, Way(score, (), (direct,)))
            best = max(best, score)
        if best < _GOOD_ENOUGH and not (self._is_paper or self._is_strict):
            ways += self._two_bridges(head, tail)
        return sorted((way for way in ways if way.score >= _WEAKEST), key=lambda way: -way.score)

    def _one_bridge(self, head: Known, tail: Known) -> Iterator[Way]:
        h, t = head.entity.id, tail.entity.id
        heads, tails = (self._corpus.documents(entity)[:_MOST_DOCUMENTS] for entity in (h, t))
        candidates = pilot.bridges(
            Between(self._corpus, h, t), h, t, heads, tails, self._ids_connected if self._is_strict else None
        )
        known = self._corpus.known(candidate.entity for candidate in candidates)
        candidates = [c for c in candidates if known[c.entity].entity.type not in ("date", "number")]
        if not self._is_paper:
            candidates.sort(key=lambda candidate: -self._particularity(known[candidate.entity]))
        for candidate in candidates[:_MOST_BRIDGES]:
            if way := self._through(head, (known[candidate.entity],), tail):
                visits_own = any(hop.document == candidate.own_document for hop in way.hops)
                score = candidate.score if self._is_paper else way.score * (1 if visits_own else _PAST_ITS_OWN)
                yield Way(score, way.bridges, way.hops)

    def _two_bridges(self, head: Known, tail: Known) -> Iterator[Way]:
        near_head, near_tail = self._neighbours(head), self._neighbours(tail)
        taken = {head, tail, *(set(near_head) & set(near_tail))}
        for pair in itertools.product(near_head, near_tail):
            way = self._through(head, pair, tail) if taken.isdisjoint(pair) else None
            if way and min(hop.strength for hop in way.hops) >= _FIRM:
                yield Way(_TWO_BRIDGES * way.score, way.bridges, way.hops)

    def _through(self, head: Known, bridges: tuple[Known, ...], tail: Known) -> Way | None:
        """The firmest hops from stop to stop, or None if two stops are never in one document."""
        stops = [known.entity.id for known in (head, *bridges, tail)]
        if not all(self._corpus.shared(*ends) for ends in itertools.pairwise(stops)):
            return None
        choices = itertools.product(*(self._hops(*ends)[:3] for ends in itertools.pairwise(stops)))
        chosen = max(choices, key=self._firmness, default=None)
        if chosen is None:
            return None
        support = sum(self._connected(bridge.entity, end.entity) for bridge in bridges for end in (head, tail))
        worth = math.prod(self._worth(bridge, chosen) for bridge in bridges)
        return Way(self._firmness(chosen) * worth * _IN_KNOWLEDGE_BASE**support, bridges, chosen)

    def _particularity(self, bridge: Known) -> float:
        return particularity(bridge, self._corpus.spread[bridge.entity.id], self._size)

    def _worth(self, bridge: Known, hops: tuple[Hop, ...]) -> float:
        """Two people are not connected by a city; but a city does lead from someone born there to its country."""
        is_stepping_stone = (
            is_area(bridge) and all(hop.is_stated for hop in hops) and any(hop.is_containment for hop in hops)
        )
        return max(self._particularity(bridge), _ON_THE_WAY * is_stepping_stone)

    def _neighbours(self, end: Known) -> list[Known]:
        """The most particular of the entities that a firm hop joins to this one."""
        documents = self._corpus.documents(end.entity.id)[:_MOST_NEIGHBOURS]
        near = self._corpus.known({entity for piece in documents for entity in self._corpus.counts(piece)})
        onward = (
            k for id, k in near.items() if self._corpus.spread[id] > 1 and k != end and self._particularity(k) > 0.3
        )
        ranked = sorted(onward, key=lambda known: (-self._particularity(known), known.entity.id))
        firm = (k for k in ranked if any(hop.strength >= _FIRM for hop in self._hops(end.entity.id, k.entity.id)))
        return list(itertools.islice(firm, _MOST_NEIGHBOURS))

    def _ids_connected(self, one: str, other: str) -> bool:
        known = self._store.graph.known([one, other])
        return self._connected(known[one].entity, known[other].entity)

    def _firmness(self, hops: tuple[Hop, ...]) -> float:
        is_one_document = len({self._corpus.fingerprint(hop.document) for hop in hops}) == 1
        return math.prod(hop.strength for hop in hops) * (_ONE_DOCUMENT if is_one_document else 1)
