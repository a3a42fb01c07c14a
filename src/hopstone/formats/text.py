"""Plain text, in whatever encoding it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.formats import limits
from hopstone.formats.file import File
from hopstone.records import Document

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_STRAY = "hopstone.stray"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read(file: File) -> Iterator[Document]:
    yield Document(file.name, whole(file))


def load(path: Path) -> str:
    with path.open("rb") as stream:
        return whole(File(stream, path.name, str(path)))


def whole(file: File) -> str:
    r"""A file's text, with `\n` for line ends and accents composed."""
    return decoded(file.content(), file.label)


def decoded(data: bytes, label: str, declared: str | None = None) -> str:
    return tidied(data.decode(_encoding(data[: limits.MB], label, declared), _STRAY))


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def lines(file: File) -> Iterator[str]:
    """Like `whole`, a line at a time and for a file of any size."""
    for number, line in enumerate(split(file.stream, _encoding(file.head(limits.MB), file.label)), 1):
        if len(line) > limits.LINE:
            most = limits.megabytes(limits.LINE)
            raise InputError(f"{file.label}, line {number}, is longer than {most}, the most for a line. Split it.")
        yield unicodedata.normalize("NFC", line)


def split(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """A line that is too long comes in pieces, of which the first is one past the limit."""
    wrapper = io.TextIOWrapper(stream, encoding, _STRAY)
    try:
        while line := wrapper.readline(limits.LINE + 1):
            yield line
    finally:
        if not wrapper.closed:
            wrapper.detach()  # or it would close the stream


def _encoding(head: bytes, label: str, declared: str | None = None) -> str:
    encoding = _unicode(head) or _known(declared) or _guess(head)
    sample = head.decode(encoding or "ascii", "replace")
    if not encoding or len(_CONTROL.findall(sample.rstrip("\0") or sample)) > max(8, len(sample) // 20):
        raise InputError(f"{label} is not text in any encoding that Hopstone can tell. Save it as UTF-8 text.")
    return encoding


def _unicode(head: bytes) -> str | None:
    if marked := [encoding for mark, encoding in _MARKS if head.startswith(mark)]:
        return marked[0]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > max(len(head) // 4, 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    lenient = head.decode("utf-8", "replace")
    is_utf8 = len(lenient) - len(lenient.encode("ascii", "ignore")) > 2 * lenient.count(
        "\ufffd"
    )  # but for a byte or two
    return "utf-8-sig" if is_utf8 else None


def _known(declared: str | None) -> str | None:
    """As in a browser, a label of Latin-1 means Windows-1252. Unicode has been ruled out, whatever the label says."""
    try:
        name = codecs.lookup(declared or "ascii").name
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return None if name.startswith(("ascii", "utf")) else "cp1252" if name == "iso8859-1" else name


def _guess(head: bytes) -> str | None:
    """English with a few accents gives a detector too little to go on, and is nearly always Windows-1252."""
    if head.isascii():
        return "utf-8"
    if len(head.translate(None, bytes(range(128)))) < len(head) / 6 or len(head) < 32:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(head).best()
    return best.encoding if best else None


def _stray(error: UnicodeError) -> tuple[str, int]:
    """A file that began as ASCII may turn out to be Windows-1252 further down."""
    assert isinstance(error, UnicodeDecodeError)
    bad = error.object[error.start : error.end]
    return bad.decode("cp1252", "replace") if error.encoding == "utf-8" and bad != b"\xff" else "\ufffd", error.end


codecs.register_error(_STRAY, _stray)
