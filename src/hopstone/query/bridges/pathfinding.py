"""The multi-hop paths from one entity to another, scored.

PILOT decides what is a bridge. Its own score counts mentions, which favours hubs such as "American". The default
score is instead the product of how firmly each hop is stated and how specific each bridge is, so a bridge
that is mentioned once can win on what its sentences say.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.entities.wikification import connections
from hopstone.errors import InputError
from hopstone.query.bridges import pilot
from hopstone.query.bridges.chains import Chains
from hopstone.query.bridges.corpus import Between, StoreCorpus
from hopstone.query.bridges.hops import Hop, hops
from hopstone.query.bridges.retrieval import Retriever
from hopstone.query.bridges.scoring import is_area, specificity
from hopstone.query.bridges.surroundings import MOST_DOCUMENTS, surroundings
from hopstone.query.scope import Scope
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.graph import Known
from hopstone.store.segments import Segment

_WEAKEST = 0.04  # a path that scores less is no connection
_UNSTATED = 0.5  # for the two being named together with no bridge and no fact
_ONE_DOCUMENT = 0.5  # for hops that all lie in one document, which a reader of it already sees
_PAST_ITS_OWN = 0.9  # for hops that miss the bridge's own document
_ON_THE_WAY = 0.3  # the least worth of a place that leads to the place around it
_NAMELESS = 0.4  # for a narrator with no name, or someone known only by a description
_TWO_BRIDGES, _THREE_BRIDGES = 0.4, 0.1  # a chain's discount; so with a path that scores as much, it is not sought
_WEAKEST_CHAIN = 0.06  # before that discount
_FIRM = 0.5  # the least strength of each hop in such a chain
_IN_KNOWLEDGE_BASE = 1.3  # for each end that the knowledge base connects a bridge to
_MOST_BRIDGES, _MOST_CHAINS = 40, 12


@dataclass(frozen=True)
class ScoredPath:
    score: float
    bridges: tuple[Known, ...]
    hops: tuple[Hop, ...]


class PathFinder:
    """What is read is remembered, so use one for a single query."""

    def __init__(
        self,
        store: Store,
        retriever: Callable[[], Retriever],
        score: Literal["default", "paper"],
        strict: bool,
        scope: Scope,
    ) -> None:
        if strict and store.knowledge.is_empty():
            raise InputError("The strict filter needs a knowledge base. Load one with `hopstone kb add` or `kb fetch`.")
        self._store, self._is_paper, self._is_strict = store, score == "paper", strict
        self._corpus = StoreCorpus(store, retriever, scope)
        self._size = store.current(_count_segments)
        self._hops = functools.cache(functools.partial(hops, self._corpus))
        self._around = functools.cache(functools.partial(surroundings, store.segments, self._corpus))
        self._chains = Chains(self._corpus, self._specificity)
        self._specificities: dict[str, float] = {}
        self._bounds: dict[str, float] = {}
        self._ceiling = math.inf if self._is_paper else 1 if store.knowledge.is_empty() else _IN_KNOWLEDGE_BASE**2
        self._connected = connections(store)

    def paths(self, head: Known, tail: Known, wanted: int, least: float = 0.0) -> list[ScoredPath]:
        """The `wanted` best and perhaps more, in order. Those that would score under `least` may be missed.

        A sentence that states a fact about the two comes before any bridge.
        """
        if least >= self._ceiling:
            return []
        if self._is_paper:
            paths = list(self._as_in_the_paper(head, tail))
        else:
            paths = self._one_bridge(head, tail, wanted, max(least, _WEAKEST))
        best = max((path.score for path in paths), default=0)
        if direct := next(iter(self._hops(head.entity.id, tail.entity.id)), None):
            score = max(best, direct.strength) if direct.is_stated else _UNSTATED * direct.strength**2
            paths.insert(0, ScoredPath(score, (), (direct,)))
        paths = [path for path in paths if path.score >= _WEAKEST]
        for chains, discount in ((self._chains.of_two, _TWO_BRIDGES), (self._chains.of_three, _THREE_BRIDGES)):
            could_win = max([least, *(path.score for path in paths)]) < discount
            if could_win and not (self._is_paper or self._is_strict):
                paths += self._along(head, chains(head, tail), tail, discount)
        return sorted(paths, key=lambda path: -path.score)

    def is_in_scope(self, known: Known) -> bool:
        return self._corpus.is_in_scope(known.entity.id)

    def _as_in_the_paper(self, head: Known, tail: Known) -> Iterator[ScoredPath]:
        h, t = head.entity.id, tail.entity.id
        heads, tails = (self._corpus.documents(entity, MOST_DOCUMENTS) for entity in (h, t))
        candidates = pilot.bridges(
            Between(self._corpus, h, t), h, t, heads, tails, self._ids_connected if self._is_strict else None
        )
        known = self._corpus.known(candidate.entity for candidate in candidates)
        for candidate in [c for c in candidates if known[c.entity].entity.type not in VALUES][:_MOST_BRIDGES]:
            if path := self._through(head, (known[candidate.entity],), tail):
                yield ScoredPath(candidate.score, path.bridges, path.hops)

    def _one_bridge(self, head: Known, tail: Known, wanted: int, least: float) -> list[ScoredPath]:
        """Retrieving a bridge's own document costs most, so PILOT is asked about the best paths alone."""
        h, t = head.entity.id, tail.entity.id
        between = Between(self._corpus, h, t)
        found: list[ScoredPath] = []
        for candidate, bound in itertools.islice(self._candidates(head, tail, least), _MOST_BRIDGES):
            is_outdone = bound < least or sum(each.score > bound for each in found) >= wanted
            if not is_outdone and (path := self._through(head, (candidate,), tail)):
                found.append(path)
        kept: list[ScoredPath] = []
        for path in sorted(found, key=lambda path: -path.score):
            if path.score < least or sum(each.score >= path.score for each in kept) >= wanted:
                break
            id = path.bridges[0].entity.id
            if bridge := pilot.bridge(between, id, (h, self._document_with(h, id)), (t, self._document_with(t, id))):
                visits_own = any(hop.document == bridge.own_document for hop in path.hops)
                kept.append(ScoredPath(path.score * (1 if visits_own else _PAST_ITS_OWN), path.bridges, path.hops))
        return kept

    def _candidates(self, head: Known, tail: Known, least: float) -> Iterator[tuple[Known, float]]:
        """The most specific and nearest first, each with about the best score that a path through it could have."""
        ends = head.entity.id, tail.entity.id
        ours, theirs = map(self._around, ends)
        ids = sorted((ours.entities.keys() | theirs.entities.keys()) - set(ends))
        ids = [id for id in ids if all(id in each.entities for each in (ours, theirs) if each.is_whole)]
        least_spread = 1 if self._corpus.shared(*ends) else 2
        ids = [id for id, spread in self._corpus.spreads(ids).items() if spread >= least_spread]
        known = self._corpus.known(ids)
        ids = [id for id in ids if self._upper_bound(known[id]) >= least]
        for end, around in zip(ends, (ours, theirs), strict=True):
            met = self._corpus.met_by(end, [id for id in ids if id not in around.entities])
            ids = [id for id in ids if id in around.entities or id in met]
        ids.sort(key=lambda id: -self._specificity(known[id]) * ours.nearness(id) * theirs.nearness(id))
        for each in (known[id] for id in ids):
            is_allowed = not self._is_strict or all(self._connected(each.entity, end.entity) for end in (head, tail))
            if is_allowed:
                nearness = ours.nearness(each.entity.id) * theirs.nearness(each.entity.id)
                yield each, self._upper_bound(each) * nearness

    def _upper_bound(self, bridge: Known) -> float:
        """The most that it could be worth."""
        id = bridge.entity.id
        if id not in self._bounds:
            worth = max(self._if_stated(bridge, bridge.entity.type == "person"), _ON_THE_WAY * is_area(bridge))
            self._bounds[id] = worth * (_IN_KNOWLEDGE_BASE**2 if bridge.entity.qid else 1)
        return self._bounds[id]

    def _document_with(self, end: str, bridge: str) -> Segment:
        """Of an end's documents, one that mentions the bridge, if any does."""
        documents, shared = self._corpus.documents(end, MOST_DOCUMENTS), set(self._corpus.shared(end, bridge))
        return next((each for each in documents if each in shared), documents[0])

    def _along(
        self, head: Known, chains: list[tuple[Known, ...]], tail: Known, discount: float
    ) -> Iterator[ScoredPath]:
        """Each hop of a chain must be firm. With three bridges, facts must state all the hops but one."""
        for bridges in chains[:_MOST_CHAINS]:
            path = self._through(head, bridges, tail)
            if path and path.score >= _WEAKEST_CHAIN and min(hop.strength for hop in path.hops) >= _FIRM:
                loose = sum(not hop.is_stated for hop in path.hops)
                if len(bridges) == 2 or loose <= 1:
                    yield ScoredPath(discount * path.score, path.bridges, path.hops)

    def _through(self, head: Known, bridges: tuple[Known, ...], tail: Known) -> ScoredPath | None:
        """The firmest hops from stop to stop, or None if two stops are never in one document."""
        stops = [known.entity.id for known in (head, *bridges, tail)]
        if not all(self._corpus.shared(*ends) for ends in itertools.pairwise(stops)):
            return None
        choices = itertools.product(*(self._hops(*ends)[:3] for ends in itertools.pairwise(stops)))
        chosen = max(choices, key=self._strength, default=None)
        if chosen is None:
            return None
        support = sum(self._connected(bridge.entity, end.entity) for bridge in bridges for end in (head, tail))
        worth = math.prod(self._worth(bridge, chosen) for bridge in bridges)
        return ScoredPath(self._strength(chosen) * worth * _IN_KNOWLEDGE_BASE**support, bridges, chosen)

    def _specificity(self, bridge: Known) -> float:
        id = bridge.entity.id
        if id not in self._specificities:
            self._specificities[id] = specificity(bridge, self._corpus.spread(id), self._size)
        return self._specificities[id]

    def _if_stated(self, bridge: Known, share: float) -> float:
        """Someone whom many documents name is often met by chance, but not in the `share` of hops that facts state."""
        return specificity(bridge, self._corpus.spread(bridge.entity.id) ** (1 - share), self._size)

    def _worth(self, bridge: Known, hops: tuple[Hop, ...]) -> float:
        """Two people are not connected by a city; but a city does lead from someone born there to its country."""
        stated = sum(hop.is_stated for hop in hops) / len(hops)
        if not bridge.has_name:
            return _NAMELESS * self._specificity(bridge) * bool(stated)
        if bridge.entity.type == "person":
            return self._if_stated(bridge, stated)
        is_stepping_stone = (
            is_area(bridge) and all(hop.is_stated for hop in hops) and any(hop.is_containment for hop in hops)
        )
        return max(self._specificity(bridge), _ON_THE_WAY * is_stepping_stone)

    def _ids_connected(self, one: str, other: str) -> bool:
        known = self._store.graph.known([one, other])
        return self._connected(known[one].entity, known[other].entity)

    def _strength(self, hops: tuple[Hop, ...]) -> float:
        is_one_document = len({self._corpus.fingerprint(hop.document) for hop in hops}) == 1
        return math.prod(hop.strength for hop in hops) * (_ONE_DOCUMENT if is_one_document else 1)


def _count_segments(store: Store) -> int:
    return store.segments.count()
