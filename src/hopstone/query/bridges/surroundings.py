"""The entities around one end of a path, found with an effort that does not grow with the collection.

PILOT takes every entity of the end's documents. That suits letters and short articles. But a long document that names
someone in passing has hundreds of entities that have nothing to do with them, and only those near the name are taken.
"""

from dataclasses import dataclass

from hopstone.query.bridges.corpus import StoreCorpus
from hopstone.store.pieces import Piece, Pieces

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


def surroundings(pieces: Pieces, corpus: StoreCorpus, end: str) -> Surroundings:
    entities: dict[str, float] = {}
    elsewhere = 1.0
    for piece in corpus.documents(end, MOST_DOCUMENTS):
        if pieces.size(piece) <= _LONG:
            entities |= dict.fromkeys(corpus.counts(piece), 1.0)
        else:
            elsewhere = _FAR
            entities = _in_long(pieces, corpus, end, piece, entities)
        if len(entities) >= _MOST_ENTITIES:
            return Surroundings(entities, elsewhere, is_whole=False)
    return Surroundings(entities, elsewhere, elsewhere == 1 and len(corpus.shares(end)) <= MOST_DOCUMENTS)


def _in_long(pieces: Pieces, corpus: StoreCorpus, end: str, piece: Piece, found: dict[str, float]) -> dict[str, float]:
    passages = list(dict.fromkeys(each.passage for each in corpus.occurrences(end, piece)))
    if corpus.is_about(piece, end):
        found = dict.fromkeys(corpus.counts(piece), _FAR) | found
    else:
        passages = passages[:_MOST_PASSAGES]
    return found | dict.fromkeys(pieces.entities_in_passages(passages), 1.0)
