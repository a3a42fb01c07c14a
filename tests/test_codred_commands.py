"""From DocRED's format to the report, on a made-up geography and an encoder with random weights."""

import json

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer, RobertaConfig, RobertaModel
from typer.testing import CliRunner

from hopstone.__main__ import app
from hopstone.errors import InputError, ModelError
from hopstone.lab.codred.benchmark import Benchmark
from hopstone.lab.codred.docred import Article, Knowledge
from hopstone.lab.codred.experiment import Experiment
from hopstone.lab.codred.settings import Recipe, Variant

LANDS = range(20)
KINDS = ("town", "land", "river")
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *KINDS, "shire", "and", "in", "of", ".", *map(str, LANDS)]


def article(land):
    """DocRED relates a town to its land, in one of two ways, and to its river in none."""
    entities = [[{"name": f"{kind.title()} {land}", "type": "LOC"}] for kind in KINDS]
    labels = [{"h": 0, "r": ("P17", "P131")[land % 2], "t": 1}]
    return {"title": f"Article {land}", "sents": [], "vertexSet": entities, "labels": labels}


def pages(land):
    """Each place has a diary that names its shire. Only the shire's page says which way the town is related."""
    filler = " and" * 40 + "."
    for kind in KINDS:
        around = f" {kind} " * 16
        text = f"{around}{kind.title()} {land}{around}Shire {land}."
        yield {"title": f"Diary of {kind} {land}", "text": text}
    link = ("in", "of")[land % 2]
    stated = f"Town {land} {link} {link} {link} Land {land}{filler}\n\nRiver {land} and Town {land}{filler}"
    yield {
        "title": f"Shire {land} (county)",
        "text": f"Town {land} and Land {land}\n\nShire {land}{filler}\n\n{stated}",
    }


