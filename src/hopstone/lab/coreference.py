"""Training the pronoun model, and measuring coreference on GAP and GUM."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from sklearn.feature_extraction import DictVectorizer
from spacy.tokens import Token

from hopstone.lab.coreference_data import GapCase, GumDocument, Offsets, read_biographies, read_gap, read_gum
from hopstone.nlp import pronouns
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.pronouns import Candidate
from hopstone.nlp.sentences import Sentence, split

KEPT_FOR_MEASURING = ("byron", "emperor", "dvorak", "jespersen")
WEIGHTS = Path(pronouns.__file__).parents[1] / "models" / "weights" / "coreference" / "pronouns.json"
_BIOGRAPHIES = 400
_ROUNDS = 2  # earlier pronouns that have no label are resolved by the previous round's model
_PENALTY = 0.7

_Example = list[tuple[list[str], bool]]
_Labeller = Callable[[int, Candidate], bool | None]


def train(data: Path, target: Path = WEIGHTS) -> dict[str, float]:
    """Learn the weights from `data`/coreference and `data`/docred.

    GAP has only hard cases, in which the person last spoken of is as often wrong as right. Ordinary prose
    stays with its protagonist, so biographies are added, with every pronoun of the subject's gender taken as theirs.
    """
    folder = data / "coreference"
    gum = [document for name in ("bio", "news") for document in read_gum(folder / f"gum-{name}.conllu.gz")]
    texts = [(split(d.text), _gum_labeller(d)) for d in gum if d.id not in KEPT_FOR_MEASURING]
    texts += [(split(case.text), _gap_labeller(case)) for case in read_gap(folder / "gap-development.tsv.gz")]
    biographies = itertools.islice(read_biographies(data / "docred" / "train_annotated.json.gz"), _BIOGRAPHIES)
    texts += [(split(text), _biography_labeller(text, name)) for text, name in biographies]
    weights: dict[str, float] = {}
    for _ in range(_ROUNDS):
        examples = [example for n, text in enumerate(texts) for example in _examples(*text, weights, n % 2 == 0)]
        weights = _fit(examples)
    target.write_text(json.dumps(weights, indent=0, sort_keys=True) + "\n", encoding="utf-8")
    return {"pronouns": len(examples), "weights": len(weights)}


def measure(data: Path) -> dict[str, float]:
    """GAP validation F1, and the share of GUM's pronouns and bare names that get the right person. No titles."""
    outcomes: Counter[tuple[bool, bool]] = Counter()
    for case in read_gap(data / "gap-validation.tsv.gz"):
        referent = _referent_at(resolve(split(case.text)), case.pronoun)
        outcomes.update((referent is not None and _is_named_at(referent, at), gold) for at, gold in case.names)
    right, wrong = outcomes[True, True], outcomes[True, False] + outcomes[False, True]
    kept = [d for d in read_gum(data / "gum-bio.conllu.gz") if d.id in KEPT_FOR_MEASURING]
    judged = [outcome for document in kept for outcome in _judge(document)]
    figures = {"gap_f1": 200 * right / (2 * right + wrong), "gum_right": 100 * np.mean([ok for _, ok in judged])}
    for form in ("pronoun", "surname"):
        of_form = [ok for kind, ok in judged if kind == form]
        figures |= {f"gum_{form}s": len(of_form), f"gum_{form}s_right": 100 * np.mean(of_form)}
    return {name: round(float(value), 1) for name, value in figures.items()}


def _judge(document: GumDocument) -> Iterable[tuple[str, bool]]:
    """Each he, she, his ... and bare name of someone whom the text names more fully elsewhere.

    It is right if the first full name of the referent that it was given is that same person's.
    """
    discourse = resolve(split(document.text))
    fully_named = {person for at, person in document.names.items() if at not in document.bare}
    for at, person in document.people.items():
        is_pronoun = document.text[slice(*at)].lower() in pronouns.GENDERS
        if (is_pronoun and person in document.names.values()) or (at in document.bare and person in fully_named):
            referent = _referent_at(discourse, at[0])
            names = [m for m in referent.mentions if m.form == "name"] if referent else []
            full = [m for m in names if len(m.span) > 1] or [
                m for m in names if is_pronoun or m.sentence.locate(m.span) != at
            ]
            given = _person_at(document, full[0].sentence.locate(full[0].span)) if full else None
            yield "pronoun" if is_pronoun else "surname", given == person


