"""Where an export may be written: never over a store, nor over a file that the collection was read from."""

import contextlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import IO

from hopstone.errors import InputError
from hopstone.store.connection import is_database
from hopstone.system.atomic import replacing

Output = str | os.PathLike[str] | IO[bytes]


class Outputs:
    """The files that are made from a `store`."""

    def __init__(self, store: Path, is_source: Callable[[Path], bool]) -> None:
        self._store = store
        self._is_source = is_source

    def writing(self, output: Output) -> contextlib.AbstractContextManager[IO[bytes]]:
        """An open file as it is, or else a draft that takes the place of the path once it is whole."""
        if not isinstance(output, str | os.PathLike):
            return contextlib.nullcontext(output)
        self.check(path := Path(output).expanduser())
        return replacing(path, self._store)

    def check(self, path: Path) -> None:
        try:
            spare_stores(path)
            is_source = self._is_source(path)
        except OSError as error:
            raise InputError.unwritable(path, error) from error
        if is_source:
            raise InputError(f"{path} is one of the collection's sources, and is untouched. Name another file.")


def spare_stores(path: Path) -> None:
    """Refuse a store, any other SQLite database, and the files and the RDF cache that belong to one."""
    real = Path(os.path.realpath(path))
    for each in (real, *real.parents):
        owner = Path(re.sub(r"(-wal|-shm|-journal|\.rdf)$", "", str(each)))
        if any(file.is_file() and is_database(file) for file in {each, owner}):
            raise InputError(f"{path} is a store or other database, or part of one. Name another file.")


def folder(output: str | os.PathLike[str]) -> Path:
    """A folder to write in, which is made if need be."""
    path = Path(output).expanduser()
    try:
        path.mkdir(exist_ok=True)
    except FileExistsError as error:
        raise InputError(f"{path} is a file, and this format needs a folder. Name another.") from error
    except OSError as error:
        raise InputError.unwritable(path, error) from error
    return path
