"""What End-to-End and ECRIM read of a path, and what they compute from it."""

import math
import random

import numpy as np
import pytest
import torch
from torch import nn
from transformers import BertTokenizer

from hopstone.lab.codred import blocks, training
from hopstone.lab.codred.items import intra_examples
from hopstone.lab.codred.models import Ecrim, EndToEnd, Item, margin_loss
from hopstone.lab.codred.readers import Reading, marked
from hopstone.lab.codred.records import Document
from hopstone.lab.codred.settings import Recipe
from hopstone.lab.codred.snippets import snippets
from hopstone.lab.codred.texts import CHOSEN, HEAD, HEAD_AGAIN, SHARED, TAIL, TAIL_AGAIN, Splitter, side

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", "##s", *"abcdefghijklmnopqrstuvwxyz"]


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokenizer")
    BertTokenizer(vocab={piece: at for at, piece in enumerate(PIECES)}).save_pretrained(folder)
    splitter = Splitter(str(folder))

    def split(words, masked=False, **entities):
        """Entities are given as Q1=[(first word, end word), ...]."""
        listed = [[{"pos": [0, 0, *at], "name": q, "Q": q[1:]} for at in places] for q, places in entities.items()]
        return splitter.document(Document(id=0, title="", tokens=[[words.split()]], vertexSet=listed), masked)

    return split


def spelt(excerpt):
    ids = marked(excerpt, 2, 3, 100)[0]
    return " ".join(PIECES[i] if i < 100 else f"<{'/' * (i % 2)}{(i - 100) // 2}>" for i in ids)


def test_mentions_are_found_among_word_pieces_and_cut_to_their_sentence(split):
    text = split("as b cs", Q1=[(1, 2), (2, 9)], Q2=[(5, 6)])
    assert [span[:2] for span in text.mentions["Q1"]] == [(2, 3), (3, 5)]
    assert "Q2" not in text.mentions
    assert text.first("Q2")[:2] == split("").first("Q2")[:2] == (0, 1)


def test_a_masked_name_is_one_piece_whatever_its_length(split):
    text = split("a bs c d e", True, Q1=[(1, 3)], Q2=[(4, 9)])
    assert [PIECES[piece] for piece in text.ids] == ["a", "[MASK]", "d", "[MASK]"]
    assert [text.first(entity)[:2] for entity in ("Q1", "Q2")] == [(1, 2), (3, 4)]


def test_snippets_mark_head_tail_and_bridges_within_the_budget(split):
    head = side(split("a b c d e f g h i j", Q1=[(4, 5), (9, 10)], Q3=[(5, 6), (0, 1)]), {HEAD: "Q1"}, {"Q3": SHARED})
    tail = side(split("k l m n o p q r s t", Q2=[(0, 2)]), {TAIL: "Q2"}, {})
    excerpt = snippets([head, tail], 20)
    assert spelt(excerpt) == "[CLS] c d <0> e </0> <5> f </5> [SEP] <1> k l </1> m n o p q [SEP]"
    _, types, bits = marked(excerpt, 2, 3, 100).tolist()
    assert types == [0] * 10 + [1] * 10
    assert bits == [0, 0, 0, 1, 1, 1, 4, 4, 4, 0, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0]


def test_pilot_adds_the_bridges_page_round_the_head_and_the_tail(split):
    own = split("a b c d e f g h i j k l", Q1=[(9, 10)], Q2=[(1, 2)])
    sides = [
        side(split("x y", Q1=[(0, 1)], Q3=[(1, 2)]), {HEAD: "Q1"}, {"Q3": CHOSEN}),
        side(split("z", Q2=[(0, 1)]), {TAIL: "Q2"}, {}),
        side(own, {HEAD_AGAIN: "Q1", TAIL_AGAIN: "Q2"}, {}),
    ]
    expected = "[CLS] <0> x </0> <4> y </4> [SEP] a <3> b </3> c [SEP] i <2> j </2> k [SEP] <1> z </1> [SEP]"
    assert spelt(snippets(sides, 35)) == expected


@pytest.mark.parametrize("length", [32, 64, 512])
def test_no_excerpt_is_too_long_or_loses_its_anchors(split, length):
    rng = random.Random(length)
    for _ in range(30):
        sides = []
        for anchors in ({HEAD: "Q1"}, {TAIL: "Q2"}, {HEAD_AGAIN: "Q1", TAIL_AGAIN: "Q2"}):
            places = {f"Q{q}": [(at, at + rng.randint(1, 9)) for at in rng.sample(range(400), 30)] for q in (1, 2, 3)}
            text = split(" ".join(rng.choices(["a", "bs", "c", ".", ","], k=400)), **places)
            sides.append(side(text, anchors, {"Q1": SHARED, "Q3": CHOSEN}))
        for excerpt in (snippets(sides, length), blocks.filtered(sides, {}, lambda a, b: rng.random(), length)):
            assert marked(excerpt, 2, 3, 100).shape[1] <= length
            assert [mark.role for mark in excerpt.marks[:2]] == [HEAD, TAIL]


