"""Plain text, in whatever encoding it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import chardet
import webencodings

from hopstone.errors import InputError
from hopstone.formats import limits
from hopstone.formats.file import File, Notice
from hopstone.records import Document

# The other Latin code pages are left out: English with a few accents fits any of them, and is nearly always in 1252.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp1253 cp932 gb18030".split()
_OTHER_LATIN = "cp1252 cp1250 iso8859-2 cp1254 cp1257 mac-roman cp850".split()
# What those make of a word when it is read as 1252: a rare letter, a sign amid letters, or a capital out of place.
_ODD = re.compile(r"[øìòùýþð\ufffd]|[^\W\d][³¹¼¾¯¿¶±‰‚][^\W\d]|[a-z][À-ÞŸŽŠ]|[A-Z][À-ÞŸŽŠ][a-z]")
_CONTROLS = bytes.maketrans(bytes(range(1, 32)), b" " * 31)
_WESTERN = "hopstone.western"
_UTF8_ACCENT = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80")
_DECLARATION = re.compile(rb"""(?i)<(?:meta[^>]{0,200}charset|\?xml[^>]{0,50}encoding)\s*=\s*["']?([\w-]+)""")


def read(file: File) -> Iterator[Document]:
    yield Document(file.name, whole(file))


def doubts(file: File) -> Iterator[Notice]:
    """Of a file that will be read as Windows-1252, though a word of it looks better in another code page."""
    head = file.head(limits.MB)
    if head.isascii() or b"\0" in head or _UTF8_ACCENT.search(head) or _encoding(head, file.label) != "cp1252":
        return
    other = chardet.detect(head, include_encodings=_OTHER_LATIN, compat_names=False)["encoding"] or "cp1252"
    for word in re.findall(rb"[A-Za-z\x80-\xff]+", head):
        read, better = word.decode("cp1252", "replace"), word.decode(other, "replace")
        if read != better and _ODD.search(read):
            yield Notice(
                f'{file.label} does not name its encoding. It was read as Windows-1252, which gives "{read[:40]}". '
                f'If that should be "{better[:40]}", save it as UTF-8 and add it again.'
            )
            return


def load(path: Path) -> str:
    with path.open("rb") as stream:
        return whole(File(stream, path.name, str(path)))


def whole(file: File) -> str:
    r"""A file's text, with `\n` for line ends and accents composed."""
    return decoded(file.content(), file.label)


def decoded(data: bytes, label: str, declared: str | None = None) -> str:
    return tidied(data.decode(_encoding(data[: limits.MB], label, declared), _WESTERN))


def marked_up(data: bytes, label: str) -> str:
    """HTML or XML, which may name its own encoding."""
    declared = _DECLARATION.search(data[:4096])
    return decoded(data, label, declared[1].decode() if declared else None)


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
    wrapper = io.TextIOWrapper(stream, encoding, _WESTERN)
    try:
        while line := wrapper.readline(limits.LINE + 1):
            yield line
    finally:
        if not wrapper.closed:
            wrapper.detach()  # or it would close the stream


def _encoding(head: bytes, label: str, declared: str | None = None) -> str:
    """Content that is plainly Unicode outweighs a label, which is often left over from before a file was converted."""
    unpadded = head.partition(bytes(8))[0].removesuffix(b"\x1a") or head
    sample = unpadded.translate(_CONTROLS) if head.isascii() else unpadded  # or a short text passes for binary
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    if not (encoding := found["encoding"]):
        raise InputError(f"{label} is not text in any encoding that Hopstone can tell. Save it as UTF-8 text.")
    if encoding.startswith("utf"):
        return encoding
    if stated := webencodings.lookup(declared or ""):
        encoding = stated.codec_info.name
    elif found["language"] == "en" or found["confidence"] < 0.2:
        encoding = "cp1252"
    is_mixed = encoding == "cp1252" and (head.isascii() or _UTF8_ACCENT.search(head))
    return "utf-8" if is_mixed or encoding.startswith(("ascii", "utf")) else encoding


def _western(error: UnicodeError) -> tuple[str, int]:
    """A file that opens as ASCII may turn out to be Windows-1252, and one in UTF-8 may have been added to in it."""
    assert isinstance(error, UnicodeDecodeError)
    bad = error.object[error.start : error.end]
    return bad.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(_WESTERN, _western)
