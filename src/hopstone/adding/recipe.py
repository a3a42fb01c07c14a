"""What an analysis depends on besides its document, so that a store can tell when it was made otherwise."""

import functools
import zlib
from importlib.resources import files

from hopstone.models import syntax

VERSION = 2  # raise this when a released Hopstone would analyse the same document differently
ENCODER = "all-MiniLM-L6-v2"  # named here because its module loads numpy, which `status` does without
_WEIGHTS = ("amr", "coreference", "propbank", "relations")


@functools.cache
def recipe() -> str:
    checksum = 0
    for name in _WEIGHTS:
        for file in sorted((files("hopstone.models") / "weights" / name).iterdir(), key=lambda file: file.name):
            if not file.name.endswith((".md", ".txt")) and not file.name.startswith("."):
                checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{VERSION} {syntax.NAME}-{syntax.VERSION} {ENCODER} {checksum:08x}"