def test_blocks_end_at_a_full_stop_before_a_comma_and_not_inside_a_name(split):
    assert blocks.cut(split("a b . c , d e f"), 6) == [0, 3, 8]
    assert blocks.cut(split("a b . c , d e f", Q1=[(1, 4)]), 6) == [0, 5, 8]


def test_block_scores():
    """Bridge 7 is beside an anchor and scores 1. Bridge 8 meets it elsewhere, and is in two other paths: 0.12."""
    scores = blocks.block_scores([{7}, {7, 8}, {8}, {9}, set()], {0, 4}, {8: 2})
    assert scores == pytest.approx([2, 1.12, 0.12, 0, 1])


def test_the_chain_of_like_blocks_comes_before_better_blocks():
    scores = [1, 0, 0, 9, 8, 7, 6, 5, 4, 3, 1]
    chain = {(0, 2), (2, 1), (1, 10)}
    assert blocks.choose(scores, [0, 10], lambda a, b: (a, b) in chain) == [0, 1, 2, 3, 4, 5, 6, 10]


def test_intra_document_examples():
    entities = [[{"pos": [0, 0, 0, 1], "name": "", "Q": q} for q in each] for each in ([1], [2], [3, None])]
    edges = [{"h": 0, "t": 1, "rs": [17, 999]}, {"h": 0, "t": 2, "rs": [17]}]
    document = Document(id=0, title="", tokens=[], vertexSet=entities, edgeSet=edges)
    assert sorted(intra_examples(document, {"P17": 5}, random.Random(0))) == [("Q1", "Q2", 5), ("Q2", "Q1", 0)]


class Given(nn.Module):
    """A reader of paths that are already their nodes' vectors. The first also stands for the path."""

    def __init__(self, width):
        super().__init__()
        self.width, self.dropout = width, nn.Dropout(0)

    def forward(self, paths):
        nodes = nn.utils.rnn.pad_sequence([torch.tensor(path, dtype=torch.float32) for path in paths], True)
        return Reading(self.dropout(nodes[:, 0]), nodes, nodes.any(-1))


def test_selective_attention_and_its_loss():
    model = EndToEnd(Given(2), 2)
    model.classify.load_state_dict({"weight": torch.eye(2), "bias": torch.zeros(2)})
    three = math.log(3)
    bag = [[[0, three]], [[0, 0]]]
    assert model([bag, [[[1, 2]]]]).bags.flatten().tolist() == pytest.approx([0, 3 / 4 * three, 1, 2])
    of_paths = (math.log(4 / 3) + 0.1 * math.log(2)) / 1.1
    assert model.loss([Item(bag, [1, 0], None)]).item() == pytest.approx(of_paths)
    assert model.loss([Item(bag, [1, 0], 1)]).item() == pytest.approx(of_paths + math.log(1 + 3**-0.75))


def test_ecrims_loss():
    logits = torch.tensor([[10.0, 8, 10]] * 2)
    expected = [math.log(3) + math.log(2), math.log(3 + math.e**-2)]
    assert margin_loss(logits, torch.tensor([1, -1])).tolist() == pytest.approx(expected)


@pytest.mark.parametrize("layers", [1, 2])
def test_ecrim_looks_across_a_bags_paths_and_no_further(layers):
    torch.manual_seed(0)
    model = Ecrim(Given(16), 3, layers, bridges=1)
    one, two, three = (np.random.default_rng(size).normal(size=(size, 16)) for size in (2, 3, 4))
    together, alone = model([[three], [one, two]]), model([[one, two]])
    assert torch.allclose(together.paths[1:], alone.paths, atol=1e-5)
    assert torch.equal(alone.bags[0], alone.paths.max(0).values)
    assert not torch.allclose(alone.paths[0], model([[one]]).paths[0], atol=1e-3)
    assert torch.allclose(together.paths[0], model([[three[:3]]]).paths[0], atol=1e-5)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    rng = np.random.default_rng(0)
    items = [Item(rng.normal(size=(size, 1, 4)), [size % 2] * size, size % 2) for size in range(1, 12)]
    recipe, heard = Recipe(epochs=3, rate=0.1), []

    def run(name, say):
        torch.manual_seed(0)
        model = EndToEnd(Given(4), 2)
        model.reader.dropout.p = 0.5
        training.train(model, items, recipe, 0, tmp_path / name, say)
        return model.classify.weight

    def stop(message):
        if message == "step 4 of 9":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run("broken", stop)
    assert torch.equal(run("broken", heard.append), run("whole", lambda message: None))
    assert heard[0] == "step 5 of 9"
