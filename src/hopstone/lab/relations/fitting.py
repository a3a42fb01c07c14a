"""Fitting the relation network to labels that are incomplete.

A true fact is labelled only with probability c, the coverage of its corpus and property. So if the network gives
the fact probability p, a label costs -log(p) and a missing label -log(1 - c p). With c = 1 that is cross-entropy;
with a small c, believing in an unlabelled fact costs little.
"""

import logging
import random
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from hopstone.lab.relations.labels import Example
from hopstone.lab.relations.network import Network

_TOKENS_A_BATCH = 1100
_RATE, _DECAY, _WARM_UP = 2.5e-3, 0.05, 0.05
_LABELLED_PAIR = 0.4  # the least coverage of any property, for a pair that someone has looked at
# For each input that holds row numbers, the input whose rows they are.
_POINTS_INTO = {
    "heads": "states",
    "mentions": "states",
    "stops": "states",
    "owners": "referent_features",
    "links": "owners",
}
_HOPELESS = -2.0  # a logit
_OPSET = 18
_log = logging.getLogger(__name__)


def fit(network: Network, epochs: Sequence[Sequence[Example]], properties: Sequence[str]) -> None:
    """Train on each list of examples in turn, at a rate that falls to nothing."""
    columns = {property_: column for column, property_ in enumerate(properties)}
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    plan = [list(_batches(examples, random.Random(seed))) for seed, examples in enumerate(epochs)]
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda at: min((at + 1) / (_WARM_UP * steps), 1 - at / steps)
    )
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    for number, batches in enumerate(plan, 1):
        network.train()
        total = 0.0
        for batch in batches:
            with torch.autocast("cpu", enabled=has_bfloat16):
                logits, _ = network(**_joined(batch), windows=len(batch))
            cost = loss(logits.float(), batch, columns) / _TOKENS_A_BATCH
            optimiser.zero_grad()
            cost.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            total += cost.item()
        network.eval()
        _log.info("Epoch %d of %d: loss %.4f", number, len(plan), total / len(batches))


def calibrate(network: Network, held_out: Sequence[Example], properties: Sequence[str]) -> tuple[float, float]:
    """Platt scaling: the slope and shift under which the logits of likely facts give honest probabilities."""
    logits, truths = [], []
    for example in held_out:
        with torch.no_grad():
            scores = network.eval()(**_joined([example]))[0][0].numpy()
        for head, tail, column in np.argwhere(scores > _HOPELESS).tolist():
            logits.append([scores[head, tail, column]])
            truths.append((head, properties[column], tail) in example.facts)
    if len(set(truths)) < 2:
        return 1.0, 0.0
    line = LogisticRegression().fit(logits, truths)
    return float(line.coef_[0, 0]), float(line.intercept_[0])


def export(network: Network, calibration: tuple[float, float], example: Example, path: Path) -> None:
    """Write the network as an ONNX graph that reads one window of any size. Its feature vectors are left in float16."""
    network.features.half()
    given = _joined([example])
    axes = {name: {0: name} for name in given} | {"pairs": {1: "referents", 2: "referents"}, "shares": {0: "links"}}
    options: dict[str, Any] = {"input_names": list(given), "output_names": ["pairs", "shares"], "dynamic_axes": axes}
    options["opset_version"] = _OPSET
    torch.onnx.register_custom_op_symbolic("aten::scatter_reduce", _scatter_max, _OPSET)
    with warnings.catch_warnings(action="ignore"):  # about constant folding, and the tracing exporter's age
        torch.onnx.export(_Shipped(network, *calibration).eval(), tuple(given.values()), path, dynamo=False, **options)


class _Shipped(torch.nn.Module):  # type: ignore[misc]
    """The network as `add` runs it: on one window, with calibrated logits."""

    def __init__(self, network: Network, slope: float, shift: float) -> None:
        super().__init__()
        self.network, self.slope, self.shift = network, slope, shift

    def forward(self, *arrays: Tensor) -> tuple[Tensor, Tensor]:
        pairs, shares = self.network(*arrays)
        return self.slope * pairs + self.shift, shares


def _scatter_max(graph: Any, floor: Any, _axis: Any, groups: Any, rows: Any, *_: Any) -> Any:
    """The exporter's own translation adds a branch for scalars, whose shapes ONNX Runtime warns about on every run."""
    return graph.op("ScatterElements", floor, groups, rows, axis_i=0, reduction_s="max")


def _batches(examples: Sequence[Example], dice: random.Random) -> Iterator[list[Example]]:
    """Windows with equally many referents go together, so nothing is padded."""
    filling: dict[int, list[Example]] = defaultdict(list)
    full = []
    for example in dice.sample(examples, len(examples)):
        batch = filling[len(example.genders)]
        batch.append(example)
        if sum(len(each.inputs["states"]) for each in batch) >= _TOKENS_A_BATCH:
            full.append(filling.pop(len(example.genders)))
    full += filling.values()
    yield from dice.sample(full, len(full))


def _joined(batch: Sequence[Example]) -> dict[str, Tensor]:
    """The windows end to end. An array that points into another is shifted by the rows that come before."""
    joined = {}
    for name in batch[0].inputs:
        arrays = [example.inputs[name] for example in batch]
        if name in _POINTS_INTO:
            shifts = np.cumsum([0, *(len(example.inputs[_POINTS_INTO[name]]) for example in batch[:-1])])
            arrays = [array + shift for array, shift in zip(arrays, shifts, strict=True)]
        tensor = torch.from_numpy(np.concatenate(arrays))
        joined[name] = tensor.float() if tensor.is_floating_point() else tensor.long()
    return joined


def loss(logits: Tensor, batch: Sequence[Example], columns: Mapping[str, int]) -> Tensor:
    """The negative log likelihood of what was labelled and what was not."""
    shares = torch.tensor([[example.coverage.get(property_, 0.0) for property_ in columns] for example in batch])
    coverage = shares[:, None, None].expand_as(logits).clone()
    facts = [(at, head, tail, columns[name]) for at, each in enumerate(batch) for head, name, tail in each.facts]
    labelled = torch.tensor(facts, dtype=torch.long).reshape(-1, 4).unbind(1)
    coverage[labelled[:3]] = coverage[labelled[:3]].clamp(min=_LABELLED_PAIR)
    coverage[labelled] = 0
    unlabelled = -torch.log1p(-0.9999 * coverage * torch.sigmoid(logits)).sum()
    return unlabelled - functional.logsigmoid(logits[labelled]).sum()
