"""The ranking model, applied to the markables of one text."""

import numpy as np

from hopstone.models.transformer import Vectors
from hopstone.nlp.coreference import features, model
from hopstone.nlp.coreference.chains import Candidate
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.passages import EncodedText


class Ranking:
    """Training overrides `chances`, to see what the model would be asked, and to answer from the labels."""

    def __init__(self, text: EncodedText) -> None:
        self.text = text
        self._vectors: dict[Markable, Vectors] = {}
        self._states: dict[Markable, Vectors] = {}

    def chances(self, anaphor: Markable, candidates: list[Candidate], rows: list[list[str]]) -> list[float]:
        """The probability of each candidate, and last of nobody, given a row of features for each."""
        antecedents = [self._vector(markable) if markable else None for _, markable in candidates]
        described = self.described(anaphor, candidates, rows)
        return model.ranker().rank(self._vector(anaphor), anaphor.type, [*antecedents, None], described)

    def described(self, anaphor: Markable, candidates: list[Candidate], rows: list[list[str]]) -> list[list[str]]:
        """The rows, with how like the anaphor the encoder finds each candidate."""
        own = self._state(anaphor)
        cosines = [float(own @ self._state(markable)) if markable else 0.0 for _, markable in candidates]
        ranked = sorted(cosines, reverse=True)
        alike = [[f"cosine={round(12 * each)}", f"rank by cosine={min(ranked.index(each), 4)}"] for each in cosines]
        return [row + more for row, more in zip(rows, [*alike, []], strict=True)]

    def inputs(self, markable: Markable) -> tuple[Vectors, list[str]]:
        pair = (token.doc[token.i : token.i + 1] for token in (markable.head, markable.head.head))
        states = np.concatenate([self.text.states(markable.sentence, word)[0] for word in pair])
        return states, list(features.of_markable(markable))

    def _state(self, markable: Markable) -> Vectors:
        """Of unit length. The encoder makes a pronoun's somewhat like its antecedent's."""
        if markable not in self._states:
            state = self.text.states(markable.sentence, markable.span).mean(axis=0)
            self._states[markable] = state / (np.linalg.norm(state) or 1)
        return self._states[markable]

    def _vector(self, markable: Markable) -> Vectors:
        if markable not in self._vectors:
            self._vectors[markable] = model.ranker().represent(*self.inputs(markable))
        return self._vectors[markable]
