"""What an analysis depends on besides its document, so that a store can tell when it was made otherwise.

That is the pretrained models, lemminflect's dictionary, and the project's own rules, word lists and weights. Those are
told by a checksum of their files, so that no change to them, and no new one, can be overlooked. Nothing is loaded.
"""

import functools
import zlib
from importlib.metadata import version
from pathlib import Path

from hopstone.models import pins

_PACKAGE = Path(__file__).parents[2]
_PARTS = ("amr", "english", "entities", "models", "nlp", "records/analysis.py", "rows.py")
_NOT_FOR_ANALYSIS = (
    *(f"entities/{name}.py" for name in "fetching lookup wikification".split()),
    "entities/linking/",
    *(f"models/{name}.py" for name in "all cache downloads entailment gpu pins reader reranker retriever".split()),
    *(f"models/weights/{name}/" for name in "answering matching planning retriever rules verification".split()),
)


@functools.cache
def recipe() -> str:
    syntax = f"{pins.SPACY_NAME}-{pins.SPACY_VERSION} lemminflect-{version('lemminflect')}"
    return f"{syntax} {pins.ENCODER.partition('/')[2]} {pins.REVISIONS[pins.ENCODER][:7]} {_checksum(ingredients())}"


@functools.cache
def readers() -> str:
    """A checksum of the readers of files. When it changes, `add` opens every file again."""
    return _checksum(sorted(path.relative_to(_PACKAGE).as_posix() for path in (_PACKAGE / "formats").rglob("*.py")))


def ingredients() -> list[str]:
    """The package's files that bear on an analysis: no cards, licences, compiled code or hidden files."""
    paths = (path for part in _PARTS for path in (_PACKAGE / part, *(_PACKAGE / part).rglob("*")) if path.is_file())
    kept = (path for path in paths if path.suffix != ".md" and not path.name.startswith((".", "LICENSE")))
    names = (path.relative_to(_PACKAGE).as_posix() for path in kept)
    return sorted(name for name in names if not name.startswith(_NOT_FOR_ANALYSIS) and "__pycache__" not in name)


def _checksum(names: list[str]) -> str:
    checksum = 0
    for name in names:
        content = (_PACKAGE / name).read_bytes().replace(b"\r\n", b"\n")  # as git may check text out on Windows
        checksum = zlib.crc32(content, zlib.crc32(name.encode(), checksum))
    return f"{checksum:08x}"
