"""Which document is an entity's own, with or without titles (PILOT, section 2.2.1).

The dense retriever finds passages on the right subject, but hardly tells "Hugh III of Burgundy" from his son, whose
page names him too. So its cosine is added to BM25, to how the document's opening words fit the name, and to whether
the entity layer takes the entity for the document's subject. Only a document's first passage is read.
"""

from collections.abc import Collection, Sequence

import numpy as np

from hopstone.english import words
from hopstone.english.names import fold, split_qualifier
from hopstone.entities.lookup import find
from hopstone.models.retriever import query_vector, shipped
from hopstone.models.transformer import Vectors
from hopstone.query.search.vectors import PassageVectors
from hopstone.store import Store

SHORTLIST = 10  # documents by cosine, and as many by BM25, have their openings read
_OPENING = 160  # characters
_FIRST_WORDS = 12
_SUBJECT = 2.0  # in the units of the mix, which are logits: being the subject makes a document e² times as likely


class Retriever:
    """The documents of one revision of a store, as rows. Keep one between queries."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._concordance = store.concordance()
        documents = self._concordance.documents
        self._openings = np.flatnonzero(np.diff(documents, prepend=-1))
        self.documents: list[int] = documents[self._openings].tolist()
        self._places = {document: place for place, document in enumerate(self.documents)}
        self._passages = self._concordance.passages[self._openings]
        self._vectors = PassageVectors(store, self._passages)

    def rank(self, name: str, documents: Sequence[int], pages: Collection[int] = ()) -> list[int]:
        """The documents, that most about the name first. `pages` are those known to have it as their subject.

        Documents that miss the shortlist come last, in the order given.
        """
        if len(documents) < 2:
            return list(documents)
        places = np.array([self._places[document] for document in documents])
        if len(places) == len(self.documents):
            cosines = self.cosines(query_vector(name))[places]
        else:
            cosines = PassageVectors(self._store, self._passages[places]).cosines(query_vector(name))
        bm25 = self.bm25(name)[places]
        is_page = np.isin(documents, list(pages))
        short = np.union1d(shortlist(cosines, bm25), np.flatnonzero(is_page))
        rows = self._passages[places[short]].tolist()
        read = map(self._store.texts.passages(rows).__getitem__, rows)
        openings = [f"{passage.title}. {passage.text}" if passage.title else passage.text for passage in read]
        scores = np.full(len(documents), -np.inf)
        scores[short] = evidence(name, openings, cosines[short], bm25[short]) @ shipped()["mix"]
        return [documents[at] for at in np.argsort(-(scores + _SUBJECT * is_page), kind="stable")]

    def search(self, name: str) -> list[int]:
        """All documents, ranked for a name that need not be an entity's."""
        entities = [known.entity.id for known in find(self._store, name)]
        pages = {each.document for each in self._store.graph.presence_of(entities, pages_only=True)}
        return self.rank(name, self.documents, pages)

    def cosines(self, query: Vectors) -> Vectors:
        """An element for each of `documents`."""
        return self._vectors.cosines(query)

    def bm25(self, name: str) -> Vectors:
        """An element for each of `documents`."""
        scores = np.zeros(len(self.documents), np.float32)
        for word in _name_words(name):
            scores += self._concordance.bm25(word)[self._openings]
        return scores


def shortlist(cosines: Vectors, bm25: Vectors) -> Sequence[int]:
    """The places of the best by either score."""
    count = min(SHORTLIST, len(cosines))
    return sorted({int(at) for scores in (cosines, bm25) for at in np.argpartition(-scores, count - 1)[:count]})


def evidence(name: str, openings: Sequence[str], cosines: Vectors, bm25: Vectors) -> Vectors:
    """A row for each document: its cosine, its BM25 as a share of the best, and `fit`."""
    fits = [fit(name, opening) for opening in openings]
    return np.column_stack([cosines, bm25 / (bm25.max() or 1), fits]).astype(np.float32)


def fit(name: str, opening: str) -> tuple[float, ...]:
    """How a text's opening fits a name, as four shares.

    They are how much of the name is in the first words, and how early; how far the text starts with the name, word
    for word; and whether it starts with a word of the name at all.

    >>> fit("Ada Vane (printer)", "Ada Mary Vane was a printer.")
    (1.0, 0.75, 0.5, 1.0)
    >>> fit("Ada Vane (printer)", "Tom Vane worked for Ada.")
    (1.0, 0.6, 0.0, 0.0)
    """
    wanted = _name_words(split_qualifier(name)[0])
    first = _name_words(opening[:_OPENING])[:_FIRST_WORDS]
    if not wanted or not first:
        return 0.0, 0.0, 0.0, 0.0
    delays = [max(first.index(word) - at, 0) for at, word in enumerate(wanted) if word in first]
    same = next((at for at, word in enumerate(wanted) if first[at : at + 1] != [word]), len(wanted))
    early = sum(1 / (1 + delay) for delay in delays)
    return len(delays) / len(wanted), early / len(wanted), same / len(wanted), float(first[0] in wanted)


def _name_words(text: str) -> list[str]:
    """The words that say which name it is. A name such as "The Who" keeps them all."""
    folded = fold(text)
    return [
        word for word in folded if word not in ("the", "a", "an", "of") and word not in words("honorific")
    ] or folded
