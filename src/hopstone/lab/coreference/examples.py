"""What the two models are trained on: the very questions that resolving a labelled text puts to them."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hopstone.english import classes
from hopstone.lab.coreference.alignment import Alignment
from hopstone.lab.coreference.labels import Labelled
from hopstone.models.transformer import Vectors
from hopstone.nlp.coreference import markables, resolve
from hopstone.nlp.coreference.chains import Candidate, Chain
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.coreference.model import Animacy, typed
from hopstone.nlp.coreference.ranking import Ranking
from hopstone.nlp.mentions import spans
from hopstone.nlp.passages import EncodedText

Inputs = tuple[Vectors, list[str]]


@dataclass(frozen=True)
class Choice:
    """An anaphor and its candidates, of which the last is nobody. Markables are indices into `Choices.markables`."""

    anaphor: int
    antecedents: list[int | None]
    features: list[list[str]]
    right: list[bool]


@dataclass
class Choices:
    markables: list[Inputs] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


def animacy_examples(labelled: Labelled, text: EncodedText) -> Iterator[tuple[Inputs, bool, bool | None]]:
    """Each name and noun, whether it is a person, and whether a woman, if a pronoun shows that."""
    alignment, said = Alignment(labelled), labelled.document.text
    genders = {
        gold.entity: gender == "female"
        for gold in labelled.mentions
        if (gender := classes("pronoun.gender").get(said[gold.start : gold.end].lower()))
    }
    for sentence in text.sentences:
        names = [name.full for name in spans.names(sentence.span, set())]
        nouns = markables.nouns(sentence, {token.i for name in names for token in name}) if labelled.complete else ()
        for span in (*names, *(noun.doc[noun.i : noun.i + 1] for noun in nouns)):
            gold = alignment.of_span(sentence, span)
            if gold or labelled.complete:
                inputs = Animacy.inputs(span, text.states(sentence, span))
                yield inputs, bool(gold and gold.is_person), genders.get(gold.entity) if gold else None


def ranking_examples(labelled: Labelled, text: EncodedText, follows_labels: bool) -> Choices:
    """The earlier choices in a text are made by its labels, or else by the model, which so learns to recover."""
    teacher = _Teacher(labelled, text, follows_labels)
    resolve(labelled.document, text, teacher)
    return teacher.found


class _Teacher(Ranking):
    def __init__(self, labelled: Labelled, text: EncodedText, follows_labels: bool) -> None:
        super().__init__(text)
        self._labelled, self._alignment, self._follows_labels = labelled, Alignment(labelled), follows_labels
        self._numbers: dict[Markable, int] = {}
        self._sizes = Counter(gold.entity for gold in labelled.mentions)
        self._firsts = {gold.entity: gold.start for gold in sorted(labelled.mentions, key=lambda gold: -gold.start)}
        self.found = Choices()

    def chances(self, anaphor: Markable, candidates: list[Candidate], rows: list[list[str]]) -> list[float]:
        right = self._right(anaphor, candidates)
        if right is not None and not all(right):
            antecedents = [*(self._number(markable) if markable else None for _, markable in candidates), None]
            plain = self.described(anaphor, candidates, rows)
            described = [row + [typed(anaphor.type, feature) for feature in row] for row in plain]
            self.found.choices.append(Choice(self._number(anaphor), antecedents, described, right))
        if not self._follows_labels:
            return super().chances(anaphor, candidates, rows)
        is_bearer = anaphor.type == "name" and not candidates[0].chain.referent.is_nameless
        chosen = right.index(True) if right else 0 if anaphor.type == "he" or is_bearer else len(candidates)
        return [float(at == chosen) for at in range(len(candidates) + 1)]

    def _right(self, anaphor: Markable, candidates: list[Candidate]) -> list[bool] | None:
        """Which candidates are right, and last whether nobody is. None if the labels do not tell."""
        labelled, gold = self._labelled, self._alignment.of(anaphor)
        nobody = [*(False for _ in candidates), True]
        if anaphor.type == "chain":
            votes = Counter(filter(None, map(self._entity, anaphor.members))).most_common(1)
            same = [bool(votes) and votes[0][0] in self._entities(chain) for chain, _ in candidates]
            return [*same, not any(same)] if votes and (labelled.complete or any(same)) else None
        if gold is None:
            is_speech = anaphor.type == "quotation" and anaphor.quotation and anaphor.quotation.end > anaphor.start + 40
            return nobody if labelled.complete and anaphor.type != "name" and not is_speech else None
        if labelled.unlike and anaphor.type == "he":
            return [*(not self._entities(chain) & {"A", "B"} for chain, _ in candidates), True]
        by_chain = [gold.entity in self._entities(chain) for chain, _ in candidates]
        by_name = [
            fits and not chain.referent.is_nameless for fits, (chain, _) in zip(by_chain, candidates, strict=True)
        ]
        by_markable = [self._entity(markable) == gold.entity for _, markable in candidates]
        preferred = (by_markable, by_chain) if anaphor.type == "quotation" else (by_name, by_chain, by_markable)
        if right := next(filter(any, preferred), None):
            return [*right, False]
        if anaphor.type == "name" and not candidates[0].chain.referent.is_nameless:
            is_known = all(self._entities(chain) for chain, _ in candidates) and self._sizes[gold.entity] > 1
            return nobody if is_known else None
        was_lost = anaphor.type in ("he", "you", "quotation") and self._firsts.get(gold.entity, gold.start) < gold.start
        return nobody if labelled.complete and not was_lost else None

    def _entity(self, markable: Markable | None) -> str | None:
        gold = markable and self._alignment.of(markable)
        return gold.entity if gold else None

    def _entities(self, chain: Chain) -> set[str]:
        """Whom a chain is of, going by its names or else by how it began, since a guess may have added others."""
        if chain.referent.is_subject and self._labelled.subject and not chain.referent.mentions:
            return {self._labelled.subject}
        names = (self._alignment.of_span(m.sentence, m.span) for m in chain.referent.mentions[:6] if m.form == "name")
        first = filter(None, map(self._entity, chain.markables[:3]))
        return {gold.entity for gold in names if gold} or set(itertools.islice(first, 1))

    def _number(self, markable: Markable) -> int:
        if markable not in self._numbers:
            self._numbers[markable] = len(self.found.markables)
            self.found.markables.append(self.inputs(markable))
        return self._numbers[markable]
