"""The pretrained models that Hopstone uses."""

from pathlib import Path

from hopstone.models import encoder, entailment, reader, reranker, syntax, transformer
from hopstone.models.cache import models_folder


def fetch_for_adding() -> None:
    syntax.vector_keys()
    transformer.fetch(encoder.REPOSITORY)


def fetch_all() -> Path:
    """Download whichever are missing, and return the folder that holds them."""
    fetch_for_adding()
    transformer.fetch(reranker.REPOSITORY)
    transformer.fetch(reader.SMALL)
    transformer.fetch(reader.LARGE)
    transformer.fetch(entailment.REPOSITORY)
    return models_folder()
