"""The open store, and what the parts of `Collection` share."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hopstone.entities.resolution import resolve_entities
from hopstone.errors import StoreError, UnknownDocumentError
from hopstone.records import Progress
from hopstone.store import Store

if TYPE_CHECKING:
    from hopstone.rdf import RdfCache


class Base:
    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store = Store(self.path, create)
        self._rdf_folder = Path(f"{os.path.realpath(self.path)}.rdf")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Collection({str(self.path)!r})"

    def close(self) -> None:
        self._store.close()

    @contextlib.contextmanager
    def _changing(self, task: str) -> Iterator[None]:
        """Hold the store as its one writer. However the change ends, the entities are brought up to date."""
        with self._store.lock.held(task), self._store.erasure.prepared_for():
            try:
                yield
            finally:
                self._update_entities()

    def _erase(self) -> None:
        """Erase from the disk whatever has been removed or replaced, by this process or by one that was cut short."""
        try:
            if self._store.erasure.is_due():
                if self._rdf_folder.is_dir():
                    self._rdf(None).erase(self._store.erasure.disown_caches)
                else:
                    self._store.erasure.disown_caches()
                self._store.erasure.carry_out()
        except (StoreError, OSError) as error:
            raise StoreError(
                f"What was removed is out of every result, but is not yet erased from the disk. {error} "
                "`hopstone status --check` will then erase it."
            ) from error

    def _update_entities(self) -> None:
        from hopstone.entities.wikification import link_entities

        resolve_entities(self._store)
        link_entities(self._store)

    def _rdf(self, progress: Progress | None) -> "RdfCache":
        from hopstone.export.source import StoreSource
        from hopstone.rdf import RdfCache

        return RdfCache(self._rdf_folder, StoreSource(self._store), progress)

    def _has_rdf(self) -> bool:
        return any(self._rdf_folder.glob("data-*"))

    def _discard_rdf(self) -> None:
        if self._rdf_folder.is_dir():
            self._rdf(None).discard()

    def _require(self, document: str) -> None:
        if self._store.documents.origin(document) is None:
            raise UnknownDocumentError.among(document, self._store.documents.names())
