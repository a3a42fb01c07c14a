"""Ridding the file of what has been removed from it.

`secure_delete` zeroes a deleted row, but that is not enough. The log of changes keeps the ids, the WAL keeps whole old
pages, and a page may keep stale copies of cells, for which there is `Sweeping`. Each step is safe to repeat, and the
mark that they are due is dropped last.
"""

import contextlib
import uuid
from collections.abc import Iterator

from hopstone.errors import StoreError
from hopstone.store.database import Database
from hopstone.store.sweeping import Sweeping

_MOSTLY_USED = 0.75  # of the pages. A file that is emptier is rewritten, which gives its space back
_SMALL = 4000  # pages, which take no time to sweep all at once


class Erasure:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._sweeping = Sweeping(database)

    @contextlib.contextmanager
    def prepared_for(self) -> Iterator[None]:
        """Put this around each change, inside the writer's lock, so that erasing need look only at what it wrote."""
        with self._sweeping.watched():
            yield
            if self._db.value("PRAGMA page_count") > _SMALL and not self._sweeping.is_done():
                with contextlib.suppress(StoreError), self._db.impatient():  # then the next sweep is a full one
                    self._sweeping.sweep()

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

    def carry_out(self) -> None:
        """The caller must hold the writer's lock, and have updated the entities and disowned the caches."""
        pages, free = (self._db.value(f"PRAGMA {name}") for name in ("page_count", "freelist_count"))
        if pages - free < _MOSTLY_USED * pages or not self._sweeping.sweep():
            self._sweeping.rewrite()
        self._db.rows("DELETE FROM meta WHERE key = 'unerased'")
