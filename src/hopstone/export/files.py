"""Writing an export without ever leaving half a file."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError

Output = str | os.PathLike[str] | IO[bytes]


@contextlib.contextmanager
def writing(output: Output, spare: Path) -> Iterator[IO[bytes]]:
    """An open file as it is, or else a draft that takes the place of the path once it is whole. Never `spare`."""
    if not isinstance(output, str | os.PathLike):
        yield output
        return
    path = Path(output).expanduser()
    try:
        if _is_part_of(path, spare):
            raise InputError(f"{path} is the store itself. Export to another file.")
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            with path.open("wb") as file:
                yield file
        else:
            yield from _drafted(Path(os.path.realpath(path)))
    except OSError as error:
        raise _unwritable(path, error) from error


def folder(output: str | os.PathLike[str]) -> Path:
    """A folder to write in, which is made if need be."""
    path = Path(output).expanduser()
    try:
        path.mkdir(exist_ok=True)
    except FileExistsError as error:
        raise InputError(f"{path} is a file, and this format needs a folder. Name another.") from error
    except OSError as error:
        raise _unwritable(path, error) from error
    return path


def _drafted(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".hopstone-{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_part_of(path: Path, store: Path) -> bool:
    parts = (store.with_name(store.name + ending) for ending in ("", "-wal", "-shm"))
    return path.exists() and any(part.exists() and path.samefile(part) for part in parts)


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written ({error.strerror or error}). Check its folder and the free space.")
