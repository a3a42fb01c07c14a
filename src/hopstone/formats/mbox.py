"""A mailbox of any size, a message at a time.

A reply's quotation is left out if the message that it answers came earlier, so that nothing counts twice. Messages
that Thunderbird marks as deleted are left out, and counted.
"""

import io
import itertools
import re
from collections.abc import Iterator
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import limits, mail, text
from hopstone.formats.file import File, Notice, Part

_SEPARATOR = re.compile(r"(?:\xef\xbb\xbf)?From (?:\S+ .*\d:\d\d.*\d\d|-?\s*$)")
_HEADER = re.compile(r"[\w-]+:")
# Thunderbird's flags for "expunged" and for "deleted on the server", and the flag that other programs set.
_DELETED = re.compile(
    rb"(?im)^(?:X-Mozilla-Status: *[\da-f]{3}[89a-f]|X-Mozilla-Status2: *[\da-f]{2}[2367abef]|X-Status: *[A-Z]*D)"
)
_ESCAPED = re.compile(r">+From ")


def read(file: File) -> Iterator[Part | File]:
    earlier: set[str] = set()
    deleted = 0
    for number, data in enumerate(_messages(file.stream), 1):
        if _DELETED.search(data.partition(b"\n\n")[0]):
            deleted += 1
            continue
        try:
            yield from mail.read(file.inner(io.BytesIO(data), "", f"#{number}"), earlier)
        except InputError as error:
            yield error
    if deleted:
        messages = "1 message that is" if deleted == 1 else f"{deleted:,} messages that are"
        yield Notice(f"{file.label}: left out {messages} marked as deleted.")


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    """A "From " line parts two messages if a header follows, and it is bare, has a time or follows a gap."""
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
