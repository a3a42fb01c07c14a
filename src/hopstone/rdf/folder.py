"""The folder that holds an RDF cache: its pyoxigraph databases, the notes that say what each shows, and a lock.

pyoxigraph cannot be read while another process writes, so queries share the lock and an update holds it alone.
A note is dropped before its database is written, and put back after, so a database that no note names is rubbish.
"""

import json
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import ReadWriteLock
from pyoxigraph import Store

from hopstone.errors import StoreError

Name = Literal["state", "base"]
Mode = Literal["read", "write"]


class Note(NamedTuple):
    """That a `database` shows a `revision` of the store with this `identity`, as made by a `recipe`.

    `documents` and `entities` have changed since, though the store's log no longer says so.
    """

    recipe: str
    identity: str
    revision: int
    database: str
    documents: Sequence[str] = ()
    entities: Sequence[str] = ()


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def note(self, name: Name) -> Note | None:
        try:
            return Note(*json.loads((self.path / f"{name}.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def put(self, name: Name, note: Note) -> None:
        (self.path / f"{name}.json").write_text(json.dumps(note), encoding="utf-8")

    def drop(self, name: Name) -> None:
        (self.path / f"{name}.json").unlink(missing_ok=True)

    def open(self, note: Note, mode: Mode) -> Store | None:
        """The database, unless it is missing or damaged."""
        path = self.path / note.database
        with suppress(OSError, RuntimeError):
            if (path / "CURRENT").is_file():  # without it, opening to write would make an empty database
                return Store.read_only(str(path)) if mode == "read" else Store(path)
        return None

    def vacancy(self) -> Path:
        """Where a new database can go. A failed update may still hold the last one open."""
        return self.path / f"data-{uuid.uuid4().hex}"

    def clear(self, but: Note | None = None) -> None:
        """Delete the state, and all databases but this base's."""
        self.drop("state")
        if not but:
            self.drop("base")
        for database in self.path.glob("data-*"):
            if not but or database.name != but.database:
                shutil.rmtree(database)

    @contextmanager
    def locked(self, mode: Mode, timeout: float = -1) -> Iterator[None]:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            (self.path / "lock").touch()
        except OSError as error:
            raise self.failure(error) from error
        with (
            closing(ReadWriteLock(self.path / "lock", is_singleton=False)) as lock,
            lock.read_lock() if mode == "read" else lock.write_lock(timeout),
        ):
            yield

    def failure(self, cause: object) -> StoreError:
        return StoreError(
            f"The RDF cache in {self.path} cannot be brought up to date ({cause}). "
            "Check that there is room and leave to write there. The folder can safely be deleted."
        )
