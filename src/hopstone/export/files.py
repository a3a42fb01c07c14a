"""Writing an export without ever leaving half a file."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hopstone.errors import InputError


@contextlib.contextmanager
def writing(output: str | os.PathLike[str] | IO[bytes], spare: Path) -> Iterator[IO[bytes]]:
    """An open file as it is, or else a draft that takes the place of the path once it is whole. Never `spare`."""
    if not isinstance(output, str | os.PathLike):
        yield output
        return
    path = Path(output).expanduser()
    if path.exists() and path.samefile(spare):
        raise InputError(f"{path} is the store itself. Export to another file.")
    is_device = path.exists() and not path.is_file()  # such as /dev/stdout, which must not be replaced
    draft = path if is_device else path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            yield file
        if not is_device:
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written ({error.strerror}). Check its folder and the free space."
        ) from error
    finally:
        if not is_device:
            draft.unlink(missing_ok=True)
