"""The training loop. A run that is stopped goes on from its last checkpoint, with the same batches and dropout."""

import math
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from hopstone.lab.codred.models import Extractor, Item
from hopstone.lab.codred.settings import Recipe

_MOST_PATHS = 8  # in a bag, in training
_WARM_UP = 0.1
CHECKPOINT_SECONDS = 120.0


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def save(tensors: dict[str, Tensor], path: Path) -> None:
    """The file appears whole or not at all."""
    draft = path.with_suffix(".draft")
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, draft)
    draft.replace(path)


def train(
    model: Extractor, items: Sequence[Item], recipe: Recipe, seed: int, checkpoint: Path, say: Callable[[str], None]
) -> None:
    """AdamW, with a rate that rises for a tenth of the steps and then falls. Each step has a seed of its own."""
    optimiser = torch.optim.AdamW(model.parameters(), recipe.rate, weight_decay=recipe.weight_decay, fused=True)
    in_epoch = math.ceil(len(items) / recipe.batch)
    steps, saved = in_epoch * recipe.epochs, time.monotonic()
    order: list[Item] = []
    model.train()
    for step in range(_restore(model, optimiser, checkpoint), steps):
        epoch, place = divmod(step, in_epoch)
        if not place or not order:
            order = random.Random(f"{seed} epoch {epoch}").sample(items, len(items))
        rng = random.Random(f"{seed} step {step}")
        torch.manual_seed(rng.getrandbits(32))
        batch = [_resampled(item, rng) for item in order[place * recipe.batch : (place + 1) * recipe.batch]]
        for start in range(0, len(batch), recipe.together):
            (model.loss(batch[start : start + recipe.together]) / len(batch)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        share = min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps), 1)
        optimiser.param_groups[0]["lr"] = recipe.rate * share
        optimiser.step()
        optimiser.zero_grad()
        if time.monotonic() - saved >= CHECKPOINT_SECONDS:
            _keep(model, optimiser, step + 1, checkpoint)
            say(f"step {step + 1:,} of {steps:,}")
            saved = time.monotonic()


def _resampled(item: Item, rng: random.Random) -> Item:
    if len(item.paths) <= _MOST_PATHS:
        return item
    drawn = rng.choices(range(len(item.paths)), k=_MOST_PATHS)
    return Item([item.paths[at] for at in drawn], [item.labels[at] for at in drawn], item.label)


def _keep(model: Extractor, optimiser: torch.optim.Optimizer, step: int, path: Path) -> None:
    weights = {f"model/{name}": tensor for name, tensor in model.state_dict().items()}
    moments = {f"{at}/{k}": v for at, state in optimiser.state_dict()["state"].items() for k, v in state.items()}
    save({**weights, **moments, "run/step": torch.tensor(step)}, path)


def _restore(model: Extractor, optimiser: torch.optim.Optimizer, path: Path) -> int:
    """The number of steps already taken."""
    if not path.exists():
        return 0
    groups: dict[str, dict[str, Tensor]] = {}
    for key, tensor in load_file(path).items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor
    model.load_state_dict(groups.pop("model"))
    step = int(groups.pop("run")["step"])
    optimiser.load_state_dict(optimiser.state_dict() | {"state": {int(at): state for at, state in groups.items()}})
    return step
