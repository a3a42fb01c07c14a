"""A .zip or .tar file. Nothing is written to a path that the archive names."""

import contextlib
import tarfile
import unicodedata
import zipfile
from collections.abc import Iterator

from hopstone.errors import InputError
from hopstone.formats import isolation, kinds, package
from hopstone.formats.file import File, Notice, Part, spooled


def read(file: File) -> Iterator[Part | File]:
    is_tar = file.head()[257:262] == b"ustar"
    skipped: list[str] = []
    yield from (_tar if is_tar else _zip)(file, skipped)
    yield from passed_over(file.label, skipped)


def passed_over(label: str, names: list[str]) -> Iterator[Notice]:
    if names:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if names[5:] else "")
        yield Notice(f"{label}: skipped {listed}, of a kind that Hopstone does not read.")


def _zip(file: File, skipped: list[str]) -> Iterator[Part | File]:
    with file.on_disk() as path, package.opened(path, file.label) as archive:
        named = sorted(((_name(member), member) for member in archive.infolist()), key=lambda pair: pair[0])
        wanted = [(name, member) for name, member in named if not name.endswith("/") and _is_wanted(name, skipped)]
        file.allowance.spend(sum(member.file_size for _, member in wanted), file.label)
        for name, member in wanted:
            label = f"{file.label}/{name}"
            try:
                with package.member(archive, member, label) as stream:
                    yield from _member(file.inner(stream, name, f"/{name}"), skipped)
            except InputError as error:
                yield error
            except zipfile.BadZipFile as error:
                yield isolation.damaged(label, error)


def _tar(file: File, skipped: list[str]) -> Iterator[File]:
    with tarfile.open(fileobj=file.stream, mode="r|") as archive:
        for member in archive:
            name = unicodedata.normalize("NFC", member.name.removeprefix("./"))
            if member.isfile() and _is_wanted(name, skipped) and (packed := archive.extractfile(member)):
                file.allowance.spend(member.size if member.issparse() else 0, file.label)
                with spooled(packed, f"{file.label}/{name}") as stream:
                    yield from _member(file.inner(stream, name, f"/{name}"), skipped)


def _is_wanted(name: str, skipped: list[str]) -> bool:
    if kinds.is_hidden(name):
        return False
    if not (is_wanted := kinds.is_known(name) or not kinds.ending(name)):
        skipped.append(name)
    return is_wanted


def _member(inner: File, skipped: list[str]) -> Iterator[File]:
    """As in a folder, a file with no ending is read only if it is a mailbox, such as Thunderbird's `Inbox`."""
    if kinds.ending(inner.filename) or kinds.by_opening(inner.head(kinds.OPENING)) == ".mbox":
        yield inner
    else:
        skipped.append(inner.filename)


def _name(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    name = member.filename
    with contextlib.suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
