"""The folder that holds an RDF cache: its pyoxigraph database, the note that says what that shows, and a lock.

pyoxigraph cannot be read while another process writes, so queries share the lock and an update holds it alone.
The note is dropped before the database is written, and put back after, so a database that it does not name is rubbish.
"""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import ReadWriteLock
from pyoxigraph import Store

from hopstone.errors import StoreError
from hopstone.system.permissions import inherit

Mode = Literal["read", "write"]


class Note(NamedTuple):
    """That a `database` shows a `revision` of the store with this `identity`, as made by a `recipe`.

    It has the whole dataset or only the core. `documents` and `entities` have changed since, though the store's log
    no longer says so.
    """

    recipe: str
    identity: str
    revision: int
    database: str
    is_whole: bool
    documents: Sequence[str] = ()
    entities: Sequence[str] = ()


class Folder:
    """It is open to those whom the file `like` is open to."""

    def __init__(self, path: Path, like: Path | None, is_read_only: bool) -> None:
        self.path = path
        self._note, self._retired = path / "state.json", path / "retired.jsonl"
        self._like = like
        self._is_read_only = is_read_only

    def note(self) -> Note | None:
        try:
            return Note(*json.loads(self._note.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def put(self, note: Note) -> None:
        self._note.write_text(json.dumps(note), encoding="utf-8")

    def drop_note(self) -> None:
        self._note.unlink(missing_ok=True)

    def retire(self, spellings: Iterable[str]) -> None:
        """Keep a list of the strings of removed quads, which the database goes on holding until it is compacted."""
        with self._retired.open("a", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(each)}\n" for each in spellings)

    def take_retired(self) -> set[str]:
        """All that are on that list, which is emptied."""
        with self._retired.open("r+", encoding="utf-8") as file:
            spellings = set(map(json.loads, file))
            file.truncate(0)
        return spellings

    def open(self, note: Note, mode: Mode) -> Store | None:
        """The database, unless it is missing or damaged."""
        path = self.path / note.database
        with suppress(OSError, RuntimeError):
            if (path / "CURRENT").is_file() and self._retired.is_file():  # or it would be opened empty, or unerasable
                return Store.read_only(str(path)) if mode == "read" else Store(path)
        return None

    def vacancy(self) -> Path:
        """Where a new database can go. A failed update may still hold the last one open."""
        if re.search("[\ud800-\udfff]", str(self.path)):
            raise StoreError(f"pyoxigraph cannot keep RDF in {self.path}, whose path is not UTF-8. Rename or move it.")
        return self.path / f"data-{uuid.uuid4().hex}"

    def clear(self) -> None:
        self.drop_note()
        for database in self.path.glob("data-*"):
            shutil.rmtree(database)
        self._retired.unlink(missing_ok=True)

    @contextmanager
    def locked(self, mode: Mode, timeout: float = -1) -> Iterator[None]:
        if self._is_read_only:  # a lock takes leave to write
            if mode == "write":
                raise self.failure("it is read-only")
            yield
            return
        try:
            if not os.access(self.path / "lock", os.W_OK):
                self._share()  # it may have been made read-only along with the store
                self.path.mkdir(0o700, parents=True, exist_ok=True)
                (self.path / "lock").touch()
                self._share()
        except OSError as error:
            raise self.failure(error) from error
        with (
            closing(ReadWriteLock(self.path / "lock", is_singleton=False)) as lock,
            lock.read_lock() if mode == "read" else lock.write_lock(timeout),
        ):
            try:
                yield
            finally:
                if mode == "write":
                    self._share()

    def _share(self) -> None:
        if self._like:
            for path in (self.path, *self.path.rglob("*")):
                inherit(path, self._like)

    def failure(self, cause: object) -> StoreError:
        return StoreError(
            f"The RDF cache in {self.path} cannot be brought up to date ({cause}). "
            "Check that there is room and leave to write there. The folder can safely be deleted."
        )
