"""The trained relation network and its tables, run on ONNX Runtime."""

import functools
import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import hopstone.models
from hopstone.errors import ModelError
from hopstone.models.transformer import Vectors
from hopstone.nlp.relations.inputs import inputs
from hopstone.nlp.relations.support import Weights
from hopstone.nlp.relations.window import Window

FOLDER = Path(hopstone.models.__file__).parent / "weights" / "relations"
NETWORK, TABLES, SUPPORT = "network.onnx", "tables.json.gz", "support.json.gz"
_DAMAGED = "Cannot read the relation model in {} ({}). Reinstall Hopstone."


@dataclass(frozen=True)
class Scores:
    """`pairs[head, tail, property]` is a probability.

    `shares[link, direction, property]` is what a link adds to its logit; direction 0 has the first mention as head.
    """

    pairs: Vectors
    shares: Vectors


class Model:
    """`properties` gives each Wikidata id its label, in the order of the scores."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tables = json.loads(gzip.decompress((folder / TABLES).read_bytes()))
            self._session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime has no base exception
            raise ModelError(_DAMAGED.format(folder, error)) from error
        self.properties: dict[str, str] = tables["properties"]
        self._folder = folder
        self._features = {feature: row for row, feature in enumerate(tables["features"])}

    @functools.cached_property
    def support(self) -> Weights:
        """The second stage, which is trained on what the network believes, and so after it."""
        try:
            weights: Weights = json.loads(gzip.decompress((self._folder / SUPPORT).read_bytes()))
        except (OSError, EOFError, ValueError) as error:
            raise ModelError(_DAMAGED.format(self._folder, error)) from error
        return weights

    def score(self, window: Window, states: Vectors) -> Scores:
        """Weigh every property for every pair of a window's referents."""
        pairs, shares = self._session.run(None, inputs(window, states, self._features.get))
        return Scores((1 + np.tanh(pairs[0] / 2)) / 2, shares)


@functools.cache
def load(folder: Path = FOLDER) -> Model:
    """The model in a folder, read once a process."""
    return Model(folder)
