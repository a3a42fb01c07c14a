"""Ridding the file of what has been removed from it.

Deleting a row is not enough. FTS5 keeps a deleted passage's words until its segments are merged. The log of changes
keeps the ids. SQLite leaves stale copies of cells in the unused middle of a page, even with `secure_delete`. And the
WAL keeps whole old pages. Each step is safe to repeat, and the mark that they are due is dropped last.
"""

import uuid
from collections.abc import Callable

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
        """Empty the log of changes, and take a new identity so that no cache tries to catch up from it."""
        with self._db.writing():
            self._db.rows("DELETE FROM changes")
            self._db.rows("UPDATE meta SET value = ? WHERE key = 'identity'", uuid.uuid4().hex)

    def carry_out(self, discard_caches: Callable[[], None]) -> None:
        """Rewrites the whole file. The entities must be up to date, and the caller must hold the writer's lock."""
        with self._db.writing():
            self._db.rows("INSERT INTO passage_index (passage_index) VALUES ('optimize')")
            self.disown_caches()
        discard_caches()
        self._db.rows("VACUUM")
        if self._db.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StoreError(f"Another process has been reading {self._db.path} for a long time. Let it finish.")
        self._db.rows("DELETE FROM meta WHERE key = 'unerased'")
