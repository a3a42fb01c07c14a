"""The entities around one end of a path, found with an effort that does not grow with the collection.

PILOT takes every entity of the end's documents. That suits letters and short articles. But a long document that names
someone in passing has hundreds of entities that have nothing to do with them, and only those near the name are taken.
"""

from dataclasses import dataclass

from hopstone.query.bridges.corpus import StoreCorpus
from hopstone.store.segments import Segment, Segments

MOST_DOCUMENTS = 40
_MOST_ENTITIES = 400  # after which no further document is opened
_LONG = 80  # things that a document speaks of
_MOST_PASSAGES = 10  # of a long document that is not about the end
_FAR = 0.4


@dataclass(frozen=True)
class Surroundings:
    """`entities` maps each to its nearness, and `elsewhere` is the nearness of any other.

    If they are `whole`, no other shares a document with the end.
    """

    entities: dict[str, float]
    elsewhere: float
    is_whole: bool

    def nearness(self, entity: str) -> float:
        return self.entities.get(entity, self.elsewhere)


def surroundings(segments: Segments, corpus: StoreCorpus, end: str) -> Surroundings:
    entities: dict[str, float] = {}
    elsewhere = 1.0
    for segment in corpus.documents(end, MOST_DOCUMENTS):
        if segments.size(segment) <= _LONG:
            entities |= dict.fromkeys(corpus.counts(segment), 1.0)
        else:
            elsewhere = _FAR
            entities = _in_long(segments, corpus, end, segment, entities)
        if len(entities) >= _MOST_ENTITIES:
            return Surroundings(entities, elsewhere, is_whole=False)
    return Surroundings(entities, elsewhere, elsewhere == 1 and len(corpus.shares(end)) <= MOST_DOCUMENTS)


def _in_long(
    segments: Segments, corpus: StoreCorpus, end: str, segment: Segment, found: dict[str, float]
) -> dict[str, float]:
    passages = list(dict.fromkeys(each.passage for each in corpus.occurrences(end, segment)))
    if corpus.is_about(segment, end):
        found = dict.fromkeys(corpus.counts(segment), _FAR) | found
    else:
        passages = passages[:_MOST_PASSAGES]
    return found | dict.fromkeys(segments.entities_in_passages(passages), 1.0)
