"""From DocRED's format to the report, on a made-up geography and an encoder with random weights."""

import json

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer, RobertaConfig, RobertaModel
from typer.testing import CliRunner

from hopstone.__main__ import app
from hopstone.errors import InputError, ModelError
from hopstone.lab.codred.benchmark import Benchmark
from hopstone.lab.codred.experiment import Experiment
from hopstone.lab.codred.settings import Recipe, Variant

LANDS = range(10)
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "town", "shire", "land", "river", "and", *map(str, LANDS)]


def article(land, kinds, *labels):
    words = [word for kind in kinds for word in (kind, str(land), "and")]
    entities = [
        [{"name": f"{kind} {land}", "type": "LOC", "sent_id": 0, "pos": [3 * at, 3 * at + 2]}]
        for at, kind in enumerate(kinds)
    ]
    labels = [{"h": head, "r": relation, "t": tail} for head, relation, tail in labels]
    return {"title": f"{' '.join(kinds)} {land}", "sents": [words], "vertexSet": entities, "labels": labels}


def lab(*arguments):
    result = CliRunner().invoke(app, ["lab", "codred", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A town, a river and a land each touch a shire. One page puts the town in the land, and names the river."""
    root = tmp_path_factory.mktemp("codred")
    articles = [article(land, [kind, "shire"], (0, "P131", 1)) for land in LANDS for kind in ("town", "land", "river")]
    articles += [article(land, ["town", "land", "river"], (0, "P17", 1)) for land in LANDS]
    (root / "docred.json").write_text(json.dumps(articles))
    lab("derive", root / "docred.json", "--out", root / "data")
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


def test_the_stand_ins_positives_are_the_facts_that_cross_documents(benchmark):
    """No chain leads from a river to its shire. A river with its town or land, either way round, is n/a."""
    names = benchmark.library.names
    facts = {
        (names[bag.head], benchmark.relations[label], names[bag.tail])
        for bags in benchmark.bags.values()
        for bag in bags
        for label in bag.gold
    }
    crossing = [("town", "P17", "land"), ("town", "P131", "shire"), ("land", "P131", "shire")]
    assert facts == {(f"{h} {land}", relation, f"{t} {land}") for h, relation, t in crossing for land in LANDS}
    assert sum(not bag.gold for bags in benchmark.bags.values() for bag in bags) == 40


def test_the_stand_in_gives_no_evaluated_fact_away(benchmark):
    pairs = {split: {frozenset((bag.head, bag.tail)) for bag in bags} for split, bags in benchmark.bags.items()}
    evaluated = pairs["dev"] | pairs["test"]
    assert pairs["train"].isdisjoint(evaluated) and pairs["dev"].isdisjoint(pairs["test"])
    assert not any(benchmark.connected(*pair) for pair in evaluated)
    assert all(benchmark.connected(bag.head, bag.tail) for bag in benchmark.bags["train"] if bag.gold)
    for document in map(benchmark.distant.__getitem__, benchmark.distant.counts):
        assert evaluated.isdisjoint(frozenset((document.item(e.h), document.item(e.t))) for e in document.edges)
    for bag in (bag for bags in benchmark.bags.values() for bag in bags):
        assert not any(benchmark.is_hidden(title, bag) for path in bag.paths for title in path[:2])


def test_the_stand_in_can_be_made_smaller(root):
    counts = json.loads(lab("derive", root / "docred.json", "--out", root / "less", "--positives", 4).stdout)
    assert sum(counts[split]["Positive facts"] for split in ("train", "dev", "test")) == 4


def test_the_report_has_every_table_and_is_not_computed_twice(root):
    command = ["report", root / "data", root / "work", "--encoder", root / "bert", "--epochs", 1, "--seeds", 2]
    assert lab(*command).stderr.count("Training") == 2 * 14 + 1
    page = (root / "work/report/report.md").read_text(encoding="utf-8")
    for heading in ("Table 1", "Table 2", "Table 3", "Figure 2", "Figure 3", "Table 5", "Table 6", "Table 7"):
        assert f"## {heading}: " in page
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
    recipe = Recipe(str(root / "bert"), width, epochs=30, rate=0.01, batch=32, together=32, ecrim_layers=1)
    figures = Experiment(benchmark, recipe, root / "work").figures(Variant(model, intra=False), 0)
    assert figures["dev"]["F1"] >= 75  # the same scores for every pair would get about 45


def test_what_is_missing_is_named(root, tmp_path):
    with pytest.raises(InputError, match=r"no relations\.json"):
        lab("check", tmp_path)
    with pytest.raises(ModelError, match="--length 512"):
        lab("train", root / "data", tmp_path, "--choice", "none", "--encoder", root / "bert", "--length", 600)
    with pytest.raises(ModelError, match="does not load"):
        lab("train", root / "data", tmp_path, "--choice", "none", "--encoder", tmp_path)
