"""Training the default AMR parser.

The parser runs its own rules over each training sentence up to a decision, and the gold data says what that decision
should have been. So the models see in training exactly the trees that they will see in use, spaCy's errors included.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hopstone.amr import entity_types, roles, stages
from hopstone.amr.classifier import Classifier, Floats, embed
from hopstone.amr.concepts import Lexicon, Reading, choose_concepts, context
from hopstone.amr.model import Model
from hopstone.amr.rules.gazetteer import KIND_TYPES
from hopstone.amr.tree import Node
from hopstone.lab.amr import data as amr_data
from hopstone.lab.amr import lexicon as amr_lexicon
from hopstone.lab.amr.alignment import Gold, align
from hopstone.lab.amr.data import CORPORA, GoldGraph, Proposition
from hopstone.lab.amr.learning import Choice, Example, fit_classifier, fit_ranker
from hopstone.lab.datasets import read_text
from hopstone.models.syntax import pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parses = Mapping[str, "Doc"]

_ADJUNCTS = {
    "ARGM-ADJ": ":mod",
    "ARGM-TMP": ":time",
    "ARGM-LOC": ":location",
    "ARGM-MNR": ":manner",
    "ARGM-PRP": ":purpose",
    "ARGM-CAU": ":ARG1-of cause-01 :ARG0",
    "ARGM-DIR": ":direction",
    "ARGM-COM": ":accompanier",
}
_RAREST_ROLE = 8
_RAREST_TYPE = 4
_SCIENTIFIC_TYPES = {"protein", "protein-segment", "enzyme", "gene", "small-molecule", "natural-object", "planet"}


def train_amr(data: Path, folder: Path) -> None:
    """Learn the parser's weights from `data`/amr and `data`/propbank, and write them to `folder`."""
    graphs, propositions = list(amr_data.gold_graphs(data)), list(amr_data.propositions(data))
    fit(data, graphs, propositions, parse_all([*graphs, *propositions])).save(folder)


def parse_all(sentences: Iterable[GoldGraph | Proposition]) -> Parses:
    texts = list(dict.fromkeys(sentence.text for sentence in sentences))
    return dict(zip(texts, pipeline().pipe(texts), strict=True))


def fit(data: Path, graphs: Sequence[GoldGraph], propositions: Sequence[Proposition], parses: Parses) -> Model:
    """A model of these sentences. `data` supplies the frames and the word lists."""
    frames = amr_lexicon.frames(data)
    propositions = [proposition for proposition in propositions if proposition.frame in frames]
    vectors = np.asarray(pipeline().vocab.vectors.data)
    trees = [(stages.content_words(parses[g.text][:]), Gold(g.graph), CORPORA[g.corpus]) for g in graphs]
    predicates = list(_predicates(propositions, parses))
    lexicon = _fit_lexicon(amr_lexicon.listed_readings(data, frames), trees, predicates)
    types = _fit(list(_type_examples(trees, data)), vectors, epochs=12)
    for top in [*(top for top, _, _ in trees), *(top for top, _, _ in predicates)]:
        entity_types.choose_types(top, types, vectors)
    edges = [edge for top, gold, weight in trees for edge in _gold_roles(top, gold, weight, lexicon)]
    edges += [
        edge for top, word, proposition in predicates for edge in _propbank_roles(top, word, proposition, lexicon)
    ]
    return Model(lexicon, types, roles.RoleModel(_fit(_role_examples(edges, frames), vectors, epochs=5), frames))


def _fit(examples: Sequence[Example], vectors: Floats, epochs: int) -> Classifier:
    return fit_classifier(examples, embed(vectors, [example.vector for example in examples]), epochs)


def _open_words(top: Node) -> list[Node]:
    return [node for node in top.descendants() if not node.concept and not node.antecedent]


def _predicates(propositions: Sequence[Proposition], parses: Parses) -> Iterator[tuple[Node, Node, Proposition]]:
    for proposition in propositions:
        top = stages.content_words(parses[proposition.text][:])
        for word in _open_words(top):
            if word.start == proposition.start:
                yield top, word, proposition


def _fit_lexicon(
    sources: amr_lexicon.Sources,
    trees: Sequence[tuple[Node, Gold, float]],
    predicates: Sequence[tuple[Node, Node, Proposition]],
) -> Lexicon:
    amr_lexicon.add_observed_readings(sources, [(_open_words(top), gold) for top, gold, weight in trees if weight >= 1])
    keys = Lexicon(dict.fromkeys(sources, ()), {})
    attested = Counter((keys.key(word), proposition.frame) for _, word, proposition in predicates)
    lexicon = Lexicon(amr_lexicon.with_traits(sources, attested), {})
    choices = [choice for top, gold, weight in trees for choice in _gold_choices(top, gold, weight, lexicon)]
    for _, word, proposition in predicates:
        senses = [
            reading for reading in lexicon.candidates(word) if reading[0][-1:].isdigit() and " " not in reading[0]
        ]
        if any(sense[0] == proposition.frame for sense in senses):
            choices.append(Choice(context(word), senses, [proposition.frame], _weight(proposition, senses)))
    weights = fit_ranker([choice for choice in choices if len(choice.readings) > 1])
    readings = {key: [[r[0], *(t for t in r[1:] if t in weights)] for r in rs] for key, rs in lexicon.readings.items()}
    return Lexicon(readings, weights)


