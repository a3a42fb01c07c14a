"""Rebuilding the shipped retriever, and measuring it on a store whose titles were withheld."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from hopstone.errors import InputError
from hopstone.lab.retriever.data import Page, Pair, distant, draw, read_pages, titled
from hopstone.lab.retriever.metrics import figures, rank_of
from hopstone.lab.retriever.training import Lexical, QuerySide, Schedule, embed, fit
from hopstone.models.encoder import encoder
from hopstone.models.retriever import WEIGHTS, query_vector
from hopstone.models.transformer import Vectors
from hopstone.query.bridges.retrieval import Retriever, evidence, shortlist
from hopstone.store import Store

_PENALTY = 1e-4  # on the squares of the mix's weights


def train(data: Path, folder: Path) -> dict[str, dict[str, float]]:
    """Tune the head on three quarters of the pages, and the mix on the rest, for which the head's figures are returned.

    A third of the first part is encoded with its titles, and the rest of the pages without.
    """
    torch.manual_seed(0)
    pages = read_pages(data)
    quarters = [draw(page.text, 4) for page in pages]
    texts = [f"{p.title}. {p.text}" if quarter == 0 else p.text for p, quarter in zip(pages, quarters, strict=True)]
    rows = [row for row, quarter in enumerate(quarters) if quarter != 1]
    held_out = titled(pages, [row for row, quarter in enumerate(quarters) if quarter == 1])
    towers, lexical = QuerySide(encoder().embed(texts)), Lexical(texts)
    measured = {}
    for stage, pairs in {"untrained": [], "distant": distant(pages, rows), "titles": titled(pages, rows)}.items():
        fit(towers, pairs, lexical, Schedule())
        queries, passages = embed(towers, [pair.name for pair in held_out])
        cosines = queries @ passages.T
        measured[stage] = figures([rank_of(row, pair.passage) for row, pair in zip(cosines, held_out, strict=True)])
    weights = {name: weight.half().numpy() for name, weight in towers.state_dict().items()}
    save_file({**weights, "mix": _learn_mix(pages, held_out, cosines, lexical)}, folder / WEIGHTS.name)
    return measured


def _learn_mix(pages: list[Page], pairs: Sequence[Pair], cosines: Vectors, lexical: Lexical) -> Vectors:
    """Equation 1 again, over each name's shortlist, with a weighted sum of the evidence for its similarity."""
    tables = []
    for pair, dense in zip(pairs, cosines, strict=True):
        bm25 = lexical.scores(pair.name)
        rows = [pair.passage, *(row for row in shortlist(dense, bm25) if row != pair.passage)]
        tables.append(torch.from_numpy(evidence(pair.name, [pages[row].text for row in rows], dense[rows], bm25[rows])))
    padded = torch.nn.utils.rnn.pad_sequence(tables, batch_first=True)
    mix = torch.zeros(padded.shape[-1], requires_grad=True)
    optimiser = torch.optim.LBFGS([mix], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = (padded @ mix).masked_fill(~padded.any(-1), -torch.inf)
        total = -logits.log_softmax(1)[:, 0].mean() + _PENALTY * mix.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return np.array(mix.tolist(), np.float32)


def measure(store_path: Path, documents: Path) -> dict[str, object]:
    """Ask the store for each of its documents by the title that `documents` gives it."""
    store = Store(store_path, create=False)
    try:
        retriever = Retriever(store)
        passages = store.texts.passages(store.concordance().passages.tolist()).values()
        rows = {passage.name: passage.document for passage in passages}
        places = {document: place for place, document in enumerate(retriever.documents)}
        asked = [(title, rows[id]) for id, title in _titles(documents).items() if id in rows]
        if not asked:
            raise InputError(f"No titled document of {documents} is in {store_path}. Add them with the same ids.")
        ranks = defaultdict(list)
        for title, document in asked:
            place = places[document]
            ranks["BM25"].append(rank_of(retriever.bm25(title), place))
            ranks["dense, untrained"].append(rank_of(retriever.cosines(encoder().embed([title])[0]), place))
            ranks["dense, trained"].append(rank_of(retriever.cosines(query_vector(title)), place))
            ranks["mixed, without subjects"].append(retriever.rank(title, retriever.documents).index(document) + 1)
            ranks["mixed"].append(retriever.search(title).index(document) + 1)
    finally:
        store.close()
    with_titles = len({passage.document for passage in passages if passage.title})
    return {"queries": len(asked), "documents with a title in the store": with_titles} | {
        method: figures(found) for method, found in ranks.items()
    }


def _titles(path: Path) -> dict[str, str]:
    titles = {}
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() and (record := json.loads(line)).get("title"):
                    titles[str(record["id"])] = str(record["title"])
            except (AttributeError, KeyError, ValueError) as error:
                raise InputError(f'{path}:{number}: write each line as {{"id": "...", "title": "..."}}.') from error
    return titles
