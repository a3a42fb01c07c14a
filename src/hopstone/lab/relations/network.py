"""The relation network, in torch. Training exports it to ONNX, which is what `add` runs.

    tokens ─ mix with neighbours and syntactic heads ─▶ mentions ─▶ links ─ strongest ─▶ pairs ─ compare ─▶ scores

A link scores each property from its own two mentions, and so tells which sentence is the evidence. The pairs then
correct each other: a town in a county in a country is in that country, and a father's son is his child.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from hopstone.models.encoder import DIMENSIONS

_WORD_VECTOR = 300
_WORD, _LINK, _PAIR, _FEATURE, _TRIANGLE = 192, 256, 128, 64, 32
_DROPOUT = 0.15


class Network(nn.Module):  # type: ignore[misc]
    """Reads the arrays of `analysis.relations.inputs`. A batch is several windows with equally many referents."""

    def __init__(self, features: int, properties: int) -> None:
        super().__init__()
        self.features = nn.Embedding(features, _FEATURE, padding_idx=0)
        nn.init.normal_(self.features.weight[1:], std=0.15)
        self.word = _Linear(DIMENSIONS + _WORD_VECTOR + _FEATURE, _WORD)
        self.mixers = nn.ModuleList(_Mixer(reach) for reach in (1, 2, 1))
        self.word_norm = nn.LayerNorm(_WORD)
        self.context = _Linear(_WORD, 2 * _FEATURE)
        self.mention = _Linear(2 * _WORD, _WORD)
        self.referent = _Linear(_WORD + _FEATURE, _WORD)
        self.ends = _Linear(2 * _WORD, 2 * (_LINK + _FEATURE))
        self.joint = _Linear(4 * _FEATURE, _LINK)
        self.link = _Linear(_LINK, 2 * (_PAIR + properties))
        self.sides = _Linear(_WORD, 2 * _PAIR)
        self.comparers = nn.ModuleList(_Comparer() for _ in range(2))
        self.pair = nn.Sequential(nn.LayerNorm(_PAIR), _Linear(_PAIR, properties))
        nn.init.constant_(self.pair[1].bias, -6.0)

    def forward(
        self,
        states: Tensor,
        vectors: Tensor,
        word_features: Tensor,
        heads: Tensor,
        mentions: Tensor,
        owners: Tensor,
        referent_features: Tensor,
        links: Tensor,
        link_features: Tensor,
        stops: Tensor,
        *,
        windows: int = 1,
    ) -> tuple[Tensor, Tensor]:
        """Logits for each window, head, tail and property; and the share of each link, forwards and backwards."""
        given = torch.cat([2 * states, 2 * functional.normalize(vectors, dim=1), self._embed(word_features)], 1)
        words = self.word(_drop(given, self.training))
        for mixer in self.mixers:
            words = mixer(words, heads)
        words = _drop(self.word_norm(words), self.training)

        start, end, head = mentions.unbind(1)
        said = self.mention(torch.cat([_means(words, start, end), words.index_select(0, head)], 1))
        pooled = _strongest(said, owners, referent_features.shape[0])
        referents = functional.gelu(self.referent(torch.cat([pooled, self._embed(referent_features)], 1)))
        as_first, as_second = self.ends(torch.cat([said, referents.index_select(0, owners)], 1)).chunk(2, 1)

        first, second = links.unbind(1)
        left, left_key = as_first.index_select(0, first).split([_LINK, _FEATURE], 1)
        right, right_key = as_second.index_select(0, second).split([_LINK, _FEATURE], 1)
        on_path, in_gap = self.context(words).chunk(2, 1)
        path = functional.embedding(stops, on_path.contiguous()).amax(1)
        gap = _means(in_gap, end[first] - 1, start[second] + 1)
        joint = self.joint(torch.cat([left_key * right_key, path, gap, self._embed(link_features)], 1))
        directed = self.link(_drop(functional.gelu(left + right + joint), self.training))
        directed = directed.reshape(-1, self.link.out_features // 2)

        size = referents.shape[0] // windows
        ones, others = owners[first], owners[second]
        cells = torch.stack([ones * size + others % size, others * size + ones % size], 1).flatten()
        grid = _strongest(directed, cells, referents.shape[0] * size).reshape(windows, size, size, -1)
        as_head, as_tail = self.sides(referents).reshape(windows, size, -1).chunk(2, 2)
        pairs = functional.relu(grid[..., :_PAIR]) + as_head[:, :, None] + as_tail[:, None]
        for comparer in self.comparers:
            pairs = comparer(pairs)
        return self.pair(pairs) + grid[..., _PAIR:], directed[:, _PAIR:].reshape(links.shape[0], 2, -1)

    def _embed(self, features: Tensor) -> Tensor:
        """In training a feature is now and then withheld, as one that was never seen will be."""
        if self.training:
            features = features * (torch.rand(features.shape) > _DROPOUT)
        return self.features(features).float().sum(1)


class _Linear(nn.Linear):  # type: ignore[misc]
    """Pads its input to one of a few sizes in training, because bfloat16 kernels are compiled afresh for each shape."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return super().forward(values)
        rows = values.reshape(-1, self.in_features)
        step = 1 << max(len(rows).bit_length() - 3, 6)
        padded = torch.cat([rows, rows.new_zeros(-len(rows) % step, self.in_features)])
        return super().forward(padded)[: len(rows)].reshape(*values.shape[:-1], -1)


