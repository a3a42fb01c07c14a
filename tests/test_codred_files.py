"""CodRED's files, the paths that PILOT makes of them, and the measures."""

import gzip
import json

import numpy as np
import pytest

from hopstone.errors import InputError
from hopstone.lab.codred import bootstrap, metrics
from hopstone.lab.codred.benchmark import Bag, Benchmark, TextPath
from hopstone.lab.codred.expansion import expand
from hopstone.lab.codred.settings import Variant


def page(title, *items):
    """A document in which each word is a mention of the entity with that number."""
    mentions = {}
    for at, item in enumerate(items):
        mentions.setdefault(item, []).append({"pos": [0, 0, at, at + 1], "name": f"e{item}", "Q": item})
    return {"id": "7", "title": title, "tokens": [[[f"e{item}" for item in items]]], "vertexSet": [*mentions.values()]}


PAGES = [page("A", 1, 3, 3, 4, 5), page("B", 2, 3, 4), page("C", 2, 2, 2, 4), page("D", 1, 1, 2, 3), page("E", 5, 2)]
FILES = {
    "relations.json": ["P17", "P1001", "P26"],
    "dev_dataset.json": [["Q1#Q2", "A", "B", "P17"], ["Q3#Q4", "A", "C", "n/a"], ["Q1#Q2", "A", "C", "n/a"]],
    "test_dataset.json": [{"h_id": "Q2", "t_id": "Q1", "doc": ["B", "A"]}],
    "popular_page_ent_link.jsonl": "".join(json.dumps(each) + "\n" for each in PAGES),
    "wikidata.tsv": "Q1\tP17\tQ4\nQ2\tP26\tQ4\nQ1\tP17\tQ3\n",
}


@pytest.fixture
def load(tmp_path):
    def load(changes=()):
        for name, value in (FILES | dict(changes)).items():
            (tmp_path / name).write_text(value if isinstance(value, str) else json.dumps(value))
        return Benchmark(tmp_path)

    return load


def test_paths_are_gathered_into_bags(load):
    benchmark = load()
    assert benchmark.relations == ["n/a", "P1001", "P17", "P26"]
    assert benchmark.split("dev") == [
        Bag("Q1", "Q2", (TextPath("A", "B", 2), TextPath("A", "C", 0)), frozenset({2})),
        Bag("Q3", "Q4", (TextPath("A", "C", 0),), frozenset()),
    ]
    assert benchmark.split("test") == [Bag("Q2", "Q1", (TextPath("B", "A"),), None)]
    assert benchmark.statistics("dev") == {
        **{"Pairs": 2, "Paths": 3, "Positive pairs": 1, "Positive facts": 1, "n/a pairs": 1},
        **{"Positive paths": 1, "Relations": 1, "Shared entities, over all paths": 4},
    }


def test_a_gzipped_split_is_read_and_a_missing_one_is_named(load, tmp_path):
    with pytest.raises(InputError, match=r"no train_dataset\.json in"):
        load().split("train")
    (tmp_path / "train_dataset.json.gz").write_bytes(gzip.compress(json.dumps(FILES["dev_dataset.json"]).encode()))
    assert load().split("train") == load().split("dev")


def test_the_popular_page_wins_and_other_pages_are_taken_only_if_named(load):
    library = load({"wiki_ent_link.jsonl": f"{json.dumps(page('A', 9))}\n{json.dumps(page('Z', 1))}"}).library
    assert library.counts["A"] == {"Q1": 1, "Q3": 2, "Q4": 1, "Q5": 1}
    assert library["C"].tokens == [[["e2", "e2", "e2", "e4"]]]
    assert "Z" not in library.counts


