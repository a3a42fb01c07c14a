"""The relation model's training: labels, loss and export."""

import itertools
import math
from collections import defaultdict

import pytest

torch = pytest.importorskip("torch")

from hopstone.lab.relations import fitting, labels, support, training  # noqa: E402
from hopstone.lab.relations.corpora import Labelled  # noqa: E402
from hopstone.lab.relations.labels import Example  # noqa: E402
from hopstone.lab.relations.written import written  # noqa: E402
from hopstone.nlp.relations import model  # noqa: E402
from hopstone.nlp.relations.support import support as probability  # noqa: E402

TEXT = "Henry Holt lived in Leeds. He was the father of Clara Holt."
LABELLED = Labelled("test", TEXT, None, [[(0, 10)], [(20, 25)], [(48, 58)]], [(0, "P40", 2)], {"P40": 1.0})


def example(facts, coverage=None, genders=("", "", "")):
    return Example("test", {}, list(genders), set(facts), coverage or {})


def test_labels_are_carried_over_to_referents_and_completed():
    (found,) = labels.examples(LABELLED, defaultdict(itertools.count(1).__next__).__getitem__)
    assert found.facts == {(0, "P40", 2)}
    labels.complete(found, [])
    assert found.facts == {(0, "P40", 2), (2, "P22", 0)}


def test_implications_are_learned_from_complete_labels():
    corpus = [example([(0, "P361", 1), (1, "P527", 0), (0, "P17", 2)]) for _ in range(10)]
    rules = labels.implications(corpus)
    assert {rule for rule in rules if rule[0] in ("P361", "P17")} == {("P361", "P527", True)}


def test_coverage_compares_rates_and_is_smoothed():
    full = [example([(0, "P17", 1)]) for _ in range(100)]
    partial = [example([(0, "P17", 1)] if n < 60 else [], {"P17": 1, "P19": 1}) for n in range(200)]
    assert labels.coverage(partial, full) == pytest.approx({"P17": (30 + 13.75) / 125, "P19": 0.55})


@pytest.mark.parametrize(("coverage", "cost"), [(1.0, math.log(2)), (0.5, -math.log(0.75)), (0.0, 0.0)])
def test_an_unlabelled_pair_costs_only_as_much_as_the_labels_cover(coverage, cost):
    batch = [example([(0, "P17", 1)], {"P17": coverage}, ["", ""])]
    loss = fitting.loss(torch.zeros(1, 2, 2, 1), batch, {"P17": 0})
    assert loss.item() == pytest.approx(math.log(2) + 3 * cost, abs=1e-3)


def test_every_written_fact_points_at_a_name_in_its_text():
    texts = list(written(model.load().properties))
    for text in texts:
        for head, _, tail in text.facts:
            for start, end in text.entities[head] + text.entities[tail]:
                assert text.text[start:end].strip() == text.text[start:end] != ""
    assert not any(set("{}<>|") & set(text.text) for text in texts)


def test_both_stages_learn_their_examples_and_are_written_to_the_folder(tmp_path):
    text = "Henry Holt lectured at Leeds University. He hated Oxford University."
    spans = [[(0, 10)], [(23, 39)], [(50, 67)]]
    labelled, rows = Labelled("test", text, None, spans, [(0, "P108", 1)], {"P108": 1.0}), {"": 0}
    found = [
        each
        for _ in range(4)
        for each in labels.examples(labelled, lambda feature: rows.setdefault(feature, len(rows)))
    ]
    for each, source in zip(found, itertools.cycle(["revised_train", "train_annotated"]), strict=False):
        each.source = source
    training.learn(found, [], list(rows), {"P108": "employer"}, tmp_path, epochs=30)
    trained = model.Model(tmp_path)
    hated = support.Wording(["on path:hate"], set(), set(), {"P108"}, {"P108": 1.0})
    support.fit([*support.wordings(labelled, trained), hated] * 10, tmp_path)
    assert training.measure([labelled], trained) == {"precision": 100, "recall": 100, "f1": 100}
    assert probability(trained.support, "P108", hated.features) < 0.05
