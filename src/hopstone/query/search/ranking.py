"""Ranking passages for a query.

"Where was the director of Ebb Tide born?" shares no word with the director's page. So the best passages are
taken as seeds, each entity that a seed mentions leads on to the passages about that entity, and such a
passage scores by how much of the query it and its seed cover together.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.entities.lookup import Spotted, spot
from hopstone.query.search.index import Index, Places, Scores
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.graph import Known, Occurrence
from hopstone.store.texts import Passage

_OWN_PAGE, _MENTION = 0.6, 0.2  # added to a passage that is about a name in the query, or mentions it
_KNOWN_WORD = 0.3  # the weight of a name's word among passages of documents that all have the name
_SEEDS = 5
_SAME_DOCUMENT = 0.9  # for each better passage of the same document

# What speaks for a hop. The sum is squashed below 1, so that what a seed leads to never outranks that seed.
_ANY_HOP, _POINTED_AT, _A_PERSON, _NEW_WORDS, _MEANING = 0.7, 0.3, 0.15, 1.0, 0.4
_NOT_ITS_PAGE = 0.85
_COMMONEST_BRIDGE = 30  # documents; an entity that more mention leads only to its own page
_NO_BRIDGES = (*VALUES, "group")
_NEARBY = 60  # characters before a mention, in which a word of the query points to it


@dataclass(frozen=True)
class Ranked:
    """A passage's row and score. If a hop reached it, `via` is the entity that it went through."""

    passage: int
    score: float
    via: Known | None = None


