"""Ranking passages for a query.

"Where was the director of Ebb Tide born?" shares no word with the director's page. So the best passages are
taken as seeds, each entity that a seed mentions leads on to the passages about that entity, and such a
passage scores by how much of the query it and its seed cover together.
"""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hopstone.english.morphology import content_words, stem
from hopstone.english.names import fold
from hopstone.entities.lookup import Spotted, spot
from hopstone.models.encoder import encoder
from hopstone.query.search.index import Index, Mask, Places, Scores
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.graph import Known, Occurrence
from hopstone.store.texts import Passage

_OWN_PAGE, _MENTION = 0.6, 0.2  # added to a passage that is about a name in the query, or mentions it
_NEAR = 0.3  # the cosine from which a passage matches by its meaning alone
_LETTERS_A_PIECE = 3
_SEEDS = 5
_SAME_DOCUMENT, _MOST_CUTS = 0.9, 5  # for each better passage of the same document, up to so many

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
        self._words = list(dict.fromkeys(content_words(text) or folded))
        in_names = {word for name in self._names for word in folded[name.start : name.end]}
        self._stems = {stem(word) for word in self._words if word not in in_names}
        self._bm25 = index.bm25(self._words)
        self._best_bm25 = float(self._bm25.sum(axis=0).max(initial=1e-9))
        self._cosines = index.cosines(text)
        self._bonus = self._name_bonus()
        self._direct = self._bm25.sum(axis=0) / self._best_bm25 + self._cosines + self._bonus

    def worded(self) -> Mask:
        """The passages that have a word or a name of the query."""
        found: Mask = self._bm25.any(axis=0) | (self._bonus > 0)
        return found

    def matching(self) -> Mask:
        """Those, the passages that a hop reaches, and the ones that are near the query in meaning.

        Any string has a vector, so meaning counts only if the query has a real word: "xqzvwk" matches nothing.
        """
        found = self.worded()
        if found.any() or any(map(_looks_english, self._words)):
            found |= self._cosines >= _NEAR
        if found.any():
            found[list(self._reached)] = True
        return found & self._index.has_words

    def ranked(self, k: int, chosen: Mask | None = None) -> list[Ranked]:
        """The best `k` passages, of all or of those `chosen`. A greater `k` only adds to the end of the list.

        A document's further passages give way a little to other documents.
        """
        if not self._words:
            return []
        scores = self._direct.copy()
        scores[list(self._reached)] = [score for score, _ in self._reached.values()]
        places = np.arange(len(scores)) if chosen is None else np.flatnonzero(chosen)
        spread = _spread(scores[places], self._index.segments[places], k)
        best = ((int(places[at]), float(spread[at])) for at in _best(spread, k))
        return [Ranked(self._row(place), score, self._reached.get(place, (0, None))[1]) for place, score in best]

    def among(self, segments: Collection[int], k: int) -> list[Ranked]:
        """The best `k` passages of some segments. A word counts for as many of their passages as it rules out."""
        places = self._index.within(segments)
        bm25 = self._bm25[:, places]
        worded = (1 - (bm25 > 0).sum(axis=1, dtype=np.float32) / (len(places) + 1)) @ bm25
        scores = worded / worded.max(initial=1e-9) + self._cosines[places] + self._bonus[places]
        return [Ranked(self._row(places[at]), float(scores[at])) for at in _best(scores, k)]

    def _row(self, place: int) -> int:
        return int(self._index.passages[place])

    def _name_bonus(self) -> Scores:
        """For each name in the query, a bonus for the passages that mention it and a larger one for its own page.

        What a person says or writes counts as mentioning them, whether or not it has an "I".
        """
        index, total = self._index, np.zeros_like(self._cosines)
        for name in self._names:
            bonus = np.zeros_like(total)
            documents = sum(known.documents for known in name.entities)
            rarity = _rarity(documents, len(index.passages))
            ids = [known.entity.id for known in name.entities]
            bonus[index.places(self._store.texts.passages_spoken_by(ids))] = _MENTION * rarity
            if documents <= _COMMONEST_BRIDGE:
                bonus[index.places(row for _, row in self._store.graph.passages_mentioning(ids))] = _MENTION * rarity
            pages = [segment for _, segment in self._store.graph.segments_of(ids, pages_only=True)]
            bonus[index.within(pages)] = _OWN_PAGE * rarity
            total += bonus
        return total

    @functools.cached_property
    def _reached(self) -> dict[int, tuple[float, Known]]:
        """The places that score better by a hop, each with that score and the entity that the hop goes through."""
        hops = sorted(self._hops(_best(self._direct, _SEEDS)), key=lambda hop: -hop[1])
        return {place: (score, bridge) for place, score, bridge in reversed(hops)}

    def _hops(self, seeds: list[int]) -> Iterator[tuple[int, float, Known]]:
        index, graph = self._index, self._store.graph
        passages = self._store.texts.passages(map(self._row, seeds))
        occurrences = graph.occurrences_in_passages(passages)
        asked = {each.entity.id for name in self._names for each in name.entities}
        known = graph.known({each.entity for each in occurrences} - asked)
        bridges = {id: k for id, k in known.items() if k.documents > 1 and k.entity.type not in _NO_BRIDGES}
        targets = self._targets(bridges)
        for seed in (seed for seed in seeds if self._direct[seed] > 0):
            passage = passages[self._row(seed)]
            strength = float(self._direct[seed] ** 2 / self._direct[seeds[0]])
            for mention in (each for each in occurrences if each.passage == passage.id and each.entity in targets):
                bridge, places = bridges[mention.entity], np.array(list(targets[mention.entity]))
                rarity = _rarity(bridge.documents, len(index.passages))
                appeal = _ANY_HOP + self._pointing(mention, passage) + _A_PERSON * (bridge.entity.type == "person")
                weights = np.where(list(targets[mention.entity].values()), math.sqrt(rarity), _NOT_ITS_PAGE * rarity)
                scores = strength * np.tanh(weights * (appeal + self._contributions(places, seed)))
                counts = (scores > self._direct[places]) & (index.segments[places] != passage.segment)
                for place, score in zip(places[counts].tolist(), scores[counts].tolist(), strict=True):
                    yield place, score, bridge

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
            if (place := index.place(passage)) is not None:
                targets[entity][place] = False
        for entity, segment in graph.segments_of((id for id, known in bridges.items() if known.pages), pages_only=True):
            places = index.within([segment])
            for place in {places[0], places[self._direct[places].argmax()]} if len(places) else ():
                targets[entity][int(place)] = True
        return targets

    def _pointing(self, mention: Occurrence, passage: Passage) -> float:
        """Whether the query's own words stand just before the mention, as "directed by" does for "director"."""
        at = mention.start - passage.start
        before = fold(passage.text[max(at - _NEARBY, 0) : at])
        distances = [distance for distance, word in enumerate(reversed(before)) if stem(word) in self._stems]
        return _POINTED_AT / (1 + distances[0] / 4) if distances else 0.0


