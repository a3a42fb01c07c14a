"""Fitting the two models of `nlp/coreference/model.py`, which runs them with numpy."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression
from torch import nn

from hopstone.lab.coreference.examples import Choices, Inputs

Arrays = dict[str, NDArray[Any]]
_MARKABLE, _PAIR, _HIDDEN = 32, 64, 32  # widths
_BATCH, _RATE, _DECAY = 128, 3e-3, 0.3
_STATE_DROPOUT, _FEATURE_DROPOUT, _DROPOUT = 0.5, 0.25, 0.2
_STATE_SCALE = 0.1  # so that the states, which are the easier to overfit, are learned more slowly than the features
_RAREST = 8  # occurrences of a feature that is kept


def fit_animacy(examples: list[tuple[Inputs, bool, bool | None]]) -> Arrays:
    names, bags = _counted([features for (_, features), _, _ in examples])
    dense = np.array([vector for (vector, _), _, _ in examples])
    inputs = hstack([3 * bags, csr_array(dense)], format="csr")
    gendered = [row for row, (_, _, is_woman) in enumerate(examples) if is_woman is not None]
    columns = [
        LogisticRegression(C=0.03, fit_intercept=False, max_iter=150).fit(rows, labels).coef_[0]
        for rows, labels in (
            (inputs, [is_person for _, is_person, _ in examples]),
            (inputs[gendered], [examples[row][2] for row in gendered]),
        )
    ]
    weights = np.stack(columns, axis=1).astype(np.float16)
    return {"features": names, "table": 3 * weights[: len(names)], "dense": weights[len(names) :]}


def fit_ranker(texts: list[Choices], networks: int, epochs: int) -> Arrays:
    data = _Data(texts)
    fitted = [_fit(data, epochs, seed) for seed in range(networks)]

    def stacked(name: str) -> NDArray[np.float16]:
        return np.stack([getattr(each, name).weight.detach().numpy().T for each in fitted]).astype(np.float16)

    def side_by_side(name: str) -> NDArray[np.float16]:
        return np.hstack([getattr(each, name).detach().numpy() for each in fitted]).astype(np.float16)

    return {
        **{name: stacked(name) for name in ("states", "pair", "hidden", "rivals", "score")},
        "bias": np.stack([each.hidden.bias.detach().numpy()[None] for each in fitted]),
        "own features": data.own_names,
        "own table": side_by_side("own_table"),
        "pair features": data.pair_names,
        "pair table": side_by_side("pair_table"),
    }


class _Batch(NamedTuple):
    """The first column of `markables` is the anaphor's. `features` has a row for each candidate that `is_real`."""

    markables: torch.Tensor
    features: csr_array
    right: torch.Tensor
    is_real: torch.Tensor


class _Data:
    """All markables in one table, whose last row stands for none, and all candidates in another."""

    def __init__(self, texts: list[Choices]) -> None:
        markables = [markable for text in texts for markable in text.markables]
        choices = [choice for text in texts for choice in text.choices]
        self.own_names, self.own = _counted([*(features for _, features in markables), []])
        self.pair_names, self._pairs = _counted([row for choice in choices for row in choice.features])
        self.states = torch.tensor(np.array([*(states for states, _ in markables), 0 * markables[0][0]]))
        firsts = itertools.accumulate((len(text.markables) for text in texts), initial=0)
        numbers = [
            torch.tensor([-1 if at is None else first + at for at in (choice.anaphor, *choice.antecedents)])
            for text, first in zip(texts, firsts, strict=False)
            for choice in text.choices
        ]
        self._markables = nn.utils.rnn.pad_sequence(numbers, True, -1)
        self._right = nn.utils.rnn.pad_sequence([torch.tensor(choice.right) for choice in choices], True)
        self._sizes = torch.tensor([len(choice.right) for choice in choices])
        self._starts = self._sizes.cumsum(0) - self._sizes
        self.steps = math.ceil(len(choices) / _BATCH)

    def batches(self) -> Iterator[_Batch]:
        """Of choices with roughly as many candidates."""
        batches = (self._sizes + 10 * torch.rand(len(self._sizes))).argsort().split(_BATCH)
        for chosen in (batches[number] for number in torch.randperm(len(batches))):
            columns = torch.arange(int(self._sizes[chosen].max()))
            is_real = columns < self._sizes[chosen, None]
            features = self._pairs[(self._starts[chosen, None] + columns)[is_real].numpy()]
            yield _Batch(
                self._markables[chosen, : len(columns) + 1], features, self._right[chosen, : len(columns)], is_real
            )


