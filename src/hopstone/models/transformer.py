"""Fetching a transformer from the Hugging Face hub, and running it on ONNX Runtime."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hopstone.models.cache import cached, damaged

Vectors = NDArray[np.float32]


def fetch(repository: str) -> Path:
    """The folder with the model's `model.onnx` and `tokenizer.json`, downloaded and converted if need be."""
    return cached(repository.partition("/")[2], f"huggingface.co/{repository}", lambda to: _build(repository, to))


class Transformer:
    """A tokenizer and the network that reads its tokens. With `threads=0` it uses every core."""

    def __init__(self, repository: str, threads: int = 0) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = fetch(repository)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a base exception
            raise damaged(folder, error) from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def run(self, ids: Sequence[int]) -> Vectors:
        """One row of output for each token."""
        tokens = np.array([ids], np.int64)
        output: Vectors = self._session.run(None, {"ids": tokens, "types": np.zeros_like(tokens)})[0][0]
        return output


def _build(repository: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from tokenizers import ByteLevelBPETokenizer

    from hopstone.models.bert import convert

    def download(name: str) -> str:
        return str(hf_hub_download(repository, name))

    config = Path(download("config.json"))
    if '"roberta"' in config.read_text(encoding="utf-8"):  # these come with a vocabulary and merges instead
        tokenizer = ByteLevelBPETokenizer(download("vocab.json"), download("merges.txt"), trim_offsets=True)
        tokenizer.save(str(folder / "tokenizer.json"))
    else:
        shutil.copyfile(download("tokenizer.json"), folder / "tokenizer.json")
    convert(Path(download("model.safetensors")), config, folder / "model.onnx")
