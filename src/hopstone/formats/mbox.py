"""A mailbox of any size, a message at a time."""

import io
import itertools
import re
from collections.abc import Iterator
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import limits, mail, text
from hopstone.formats.file import File, Part

_SEPARATOR = re.compile(r"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d.*\d\d")
_HEADER = re.compile(r"[\w-]+:")
_ESCAPED = re.compile(r">+From ")


def read(file: File) -> Iterator[Part | File]:
    earlier: set[str] = set()
    for number, data in enumerate(_messages(file.stream), 1):
        try:
            yield from mail.read(file.inner(io.BytesIO(data), "", f"#{number}"), earlier)
        except InputError as error:
            yield error


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    """A line that begins "From " parts two messages if a header follows, and it has a time or follows a gap."""
    message = bytearray()
    before = ""
    for line, following in itertools.pairwise(itertools.chain(text.split(stream, "latin-1"), [""])):
        follows_gap = line.startswith("From ") and "@" in line and not before.strip()
        if (follows_gap or _SEPARATOR.match(line[:200])) and _HEADER.match(following):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= limits.TEXT:  # past which it will be refused
            message += (line[1:] if _ESCAPED.match(line) else line).encode("latin-1")
        before = line
    if message.strip():
        yield bytes(message)