class _Mixer(nn.Module):  # type: ignore[misc]
    """Tells each token about the tokens `reach` to its left and right, its head and its dependents."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach, self.norm, self.mix = reach, nn.LayerNorm(_WORD), _Linear(5 * _WORD, _WORD)

    def forward(self, words: Tensor, heads: Tensor) -> Tensor:
        own = self.norm(words)
        padded = functional.pad(own, (0, 0, self.reach, self.reach))
        below = torch.zeros_like(own).scatter_add(0, heads[:, None].expand_as(own), own) / 2
        around = [own, padded[: -2 * self.reach], padded[2 * self.reach :], own.index_select(0, heads), below]
        return words + _drop(functional.gelu(self.mix(torch.cat(around, 1))), self.training)


class _Comparer(nn.Module):  # type: ignore[misc]
    """Tells each pair about its reverse, its rivals for the same head or tail, and the ways through a third."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_PAIR)
        self.views = _Linear(_PAIR, 5 * _TRIANGLE)
        self.rivals = nn.ModuleList(_Linear(_TRIANGLE, _PAIR) for _ in range(2))
        self.inner = _Linear(_PAIR + 2 * _TRIANGLE, _PAIR)
        self.outer = _Linear(_PAIR, _PAIR)

    def forward(self, pairs: Tensor) -> Tensor:
        own = self.norm(pairs)
        outward, onward, reverse, row, column = self.views(own).chunk(5, 3)
        legs = [functional.relu(leg).permute(0, 3, 1, 2).float() for leg in (outward, onward)]
        with torch.autocast("cpu", enabled=False):  # many small products, which bfloat16 only slows down
            through = torch.log1p(legs[0] @ legs[1]).permute(0, 2, 3, 1).to(own.dtype)
        rivals = self.rivals[0](row.amax(2, keepdim=True)) + self.rivals[1](column.amax(1, keepdim=True))
        inner = self.inner(torch.cat([own, through, reverse.transpose(1, 2)], 3))
        return pairs + self.outer(functional.relu(inner + rivals))


def _means(rows: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    totals = functional.pad(rows.float().cumsum(0), (0, 0, 1, 0))
    counts = (ends - starts).clamp(min=1)[:, None]
    return ((totals.index_select(0, ends) - totals.index_select(0, starts)) / counts).to(rows.dtype)


def _strongest(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    """The largest value in each column of each group, and -8 where there is none larger."""
    floor = rows.new_full((count, rows.shape[1]), -8.0)
    return floor.scatter_reduce(0, groups[:, None].expand_as(rows), rows, "amax")


def _drop(values: Tensor, training: bool) -> Tensor:
    """Dropout. Its mask is cut from a short random strip, since drawing one takes longer than the layer does."""
    if not training:
        return values
    strip = ((torch.rand(64, values.shape[1]) > _DROPOUT) / (1 - _DROPOUT)).to(values.dtype)
    return values * strip[torch.randint(64, (len(values),))]
