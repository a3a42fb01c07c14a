"""How likely a text is to hold what a query asks for, judged by reading the two together."""

import functools

from hopstone.models import pins
from hopstone.models.transformer import Transformer

REPOSITORY = pins.RERANKER
_LENGTH, _LONGEST_QUERY, _OVERLAP = 512, 128, 64  # tokens


class Reranker:
    """A six-layer MiniLM tuned on MS MARCO. A text longer than its window is read in pieces, never clipped."""

    def __init__(self) -> None:
        self._model = Transformer(REPOSITORY, may_use_gpu=True)

    def score(self, query: str, text: str) -> float:
        """Log-odds, from about -11 for a text on another matter to 10 for one that answers."""
        opening, *asked, closing = self._model.tokenizer.encode(query).ids
        first = [opening, *asked[:_LONGEST_QUERY], closing]
        ids, room = self._model.tokenizer.encode(text).ids[1:-1], _LENGTH - len(first) - 1
        starts = range(0, max(len(ids) - _OVERLAP, 1), room - _OVERLAP)
        return max(float(self._model.run([*first, *ids[at : at + room], closing], len(first))[0, 0]) for at in starts)


@functools.cache
def reranker() -> Reranker:
    """The loaded model, shared within the process."""
    return Reranker()
