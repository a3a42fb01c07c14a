"""A mailbox of any size, a message at a time."""

import io
import re
from collections.abc import Iterator
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import limits, mail
from hopstone.formats.file import File, Part

_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d.*\d\d")
_HEADER = re.compile(rb"[\w-]+:")
_ESCAPED = re.compile(rb">+From ")


def read(file: File) -> Iterator[Part | File]:
    earlier: set[str] = set()
    for number, data in enumerate(_messages(file.stream), 1):
        try:
            yield from mail.read(file.inner(io.BytesIO(data), "", f"#{number}"), earlier)
        except InputError as error:
            yield error


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    """A line that begins "From " parts two messages only if a header follows it, and it has a time or follows a gap."""
    message = bytearray()
    line, before = stream.readline(limits.LINE), b""
    while line:
        following = stream.readline(limits.LINE)
        is_separator = _SEPARATOR.match(line[:200]) or (
            line.startswith(b"From ") and b"@" in line and not before.strip()
        )
        if is_separator and _HEADER.match(following):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= limits.TEXT:  # past which it will be refused
            message += line[1:] if _ESCAPED.match(line) else line
        before, line = line, following
    if message.strip():
        yield bytes(message)
