"""End-to-End (Yao et al., 2021) and ECRIM (Wang et al., 2022): from the readings of a bag's paths to its relations."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hopstone.lab.codred.readers import Prepared, Reading

_NO_RELATION_WEIGHT = 0.1
_ABOVE, _BELOW = 8, 10  # ECRIM pushes right classes above the one, and wrong classes below the other
_HEADS, _MOST_NODES = 8, 256


class Item(NamedTuple):
    """A bag with its paths' classes and its own. A group of intra-document examples has none of its own."""

    paths: Sequence[Prepared]
    labels: Sequence[int]
    label: int | None


class Logits(NamedTuple):
    """`bags` is [B, classes], and `paths` [P, classes] with the paths of one bag after another."""

    bags: Tensor
    paths: Tensor


def by_bag(values: Tensor, sizes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Rows that come bag after bag as a table [B, most, ...] padded with zeros, and which of its places are real."""
    counts = torch.tensor(sizes, device=values.device)
    real = torch.arange(max(sizes), device=values.device) < counts[:, None]
    return values.new_zeros(*real.shape, *values.shape[1:]).index_put((real,), values), real


class Extractor(nn.Module):  # type: ignore[misc]
    """A reader, and a linear layer over the classes."""

    def __init__(self, reader: nn.Module, classes: int) -> None:
        super().__init__()
        self.reader = reader
        self.classify = nn.Linear(reader.width, classes)

    def forward(self, bags: Sequence[Sequence[Prepared]]) -> Logits:
        return self.decide(self.reader([path for bag in bags for path in bag]), [len(bag) for bag in bags])

    def decide(self, reading: Reading, sizes: Sequence[int]) -> Logits:
        raise NotImplementedError

    def loss(self, items: Sequence[Item]) -> Tensor:
        """The sum of the items' losses."""
        raise NotImplementedError

    def positivity(self, paths: Tensor) -> Tensor:
        """For each row of path logits, a score that is high if the path expresses any relation."""
        raise NotImplementedError


class EndToEnd(Extractor):
    """Selective attention. The layer is linear, so attending to the paths' vectors is attending to their logits."""

    def decide(self, reading: Reading, sizes: Sequence[int]) -> Logits:
        paths = self.classify(reading.paths)
        table, real = by_bag(paths, sizes)
        return Logits((table.masked_fill(~real[..., None], -torch.inf).softmax(1) * table).sum(1), paths)

    def loss(self, items: Sequence[Item]) -> Tensor:
        bags, paths = self([item.paths for item in items])
        labels = torch.tensor([label for item in items for label in item.labels], device=paths.device)
        weights = torch.where(labels > 0, 1.0, _NO_RELATION_WEIGHT)
        terms = torch.stack([weights * nn.functional.cross_entropy(paths, labels, reduction="none"), weights], 1)
        weighted, total = by_bag(terms, [len(item.paths) for item in items])[0].sum(1).T
        own = torch.tensor([-1 if item.label is None else item.label for item in items], device=paths.device)
        return (weighted / total).sum() + nn.functional.cross_entropy(bags, own, ignore_index=-1, reduction="sum")

    def positivity(self, paths: Tensor) -> Tensor:
        return paths[:, 1:].logsumexp(1) - paths[:, 0]


class Ecrim(Extractor):
    """Cross-path entity relation attention: every two nodes of a bag make a cell, and cells attend to each other."""

    def __init__(self, reader: nn.Module, classes: int, layers: int, bridges: int) -> None:
        super().__init__(reader, classes)
        self._bridges = bridges
        self.rows, self.columns, self.cells = (nn.Linear(reader.width, reader.width) for _ in range(3))
        self.places = nn.Parameter(torch.zeros(2, _MOST_NODES, 1))
        self.layers = nn.ModuleList(_CellLayer(reader.width) for _ in range(layers))
        nn.init.constant_(self.classify.bias, _ABOVE / 2)  # from 0, a short run ends before any logit nears the margins

    def decide(self, reading: Reading, sizes: Sequence[int]) -> Logits:
        nodes, real, heads = self._nodes(reading, sizes)
        count = nodes.shape[1]
        by_row, by_column = self.places[:, torch.arange(count).clamp(max=_MOST_NODES - 1)]
        cells = self.cells((self.rows(nodes)[:, :, None] + self.columns(nodes)[:, None]).relu()).relu()
        cells = (cells + (by_row[:, None] + by_column[None])).flatten(1, 2)
        real_cells = (real[:, :, None] & real[:, None]).flatten(1)
        for layer in self.layers[:-1]:
            cells = layer(cells, cells, real_cells)
        wanted, is_path = by_bag(heads * count + heads + 1, sizes)
        asked = cells.gather(1, wanted[..., None].expand(-1, -1, cells.shape[-1]))
        logits = self.classify(self.layers[-1](asked, cells, real_cells))  # no other cell's last state is ever used
        return Logits(logits.masked_fill(~is_path[..., None], -torch.inf).max(1).values, logits[is_path])

    def loss(self, items: Sequence[Item]) -> Tensor:
        """In an n/a bag no class is right. An example from within a document is a bag by itself."""
        bags = [item for item in items if item.label is not None]
        groups = [item for item in items if item.label is None]
        total = torch.zeros((), device=self.classify.bias.device)
        for some, split in ((bags, [b.paths for b in bags]), (groups, [[p] for g in groups for p in g.paths])):
            if some:
                right = [label if label or item.label else -1 for item in some for label in item.labels]
                shares = [1 / len(item.paths) for item in some for _ in item.paths]
                total = total + margin_loss(self(split).paths, total.new_tensor(right)) @ total.new_tensor(shares)
        return total

    def positivity(self, paths: Tensor) -> Tensor:
        return paths[:, 1:].max(1).values

    def _nodes(self, reading: Reading, sizes: Sequence[int]) -> tuple[Tensor, Tensor, Tensor]:
        """Each bag's nodes, which of them are real, and the place among them of each path's head. Its tail is next."""
        limits = [2 + min(self._bridges, bridge_limit(size)) for size in sizes for _ in range(size)]
        order = torch.arange(reading.present.shape[1], device=reading.present.device)
        kept = reading.present & (order < order.new_tensor(limits)[:, None])
        counts, is_path = by_bag(kept.sum(1), sizes)
        nodes, real = by_bag(reading.nodes[kept], counts.sum(1).tolist())
        return nodes, real, (counts.cumsum(1) - counts)[is_path]


def bridge_limit(paths: int) -> int:
    """How many bridge nodes a path may have in a bag of this size, since the cost grows with their fourth power."""
    return 8 if paths < 10 else 5 if paths < 14 else 4 if paths < 16 else 3


def margin_loss(logits: Tensor, right: Tensor) -> Tensor:
    """ECRIM's loss for each row, whose right class is given, or is -1 for none."""
    is_right = torch.arange(logits.shape[1], device=logits.device) == right[:, None]
    too_high, too_low = (logits - _BELOW).masked_fill(is_right, -1e4), (_ABOVE - logits).masked_fill(~is_right, -1e4)
    return nn.functional.softplus(too_high.logsumexp(1)) + nn.functional.softplus(too_low.logsumexp(1))


class _CellLayer(nn.Module):  # type: ignore[misc]
    """A post-norm transformer layer whose heads share their query, key and value maps, with no output projection."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value = (nn.Linear(width // _HEADS, width // _HEADS, bias=False) for _ in range(3))
        self.feed = nn.Sequential(nn.Linear(width, width * 4 // 3), nn.ReLU(), nn.Linear(width * 4 // 3, width))
        self.attended, self.fed = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, asking: Tensor, cells: Tensor, real: Tensor) -> Tensor:
        """The key and value maps are applied on the asking side, which is the same sum with far fewer terms."""
        queries, heads = (each.unflatten(-1, (_HEADS, -1)).transpose(1, 2) for each in (asking, cells))
        queries = self.query(queries) @ self.key.weight
        found = self.value(nn.functional.scaled_dot_product_attention(queries, heads, heads, real[:, None, None]))
        states = self.attended(asking + found.transpose(1, 2).flatten(2))
        return self.fed(states + self.feed(states))