GOOD = '[\n["Q1#Q2", "A", "B", "P17"],\n'
NO_POSITION = json.dumps(page("F", 1) | {"vertexSet": [[{"name": "e1"}]]})
STRAY_EDGE = json.dumps(page("F", 1) | {"edgeSet": [{"h": 0, "t": 4, "rs": [17]}]})


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("dev_dataset.json", GOOD + '["Q1-Q2", "A", "B", "P17"]]', ":3, record 2: field key"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "A", 7, "P17"]]', ":3, record 2: field doc_t"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "A", "B"]]', ":3, record 2: field label"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "A", "B", "P99"]]', ":3, record 2: field label"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "A", "Z", "P17"]]', ":3, record 2: field doc_t: there is no document"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "B", "C", "P17"]]', ':3, record 2: field doc_h: the document "B" does'),
        ("dev_dataset.json", GOOD + '\n["Q1#Q2", "A"', ":4, record 2: not valid JSON"),
        ("dev_dataset.json", GOOD + '["Q1#Q2", "A", "B", "P17"]]\n[]', ":4: there is more after"),
        ("dev_dataset.json", "{}", ":1: the file must be a JSON array"),
        ("dev_dataset.json", "[]", ":1: the file has no records"),
        ("test_dataset.json", '[{"h_id": "Q1", "doc": ["A", "B"]}]', ":1, record 1: field t_id"),
        ("test_dataset.json", '[{"h_id": "Q1", "t_id": "Q2"}]', ":1, record 1: field doc"),
        ("relations.json", '["P17",\n"country"]', ":2, record 2: String should match"),
        ("dev_evi.json", '[{"key": "Q1#Q2", "r": 17}]', ":1, record 1: field r"),
        ("popular_page_ent_link.jsonl", f"\n{NO_POSITION}", ":2: field vertexSet.0.0.pos"),
        ("popular_page_ent_link.jsonl", "{", ":1: not valid JSON"),
        ("distant_documents.jsonl", STRAY_EDGE, ":1: field edgeSet.0"),
        ("wikidata.tsv", "Q1\tP17\tQ4\nQ1\tP17", ":2: field tail"),
        ("true_bridges.json", '[["Q1#Q2", "A", "B", "C", "Q3"]]', ":1, record 1: field doc_b"),
        ("wikidata.tsv", "Q1\tQ4\tP17", ":1: field property"),
    ],
)
def test_a_malformed_record_is_located(load, name, text, place):
    with pytest.raises(InputError) as caught:
        benchmark = load({name: text})
        benchmark.statistics("dev")
        benchmark.holdings()
    assert name + place in str(caught.value)


def test_the_open_setting_ranks_paths_by_the_product_of_mentions(load):
    bag = load().open_split("dev", 2)[0]
    assert (bag.paths, bag.gold) == ((TextPath("D", "C"), TextPath("A", "C")), {2})
    hiding = load({"about.json": {"hide_joint_documents": True}})
    assert hiding.open_split("dev", 2)[0].paths == (TextPath("A", "C"), TextPath("A", "B"))


def test_the_open_test_file_needs_only_pairs(load):
    benchmark = load({"CodRED_test_dataset_in_open_setting.json": [{"h_id": "Q3", "t_id": "Q2"}]})
    assert benchmark.open_split("test", 1) == [Bag("Q3", "Q2", (TextPath("A", "C"),), None)]


def test_the_submission_has_every_relation_but_na(load, tmp_path):
    benchmark = load()
    benchmark.write_submission(tmp_path / "out", "closed", benchmark.split("test"), np.array([[9, 0.5, 2, -1]]))
    assert json.loads((tmp_path / "out").read_text()) == {
        "setting": "closed",
        "predictions": [
            {"h_id": "Q2", "t_id": "Q1", "relation": relation, "score": score}
            for relation, score in (("P1001", 0.5), ("P17", 2), ("P26", -1))
        ],
    }


def bridges(benchmark, *options):
    bag = Bag("Q1", "Q2", (TextPath("A", "B", 2),), frozenset({2}))
    found = expand(benchmark, {"Q3": ["D", "B"], "Q4": ["C"], "Q5": ["E"]}, bag, Variant("end-to-end", *options)).paths
    assert {path[:3] for path in found} == {("A", "B", 2)}
    return [path[3:] for path in found]


