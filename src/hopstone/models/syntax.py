"""spaCy's English pipeline: tags, lemmas, dependencies, named entities and word vectors.

The pipeline is not on PyPI. An installed copy is used if there is one; otherwise it comes from conda-forge.
"""

import functools
import importlib.util
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hopstone.models import pins
from hopstone.models.cache import cached, check_edition, damaged, models_folder
from hopstone.models.downloads import from_conda

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

NAME = pins.SPACY_NAME
VERSION = pins.SPACY_VERSION

_LATE = "hopstone.LateTokenizer"
_LEFT_OUT = "senter", "strings", "tokenizer", "vectors"


def fetch() -> Path:
    """The pipeline's folder, downloaded if need be."""
    installed = importlib.util.find_spec(NAME)
    if installed and installed.origin and not (models_folder() / NAME).is_dir():
        folder = Path(installed.origin).parent / f"{NAME}-{VERSION}"
        if folder.is_dir():
            return folder
    folder = cached(NAME, "conda-forge", _unpack)
    try:  # the user may have put it there
        check_edition(folder, json.loads((folder / "meta.json").read_bytes())["version"], VERSION)
    except (OSError, ValueError, KeyError) as error:
        raise damaged(folder, error) from error
    return folder


@functools.cache
def pipeline() -> "Language":
    """The loaded pipeline, shared within the process.

    Most of the time would go on three things that are left out or put off. Its 700,000 stored strings: vectors are
    found by hash, and a word's string is filed when the word is met, so only the components' labels have to be spelt
    beforehand. Its own tokenizer, since documents and questions come in tokens. And the slow file of the vectors' keys.
    """
    import spacy

    from hopstone.models.ruler import RememberedMatches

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
    _index_lemmas(nlp)
    ruler: Any = nlp.get_pipe("attribute_ruler")
    ruler.match = RememberedMatches(ruler)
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


def _index_lemmas(nlp: "Language") -> None:
    """The lemmatizer looks each new word up in a list of up to 55,000."""
    lemmatizer: Any = nlp.get_pipe("lemmatizer")
    index = lemmatizer.lookups.get_table("lemma_index")
    for part_of_speech in list(index):
        index[part_of_speech] = frozenset(index[part_of_speech])


def _unpack(folder: Path) -> None:
    package = folder.with_name("package")
    from_conda("conda-forge", pins.SPACY_PACKAGE, pins.SPACY_SIZE, pins.SPACY_SHA256, package)
    shutil.copytree(package / "site-packages" / NAME / f"{NAME}-{VERSION}", folder, dirs_exist_ok=True)
