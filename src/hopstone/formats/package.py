"""Opening a zip and the XML in it within the limits. DOCX, ODT, EPUB and xlsx files are all such packages."""

import contextlib
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from hopstone.errors import InputError
from hopstone.formats import isolation, limits, text
from hopstone.formats.file import copy, overgrown

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapping of a newer file that has a password


@contextlib.contextmanager
def opened(path: Path, label: str) -> Iterator[zipfile.ZipFile]:
    with path.open("rb") as stream:
        if stream.read(4) == _OLD_OFFICE:
            raise InputError(
                f"{label} is encrypted, or is in the format of Office 2003. Save it as .docx or .xlsx with no password."
            )
        with zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
            if len(members) > limits.MEMBERS:
                raise InputError(f"{label} holds more than {limits.MEMBERS:,} files. Unpack it, and add the folder.")
            if sum(each.file_size for each in members) > max(limits.SMALL, limits.EXPANSION * path.stat().st_size):
                raise overgrown(label)
            yield archive


def member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, label: str) -> IO[bytes]:
    if info.flag_bits & 1:
        raise InputError(f"{label} is encrypted. Unpack it with its password, and add what it holds.")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile does not bound the others
        raise InputError(f"{label} is packed by an unusual method. Unpack it yourself, and add what it holds.")
    if info.file_size > max(limits.SMALL, limits.EXPANSION * info.compress_size):
        raise overgrown(label)
    return archive.open(info)


def content(archive: zipfile.ZipFile, name: str, label: str) -> bytes:
    isolation.headway()
    with member(archive, archive.getinfo(name), label) as stream, io.BytesIO() as buffer:
        copy(stream, buffer, limits.TEXT, f"{label}/{name}")
        return buffer.getvalue()


def xml(archive: zipfile.ZipFile, name: str, label: str) -> Element:
    return parsed(content(archive, name, label), f"{label}/{name}")


def parsed(data: bytes | str, label: str) -> Element:
    """An XML file's tree, with the namespaces taken off its tags and attributes."""
    source = data if isinstance(data, str) else text.marked_up(data, label)
    try:
        with refusing_entities(label):
            root: Element = ElementTree.fromstring(source.lstrip())
    except ParseError as error:
        raise InputError(f"{label} is not whole, well-formed XML ({error}). Mend it, or get a fresh copy.") from error
    level = [root]
    for _ in range(limits.DEPTH):
        for element in level:
            element.tag = local(element.tag)
            element.attrib = {local(key): value for key, value in sorted(element.attrib.items())}  # r:id outweighs id
        if not (level := [child for element in level for child in element]):
            return root
    raise too_deep(label)


def too_deep(label: str, limit: int = limits.DEPTH) -> InputError:
    return InputError(f"{label} is nested more than {limit:,} levels deep, which is the limit. Save a flatter copy.")


def check_prologs(archive: zipfile.ZipFile, label: str) -> None:
    """Refuse entities before a library with a parser of its own sees them."""
    for info in archive.infolist():
        with member(archive, info, label) as stream, refusing_entities(label), contextlib.suppress(ParseError):
            next(ElementTree.iterparse(stream, ("start",)), None)


def local(tag: str) -> str:
    return tag.rpartition("}")[2]


@contextlib.contextmanager
def refusing_entities(label: str) -> Iterator[None]:
    try:
        yield
    except DefusedXmlException as error:
        raise InputError(
            f"{label} declares XML entities, which can fill the memory or point to other files. Save it without them."
        ) from error