def _examples(
    sentences: list[Sentence], label: _Labeller, weights: dict[str, float], hides_subject: bool
) -> list[_Example]:
    """Few of users' documents open by naming their subject, so half of the texts have that clue hidden."""
    examples = []

    def shown(candidate: Candidate) -> list[str]:
        return [f for f in candidate.features if not (hides_subject and f.startswith("document's subject"))]

    def choose(sentence: Sentence, pronoun: Token, candidates: list[Candidate]) -> Candidate:
        labels = [label(sentence.places[pronoun.i][0], candidate) for candidate in candidates]
        if None not in labels and not any(labels):
            labels = [not (candidate.referent or candidate.head) for candidate in candidates]
        if None not in labels and any(labels):
            examples.append([(shown(c), bool(right)) for c, right in zip(candidates, labels, strict=True)])
        allowed = [c for c, right in zip(candidates, labels, strict=True) if right is not False] or candidates
        return max(allowed, key=lambda candidate: sum(weights.get(feature, 0.0) for feature in candidate.features))

    resolve(sentences, None, choose)
    return examples


def _gap_labeller(case: GapCase) -> _Labeller:
    def label(pronoun: int, candidate: Candidate) -> bool | None:
        if pronoun != case.pronoun:
            return None
        golds = [gold for at, gold in case.names if candidate.referent and _is_named_at(candidate.referent, at)]
        return any(golds) if golds else not any(gold for _, gold in case.names)

    return label


def _biography_labeller(text: str, name: Offsets) -> _Labeller:
    genders = {
        m.start(): pronouns.GENDERS[word]
        for m in re.finditer(r"\w+", text)
        if (word := m[0].lower()) in pronouns.GENDERS
    }
    usual = Counter(genders.values()).most_common(1)

    def label(pronoun: int, candidate: Candidate) -> bool | None:
        if not usual or genders.get(pronoun) != usual[0][0]:
            return None
        return candidate.referent is not None and _is_named_at(candidate.referent, name)

    return label


def _gum_labeller(document: GumDocument) -> _Labeller:
    def label(pronoun: int, candidate: Candidate) -> bool | None:
        person = _person_at(document, (pronoun, pronoun + 1))
        if person is None:
            return None
        if candidate.referent:
            mentions = [m for m in candidate.referent.mentions if m.form == "name"]
            return any(_person_at(document, m.sentence.locate(m.span)) == person for m in mentions[:3])
        return bool(candidate.head and _person_at(document, candidate.head[0].places[candidate.head[1].i]) == person)

    return label


def _fit(examples: list[_Example]) -> dict[str, float]:
    """Maximise the probability, under a softmax over each pronoun's candidates, of choosing a right one."""
    vectorizer = DictVectorizer()
    rows = csr_array(vectorizer.fit_transform(dict.fromkeys(f, 1) for example in examples for f, _ in example))
    right = np.array([is_right for example in examples for _, is_right in example])
    group = np.repeat(np.arange(len(examples)), [len(example) for example in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(rows @ weights)
        every, wanted = np.bincount(group, odds), np.bincount(group, odds * right)
        gradient = rows.T @ (odds / every[group] - odds * right / wanted[group])
        return np.log(every / wanted).sum() + _PENALTY * weights @ weights, gradient + 2 * _PENALTY * weights

    fitted = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(vectorizer.feature_names_, fitted, strict=True)}


def _referent_at(discourse: Discourse, offset: int) -> Referent | None:
    for sentence in (s for s in discourse.sentences if s.start <= offset < s.end):
        for mention in discourse.mentions(sentence):
            if offset in range(*sentence.locate(mention.span)):
                return mention.referent
    return None


def _is_named_at(referent: Referent, at: Offsets) -> bool:
    places = (mention.sentence.locate(mention.span) for mention in referent.mentions if mention.form == "name")
    return any(start < at[1] and at[0] < end for start, end in places)


def _person_at(document: GumDocument, at: Offsets) -> int | None:
    return next((person for (start, _), person in document.people.items() if at[0] <= start < at[1]), None)