def test_pilot_makes_a_path_for_each_bridge(load):
    """Q3 scores (2 + 2)(1 + 1), Q4 (1 + 0)(1 + 3) and Q5 (1 + 0)(0 + 1)."""
    assert bridges(load(), "pilot", 5) == [("Q3", "D"), ("Q4", "C"), ("Q5", "E")]
    assert bridges(load(), "pilot", 1) == [("Q3", "D")]
    assert bridges(load(), "pilot", 5, True) == [("Q4", "C")]
    assert bridges(load({"wikidata.tsv": ""}), "pilot", 5, True) == [(None, None)]


def test_a_hidden_document_is_never_a_bridges_own(load):
    assert bridges(load({"about.json": {"hide_joint_documents": True}}), "pilot", 2) == [("Q3", "B"), ("Q4", "C")]


def test_the_baselines_choose_among_all_entities_or_the_shared(load):
    assert sorted(bridges(load(), "random", 5)) == [("Q3", "D"), ("Q4", "C"), ("Q5", "E")]
    assert sorted(bridges(load(), "shared", 5)) == [("Q3", "D"), ("Q4", "C")]


SCORES = np.array([[99, 6, 3], [99, 5, 1], [99, 2, 4]], np.float32)
GOLD = [{1}, set(), {1, 2}]


def test_ranking_measures():
    """The ranking is right, wrong, right, wrong, right, wrong: precision 1, 1/2, 2/3, 1/2, 3/5, 1/2."""
    area = (1 / 2 + 2 / 3) / 2 / 3 + (1 / 2 + 3 / 5) / 2 / 3
    expected = {"F1": 75, "AUC": 100 * area, "P@500": 0.6, "P@1000": 0.3, "threshold": 2}
    assert metrics.ranking(SCORES, GOLD) == pytest.approx(expected)


def test_a_resample_is_scored_as_its_pairs_would_be():
    found = bootstrap.weighted(SCORES, GOLD, np.array([[1.0, 1, 1], [1, 0, 1], [0, 2, 1]]))
    for at, rows in enumerate([[0, 1, 2], [0, 2], [1, 1, 2]]):
        expected = metrics.ranking(SCORES[rows], [GOLD[row] for row in rows])
        assert (found["F1"][at], found["AUC"][at]) == pytest.approx((expected["F1"], expected["AUC"]))


def test_intervals_are_paired():
    rng = np.random.default_rng(0)
    gold, noise = [{1}] * 50 + [set()] * 50, rng.normal(size=(2, 100, 2))
    better = noise + np.repeat([2, 0], 50)[:, None]
    one, again, other = (bootstrap.resampled(list(runs), gold)["F1"] for runs in (noise, noise, better))
    assert bootstrap.difference(one, again) == (0, 0, 0)
    gain = bootstrap.difference(other, one)
    assert 0 < gain.low < gain.value < gain.high
    f1 = [np.mean([metrics.ranking(run, gold)["F1"] for run in runs]) for runs in (better, noise)]
    assert gain.value == pytest.approx(f1[0] - f1[1])


def test_a_perfect_ranking_has_an_auc_of_one_less_one_over_g():
    scores = np.column_stack([np.zeros(1200), -np.arange(1200)])
    found = metrics.ranking(scores, [{1}] * 800 + [set()] * 400)
    assert found == pytest.approx({"F1": 100, "AUC": 100 - 100 / 800, "P@500": 100, "P@1000": 80, "threshold": -799})


def test_ties_keep_the_order_of_the_input():
    assert metrics.ranking(np.zeros((2, 2)), [{1}, set()])["F1"] == pytest.approx(100)
    assert metrics.ranking(np.zeros((2, 2)), [set(), {1}])["F1"] == pytest.approx(200 / 3)


def test_f1_at_a_fixed_threshold():
    """From 4 up, class 1 has one right of two taken and two true, and class 2 has its only one."""
    assert metrics.at_threshold(SCORES, GOLD, 4) == pytest.approx({"fixed F1": 200 / 3, "macro F1": 75})


def test_path_auc_is_the_share_of_pairs_in_the_right_order():
    assert metrics.path_auc([4, 3, 2, 1], [True, False, True, False]) == 75
    assert metrics.path_auc([4, 3], [False, False]) is None
