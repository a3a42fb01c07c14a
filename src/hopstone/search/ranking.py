"""Ranking passages for a query.

"Where was the director of Ebb Tide born?" shares no word with the director's page. So the best passages are
taken as seeds, each entity that a seed mentions leads on to the passages about that entity, and such a
passage scores by how much of the query it and its seed cover together.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hopstone.english import words
from hopstone.entities.lookup import Spotted, spot
from hopstone.models.encoder import encoder
from hopstone.names import fold
from hopstone.search.index import Index, Scores
from hopstone.store import Store
from hopstone.store.graph import Known, Occurrence

P = dict(
    dense=1.0,
    page=0.6,
    mention=0.15,
    seeds=5,
    hop=0.9,
    sharp=2.0,
    nopage=0.6,
    cue=0.25,
    resid=0.3,
    rdense=0.3,
    decay=0.0,
    floor=0.55,
    person=0.1,
    back=0.0,
    second=0.0,
)
_COMMONEST_BRIDGE = 30  # documents; an entity that more mention leads only to its own page
_NEARBY = 60  # characters before a mention, in which a word of the query points to it


@dataclass(frozen=True)
class Ranked:
    """A passage's row and score. If a hop reached it, `via` is the entity and `seed` the passage that it came from."""

    passage: int
    score: float
    via: Known | None = None
    seed: int | None = None


class Query:
    """A query, scored against every passage."""

    def __init__(self, store: Store, index: Index, text: str) -> None:
        self._store, self._index = store, index
        self.names: list[Spotted] = spot(store, text)
        folded = fold(text)
        self._words = list(dict.fromkeys(w for w in folded if w not in words("function"))) or list(
            dict.fromkeys(folded)
        )
        in_names = {word for name in self.names for word in folded[name.start : name.end]}
        self._cues = {_stem(word) for word in self._words if word not in in_names}
        self._bm25 = index.bm25(self._words)
        self._best_bm25 = float(self._bm25.sum(axis=0).max(initial=1e-9))
        self._cosines = index.cosines(text)
        self._direct = self._bm25.sum(axis=0) / self._best_bm25 + P["dense"] * self._cosines + self._name_bonus()

    def ranked(self, k: int) -> list[Ranked]:
        """The best `k` passages. A document's further passages give way a little to other documents."""
        if not self._words:
            return []
        order = [int(place) for place in np.argsort(-self._direct, kind="stable")[: max(3 * k, 30)]]
        best = {place: Ranked(self._index.passages[place], float(self._direct[place])) for place in order}
        for place, hop in self._hops(order[: int(P["seeds"])]):
            if hop.score > (best[place].score if place in best else self._direct[place]):
                best[place] = hop
        seen: dict[int, int] = defaultdict(int)
        spread = []
        for place, each in sorted(best.items(), key=lambda item: (-item[1].score, item[0])):
            document = int(self._index.documents[place])
            spread.append(Ranked(each.passage, each.score * 0.9 ** seen[document], each.via, each.seed))
            seen[document] += 1
        return sorted(spread, key=lambda each: -each.score)[:k]

    def _name_bonus(self) -> Scores:
        """For each name in the query, a bonus for the passages that mention it and a larger one for its own page."""
        index, total = self._index, np.zeros_like(self._cosines)
        for name in self.names:
            bonus = np.zeros_like(total)
            documents = sum(known.documents for known in name.entities)
            rarity = _rarity(documents, len(index.passages))
            ids = [known.entity.id for known in name.entities]
            if documents <= _COMMONEST_BRIDGE:
                bonus[[index.places[each.passage] for each in self._store.graph.occurrences_of(ids)]] = (
                    P["mention"] * rarity
                )
            pages = [page.document for page in self._store.graph.presence_of(ids, pages_only=True)]
            bonus[np.isin(index.documents, pages)] = P["page"] * rarity
            total += bonus
        return total

    def _hops(self, seeds: list[int]) -> Iterator[tuple[int, Ranked]]:
        index, graph = self._index, self._store.graph
        passages = self._store.texts.passages(index.passages[seed] for seed in seeds)
        occurrences = graph.occurrences_in_passages(passages)
        known = graph.known({each.entity for each in occurrences})
        asked = {each.entity.id for name in self.names for each in name.entities}
        bridges = {
            id: k
            for id, k in known.items()
            if k.documents > 1 and k.entity.type not in ("date", "number", "group") and id not in asked
        }
        targets = self._targets(bridges)
        top = float(self._direct[seeds[0]]) if seeds else 0.0
        for seed in seeds:
            passage = passages[index.passages[seed]]
            pull: dict[str, float] = defaultdict(float)
            mentions = [each for each in occurrences if each.passage == passage.id and each.entity in bridges]
            for each in mentions:
                order = list(dict.fromkeys(m.entity for m in mentions)).index(each.entity)
                pull[each.entity] = max(
                    pull[each.entity], self._pull(each, passage.text, passage.start) - P["decay"] * min(order, 5)
                )
            strength = top * max(float(self._direct[seed]) / top, 0) ** P["sharp"] if top > 0 else 0
            for id, pointed in pull.items():
                bridge = bridges[id]
                rarity = _rarity(bridge.documents, len(index.passages))
                for place, is_page in targets[id].items():
                    if index.documents[place] != passage.document:
                        adds = float(np.maximum(self._bm25[:, place] - self._bm25[:, seed], 0).sum()) / self._best_bm25
                        fit = (
                            P["floor"]
                            + pointed
                            + P["person"] * (bridge.entity.type == "person")
                            + P["resid"] * adds
                            + P["rdense"] * float(self._cosines[place])
                        )
                        weight = rarity**0.5 if is_page else P["nopage"] * rarity
                        score = strength * P["hop"] * math.tanh(fit * weight * 1.3)
                        yield place, Ranked(index.passages[place], score, bridge, passage.id)

    def _targets(self, bridges: dict[str, Known]) -> dict[str, dict[int, bool]]:
        """For each entity the places of the passages that it leads to, and whether each is of its own page."""
        index, graph = self._index, self._store.graph
        targets: dict[str, dict[int, bool]] = defaultdict(dict)
        for each in graph.occurrences_of(id for id, known in bridges.items() if known.documents <= _COMMONEST_BRIDGE):
            targets[each.entity][index.places[each.passage]] = False
        for page in graph.presence_of((id for id, known in bridges.items() if known.pages), pages_only=True):
            places = np.flatnonzero(index.documents == page.document)
            for place in {places[0], places[self._direct[places].argmax()]}:
                targets[page.entity][int(place)] = True
        return targets

    def _pull(self, mention: Occurrence, text: str, offset: int) -> float:
        """Whether the query's own words stand just before the mention, as "directed by" does for "director"."""
        before = fold(text[max(mention.start - offset - _NEARBY, 0) : mention.start - offset])
        distances = [distance for distance, word in enumerate(reversed(before)) if _stem(word) in self._cues]
        return P["cue"] / (1 + distances[0] / 4) if distances else 0.0


def _rarity(documents: int, total: int) -> float:
    """1 for an entity that only two documents mention, falling towards 0 for one that all do."""
    total = max(total, 100)
    return max(min(math.log(total / max(documents, 1)) / math.log(total / 2), 1.0), 0.0)


def _stem(word: str) -> str:
    return word[:5]
