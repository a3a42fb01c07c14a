"""The text of a draft, from a file in any format."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.records import Document


def read_draft(path: str | os.PathLike[str]) -> str:
    """The text of a file, for `Collection.verify`. Raises `InputError` if it has none, or any part cannot be read."""
    from hopstone.formats import read

    file = Path(path).expanduser()
    if file.is_dir():
        raise InputError(f"{file} is a folder. Name the one file that is the draft.")
    return _joined(read(file, file.name), str(file))


def read_streamed_draft(stream: IO[bytes], name: str) -> str:
    """The ending of `name` gives the format, or else the content does."""
    from hopstone.formats import read_stream

    return _joined(read_stream(stream, name, suffix=Path(name).suffix or None), name)


def _joined(parts: Iterable[object], label: str) -> str:
    texts = []
    for part in parts:
        if isinstance(part, InputError):
            raise part
        if isinstance(part, Document) and part.text.strip():
            texts.append(part.text)
    if not texts:
        raise InputError(f"{label} has no text, so there is nothing to check. Give a draft of at least one sentence.")
    return "\n\n".join(texts)
