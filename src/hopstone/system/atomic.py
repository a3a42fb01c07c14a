"""Writing a file without ever leaving half of it, under its own name or another."""

import contextlib
import errno
import os
import stat
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.system import permissions


@contextlib.contextmanager
def replacing(path: Path, source: Path | None = None) -> Iterator[IO[bytes]]:
    """A draft that takes the place of `path` once it is whole. A link is written through.

    It has the owner and mode of the file that it replaces. A new file is no more open than the `source` of its content.
    """
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            with path.open("wb") as file:
                yield file
        else:
            yield from _drafted(Path(os.path.realpath(path)), source)
    except OSError as error:
        raise InputError.unwritable(path, error) from error


def _drafted(path: Path, source: Path | None) -> Iterator[IO[bytes]]:
    old, origin = path.stat() if path.exists() else None, source.stat() if source else None
    if old and not os.access(path, os.W_OK):  # renaming over it would succeed all the same
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(f".hopstone-{uuid.uuid4().hex}")
    mode = 0o600 if old else permissions.file_mode(origin) if origin else 0o666
    try:
        nameless = _nameless(path.parent, mode)
        with nameless or open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                permissions.assign(file.fileno(), stat.S_IMODE(old.st_mode), old.st_uid, old.st_gid)
            elif origin:
                permissions.assign(file.fileno(), stat.S_IMODE(os.fstat(file.fileno()).st_mode), -1, origin.st_gid)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:  # with a `src_dir_fd`, which a full path ignores, Python calls linkat, which follows the link
                os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _nameless(folder: Path, mode: int) -> IO[bytes] | None:
    """A file that ends with its process, even by a kill. Only Linux has them, and not on every file system."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with contextlib.suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode), "wb")
    return None
