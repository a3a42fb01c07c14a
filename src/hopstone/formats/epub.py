"""An EPUB book as one document, its chapters in reading order."""

import functools
import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from hopstone.errors import InputError
from hopstone.formats import html, isolation, package
from hopstone.formats.file import File, Part
from hopstone.formats.markup import css, omissions
from hopstone.formats.markup.writer import Writer
from hopstone.formats.text import decoded, marked_up, tidied

_LOCKS = "META-INF/encryption.xml"


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, _read, path, file.name, file.label)


def _read(path: Path, name: str, label: str) -> list[Part]:
    with package.opened(path, label) as archive:
        names = set(archive.namelist())
        [root, *_] = (
            each.attrib["full-path"] for each in package.xml(archive, "META-INF/container.xml", label).iter("rootfile")
        )
        book = package.xml(archive, root, label)
        items = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(item.get("href", ""))))
            for item in book.iter("item")
            if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
        }
        spine = list(dict.fromkeys(items[id] for each in book.iter("itemref") if (id := each.get("idref")) in items))
        locks = package.xml(archive, _LOCKS, label).iter("CipherReference") if _LOCKS in names else ()
        if {unquote(lock.get("URI", "")) for lock in locks}.intersection(spine):
            raise InputError(f"{label} is encrypted (DRM). Add a copy that is not.")

        @functools.cache
        def sheet(path: str) -> list[tuple[str, css.Look]]:
            return css.rules(decoded(package.content(archive, path, label), label)) if path in names else []

        writer = Writer()
        for chapter in (each for each in spine if each in names):
            source = marked_up(package.content(archive, chapter, label), f"{label}/{chapter}")
            html.write(writer, source, f"{label}/{chapter}", chapter, sheet)
    title = tidied(" ".join(book.findtext("metadata//title", "").split())) or None
    missing = [
        InputError(f"{label} lacks its chapter {each}. Get a whole copy.") for each in spine if each not in names
    ]
    return [writer.document(name, title), *omissions.notices(label, writer.left_out), *missing]