def _weight(proposition: Proposition, senses: Sequence[Reading]) -> float:
    """PropBank illustrates a rare sense as often as a common one, and the common one usually has the lowest number."""
    if proposition.is_running_text:
        return 1
    return 0.8 if proposition.frame[-2:] == min(sense[0][-2:] for sense in senses) else 0.2


def _gold_choices(top: Node, gold: Gold, weight: float, lexicon: Lexicon) -> Iterator[Choice]:
    for word in _open_words(top):
        readings = lexicon.candidates(word)
        present = [reading[0] for reading in readings if reading[0] and gold.contains(reading[0])]
        right = [concept for concept in present if " " in concept] or present or [""]
        if any(reading[0] in right for reading in readings):
            yield Choice(context(word), readings, right, weight)


def _type_examples(trees: Sequence[tuple[Node, Gold, float]], data: Path) -> Iterator[Example]:
    listed = {line.strip() for line in read_text(data / "amr" / "lists" / "ne-types.txt.gz").splitlines()}
    counts = Counter(gold.concepts[variable] for _, gold, weight in trees if weight >= 1 for variable in gold.names)
    types = {concept for concept in listed - _SCIENTIFIC_TYPES if counts[concept] >= _RAREST_TYPE}
    for top, gold, weight in trees:
        for node in entity_types.untyped_names(top) if weight >= 1 else ():
            for variable in gold.named(node.name)[:1]:
                if gold.concepts[variable] in types:
                    yield Example(entity_types.features(node), node.vector, gold.concepts[variable], 1)
    for kind, (default, *_) in KIND_TYPES.items():
        yield from [Example([f"kind {kind}"], -1, default, 1)] * 5


def _gold_roles(top: Node, gold: Gold, weight: float, lexicon: Lexicon) -> Iterator[tuple[Node, str, float]]:
    for word in _open_words(top):
        if not gold.contains(lexicon.choose(word) or "?"):
            present = (r[0] for r in lexicon.candidates(word) if r[0][-1:].isdigit() and gold.contains(r[0]))
            word.concept = next(present, "")
    choose_concepts(top, lexicon)
    stages.predicates(top)
    aligned = align(top, gold)
    for node in roles.open_edges(top):
        head, dependent = aligned.get(node.head.resolve()), aligned.get(node.resolve())
        if head and dependent:
            role = gold.role(head, dependent, list(aligned.values()))
            if role or "optional" in node.marks:
                yield node, role or roles.NO_ROLE, weight


def _propbank_roles(
    top: Node, predicate: Node, proposition: Proposition, lexicon: Lexicon
) -> Iterator[tuple[Node, str, float]]:
    predicate.concept = proposition.frame
    choose_concepts(top, lexicon)
    stages.predicates(top)
    for node in predicate.children:
        starts = (node.start, node.resolve().start)
        labels = [role for role, start, end in proposition.arguments if any(start <= s < end for s in starts)]
        if not node.role and not labels and "optional" in node.marks:
            yield node, roles.NO_ROLE, 0.6
        if node.role or not labels:
            continue
        if node.dep in ("amod", "det") and labels[0] != "ARGM-TMP" and node.concept == node.lemma:
            yield node, ":mod", 0.6  # AMR does not look for an argument in "political preference", as PropBank does
        elif labels[0] in ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"):
            yield node, f":{labels[0]}", 0.6
        elif labels[0] in _ADJUNCTS and node.dep != "advmod":
            is_length = labels[0] == "ARGM-TMP" and node.case in ("for", "") and node.kind == "quantity"
            yield node, ":duration" if is_length else _ADJUNCTS[labels[0]], 0.4


def _role_examples(edges: Sequence[tuple[Node, str, float]], frames: roles.Frames) -> list[Example]:
    counts = Counter(role for _, role, _ in edges)
    labels = [r for r, n in counts.items() if n >= _RAREST_ROLE and not r.startswith((":op", ":snt", ":name", ":unit"))]

    @cache
    def allowed(constraints: tuple[str, str, bool]) -> frozenset[str]:
        return frozenset(label for label in labels if roles.is_allowed(label, *constraints))

    examples = []
    for node, role, weight in edges:
        if role in (competing := allowed(roles.constraints(node, frames))):
            examples.append(Example(roles.features(node, frames), node.resolve().vector, role, weight, competing))
    return examples
