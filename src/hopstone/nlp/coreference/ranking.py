"""The ranking model, applied to the markables of one text."""

import numpy as np

from hopstone.models.transformer import Vectors
from hopstone.nlp.coreference import features, model
from hopstone.nlp.coreference.chains import Candidate
from hopstone.nlp.coreference.features import Scene
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.passages import EncodedText


class Ranking:
    """Training overrides `chances`, to see what the model would be asked, and to answer from the labels."""

    def __init__(self, text: EncodedText) -> None:
        self.text = text
        self._vectors: dict[Markable, Vectors] = {}
        self._states: dict[Markable, Vectors] = {}

    def chances(self, anaphor: Markable, candidates: list[Candidate], scene: Scene) -> list[float]:
        """The probability of each candidate, and last of nobody."""
        antecedents = [self._vector(markable) if markable else None for _, markable in candidates]
        described = self.described(anaphor, candidates, scene)
        return model.ranker().rank(self._vector(anaphor), [*antecedents, None], described)

    def described(self, anaphor: Markable, candidates: list[Candidate], scene: Scene) -> list[list[str]]:
        """Each feature counts twice: for any anaphor, and for one of this type."""
        rows = features.of_candidates(anaphor, candidates, scene)
        own = self._state(anaphor)
        cosines = [float(own @ self._state(markable)) if markable else 0.0 for _, markable in candidates]
        ranked = sorted(cosines, reverse=True)
        for row, cosine in zip(rows, cosines, strict=False):
            row += [f"cosine={round(12 * cosine)}", f"rank by cosine={min(ranked.index(cosine), 4)}"]
        return [row + [f"{anaphor.type}: {feature}" for feature in row] for row in rows]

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
