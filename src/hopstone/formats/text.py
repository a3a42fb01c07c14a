"""Plain text, in whatever encoding it was saved."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from hopstone.errors import InputError
from hopstone.formats.file import File
from hopstone.records import Document

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read(file: File) -> Iterator[Document]:
    yield Document(file.name, whole(file))


def load(path: Path) -> str:
    with path.open("rb") as stream:
        return whole(File(stream, path.name, str(path), ".txt"))


def whole(file: File) -> str:
    r"""A file's text, with `\n` for line ends and accents composed."""
    text = _decode(file.content())
    if text is None or len(_CONTROL.findall(text)) > max(8, len(text) // 20):
        raise InputError(f"{file.label} is not text in any encoding that Hopstone can tell. Save it as UTF-8 text.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode(data: bytes) -> str | None:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not marked and data.count(0) > len(data) // 4:
        marked = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in marked or ["utf-8-sig"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            pass
    return None if marked else _guess(data)


def _guess(data: bytes) -> str | None:
    """English with a few accents gives a detector too little to go on, and is nearly always Windows-1252."""
    from charset_normalizer import from_bytes

    lenient = data.decode("utf-8-sig", "replace")
    if sum(not character.isascii() for character in lenient) > 2 * lenient.count("\ufffd"):
        return lenient  # UTF-8 with a damaged byte or two
    if sum(byte > 127 for byte in data) < len(data) / 6:
        return data.decode("cp1252", "replace")
    best = from_bytes(data).best()
    return str(best) if best else None