class _Sums(torch.autograd.Function):  # type: ignore[misc]
    """Sparse features, some dropped, times a table. SciPy does this several times faster than torch."""

    @staticmethod
    def forward(context: Any, table: torch.Tensor, features: csr_array) -> torch.Tensor:
        kept = (torch.rand(features.nnz) > _FEATURE_DROPOUT) / (1 - _FEATURE_DROPOUT)
        context.features = csr_array((kept.numpy(), features.indices, features.indptr), features.shape)
        return torch.from_numpy(context.features @ table.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(context.features.T @ gradient.numpy()), None


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, data: _Data) -> None:
        super().__init__()
        self.states = nn.Linear(data.states.shape[1], _MARKABLE, bias=False)
        self.own_table = nn.Parameter(0.03 * torch.randn(len(data.own_names), _MARKABLE))
        self.pair_table = nn.Parameter(0.02 * torch.randn(len(data.pair_names), _PAIR))
        self.pair = nn.Linear(3 * _MARKABLE, _PAIR, bias=False)
        self.hidden = nn.Linear(_PAIR, _HIDDEN)
        self.rivals = nn.Linear(_PAIR, _HIDDEN, bias=False)
        self.score = nn.Linear(_HIDDEN, 1, bias=False)
        nn.init.zeros_(self.states.weight)

    def forward(self, data: _Data, batch: _Batch) -> Any:
        """The score of each candidate."""
        dropout, is_real = nn.functional.dropout, batch.is_real
        rows, places = batch.markables.unique(return_inverse=True)
        read = dropout(self.states(data.states[rows] * _STATE_SCALE), _STATE_DROPOUT)
        vectors = torch.tanh(read + _Sums.apply(self.own_table, data.own[rows.numpy()]))
        theirs, mine = (vectors[each[is_real]] for each in (places[:, 1:], places[:, :1].expand_as(is_real)))
        paired = self.pair(torch.cat([mine, theirs, mine * theirs], dim=1)) + _Sums.apply(
            self.pair_table, batch.features
        )
        hidden = torch.zeros(*is_real.shape, _PAIR).index_put((is_real,), torch.relu(paired))
        hidden = torch.relu(self.hidden(dropout(hidden, _DROPOUT)) + self.rivals(hidden.amax(dim=1, keepdim=True)))
        return self.score(hidden)[..., 0].masked_fill(~is_real, -1e9)


def _fit(data: _Data, epochs: int, seed: int) -> _Network:
    """Maximise the probability of all the right candidates together."""
    torch.manual_seed(seed)
    network = _Network(data)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=epochs * data.steps, pct_start=0.1)
    for batch in (batch for _ in range(epochs) for batch in data.batches()):
        scores = network(data, batch)
        loss = (scores.logsumexp(dim=1) - scores.masked_fill(~batch.right, -1e9).logsumexp(dim=1)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    network.states.weight.data *= _STATE_SCALE
    return network


def _counted(bags: list[list[str]]) -> tuple[NDArray[np.str_], csr_array]:
    """The features that are not rare, and a row of them for each bag."""
    counts = Counter(itertools.chain.from_iterable(bags))
    names = sorted(feature for feature, count in counts.items() if count >= _RAREST)
    numbers = {feature: number for number, feature in enumerate(names)}
    rows = [[numbers[feature] for feature in bag if feature in numbers] for bag in bags]
    columns = np.fromiter(itertools.chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return np.array(names), csr_array((np.ones(len(columns), np.float32), columns, starts), (len(bags), len(names)))
