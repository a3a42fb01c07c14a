"""Putting documents in, taking them out, and looking after the store."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hopstone.collection.base import Base
from hopstone.errors import InputError
from hopstone.records import (
    AddReport,
    Document,
    Progress,
    Source,
    Status,
)

if TYPE_CHECKING:
    pass


class Keeping(Base):
    def add(
        self,
        sources: Source | Iterable[Source],
        *,
        parser: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Read files, folders and `Document`s, passing over whatever has not changed.

        A document replaces any that has its id, and is stored whole or not at all. A file that cannot be read
        is in the report's `failed`. A path that does not exist raises `InputError`, once the rest are added.
        `progress` is told how many files and documents are done, and of how many if that is known.
        """
        from hopstone.adding.run import Run

        if workers is not None and workers < 1:
            raise InputError(f"There must be at least 1 worker, not {workers}.")
        run = Run(self._store, parser, workers, progress)
        try:
            report = run.add([sources] if isinstance(sources, str | os.PathLike | Document) else sources)
        finally:
            self._update_entities()
        if run.missing:
            raise InputError.missing(", ".join(run.missing))
        return report

    def remove(self, *ids: str) -> int:
        """Remove documents by id, and return how many. The id of a file or folder stands for all that came from it.

        Atomic: if any id is unknown it raises `UnknownDocumentError` and removes nothing.
        """
        from hopstone.adding.removal import remove

        removed = remove(self._store, ids)
        self._update_entities()
        return removed

    def status(self) -> Status:
        with self._store.database.reading():
            return self._store.status()
