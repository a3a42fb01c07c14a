"""Training a bi-encoder with PILOT's equation 1.

    loss = -log( exp sim(e, p+) / (exp sim(e, p+) + sum over j of exp sim(e, p-_j)) )

As in DPR, the negatives of a name are the passages that BM25 finds for it, and the rest of its batch's passages.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import bm25s
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from hopstone.english.names import fold
from hopstone.lab.retriever.data import Pair
from hopstone.models.encoder import DIMENSIONS
from hopstone.models.pins import REVISIONS
from hopstone.models.retriever import token_states
from hopstone.models.transformer import Vectors

_HIDDEN = 256
_SHARPNESS = 20  # sim is this times the cosine


@dataclass(frozen=True)
class Schedule:
    """One stage of training. `negatives` is how many BM25 gives each name."""

    epochs: int = 3
    rate: float = 1e-4
    batch: int = 64
    negatives: int = 15


class Lexical:
    """BM25 over the passages."""

    def __init__(self, passages: Sequence[str]) -> None:
        self._index = bm25s.BM25(k1=1.2, b=0.75)
        self._index.index([fold(passage) for passage in passages], show_progress=False)

    def scores(self, name: str) -> Vectors:
        scores: Vectors = self._index.get_scores(fold(name) or [name])
        return scores

    def negatives(self, pair: Pair, count: int) -> list[int]:
        """The best passages for a name, other than its own."""
        return [int(row) for row in best(self.scores(pair.name), count + 1) if row != pair.passage][:count]


class Towers(nn.Module):  # type: ignore[misc]
    """The two sides of a bi-encoder. Both give unit vectors."""

    size: int  # the number of passages

    def queries(self, names: Sequence[str]) -> Tensor:
        raise NotImplementedError

    def passages(self, rows: Tensor) -> Tensor:
        raise NotImplementedError


class QuerySide(Towers):
    """The product's retriever, `models.retriever`, over fixed passage vectors. Untrained, it is the search encoder.

    `states` remembers the frozen encoder's output for each name, and may be shared.
    """

    def __init__(self, vectors: Vectors, states: dict[str, Tensor] | None = None) -> None:
        super().__init__()
        self.size = len(vectors)
        self._states = {} if states is None else states
        self.register_buffer("vectors", torch.from_numpy(vectors), persistent=False)
        self.gate = nn.Linear(DIMENSIONS, 1, bias=False)
        self.up = nn.Linear(DIMENSIONS, _HIDDEN)
        self.down = nn.Linear(_HIDDEN, DIMENSIONS, bias=False)
        self.out = nn.Linear(DIMENSIONS, DIMENSIONS, bias=False)
        self.dropout = nn.Dropout(0.1)
        nn.init.zeros_(self.gate.weight)
        nn.init.zeros_(self.down.weight)
        nn.init.eye_(self.out.weight)

    def queries(self, names: Sequence[str]) -> Tensor:
        for name in set(names) - self._states.keys():
            self._states[name] = torch.from_numpy(token_states(name)).half()
        states = nn.utils.rnn.pad_sequence([self._states[name] for name in names], batch_first=True).to(self.vectors)
        gates = self.gate(states).masked_fill(~states.any(-1, keepdim=True), -torch.inf).softmax(1)
        pooled = (gates * states).sum(1) + self.down((gates * self.up(states).relu()).sum(1))
        return nn.functional.normalize(self.out(self.dropout(pooled)))

    def passages(self, rows: Tensor) -> Tensor:
        return self.vectors[rows]


class BothSides(Towers):
    """The paper's retriever: two copies of a BERT-style encoder, both fine-tuned, read at the class token."""

    def __init__(self, encoder: str, passages: Sequence[str]) -> None:
        super().__init__()
        self.size = len(passages)
        self._texts = passages
        revision = REVISIONS.get(encoder, "main")
        self._tokenizer = AutoTokenizer.from_pretrained(encoder, revision=revision)
        self.query_side, self.passage_side = (AutoModel.from_pretrained(encoder, revision=revision) for _ in range(2))

    def queries(self, names: Sequence[str]) -> Tensor:
        return self._encode(self.query_side, names)

    def passages(self, rows: Tensor) -> Tensor:
        return self._encode(self.passage_side, [self._texts[row] for row in rows.tolist()])

    def _encode(self, model: nn.Module, texts: Sequence[str]) -> Tensor:
        tokens = self._tokenizer(list(texts), padding=True, truncation=True, max_length=256, return_tensors="pt")
        return nn.functional.normalize(model(**tokens.to(model.device)).last_hidden_state[:, 0])


def equation_1(queries: Tensor, passages: Tensor, positives: Tensor) -> Tensor:
    """The mean loss. `positives` holds each query's row of `passages`, and every other row is a negative."""
    return nn.functional.cross_entropy(_SHARPNESS * queries @ passages.T, positives.to(queries.device))


def fit(towers: Towers, pairs: Sequence[Pair], lexical: Lexical, schedule: Schedule) -> None:
    """One stage, with a learning rate that falls to nothing. Its order comes from torch's seed."""
    if not pairs:
        return
    rows = torch.tensor([[pair.passage, *lexical.negatives(pair, schedule.negatives)] for pair in pairs])
    batches = [batch for _ in range(schedule.epochs) for batch in torch.randperm(len(pairs)).split(schedule.batch)]
    optimiser = torch.optim.AdamW(towers.parameters(), schedule.rate, weight_decay=0, fused=True)
    decay = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    towers.train()
    for batch in batches:
        distinct, places = rows[batch].unique(return_inverse=True)
        queries = towers.queries([pairs[at].name for at in batch.tolist()])
        equation_1(queries, towers.passages(distinct), places[:, 0]).backward()
        optimiser.step()
        optimiser.zero_grad()
        decay.step()


def embed(towers: Towers, names: Sequence[str]) -> tuple[Vectors, Vectors]:
    """The vectors of the names, and of all passages."""
    towers.eval()
    with torch.no_grad():
        queries = [towers.queries(names[start : start + 64]) for start in range(0, len(names), 64)]
        passages = torch.cat([towers.passages(rows) for rows in torch.arange(towers.size).split(64)])
    return torch.cat(queries or [passages[:0]]).cpu().numpy(), passages.cpu().numpy()


def best(scores: Vectors, count: int) -> NDArray[np.intp]:
    """The rows of the highest scores, best first."""
    rows = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return rows[np.argsort(-scores[rows], kind="stable")]
