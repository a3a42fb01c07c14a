"""Training the relation model, and measuring it on held-out documents read as raw text."""

import gzip
import itertools
import json
import random
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from hopstone.english.names import name_key
from hopstone.lab.relations import corpora, labels, support
from hopstone.lab.relations.corpora import Labelled
from hopstone.lab.relations.fitting import calibrate, export, fit
from hopstone.lab.relations.labels import Example
from hopstone.lab.relations.network import Network
from hopstone.lab.relations.written import written
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Referent
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.prose import typed_claims
from hopstone.nlp.relations import model
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions import casts
from hopstone.records import Document

_HELD_OUT = 60  # the last of Re-DocRED's documents
_EPOCHS = 8
_LEAST_WINDOWS = 5  # that a feature must occur in, to get a vector
_FEATURES = ("word_features", "referent_features", "link_features")
# How many times a corpus is read in an epoch, early in training and late.
_MIXTURE = {
    "revised_train": (1.5, 2.0),
    "train_annotated": (0.8, 0.4),
    "knowledgenet": (0.5, 0.3),
    "fewrel": (0.6, 0.5),
    "tekgen": (0.5, 0.3),
    "written": (0.6, 0.6),
}


def train(data: Path, folder: Path) -> dict[str, float]:
    """Write the model to `folder`, and return its figures. The model's card says what `data` holds."""
    properties = corpora.properties(data)
    revised = list(corpora.docred(data, "revised_train"))
    texts = itertools.chain(
        revised[:-_HELD_OUT],
        corpora.docred(data, "train_annotated"),
        corpora.knowledgenet(data),
        corpora.fewrel(data),
        corpora.tekgen(data),
        written(properties),
    )
    rows = {"": 0}

    def read(texts: Iterable[Labelled]) -> list[Example]:
        return [
            each
            for text in texts
            for each in labels.examples(text, lambda feature: rows.setdefault(feature, len(rows)))
        ]

    examples, held_out = read(texts), read(revised[-_HELD_OUT:])
    learn(examples, held_out, list(rows), properties, folder)
    return train_support(data, folder)


def train_support(data: Path, folder: Path) -> dict[str, float]:
    """Write the second stage beside the network in `folder`, or else beside a copy of the shipped one.

    `data` holds docred/, knowledgenet/ and coreference/.
    """
    revised = list(corpora.docred(data, "revised_train"))
    folder.mkdir(parents=True, exist_ok=True)
    for name in (model.NETWORK, model.TABLES) if not (folder / model.NETWORK).exists() else ():
        shutil.copyfile(model.FOLDER / name, folder / name)
    network = model.Model(folder)
    texts = support.texts(data, revised[:-_HELD_OUT], network.properties)
    support.fit([each for text in texts for each in support.wordings(text, network)], folder)
    return measure(revised[-_HELD_OUT:], network)


def learn(
    examples: Sequence[Example],
    held_out: Sequence[Example],
    features: Sequence[str],
    properties: Mapping[str, str],
    folder: Path,
    epochs: int = _EPOCHS,
) -> None:
    """Fit, calibrate and write a network. The examples' arrays index `features`, and are changed."""
    by_source = defaultdict(list)
    for example in examples:
        by_source[example.source].append(example)
    _fill_in(by_source)
    kept = _drop_rare(examples, held_out, features)
    torch.manual_seed(0)
    network = Network(len(kept), len(properties))
    fit(network, [_epoch(by_source, number, epochs) for number in range(epochs)], list(properties))
    folder.mkdir(parents=True, exist_ok=True)
    export(network, calibrate(network, held_out, list(properties)), examples[0], folder / model.NETWORK)
    tables = json.dumps({"properties": properties, "features": kept}, separators=(",", ":"))
    (folder / model.TABLES).write_bytes(gzip.compress(tables.encode(), mtime=0))


def measure(documents: Sequence[Labelled], trained: model.Model) -> dict[str, float]:
    """Precision, recall and F1 over the documents' properties. A fact's ends must have the labelled entities' names."""
    right = wrong = wanted = 0
    for document in documents:
        names = [{name_key(document.text[start:end]) for start, end in entity} for entity in document.entities]
        gold, found = set(document.facts), set()
        for head, property_, tail in {(c.head, c.property, c.tail) for c in _claims(document, trained)}:
            candidates = itertools.product(_named(head, names), [property_], _named(tail, names))
            matches = sorted(gold.intersection(candidates))
            found.update([match for match in matches if match not in found][:1])
            wrong += not matches and property_ in document.coverage
        right, wanted = right + len(found), wanted + len(gold)
    shares = {
        "precision": right / max(right + wrong, 1),
        "recall": right / wanted,
        "f1": 2 * right / (right + wrong + wanted),
    }
    return {name: round(100 * share, 1) for name, share in shares.items()}


def _claims(document: Labelled, trained: model.Model) -> list[Claim]:
    given = Document("", document.text, document.title)
    text = EncodedText.of(given)
    discourse = resolve(given, text)
    return typed_claims(list(casts(discourse)), discourse, text, trained)


def _named(referent: Referent, names: list[set[str]]) -> list[int]:
    ours = {name_key(name) for name in (*referent.names, *referent.spellings)}
    return [number for number, theirs in enumerate(names) if ours & theirs]


def _fill_in(by_source: Mapping[str, list[Example]]) -> None:
    """Add the facts that labels imply, and estimate how much of the truth DocRED's first labels then cover."""
    revised, annotated = by_source["revised_train"], by_source["train_annotated"]
    rules = labels.implications(revised)
    for example in itertools.chain(*by_source.values()):
        labels.complete(example, rules)
    coverage = labels.coverage(annotated, revised)
    for example in annotated:
        example.coverage = coverage


def _drop_rare(examples: Sequence[Example], held_out: Sequence[Example], features: Sequence[str]) -> list[str]:
    """Renumber the features without those that are rare in training, and return those that are left."""
    counts = np.zeros(len(features), np.int64)
    for example, name in itertools.product(examples, _FEATURES):
        counts[example.inputs[name]] += 1
    is_kept = counts >= _LEAST_WINDOWS
    is_kept[0] = True
    rows = np.where(is_kept, is_kept.cumsum() - 1, 0).astype(np.int32)
    for example, name in itertools.product([*examples, *held_out], _FEATURES):
        example.inputs[name] = rows[example.inputs[name]]
    return list(itertools.compress(features, is_kept))


def _epoch(by_source: Mapping[str, list[Example]], number: int, epochs: int) -> list[Example]:
    dice, drawn = random.Random(number), []
    for source, examples in by_source.items():
        times, part = divmod(_MIXTURE[source][number >= 0.7 * epochs], 1)
        drawn += examples * int(times) + dice.sample(examples, int(part * len(examples)))
    return drawn
