"""The entity-aware retriever: its loss, its training, and the ranking of a store's documents."""

import gzip
import json
import math

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

import hopstone
from hopstone.errors import InputError
from hopstone.lab.retriever import shipped as lab
from hopstone.lab.retriever.data import Page, Pair, read_pages
from hopstone.lab.retriever.metrics import rank_of
from hopstone.lab.retriever.training import Lexical, QuerySide, Schedule, embed, equation_1, fit
from hopstone.models.encoder import encoder
from hopstone.models.retriever import query_vector, shipped
from hopstone.query.bridges.retrieval import Retriever
from hopstone.store import Store

PAGES = {
    "Tom Vane": "Tom Vane (1820–1890) was a printer in Leeds, and the father of Ada Vane. Ada Vane took his press.",
    "Ada Vane": "Ada Mary Vane (1850–1920) was an engraver, the daughter of Tom Vane.",
    "Ebb Tide (1931 film)": "Ebb Tide is a 1931 British drama film about a sailor.",
    "Ebb Tide (song)": "Ebb Tide is a popular song, written for the harp in 1953.",
    "Leeds": "Leeds is a city in Yorkshire.",
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("retriever") / "untitled.hop"
    with hopstone.Collection(path) as collection:
        collection.add([hopstone.Document(str(at), text) for at, text in enumerate(PAGES.values())], workers=1)
    return path


@pytest.fixture(scope="module")
def retriever(path):
    store = Store(path, create=False)
    yield Retriever(store)
    store.close()


@pytest.mark.parametrize("title", PAGES)
def test_a_withheld_title_finds_its_document(retriever, title):
    assert retriever.search(title)[0] == retriever.documents[list(PAGES).index(title)]


def test_only_the_candidates_are_ranked(retriever):
    tom, ada, film, song, _ = retriever.documents
    assert retriever.rank("Ada Vane", [film, tom, ada]) == [ada, tom, film]
    assert retriever.rank("Ada Vane", [song]) == [song]
    assert retriever.rank("Ada Vane", []) == []


def test_being_the_subject_settles_a_close_call(retriever):
    namesakes = retriever.documents[2:4]
    for page in namesakes:
        assert retriever.rank("Ebb Tide", namesakes, pages={page})[0] == page


@pytest.mark.parametrize("name", ["", "?", "The", "李白", "very " * 900])
def test_any_name_gives_a_whole_ranking(retriever, name):
    assert sorted(retriever.search(name)) == sorted(retriever.documents)


def test_measuring_a_store(path, tmp_path):
    titles = tmp_path / "titles.jsonl"
    titles.write_text("".join(json.dumps({"id": at, "title": title}) + "\n" for at, title in enumerate(PAGES)))
    figures = lab.measure(path, titles)
    assert (figures["queries"], figures["mixed"]) == (5, {"Hits@1": 100, "R@5": 100, "MRR": 100})
    titles.write_text('{"id": "0", "title": "Tom Vane"}\n{"title": "Leeds"}\n')
    with pytest.raises(InputError, match=r"titles\.jsonl:2"):
        lab.measure(path, titles)


def test_equation_1():
    """Similarity is 20 times the cosine, so the positive has 2 and the negatives 1 and 0."""
    loss = equation_1(torch.tensor([[1.0, 0]]), torch.tensor([[0.05, 1], [0.1, 1], [0, 1]]), torch.tensor([1]))
    assert loss.item() == pytest.approx(-math.log(math.e**2 / (math.e**2 + math.e + 1)))


def test_negatives_are_what_bm25_finds_other_than_the_answer():
    assert Lexical(list(PAGES.values())).negatives(Pair("Ebb Tide film", 2), 1) == [3]


def test_a_tie_counts_against_the_answer():
    assert [rank_of(np.array([0.5, 0.9, 0.5, 0.1]), right) for right in range(4)] == [3, 1, 3, 4]


def test_training_starts_as_the_search_encoder_and_learns():
    torch.manual_seed(0)
    texts, names = list(PAGES.values()), ["red", "green", "blue", "black", "white"]
    towers = QuerySide(encoder().embed(texts))
    assert embed(towers, names)[0] == pytest.approx(encoder().embed(names), abs=1e-3)
    fit(towers, [Pair(name, row) for row, name in enumerate(names)], Lexical(texts), Schedule(epochs=30, rate=1e-3))
    queries, passages = embed(towers, names)
    assert (queries @ passages.T).argmax(1).tolist() == [0, 1, 2, 3, 4]


def test_numpy_computes_what_was_trained():
    towers = QuerySide(np.zeros((1, 384), np.float32))
    towers.load_state_dict({name: torch.from_numpy(weight) for name, weight in shipped().items() if name != "mix"})
    assert embed(towers, list(PAGES))[0] == pytest.approx(np.array([query_vector(title) for title in PAGES]), abs=1e-3)


def test_rebuilding_the_weights(tmp_path):
    def article(name):
        mention = {"name": name, "type": "PER", "sent_id": 0, "pos": [0, 2]}
        return {"title": name, "sents": [[*name.split(), "was", "a", "printer", "."]], "vertexSet": [[mention]]}

    def write(name, value):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(json.dumps(value).encode()))

    people = [article(f"{given} {last}") for given in ("Ada", "Tom", "Ida", "Hugh") for last in ("Vane", "Orr", "Bell")]
    prose = "The Heron Press was a publisher" + ", and a printer" * 10 + "."
    write("docred/train_annotated.json.gz", people)
    write("docred/revised_train.json.gz", [])
    write("wikipedia/schools.jsonl.gz", {"title": "Heron", "text": f"#copyright\n\nHeron\n\n2007\n\n  {prose}"})
    pages = read_pages(tmp_path)
    assert pages[0] == Page("Ada Vane", "Ada Vane was a printer .", ("Ada Vane",))
    assert pages[-1] == Page("Heron", prose, ("The Heron Press",))
    assert lab.train(tmp_path, tmp_path)["titles"]["Hits@1"] == 100
    assert {k: v.shape for k, v in load_file(tmp_path / "retriever.safetensors").items()} == {
        k: v.shape for k, v in shipped().items()
    }
