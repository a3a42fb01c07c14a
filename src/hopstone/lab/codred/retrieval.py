"""The entity-aware retriever on a benchmark's own pages: the paper's Table 2, and each entity's own document.

Pages are read without their titles, which are the queries. Half of them train, a quarter are dev and a quarter test.
"""

import copy
from dataclasses import dataclass

import torch

from hopstone.lab.codred.benchmark import Benchmark
from hopstone.lab.codred.records import Document
from hopstone.lab.codred.settings import Recipe
from hopstone.lab.codred.training import device
from hopstone.lab.retriever.data import Page, Pair, distant, draw, titled
from hopstone.lab.retriever.metrics import figures, rank_of
from hopstone.lab.retriever.training import BothSides, Lexical, QuerySide, Schedule, Towers, best, embed, fit
from hopstone.models.encoder import encoder

_OPENING = 100  # words, as in DPR
_KEPT = 5  # documents for an entity, in case the best are hidden from a pair
_DPR = Schedule(epochs=3, rate=2e-5, batch=32, negatives=1)


@dataclass(frozen=True)
class Retrieval:
    """The number of `pairs` in each part, the `figures` by method and split, and each entity's best `documents`."""

    pairs: dict[str, int]
    figures: dict[str, dict[str, dict[str, float]]]
    documents: dict[str, list[str]]


def retrieve(benchmark: Benchmark, recipe: Recipe) -> Retrieval:
    """Train in the three orders. The last, distant data first, then retrieves for every entity of the paths."""
    torch.manual_seed(0)
    pages = [_page(benchmark.library[title]) for title in benchmark.library.counts]
    texts = [page.text for page in pages]
    parts = [("train", "train", "dev", "test")[draw(page.title, 4)] for page in pages]
    rows = {part: [row for row, each in enumerate(parts) if each == part] for part in ("train", "dev", "test")}
    pairs = {part: titled(pages, found) for part, found in rows.items()} | {"distant": distant(pages, rows["train"])}
    held_out = {split: pairs[split] for split in ("dev", "test")}
    lexical = Lexical(texts)
    towers = (QuerySide(encoder().embed(texts)) if recipe.width else BothSides(recipe.encoder, texts)).to(device())
    untrained = copy.deepcopy(towers.state_dict())

    def after(stage: str) -> dict[str, dict[str, float]]:
        fit(towers, pairs[stage], lexical, Schedule() if recipe.width else _DPR)
        return _measure(towers, held_out)

    measured = {
        "BM25": {
            split: figures([rank_of(lexical.scores(pair.name), pair.passage) for pair in asked])
            for split, asked in held_out.items()
        },
        "untrained": _measure(towers, held_out),
        "train": after("train"),
    }
    towers.load_state_dict(untrained)
    measured["distant"] = after("distant")
    measured["distant, then train"] = after("train")
    return Retrieval({part: len(each) for part, each in pairs.items()}, measured, _own_documents(benchmark, towers))


def _page(document: Document) -> Page:
    words = [word for paragraph in document.tokens for sentence in paragraph for word in sentence]
    first = min(document.mentions().values(), key=lambda mentions: min(m.pos for m in mentions), default=[])
    return Page(document.title, " ".join(words[:_OPENING]), tuple(dict.fromkeys(m.name for m in first)))


def _measure(towers: Towers, splits: dict[str, list[Pair]]) -> dict[str, dict[str, float]]:
    names = [pair.name for pairs in splits.values() for pair in pairs]
    queries, passages = embed(towers, names)
    vectors = dict(zip(names, queries, strict=True))
    return {
        split: figures([rank_of(passages @ vectors[pair.name], pair.passage) for pair in pairs])
        for split, pairs in splits.items()
    }


def _own_documents(benchmark: Benchmark, towers: Towers) -> dict[str, list[str]]:
    """An entity that a single document mentions is not looked for: no other would pass PILOT's filter."""
    titles = list(benchmark.library.counts)
    items = [item for item, mentioning in benchmark.documents_of.items() if len(mentioning) > 1]
    queries, passages = embed(towers, [benchmark.library.names[item] for item in items])
    found = ([titles[row] for row in best(passages @ query, _KEPT)] for query in queries)
    return benchmark.documents_of | dict(zip(items, found, strict=True))
