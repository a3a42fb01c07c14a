"""spaCy's English pipeline: tags, lemmas, dependencies, named entities and word vectors.

The pipeline is not on PyPI. An installed copy is used if there is one; otherwise it comes from conda-forge.
"""

import asyncio
import functools
import hashlib
import importlib.util
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from hopstone.models.cache import cached, damaged, models_folder

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_md"
VERSION = "3.8.0"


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

    Its 700,000 stored strings would take most of the time, and are left out. Vectors are found by hash, and a word's
    string is filed when the word is met, so only the components' labels have to be spelt beforehand.
    """
    import spacy

    folder = fetch()
    try:
        nlp = spacy.load(folder, exclude=["senter", "strings"])
    except (OSError, ValueError) as error:
        raise damaged(folder, error) from error
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(label)
    return nlp


def _unpack(folder: Path) -> None:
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