def lab(*arguments):
    result = CliRunner().invoke(app, ["lab", "codred", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("codred")
    (root / "docred.json").write_text(json.dumps([article(land) for land in LANDS]))
    (root / "pages.jsonl").write_text("".join(json.dumps(page) + "\n" for land in LANDS for page in pages(land)))
    lab("derive", root / "docred.json", "--pages", root / "pages.jsonl", "--out", root / "data")
    sizes = {"vocab_size": len(WORDS), "hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    sizes |= {"initializer_range": 0.2, "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    torch.manual_seed(0)
    for name, model in {
        "bert": BertModel(BertConfig(num_hidden_layers=1, **sizes)),
        "roberta": RobertaModel(RobertaConfig(num_hidden_layers=1, type_vocab_size=1, pad_token_id=0, **sizes)),
    }.items():
        model.save_pretrained(root / name)
        BertTokenizer(vocab={word: at for at, word in enumerate(WORDS)}).save_pretrained(root / name)
    return root


@pytest.fixture(scope="module")
def benchmark(root):
    return Benchmark(root / "data")


def test_every_path_of_the_stand_in_has_a_bridge_with_a_page(benchmark):
    names = benchmark.library.names
    found = {
        (names[bag.head], benchmark.relations[path.label], names[bag.tail], *path[:2], names[bridge], page)
        for bags in benchmark.bags.values()
        for bag in bags
        for path in bag.paths
        for bridge, page in [benchmark.true_bridges[f"{bag.head}#{bag.tail}", *path[:2]]]
    }
    assert found == {
        (
            *(f"{head.title()} {n}", label, f"{tail.title()} {n}"),
            *(f"Diary of {head} {n}", f"Diary of {tail} {n}", f"Shire {n}", f"Shire {n} (county)"),
        )
        for n in LANDS
        for head, label, tail in [
            ("town", ("P17", "P131")[n % 2], "land"),
            ("town", "n/a", "river"),
            ("river", "n/a", "town"),
        ]
    }


def test_the_stand_in_gives_no_evaluated_fact_away(benchmark):
    pairs = {split: {frozenset((bag.head, bag.tail)) for bag in bags} for split, bags in benchmark.bags.items()}
    evaluated = pairs["dev"] | pairs["test"]
    assert pairs["train"].isdisjoint(evaluated) and pairs["dev"].isdisjoint(pairs["test"])
    assert not any(benchmark.connected(*pair) for pair in evaluated)
    assert all(benchmark.connected(bag.head, bag.tail) for bag in benchmark.bags["train"] if bag.gold)
    for bag in (bag for bags in benchmark.bags.values() for bag in bags):
        for path in bag.paths:
            assert bag.tail not in benchmark.library.counts[path.head_document]
            assert bag.head not in benchmark.library.counts[path.tail_document]


def test_a_pair_does_not_leak_under_another_name():
    names = [["United Kingdom", "UK"]] * 3 + [["John Smith", "Smith"]]
    entities = [[{"name": name, "type": "LOC"} for name in each] for each in names]
    knowledge = Knowledge([Article(title="", sents=[], vertexSet=entities, labels=[])])
    assert [*map(knowledge.referent, ["UK", "French", "Smith"])] == ["united kingdom", "france", "smith"]


def test_the_stand_in_can_be_made_smaller(root):
    options = ["--pages", root / "pages.jsonl", "--out", root / "less", "--positives", 4]
    counts = json.loads(lab("derive", root / "docred.json", *options).stdout)
    assert sum(counts[split]["Positive facts"] for split in ("train", "dev", "test")) == 4


def test_docreds_own_articles_serve_as_pages(root, benchmark):
    texts = [page for land in LANDS for page in pages(land)]
    own = [p | {"sents": [s.split() for s in p["text"].split("\n\n")], "vertexSet": [], "labels": []} for p in texts]
    (root / "own.json").write_text(json.dumps(own))
    counts = json.loads(lab("derive", root / "docred.json", root / "own.json", "--out", root / "own").stdout)
    assert counts["all"]["True bridges"] == len(benchmark.true_bridges)


def test_the_report_has_every_table_and_is_not_computed_twice(root):
    command = ["report", root / "data", root / "work", "--encoder", root / "bert", "--epochs", 1, "--seeds", 2]
    command += ["--preset", "lexical"]
    assert lab(*command).stderr.count("Training") == 2 * 14 + 1
    page = (root / "work/report/report.md").read_text(encoding="utf-8")
    for heading in ("Table 1", "Table 2", "Table 3", "Figure 2", "Figure 3", "Table 5", "Table 6", "Table 7"):
        assert f"## {heading}: " in page
    assert "| PILOT over random | " in page
    assert "| True bridge | 100.0 | 100.0 | 100.0 |" in page
    runs = map(json.loads, (root / "work/report/runs.jsonl").read_text().splitlines())
    one, two = (run["dev"]["F1"] for run in runs if run["variant"] == "ecrim+pilot2")
    assert f"| ECRIM + PILOT (− Wikidata) | {(one + two) / 2:.1f} ({abs(one - two) / 2**0.5:.1f}) |" in page
    assert (root / "work/report/figure-3.png").read_bytes().startswith(b"\x89PNG")
    assert "Training" not in lab(*command).stderr
    assert (root / "work/report/report.md").read_text(encoding="utf-8") == page


@pytest.mark.parametrize(
    ("encoder", "model", "setting"), [("bert", "ecrim", "closed"), ("roberta", "end-to-end", "open")]
)
def test_the_papers_preset_trains_and_submits(root, benchmark, encoder, model, setting):
    options = ["--preset", "paper", "--encoder", root / encoder, "--epochs", 1, "--model", model, "--setting", setting]
    lab("train", root / "data", root / "work", *options, "--submission", root / "submission.json")
    submission = json.loads((root / "submission.json").read_text())
    assert submission["setting"] == setting
    assert [(each["h_id"], each["t_id"], each["relation"]) for each in submission["predictions"]] == [
        (bag.head, bag.tail, relation) for bag in benchmark.split("test") for relation in ("P131", "P17")
    ]


@pytest.mark.parametrize("model", ["end-to-end", "ecrim"])
@pytest.mark.parametrize("width", [None, 16])
def test_each_model_learns_the_geography(root, benchmark, model, width):
    recipe = Recipe(str(root / "bert"), width, epochs=25, rate=0.01, batch=18, together=18, ecrim_layers=1)
    figures = Experiment(benchmark, recipe, root / "work").figures(Variant(model), 0)
    assert figures["dev"]["path AUC"] == 100


def test_with_names_masked_only_the_bridges_page_tells_the_relations_apart(root, benchmark):
    recipe = Recipe(str(root / "bert"), 16, lexical=True, epochs=30, rate=0.01, batch=64, together=64)
    experiment = Experiment(benchmark, recipe, root / "work")
    blind = experiment.scores(Variant(), 0, "train")
    assert len({tuple(row.round(4)) for row, bag in zip(blind, benchmark.split("train"), strict=True) if bag.gold}) == 1
    chosen = experiment.scores(Variant("end-to-end", "true", 1), 0, "test").argmax(1)
    assert chosen.tolist() == [max(bag.gold, default=0) for bag in benchmark.split("test")]


def test_what_is_missing_is_named(root, tmp_path):
    with pytest.raises(InputError, match=r"no relations\.json"):
        lab("check", tmp_path)
    with pytest.raises(InputError, match="Give more --pages"):
        lab("derive", root / "docred.json", "--out", tmp_path)
    with pytest.raises(InputError, match=r"docred\.json:1: Input should be an? "):
        lab("derive", root / "docred.json", "--pages", root / "docred.json", "--out", tmp_path)
    with pytest.raises(ModelError, match="--length 512"):
        lab("train", root / "data", tmp_path, "--choice", "none", "--encoder", root / "bert", "--length", 600)
    with pytest.raises(ModelError, match="does not load"):
        lab("train", root / "data", tmp_path, "--choice", "none", "--encoder", tmp_path)
