"""A window as the arrays that the relation network takes."""

import itertools
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopstone.models.transformer import Vectors
from hopstone.nlp.relations.features import LINK_FEATURES, REFERENT_FEATURES, WORD_FEATURES, Features, governors
from hopstone.nlp.relations.window import Link, Window

Inputs = dict[str, NDArray[Any]]
Numbering = Callable[[str], int | None]  # a feature's row in the network's tables; 0 and None stand for no feature
_STOPS = 4


def inputs(window: Window, states: Vectors, number: Numbering) -> Inputs:
    """The network's inputs by name, given a row of encoder `states` for each token. The window must have a link.

    | Name | A row for each | Holds |
    |---|---|---|
    | `states`, `vectors`, `word_features` | token | the encoder's state, spaCy's word vector, features |
    | `heads` | token | the position of its syntactic head |
    | `mentions` | mention | the positions of its start, end and head |
    | `owners` | mention | its referent |
    | `referent_features` | referent | features |
    | `links`, `link_features` | link | its two mentions, features |
    | `stops` | link | the positions of the words that join its mentions |
    """
    features, at = Features(window), window.position
    tokens = [(sentence, token) for sentence in window.sentences for token in sentence.span]
    spots = {mention: spot for spot, mention in enumerate(window.mentions)}
    hooks = {m: [at(m.sentence, t.i) for t in (*governors(m), m.head, m.head)[:2]] for m in window.mentions}

    def table(rows: Iterable[list[str]], width: int) -> NDArray[np.int64]:
        return _integers([number(feature) or 0 for feature in row] + [0] * (width - len(row)) for row in rows)

    def stops(link: Link) -> list[int]:
        if not link.path:
            return hooks[link.first] + hooks[link.second]
        inner = [token for token in link.path[1:-1] if token.dep_ != "conj" or token.pos_ != "PROPN"] or link.path
        chosen = inner if len(inner) <= _STOPS else [inner[0], *inner[1 - _STOPS :]]
        return [at(link.first.sentence, token.i) for token in itertools.islice(itertools.cycle(chosen), _STOPS)]

    return {
        "states": states,
        "vectors": _word_vectors(window),
        "word_features": table(features.words(), WORD_FEATURES),
        "heads": _integers(at(sentence, token.head.i) for sentence, token in tokens),
        "mentions": _integers([at(m.sentence, i) for i in (m.span.start, m.span.end, m.head.i)] for m in spots),
        "owners": _integers(window.referents[mention.referent] for mention in spots),
        "referent_features": table(features.referents(), REFERENT_FEATURES),
        "links": _integers((spots[link.first], spots[link.second]) for link in window.links),
        "link_features": table(map(features.link, window.links), LINK_FEATURES),
        "stops": _integers(map(stops, window.links)),
    }


def _word_vectors(window: Window) -> Vectors:
    table = window.sentences[0].span.vocab.vectors
    rows = _integers(table.key2row.get(token.orth, -1) for sentence in window.sentences for token in sentence.span)
    vectors: Vectors = np.asarray(table.data)[rows] * (rows >= 0)[:, None]
    return vectors


def _integers(rows: Iterable[Any]) -> NDArray[np.int64]:
    return np.array(list(rows), np.int64)
