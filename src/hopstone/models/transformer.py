"""Fetching a transformer from the Hugging Face hub, and running it on ONNX Runtime."""

import functools
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopstone.models import gpu
from hopstone.models.cache import cached, check_edition, damaged
from hopstone.models.downloads import from_hub
from hopstone.models.pins import REVISIONS
from hopstone.models.startup import is_short_lived

Vectors = NDArray[np.float32]


def fetch(repository: str, *, exact: bool = False) -> Path:
    """The folder with the model's `model.onnx` and `tokenizer.json`, downloaded and converted if need be."""
    name = repository.partition("/")[2] + "-float32" * exact
    folder = cached(name, f"huggingface.co/{repository}", lambda to: _build(repository, to, exact))
    if (noted := folder / "revision").exists():  # Hopstone 0.1 noted none
        check_edition(folder, noted.read_text(encoding="utf-8"), REVISIONS[repository])
    return folder


class Transformer:
    """A tokenizer and the network that reads its tokens. With `threads=0` it uses every core.

    One that `may_use_gpu` does so if the user has asked for it. Nothing that is stored may come from such a one.
    """

    def __init__(self, repository: str, threads: int = 0, *, may_use_gpu: bool = False) -> None:
        import onnxruntime

        self._is_on_gpu = may_use_gpu and gpu.is_wanted()
        folder = fetch(repository, exact=self._is_on_gpu)  # the int8 operator has no CUDA version
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry("session.disable_prepacking", str(int(is_short_lived.get())))
        onnxruntime.disable_telemetry_events()
        try:
            self.tokenizer = _tokenizer((folder / "tokenizer.json").read_text(encoding="utf-8"))
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a base exception
            raise damaged(folder, error) from error
        if self._is_on_gpu:  # second, so that a damaged model is not blamed on the card
            self._session = gpu.session(folder / "model.onnx", options)

    def run(self, ids: Sequence[int], second: int | None = None) -> Vectors:
        """One row of output for each token. BERT is told at which token the `second` text of a pair begins."""
        tokens = np.array([ids], np.int64)
        types = np.zeros_like(tokens)
        types[0, len(ids) if second is None else second :] = 1
        try:
            output: Vectors = self._session.run(None, {"ids": tokens, "types": types})[0][0]
        except Exception as error:
            if self._is_on_gpu:
                raise gpu.failure(error) from error
            raise
        return output


@functools.cache
def _tokenizer(definition: str) -> Any:
    """Models with the same vocabulary share one."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(definition)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _build(repository: str, folder: Path, exact: bool) -> None:
    from tokenizers import ByteLevelBPETokenizer

    from hopstone.models.bert import convert

    def download(name: str) -> str:
        return str(from_hub(repository, name))

    config = Path(download("config.json"))
    if '"roberta"' in config.read_text(encoding="utf-8"):  # these come with a vocabulary and merges instead
        tokenizer = ByteLevelBPETokenizer(download("vocab.json"), download("merges.txt"), trim_offsets=True)
        tokenizer.save(str(folder / "tokenizer.json"))
    else:
        shutil.copyfile(download("tokenizer.json"), folder / "tokenizer.json")
    convert(Path(download("model.safetensors")), config, folder / "model.onnx", exact=exact)
    (folder / "revision").write_text(REVISIONS[repository], encoding="utf-8")
