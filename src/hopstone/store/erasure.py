"""Ridding the file of what has been removed from it.

`secure_delete` zeroes a deleted row, but that is not enough. The log of changes keeps the ids, the WAL keeps whole old
pages, and a page keeps copies of the cells that SQLite once moved out of it. Only a vacuum, which writes every page
anew, clears those. Each step is safe to repeat, and the mark that they are due is dropped last.
"""

import shutil
from pathlib import Path

from hopstone.errors import StoreError
from hopstone.store.database import Database


class Erasure:
    def __init__(self, database: Database) -> None:
        self._db = database

    def require(self) -> None:
        """Call this in the transaction that removes something."""
        self._db.rows("INSERT OR IGNORE INTO meta VALUES ('unerased', 1)")

    def is_due(self) -> bool:
        return self._db.value("SELECT 1 FROM meta WHERE key = 'unerased'") is not None

    def disown_caches(self) -> None:
        with self._db.writing():
            self._db.disown_caches()

    def carry_out(self) -> None:
        """The caller must hold the writer's lock, and have updated the entities and disowned the caches."""
        self._empty_wal()  # now too, so that a reader is met before the work and not after it
        self._vacuum()
        self._empty_wal()
        self._db.rows("DELETE FROM meta WHERE key = 'unerased'")

    def _vacuum(self) -> None:
        """In two steps, because a plain VACUUM puts its copy of the store in memory or in the temporary folder."""
        store = self._db.path.resolve()
        folder = store.with_name(f".{store.name}.vacuum")
        shutil.rmtree(folder, ignore_errors=True)  # as a kill leaves it
        folder.mkdir(mode=0o700)
        try:
            self._db.rows("VACUUM INTO ?", (copy := Path(folder, "copy")).as_uri())
            self._db.restore(copy)
        finally:
            shutil.rmtree(folder)

    def _empty_wal(self) -> None:
        if self._db.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StoreError(f"Another process has been reading {self._db.path} for a long time. Let it finish.")