def _best(scores: Scores, count: int) -> list[int]:
    """The places of the highest scores, in order. Of equal ones, the first."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    places = np.flatnonzero(scores >= least)
    return list(places[np.argsort(-scores[places], kind="stable")[:count]].tolist())


def _spread(scores: Scores, segments: NDArray[np.int64], k: int) -> Scores:
    """The scores, each cut for every better one of its segment. Those that cannot be among the best `k` are left out.

    >>> _spread(np.float32([10, 20, 10]), np.int64([7, 7, 8]), 3).round().tolist()
    [9.0, 20.0, 10.0]
    """
    spread, count = np.full_like(scores, -np.inf), 3 * k
    while True:
        seen: Counter[int] = Counter()
        for at in (best := _best(scores, count)):
            spread[at] = scores[at] * _SAME_DOCUMENT ** (min(seen[segments[at]], _MOST_CUTS) * (scores[at] > 0))
            seen[segments[at]] += 1
        if count >= len(scores) or (spread[best] > scores[best[-1]]).sum() >= k:
            return spread
        count *= 4


def _looks_english(word: str) -> bool:
    """The encoder knows English in long pieces, and has to spell out anything else."""
    return len(word) >= _LETTERS_A_PIECE * encoder().count_pieces(word)


def _rarity(documents: int, total: int) -> float:
    """1 for an entity that only two documents mention, falling towards 0 for one that all do."""
    total = max(total, 100)
    return max(min(math.log(total / max(documents, 1)) / math.log(total / 2), 1.0), 0.0)
