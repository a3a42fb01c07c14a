"""The paths between two names.

PILOT proposes the bridges. Its own score counts mentions, which favours hubs such as "American", so the default
score is instead the product of how firmly each hop is stated and how particular the bridge is.
"""

import itertools
import math
from dataclasses import dataclass
from typing import Literal

from hopstone.bridges import pilot
from hopstone.bridges.corpus import StoreCorpus
from hopstone.bridges.hops import Hop, hops
from hopstone.entities.lookup import look_up, with_nationality
from hopstone.errors import InputError
from hopstone.records import Connection, Path
from hopstone.store import Store
from hopstone.store.graph import Known

Score = Literal["default", "paper"]

P = dict(weakest=0.08, direct=0.6, same=0.5, page=1.5, place=0.3, thing=0.8, rare=1.0)
_MOST_BEARERS = 5  # of one name
_MOST_DOCUMENTS = 40  # of the head, and of the tail
_MOST_BRIDGES = 40  # whose sentences are read
_OTHER_BEARER = 0.8  # a less likely bearer of a name must connect this much better


@dataclass(frozen=True)
class _Way:
    score: float
    bridge: Known | None
    hops: tuple[Hop, ...]


def relate(store: Store, head: str, tail: str, k: int, score: Score) -> Connection:
    """Of the entities that the two names fit, the pair that connects best, with its `k` best paths."""
    heads, tails = (_bearers(store, name) for name in (head, tail))
    pairs = [(h, t) for h, t in itertools.product(heads, tails) if h != t]
    if not pairs:
        raise InputError(f'"{head}" and "{tail}" are both {heads[0].entity.name}. Give two different names.')
    finder = _Finder(store, score)
    options = [(h, t, finder.ways(h, t)) for h, t in pairs]

    def merit(option: tuple[Known, Known, list[_Way]]) -> float:
        h, t, ways = option
        return ways[0].score * _OTHER_BEARER ** ((h != heads[0]) + (t != tails[0])) if ways else 0

    first, last, ways = max(options, key=merit)
    return Connection(first.entity, last.entity, [_path(store, first, last, way) for way in ways[:k]], [])


def _bearers(store: Store, name: str) -> list[Known]:
    found = look_up(store, name)[:_MOST_BEARERS]
    return found + with_nationality(store, found)[:2]


def _path(store: Store, head: Known, tail: Known, way: _Way) -> Path:
    stops = [known.entity for known in (head, way.bridge, tail) if known]
    facts = (hop.as_fact(store, *ends) for hop, ends in zip(way.hops, itertools.pairwise(stops), strict=True))
    return Path(tuple(stops[1:-1]), tuple(facts), round(way.score, 3))


class _Finder:
    def __init__(self, store: Store, score: Score) -> None:
        self._store, self._score = store, score
        self._corpus = StoreCorpus(store)
        self._documents = store.documents.count()

    def ways(self, head: Known, tail: Known) -> list[_Way]:
        """Best first. A sentence that states a fact about the two comes before any bridge."""
        h, t = head.entity.id, tail.entity.id
        documents = (self._corpus.documents(entity)[:_MOST_DOCUMENTS] for entity in (h, t))
        candidates = pilot.bridges(self._corpus, h, t, *documents)
        known = self._store.graph.known(candidate.entity for candidate in candidates)
        candidates = [c for c in candidates if known[c.entity].entity.type not in ("date", "number")]
        if self._score == "default":
            candidates.sort(key=lambda candidate: -self._particularity(known[candidate.entity]))
        ways = [way for c in candidates[:_MOST_BRIDGES] if (way := self._through(h, t, c, known[c.entity]))]
        best = max((way.score for way in ways), default=0)
        for hop in hops(self._store, self._corpus, h, t)[:1]:
            if hop.fact:
                ways.insert(0, _Way(max(best, hop.strength), None, (hop,)))
            elif self._score == "default" or not ways:
                ways.append(_Way(P["direct"] * hop.strength**2, None, (hop,)))
        return sorted((way for way in ways if way.score >= P["weakest"]), key=lambda way: -way.score)

    def _through(self, head: str, tail: str, candidate: pilot.Bridge[int], bridge: Known) -> _Way | None:
        there, onward = (hops(self._store, self._corpus, candidate.entity, end) for end in (head, tail))

        def firmness(pair: tuple[Hop, Hop]) -> float:
            return pair[0].strength * pair[1].strength * (P["same"] if pair[0].document == pair[1].document else 1)

        pair = max(itertools.product(there, onward), key=firmness, default=None)
        if pair is None:
            return None
        score = candidate.score if self._score == "paper" else firmness(pair) * self._particularity(bridge)
        return _Way(score, bridge, pair)

    def _particularity(self, bridge: Known) -> float:
        """How much it means to share this entity: most for a person whom few documents name, nothing for a nationality."""
        entity = bridge.entity
        total = max(self._documents, 50)
        rarity = min(math.log(total / bridge.documents) / math.log(total / 2), 1.0)
        is_area = entity.type == "place" and not _is_building(entity.name)
        kind = (
            0.0 if entity.type == "group" else P["place"] if is_area else 1.0 if entity.type == "person" else P["thing"]
        )
        return kind * rarity ** P["rare"] / (1 if bridge.pages else P["page"])


def _is_building(name: str) -> bool:
    from hopstone.english import words
    from hopstone.names import fold

    return bool(words("building") & set(fold(name)[1:]))
