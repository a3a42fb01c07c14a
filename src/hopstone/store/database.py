"""The SQLite file: opening it, telling a store from anything else, and transactions."""

import contextlib
import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from hopstone.errors import InputError, StoreError
from hopstone.store.connection import connect, copy_in_memory, read_only_stamps, require_sqlite

FORMAT = 2
_APPLICATION = int.from_bytes(b"HOPS")
_SETTINGS = ("synchronous = NORMAL", "secure_delete = ON", "cache_size = -64000", "wal_autocheckpoint = 8000")

IN_LIST = "IN (SELECT value FROM json_each(?))"


def listed(values: Iterable[object]) -> str:
    """The parameter for `IN_LIST`."""
    return json.dumps(list(values), ensure_ascii=False)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars)


class Database:
    """A connection to a store. SQLite's own errors come out of it as `StoreError`."""

    def __init__(self, path: Path, create: bool) -> None:
        require_sqlite()
        self.path = path
        if path.is_dir():
            raise StoreError(f"{path} is a folder, not a store. Name a file, such as {path / 'hopstone.hop'}.")
        if not path.exists() and not create:
            raise self._absent()
        if not path.parent.is_dir():
            raise StoreError(f"{path} cannot be created, because there is no folder {path.parent}. Make that first.")
        self._open(create)

    def close(self) -> None:
        self._connection.close()

    def is_read_only(self) -> bool:
        self._keep_up()
        return self._read_only is not None

    def make_writable(self) -> None:
        """Call this before a change. A copy made by `VACUUM INTO` is put back in WAL mode, for its readers' sake."""
        if self.is_read_only():
            raise StoreError(
                f"{self.path} or its folder is read-only, so it can be queried but not changed. "
                "Make both writable, or copy the store to another disk."
            )
        self.rows("PRAGMA journal_mode = WAL")

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        self._keep_up()
        with self._translated():
            return self._connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *parameters)), None)

    def run_many(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self._translated():
            self._connection.executemany(sql, rows)

    def insert(self, table: str, *values: object) -> int:
        """Add a row, and return the id that it is given."""
        with self._translated():
            cursor = self._connection.execute(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})", values)
        return cursor.lastrowid or 0

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """One atomic change, which makes a new revision if it changes anything. Inside another, it is part of that."""
        with self._transaction("BEGIN IMMEDIATE"):
            before = self._connection.total_changes
            yield
            if self._connection.total_changes != before:
                self.rows("UPDATE meta SET value = value + 1 WHERE key = 'revision'")

    def reading(self) -> contextlib.AbstractContextManager[None]:
        """Reads that all see the same revision, whatever another process writes meanwhile."""
        return self._transaction("BEGIN")

    def restore(self, copy: Path) -> None:
        """Replace every page with those of another file, atomically."""

        def give_up_if_busy(status: int, *_: int) -> None:  # Python would try again for ever
            if status == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.path} is locked. {_REMEDIES[status]}")

        with self._translated(), contextlib.closing(connect(copy, None)) as source:
            source.backup(self._connection, progress=give_up_if_busy)

    def revision(self) -> int:
        return int(self.value("SELECT value FROM meta WHERE key = 'revision'"))

    def log(self, kind: str, names: Iterable[str]) -> None:
        """Note that these documents or entities changed in the revision that is being made."""
        revision = self.revision() + 1
        self.run_many("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)", ((kind, name, revision) for name in names))

    @contextlib.contextmanager
    def upgrading(self) -> Iterator[None]:
        """A change that is part of a migration, which a read-only store takes too, in its copy in memory."""
        self.rows("PRAGMA query_only = 0")
        try:
            with self.writing():
                yield
        finally:
            self.rows(f"PRAGMA query_only = {bool(self._read_only)}")

    def disown_caches(self) -> None:
        """Empty the log of changes, and take a new identity so that no cache tries to catch up from it."""
        self.rows("DELETE FROM changes")
        self.rows("UPDATE meta SET value = ? WHERE key = 'identity'", uuid.uuid4().hex)

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._translated():
            is_nested = self._connection.in_transaction
        if is_nested:
            yield
            return
        try:
            self.rows(begin)
            yield
            self._require_unchanged()
            self.rows("COMMIT")
        finally:
            with self._translated():
                self._connection.rollback()

    def _open(self, create: bool) -> None:
        stamps = read_only_stamps(self.path)
        with self._translated():
            self._connection, self._read_only = connect(self.path, stamps), stamps
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def _keep_up(self) -> None:
        """Between transactions, open a read-only store again if another user has changed it, or it is now writable."""
        if self._read_only:
            with self._translated():
                if not self._connection.in_transaction and read_only_stamps(self.path) != self._read_only:
                    self.close()
                    self._open(create=False)

    def _require_unchanged(self) -> None:
        if self._read_only and not self._read_only.allow_locks:
            now = read_only_stamps(self.path)
            if now and now.file != self._read_only.file:
                raise StoreError(f"{self.path} is read-only here, and was changed while it was read. Try again.")

    def _prepare(self, create: bool) -> None:
        is_blank = not self.value("SELECT count(*) FROM sqlite_schema") and not self.value("PRAGMA application_id")
        if is_blank and not create:  # as a store is left if its making is cut short
            raise self._absent()
        if is_blank:
            self._create()
        if self.value("PRAGMA application_id") != _APPLICATION:
            raise self._not_a_store()
        if (version := self.value("PRAGMA user_version")) > FORMAT:
            raise StoreError(
                f"{self.path} was written by a newer Hopstone (format {version}; this one reads up to {FORMAT}). "
                "Upgrade Hopstone to open it."
            )
        if self._read_only and (version < FORMAT or self.value("SELECT 1 FROM meta WHERE key = 'unassessed'")):
            with self._translated():
                self._connection = copy_in_memory(self._connection)
        for pragma in _SETTINGS:
            self.rows(f"PRAGMA {pragma}")
        if version < FORMAT:
            self._migrate()
        self.rows("PRAGMA foreign_keys = ON")  # only now, so that a migration may rebuild a table
        self.rows(
            f"PRAGMA query_only = {bool(self._read_only)}"
        )  # or a copy in memory would take changes, and lose them

    def _create(self) -> None:
        self.rows("PRAGMA journal_mode = WAL")
        with self._transaction("BEGIN IMMEDIATE"):
            if self.value("PRAGMA application_id"):  # another process was first
                return
            self._run_scripts("schema")
            self.rows("INSERT INTO meta VALUES ('identity', ?), ('revision', 0)", uuid.uuid4().hex)
            self.rows(f"PRAGMA application_id = {_APPLICATION}")
            self.rows(f"PRAGMA user_version = {FORMAT}")

    def _migrate(self) -> None:
        """In one transaction, so that a kill on the way leaves the store as it was."""
        with self._transaction("BEGIN IMMEDIATE"):
            for format in range(self.value("PRAGMA user_version") + 1, FORMAT + 1):
                self._run_scripts(f"migrations/{format}")
                self.disown_caches()
                self.rows(f"PRAGMA user_version = {format}")

    def _run_scripts(self, folder: str) -> None:
        for script in sorted((files(__package__) / folder).iterdir(), key=lambda file: file.name):
            for statement in _statements(script.read_text("utf-8")) if script.name.endswith(".sql") else ():
                self.rows(statement)

    def _absent(self) -> StoreError:
        return StoreError(
            f"There is no store at {self.path}. Make one with `hopstone add`, or name another with --store."
        )

    def _not_a_store(self) -> StoreError:
        return StoreError(
            f"{self.path} is not a Hopstone store. Name another file with --store; this one is untouched."
        )

    @contextlib.contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError.undecoded(error) from error
        except sqlite3.ProgrammingError as error:
            raise StoreError(f"{self.path} is closed, or was opened in another thread. Open it again here.") from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._not_a_store() from error
            if code not in _REMEDIES:
                raise
            raise StoreError(f"{self.path}: {error}. {_REMEDIES[code]}") from error


_REMEDIES = {
    sqlite3.SQLITE_BUSY: "Another process is writing to it; try again when that has finished.",
    sqlite3.SQLITE_CANTOPEN: "Check that you may read and write both the file and its folder.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a copy, or add your documents to a new store.",
    sqlite3.SQLITE_FULL: "Free some space and run the command again; what was stored before is intact.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space, then run the command again.",
    sqlite3.SQLITE_READONLY: "Check that you may write the file, its folder, and any -wal or -shm file beside it.",
}


def _statements(script: str) -> Iterator[str]:
    """The statements one by one, because `executescript` would end the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
