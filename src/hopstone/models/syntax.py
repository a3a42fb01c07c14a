"""spaCy's English pipeline: tags, lemmas, dependencies, named entities and word vectors.

The pipeline is not on PyPI. An installed copy is used if there is one; otherwise it comes from conda-forge.
"""

import functools
import hashlib
import importlib.util
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hopstone.models.cache import cached, damaged, models_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

NAME = "en_core_web_md"
VERSION = "3.8.0"

_LATE = "hopstone.LateTokenizer"
_LEFT_OUT = "senter", "strings", "tokenizer", "vectors"


def fetch() -> Path:
    """The pipeline's folder, downloaded if need be."""
    installed = importlib.util.find_spec(NAME)
    if installed and installed.origin and not (models_folder() / NAME).is_dir():
        folder = Path(installed.origin).parent / f"{NAME}-{VERSION}"
        if folder.is_dir():
            return folder
    return cached(NAME, "conda-forge", _unpack)


@functools.cache
def pipeline() -> "Language":
    """The loaded pipeline, shared within the process.

    Most of the time would go on three things that are left out or put off. Its 700,000 stored strings: vectors are
    found by hash, and a word's string is filed when the word is met, so only the components' labels have to be spelt
    beforehand. Its own tokenizer, since documents and questions come in tokens. And the slow file of the vectors' keys.
    """
    import spacy

    folder = fetch()
    spacy.registry.tokenizers.register(_LATE, func=lambda: functools.partial(_late_tokenizer, folder))
    config = {"nlp": {"tokenizer": {"@tokenizers": _LATE}}}
    try:
        nlp = spacy.load(folder, vocab=_vocab(folder), config=config, exclude=_LEFT_OUT)
    except (OSError, ValueError) as error:
        raise damaged(folder, error) from error
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(label)
    _multiply_with_numpy(nlp)
    return nlp


def vector_keys() -> Path:
    """An array of the words' hashes over one of their vectors' rows, made from the pipeline's own table if need be."""

    def convert(to: Path) -> None:
        import numpy as np
        import srsly

        table: Any = srsly.read_msgpack(folder / "vocab" / "key2row")
        np.save(to / "keys.npy", np.array([list(table), list(table.values())], np.uint64))

    folder = fetch()
    return cached(f"{NAME}-{VERSION}-keys", str(folder), convert) / "keys.npy"


def _vocab(folder: Path) -> "Vocab":
    import numpy as np
    from spacy.lang.en import English
    from spacy.vectors import Vectors
    from spacy.vocab import create_vocab

    path = vector_keys()
    try:
        keys, rows = np.load(path).tolist()
    except (OSError, ValueError, EOFError) as error:
        raise damaged(path.parent, error) from error
    vocab = create_vocab("en", English.Defaults)
    vocab.vectors = Vectors(data=np.load(folder / "vocab" / "vectors"), name="en_vectors")
    vocab.vectors.key2row = dict(zip(keys, rows, strict=True))
    return vocab


def _late_tokenizer(folder: Path, nlp: "Language") -> Callable[[str], "Doc"]:
    from spacy.tokenizer import Tokenizer

    load = functools.cache(lambda: Tokenizer(nlp.vocab).from_disk(folder / "tokenizer"))
    return lambda text: load()(text)


def _multiply_with_numpy(nlp: "Language") -> None:
    """spaCy's own BLIS takes twice as long over these small matrices, and they are most of its work."""
    from spacy.pipeline import TrainablePipe
    from thinc.api import NumpyOps

    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        for layer in component.model.walk() if isinstance(component, TrainablePipe) else ():
            layer.ops = ops


def _unpack(folder: Path) -> None:
    import asyncio

    from rattler.package_streaming import extract

    archive, unpacked = folder.with_suffix(".conda"), folder.with_suffix(".unpacked")
    with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop may be running in this thread
        thread.submit(asyncio.run, _download(archive)).result()
    extract(archive, unpacked)
    shutil.copytree(unpacked / "site-packages" / NAME / f"{NAME}-{VERSION}", folder, dirs_exist_ok=True)


async def _download(archive: Path) -> None:
    from huggingface_hub.utils import tqdm  # the other models' progress bar, with the same switch to hide it
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer
    from tqdm.utils import CallbackIOWrapper

    found = await Gateway().query(["conda-forge"], ["noarch"], [f"spacy-model-{NAME} =={VERSION}"], recursive=False)
    package = found[0][0]
    with archive.open("wb") as file, tqdm(desc=NAME, total=package.size, unit="B", unit_scale=True) as bar:
        await download_to_writer(Client(), package.url, CallbackIOWrapper(bar.update, file, "write"))
    if hashlib.sha256(archive.read_bytes()).digest() != package.sha256:
        raise OSError("the download does not match its SHA-256")
