"""A frozen encoder's output for every mention, computed once and kept on disk."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hopstone.lab.codred.texts import Splitter, Text

_CONTEXT = 8  # pieces on either side of a mention


class Features:
    """A mention's row is the mean state of its own pieces, and then the mean state of those round it."""

    def __init__(self, encoder: nn.Module, splitter: Splitter, length: int, bf16: bool, folder: Path) -> None:
        self._encoder, self._window, self._folder = encoder.eval(), length - 2, folder
        self._ends = splitter.tokenizer.cls_token_id, splitter.tokenizer.sep_token_id
        if bf16:
            encoder.to(torch.bfloat16)
        self.width: int = 2 * encoder.config.hidden_size
        self._offsets: dict[Text, int] = {}
        self._table = torch.zeros(1024, self.width, dtype=torch.float16)
        self._size = 1  # row 0 is padding
        folder.mkdir(parents=True, exist_ok=True)

    def offset(self, text: Text) -> int:
        """The row of the text's first span. The rest follow it."""
        if text not in self._offsets:
            rows = torch.from_numpy(self._load(text))
            while self._size + len(rows) > len(self._table):
                self._table = torch.cat([self._table, torch.zeros_like(self._table)])
            self._table[self._size : self._size + len(rows)] = rows
            self._offsets[text] = self._size
            self._size += len(rows)
        return self._offsets[text]

    def __getitem__(self, rows: Tensor) -> Tensor:
        return nn.functional.embedding(rows, self._table).float()

    def _load(self, text: Text) -> NDArray[np.float16]:
        path = self._folder / f"{text.digest()}.npy"
        if not path.exists():
            draft = path.with_suffix(".draft.npy")
            np.save(draft, self._compute(text).half().cpu().numpy())
            draft.replace(path)
        rows: NDArray[np.float16] = np.load(path)
        return rows

    def _compute(self, text: Text) -> Tensor:
        windows = (text.ids[start : start + self._window].tolist() for start in range(0, len(text.ids), self._window))
        with torch.no_grad():
            inputs = (
                torch.tensor([[self._ends[0], *ids, self._ends[1]]], device=self._encoder.device) for ids in windows
            )
            states = torch.cat([self._encoder(ids).last_hidden_state[0, 1:-1] for ids in inputs]).float()
        totals = nn.functional.pad(states.cumsum(0), (0, 0, 1, 0))
        starts, ends, _ = torch.tensor(text.table(), device=states.device).T
        means = [
            (totals[last] - totals[first]) / (last - first)[:, None]
            for first, last in (
                (starts, ends),
                ((starts - _CONTEXT).clamp(min=0), (ends + _CONTEXT).clamp(max=len(states))),
            )
        ]
        return torch.cat([nn.functional.layer_norm(mean, mean.shape[1:]) for mean in means], 1)
