"""A path's excerpt to vectors: one for the path, and one for each of its first few marks.

`prepare` turns an excerpt into an array once, and the reader is called on a list of those at each step.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hopstone.lab.codred.features import Features
from hopstone.lab.codred.texts import ROLES, Excerpt, Text

Prepared = NDArray[np.int32]
Names = Callable[[str], Text]
_MARKED_NODES, _CACHED_NODES = 10, 8
_DISTANCES = 12  # powers of two
_MENTION_SCALE, _LIKENESS_SCALE = 0.3, 4


class Reading(NamedTuple):
    """`paths` is [P, width] and `nodes` [P, N, width], of which `present` [P, N] are real: head, tail, others."""

    paths: Tensor
    nodes: Tensor
    present: Tensor


def marked(excerpt: Excerpt, opening: int, separator: int, first_marker: int) -> Prepared:
    """Three rows: the token ids, their segment ids, which alternate, and a bit for each node that covers the token.

    The mentions of role r are enclosed by the tokens `first_marker` + 2r and `first_marker` + 2r + 1.
    """
    columns = [(opening, 0, 0)]
    for at, segment in enumerate(excerpt.segments):
        pieces = segment.text.ids[segment.start : segment.end].tolist()
        events = [((place, 2, 0), piece, 0) for place, piece in enumerate(pieces, segment.start)]
        for node, (role, where, span) in enumerate(excerpt.marks):
            if where == at:
                bit, end = (node < _MARKED_NODES) << node, min(span.end, segment.end)
                events.append(((span.start, 1, node), first_marker + 2 * role, bit))
                events.append(((end, 0, -node), first_marker + 2 * role + 1, -bit))
        inside = 0
        for _, token, change in sorted(events):
            columns.append((token, at % 2, inside + max(change, 0)))
            inside += change
        columns.append((separator, at % 2, 0))
    return np.array(columns, np.int32).T


class MarkedReader(nn.Module):  # type: ignore[misc]
    """The encoder itself, fine-tuned. A path is its class token, and a node the maximum over its span and markers.

    The markers are new rows of the embedding table, so the encoder needs no reserved tokens.
    """

    def __init__(self, encoder: nn.Module, bf16: bool) -> None:
        super().__init__()
        encoder.resize_token_embeddings(encoder.config.vocab_size + 2 * ROLES, mean_resizing=False)
        self.encoder, self._bf16 = encoder, bf16
        self.width: int = encoder.config.hidden_size

    def forward(self, prepared: Sequence[Prepared]) -> Reading:
        device = self.encoder.device
        padded = nn.utils.rnn.pad_sequence([torch.from_numpy(each.T) for each in prepared], True, -1).long().to(device)
        ids, types, bits = padded.clamp(min=0).unbind(-1)
        inputs: dict[str, Any] = {"input_ids": ids, "attention_mask": padded[..., 0] >= 0}
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = types
        with torch.autocast(device.type, torch.bfloat16, enabled=self._bf16):
            states = self.encoder(**inputs).last_hidden_state.float()
        covers = torch.stack([(bits >> node & 1).bool() for node in range(_MARKED_NODES)], 1)
        nodes = torch.stack(
            [states.masked_fill(~cover[..., None], -1e4).max(1).values for cover in covers.unbind(1)], 1
        )
        present = covers.any(-1)
        return Reading(states[:, 0], nodes * present[..., None], present)


def located(excerpt: Excerpt, names: Names, features: Features) -> Prepared:
    """A column for each node: its row of features and its name's, its role, its side, and how far off it is.

    The distance is from the first node of the same side.
    """
    columns = np.zeros((_CACHED_NODES, 5), np.int32)
    origins: dict[int, int] = {}
    for at, (role, where, span) in enumerate(excerpt.marks[:_CACHED_NODES]):
        segment = excerpt.segments[where]
        distance = span.start - origins.setdefault(segment.side, span.start)
        bucket = min(abs(distance).bit_length(), _DISTANCES - 1) + _DISTANCES * (distance < 0)
        name = features.offset(text := names(span.entity)) + text.first(span.entity).number if span.entity else 0
        columns[at] = features.offset(segment.text) + span.number, name, role, segment.side, bucket
    return columns.T


class CachedReader(nn.Module):  # type: ignore[misc]
    """One transformer layer over the cached vectors of a path's marked mentions. A path is its head and tail.

    A node is its entity's name, its mention in context, and how like each of those is to the head's and the tail's.
    With a thousand or so positive pairs the mentions are soon learned by heart, so they are scaled down and dropped.
    """

    def __init__(self, features: Features, width: int) -> None:
        super().__init__()
        self._features, self.width = features, width
        self.mention = nn.Linear(features.width, width)
        self.name = nn.Linear(features.width // 2, width)
        self.likeness = nn.Linear(8, width)
        self.dropout = nn.Dropout(0.3)
        self.tags = nn.ModuleList(nn.Embedding(size, width) for size in (ROLES, 3, 2 * _DISTANCES))
        self.layer = nn.TransformerEncoderLayer(width, 4, 2 * width, dropout=0, batch_first=True)
        self.pair = nn.Sequential(nn.Dropout(0.1), nn.Linear(3 * width, width), nn.GELU(), nn.LayerNorm(width))
        for table in self.tags:
            nn.init.normal_(table.weight, std=0.3)

    def forward(self, prepared: Sequence[Prepared]) -> Reading:
        table = torch.from_numpy(np.stack(prepared)).long().to(self.name.weight.device)
        rows, name_rows, *tags = table[..., : int((table[:, 0] > 0).sum(1).max())].unbind(1)
        mentions, contexts = self._look_up(rows, self.mention)
        nodes, names = self._look_up(name_rows, self.name)
        ends = torch.cat([contexts[:, :2], names[:, :2]], 1).mT * (_LIKENESS_SCALE / names.shape[-1])
        nodes = nodes + self.dropout(_MENTION_SCALE * mentions)
        nodes = nodes + self.likeness(torch.cat([contexts @ ends, names @ ends], -1))
        nodes = nodes + sum(embed(tag) for embed, tag in zip(self.tags, tags, strict=True))
        nodes = self.layer(nodes, src_key_padding_mask=rows == 0)
        head, tail = nodes[:, 0], nodes[:, 1]
        return Reading(self.pair(torch.cat([head, tail, head * tail], 1)), nodes, rows > 0)

    def _look_up(self, rows: Tensor, layer: nn.Linear) -> tuple[Tensor, Tensor]:
        """These rows of features through a layer, and their contexts as they are. Each is projected only once."""
        distinct, places = rows.unique(return_inverse=True)
        found = self._features[distinct.cpu()].to(rows.device)
        projected, contexts = layer(found[:, : layer.in_features]), found.chunk(2, 1)[1].contiguous()
        return nn.functional.embedding(places, projected), nn.functional.embedding(places, contexts)
