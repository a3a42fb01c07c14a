"""A linear classifier over named features and one word vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
STEP = 1 / 24  # of the int8 weights


@dataclass(frozen=True)
class Classifier:
    """`weights` has a row a feature, after a row of zeros for those it does not know, and a column a label."""

    labels: Sequence[str]
    rows: Mapping[str, int]
    weights: NDArray[np.int8]
    projection: Floats

    def scores(self, examples: Sequence[Sequence[str]], vectors: Floats) -> Floats:
        """A row of scores an example. Each example needs at least one feature."""
        found: list[int] = []
        row, starts = self.rows.get, []
        for features in examples:
            starts.append(len(found))
            found += [row(feature, 0) for feature in features]
        sums = np.add.reduceat(self.weights.take(found, axis=0).astype(np.float32), starts)
        return np.asarray(sums * STEP + vectors @ self.projection, np.float32)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """What `from_arrays` needs, for `numpy.savez`."""
        return {
            "labels": np.frombuffer("\n".join(self.labels).encode(), np.uint8),
            "features": np.frombuffer("\n".join(self.rows).encode(), np.uint8),
            "weights": self.weights,
            "projection": self.projection.astype(np.float16),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Classifier":
        labels, features = (arrays[name].tobytes().decode().split("\n") for name in ("labels", "features"))
        rows = {feature: row for row, feature in enumerate(features, 1)}
        return cls(labels, rows, arrays["weights"], arrays["projection"].astype(np.float32))


def embed(table: Floats, rows: Sequence[int], width: int = 300) -> Floats:
    """These rows of a table of word vectors, at unit length; zeros for -1, or if the pipeline has no such vectors."""
    if not len(table) or table.shape[1] != width:
        return np.zeros((len(rows), width), np.float32)
    vectors = table.take(rows, axis=0)
    scale = (np.asarray(rows) >= 0) / (np.sqrt((vectors * vectors).sum(axis=1)) + 1e-6)
    return np.asarray(vectors * scale[:, None], np.float32)
