"""A name to a unit vector that lies near the passages about it: the query side of PILOT's entity-aware retriever.

The passage side is the search encoder as it is, so a store keeps one vector a passage. The query side reads that
encoder's token states h with a small trained head, in place of their mean:

    q = W sum over tokens of softmax(a . h) (h + V relu(U h + b))
"""

import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from hopstone.models.encoder import REPOSITORY
from hopstone.models.transformer import Transformer, Vectors

WEIGHTS = Path(__file__).parent / "weights" / "retriever" / "retriever.safetensors"
_LONGEST_NAME = 62  # word pieces


@functools.cache
def shipped() -> dict[str, Vectors]:
    """The head's weights, and under `mix` those with which `bridges.retrieval` adds up its evidence."""
    return {name: weight.astype(np.float32) for name, weight in load_file(WEIGHTS).items()}


def token_states(name: str) -> Vectors:
    """The frozen encoder's row for each word piece of a name. Whatever is too long to be a name is read in part."""
    opening, *ids, closing = _transformer().tokenizer.encode(name).ids
    return _transformer().run([opening, *ids[:_LONGEST_NAME], closing])


def query_vector(name: str, weights: Mapping[str, Vectors] | None = None) -> Vectors:
    """Its dot product with a passage's search vector says how much that passage is about the name."""
    w = weights or shipped()
    states = token_states(name)
    gates = states @ w["gate.weight"][0]
    hidden = np.maximum(states @ w["up.weight"].T + w["up.bias"], 0)
    pooled = np.exp(gates - gates.max()) @ (states + hidden @ w["down.weight"].T)
    vector: Vectors = w["out.weight"] @ pooled
    return vector / np.linalg.norm(vector)


@functools.cache
def _transformer() -> Transformer:
    return Transformer(REPOSITORY, threads=1)