class Query:
    """A query, scored against every passage."""

    def __init__(self, store: Store, index: Index, text: str) -> None:
        self._store, self._index = store, index
        self._names: list[Spotted] = spot(store, text)
        folded = fold(text)
        self._words = list(dict.fromkeys(w for w in folded if w not in words("function"))) or list(
            dict.fromkeys(folded)
        )
        in_names = {word for name in self._names for word in folded[name.start : name.end]}
        self._cues = {_stem(word) for word in self._words if word not in in_names}
        self._bm25 = index.bm25(self._words)
        self._best_bm25 = float(self._bm25.sum(axis=0).max(initial=1e-9))
        self._cosines = index.cosines(text)
        self._bonus = self._name_bonus()
        self._direct = self._bm25.sum(axis=0) / self._best_bm25 + self._cosines + self._bonus
        self._weights = np.array([_KNOWN_WORD if word in in_names else 1.0 for word in self._words], np.float32)

    def ranked(self, k: int) -> list[Ranked]:
        """The best `k` passages. A document's further passages give way a little to other documents."""
        if not self._words:
            return []
        order = _best(self._direct, max(3 * k, 30))
        best = {place: Ranked(self._index.passages[place], float(self._direct[place])) for place in order}
        for place, hop in self._hops(order[:_SEEDS]):
            if hop.score > (best[place].score if place in best else self._direct[place]):
                best[place] = hop
        seen: dict[int, int] = defaultdict(int)
        spread = []
        for place, each in sorted(best.items(), key=lambda item: (-item[1].score, item[0])):
            document = int(self._index.pieces[place])
            spread.append(Ranked(each.passage, each.score * _SAME_DOCUMENT ** seen[document], each.via))
            seen[document] += 1
        return sorted(spread, key=lambda each: -each.score)[:k]

    def among(self, pieces: Collection[int], k: int) -> list[Ranked]:
        """The best `k` passages of pieces that all speak of the query's names, so that those count for less."""
        places = self._index.within(pieces)
        scores = self._weights @ self._bm25[:, places] / self._best_bm25 + self._cosines[places] + self._bonus[places]
        return [Ranked(self._index.passages[places[at]], float(scores[at])) for at in _best(scores, k)]

    def _name_bonus(self) -> Scores:
        """For each name in the query, a bonus for the passages that mention it and a larger one for its own page."""
        index, total = self._index, np.zeros_like(self._cosines)
        for name in self._names:
            bonus = np.zeros_like(total)
            documents = sum(known.documents for known in name.entities)
            rarity = _rarity(documents, len(index.passages))
            ids = [known.entity.id for known in name.entities]
            if documents <= _COMMONEST_BRIDGE:
                rows = (row for _, row in self._store.graph.passages_mentioning(ids))
                bonus[[index.places[row] for row in rows if row in index.places]] = _MENTION * rarity
            pages = [piece for _, piece in self._store.graph.pieces_of(ids, pages_only=True)]
            bonus[index.within(pages)] = _OWN_PAGE * rarity
            total += bonus
        return total

    def _hops(self, seeds: list[int]) -> Iterator[tuple[int, Ranked]]:
        """The passages that the seeds lead to, each with its place."""
        index, graph = self._index, self._store.graph
        passages = self._store.texts.passages(index.passages[seed] for seed in seeds)
        occurrences = graph.occurrences_in_passages(passages)
        asked = {each.entity.id for name in self._names for each in name.entities}
        known = graph.known({each.entity for each in occurrences} - asked)
        bridges = {id: k for id, k in known.items() if k.documents > 1 and k.entity.type not in _NO_BRIDGES}
        targets = self._targets(bridges)
        for seed in (seed for seed in seeds if self._direct[seed] > 0):
            passage = passages[index.passages[seed]]
            strength = float(self._direct[seed] ** 2 / self._direct[seeds[0]])
            for mention in (each for each in occurrences if each.passage == passage.id and each.entity in targets):
                bridge, places = bridges[mention.entity], np.array(list(targets[mention.entity]))
                rarity = _rarity(bridge.documents, len(index.passages))
                appeal = _ANY_HOP + self._pointing(mention, passage) + _A_PERSON * (bridge.entity.type == "person")
                weights = np.where(list(targets[mention.entity].values()), math.sqrt(rarity), _NOT_ITS_PAGE * rarity)
                scores = strength * np.tanh(weights * (appeal + self._contributions(places, seed)))
                counts = (scores > self._direct[places]) & (index.pieces[places] != passage.piece)
                for place, score in zip(places[counts].tolist(), scores[counts].tolist(), strict=True):
                    yield place, Ranked(index.passages[place], score, bridge)

    def _contributions(self, places: Places, seed: int) -> NDArray[np.float64]:
        """How much of the query each passage has that its seed lacks, and how near it is in meaning."""
        new_words = np.maximum(self._bm25[:, places] - self._bm25[:, [seed]], 0).sum(axis=0) / self._best_bm25
        return np.asarray(_NEW_WORDS * new_words + _MEANING * self._cosines[places], np.float64)

    def _targets(self, bridges: dict[str, Known]) -> dict[str, dict[int, bool]]:
        """For each entity the places of the passages that it leads to, and whether each is of its own page."""
        index, graph = self._index, self._store.graph
        targets: dict[str, dict[int, bool]] = defaultdict(dict)
        rare = (id for id, known in bridges.items() if known.documents <= _COMMONEST_BRIDGE)
        for entity, passage in graph.passages_mentioning(rare):
            if passage in index.places:
                targets[entity][index.places[passage]] = False
        for entity, piece in graph.pieces_of((id for id, known in bridges.items() if known.pages), pages_only=True):
            places = index.within([piece])
            for place in {places[0], places[self._direct[places].argmax()]} if len(places) else ():
                targets[entity][int(place)] = True
        return targets

    def _pointing(self, mention: Occurrence, passage: Passage) -> float:
        """Whether the query's own words stand just before the mention, as "directed by" does for "director"."""
        at = mention.start - passage.start
        before = fold(passage.text[max(at - _NEARBY, 0) : at])
        distances = [distance for distance, word in enumerate(reversed(before)) if _stem(word) in self._cues]
        return _POINTED_AT / (1 + distances[0] / 4) if distances else 0.0


def _best(scores: Scores, count: int) -> list[int]:
    """The places of the highest scores, in order. Of equal ones, the first."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    places = np.flatnonzero(scores >= least)
    return list(places[np.argsort(-scores[places], kind="stable")[:count]].tolist())


def _rarity(documents: int, total: int) -> float:
    """1 for an entity that only two documents mention, falling towards 0 for one that all do."""
    total = max(total, 100)
    return max(min(math.log(total / max(documents, 1)) / math.log(total / 2), 1.0), 0.0)


def _stem(word: str) -> str:
    return word[:5]
