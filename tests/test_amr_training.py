"""Training, on a corpus small enough to write here."""

import gzip
import json

import numpy as np
import penman
import pytest

from hopstone.amr.model import load
from hopstone.amr.parser import parse_sentence
from hopstone.errors import InputError, ModelError
from hopstone.lab.amr import data as amr_data
from hopstone.lab.amr.alignment import Gold
from hopstone.lab.amr.learning import Choice, Example, fit_classifier, fit_ranker
from hopstone.lab.amr.training import train_amr
from hopstone.models.syntax import pipeline

BREW = {"id": "brew.07", "aliases": [["brew", "v"]], "roles": [], "in_amr": True, "verbnet": []}
EXAMPLE = {"roleset": "brew.07", "text": "He brewed ale .", "rel": "1", "args": [["ARG2", "2", "2", "ale"]]}
FILES = {
    **{f"amr/{corpus}.amr": "" for corpus in amr_data.CORPORA},
    "amr/qald9-train.amr": "# ::snt She brewed beer.\n(b / brew-07 :ARG0 (s / she) :ARG2 (b2 / beer))\n\n" * 10,
    "amr/lists/propbank-amr-frames-arg-descr.txt": "brew-07  ARG0: brewer  ARG2: drink",
    "amr/lists/morph-verbalization-v1.01.txt": '::DERIV-VERB "brew" ::DERIV-NOUN-ACTOR "brewer"',
    "amr/lists/verbalization-list-v1.06.txt": "",
    "amr/lists/ne-types.txt": "person\ncity",
    "propbank/rolesets.jsonl": json.dumps(BREW),
    "propbank/examples.jsonl": json.dumps(EXAMPLE),
    "propbank/ewt-dev.conllu": "",
}


def test_a_trained_model_follows_its_data(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / f"{name}.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode()))
    train_amr(tmp_path, tmp_path / "model")
    graph = parse_sentence(pipeline()("They brewed cider.")[:], model=load(tmp_path / "model")).graph
    assert penman.encode(graph, indent=None) == "(b / brew-07 :ARG0 (t / they) :ARG2 (c / cider))"


def test_missing_data_and_missing_weights_say_where(tmp_path):
    with pytest.raises(InputError, match="little-prince-train"):
        train_amr(tmp_path, tmp_path)
    with pytest.raises(ModelError, match="AMR parser's weights"):
        load(tmp_path)


def test_a_gold_graph_gives_readings_and_roles():
    gold = Gold(
        penman.decode(
            "(w / weep-01 :ARG0 (p / person :ARG0-of (t / teach-01)) :ARG1-of (c / cause-01 :ARG0 (j / joy)))"
        )
    )
    assert gold.cognate_readings("teacher", is_noun=True) == ["person :ARG0-of teach-01"]
    assert gold.role("p", "w", []) == ":ARG0-of"
    assert gold.role("w", "j", []) == ":ARG1-of cause-01 :ARG0"


def test_the_classifier_learns_from_features_and_ignores_unknown_ones():
    examples = [Example(["in"], -1, ":location", 1), Example(["on"], -1, ":time", 1)] * 20
    classifier = fit_classifier(examples, np.zeros((40, 3), np.float32), epochs=3)
    scores = classifier.scores([["on", "unseen"], ["in"]], np.zeros((2, 3), np.float32))
    assert [classifier.labels[best] for best in scores.argmax(axis=1)] == [":time", ":location"]


def test_the_ranker_ties_a_sense_to_its_context():
    readings = [("play-01", "game"), ("play-11", "music")]
    choices = [Choice(["chess"], readings, ["play-01"], 1), Choice(["flute"], readings, ["play-11"], 1)]
    weights = fit_ranker(choices)
    assert weights["music"]["flute"] > 0 > weights["music"]["chess"]
