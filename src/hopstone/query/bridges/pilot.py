"""PILOT (Son et al., 2023, section 2): the bridging entities between a head and a tail.

The candidates are the entities of the head's and the tail's documents. Each one's own document is retrieved,
and dropped unless it mentions that entity. With a knowledge base, a candidate must also be connected there to both
the head and the tail. Equation 3 then scores a candidate e, whose own document is d:

    I(e) = (N(e, head document) + N(head, d)) * (N(e, tail document) + N(tail, d))

where N counts mentions. Nothing here knows of a store, so the same code can serve any corpus.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

D = TypeVar("D", bound=Hashable)


class Corpus(Protocol[D]):
    def counts(self, document: D) -> Mapping[str, int]:
        """How often the document mentions each of its entities: equation 2."""

    def retrieve(self, entity: str) -> D | None:
        """The document that is most about the entity."""


@dataclass(frozen=True)
class Bridge(Generic[D]):
    """An entity, the path of documents that it makes (equation 4), and its score (equation 3)."""

    entity: str
    head_document: D
    own_document: D
    tail_document: D
    score: int


def bridges(
    corpus: Corpus[D],
    head: str,
    tail: str,
    head_documents: Iterable[D],
    tail_documents: Iterable[D],
    connected: Callable[[str, str], bool] | None = None,
) -> list[Bridge[D]]:
    """Every candidate that scores above 0, best first, each with the pair of documents that suits it best.

    `connected(candidate, end)` says whether a knowledge base has a claim between the two, in either direction.
    """
    heads, tails = list(head_documents), list(tail_documents)
    if not heads or not tails:
        return []
    near_head, near_tail = _best_documents(corpus, heads), _best_documents(corpus, tails)
    found = []
    for entity in sorted((near_head.keys() | near_tail.keys()) - {head, tail}):
        if connected and not (connected(entity, head) and connected(entity, tail)):
            continue
        ends = (head, near_head.get(entity, heads[0])), (tail, near_tail.get(entity, tails[0]))
        if scored := bridge(corpus, entity, *ends):
            found.append(scored)
    return sorted(found, key=lambda each: -each.score)


def bridge(corpus: Corpus[D], entity: str, head: tuple[str, D], tail: tuple[str, D]) -> Bridge[D] | None:
    """One candidate between two ends, each given with a document of its own. None if it scores 0."""
    own = corpus.retrieve(entity)
    if own is None or not (counts := corpus.counts(own)).get(entity):
        return None
    score = math.prod(corpus.counts(document).get(entity, 0) + counts.get(end, 0) for end, document in (head, tail))
    return Bridge(entity, head[1], own, tail[1], score) if score else None


def _best_documents(corpus: Corpus[D], documents: list[D]) -> dict[str, D]:
    """For each entity, the document that mentions it most."""
    best: dict[str, tuple[int, D]] = {}
    for document in documents:
        for entity, count in corpus.counts(document).items():
            if entity not in best or count > best[entity][0]:
                best[entity] = count, document
    return {entity: document for entity, (_, document) in best.items()}
