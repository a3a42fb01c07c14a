"""The open store, and what the parts of `Collection` share."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hopstone.api.adding.upgrading import upgrade
from hopstone.entities.resolution import resolve_entities
from hopstone.errors import StoreError, UnknownDocumentError
from hopstone.records import Progress
from hopstone.store import Store
from hopstone.system.permissions import inherit

if TYPE_CHECKING:
    from hopstone.export.files import Outputs
    from hopstone.rdf import RdfCache
    from hopstone.rdf.scratch import Scratch


class Base:
    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self._store = Store(self.path, create)
        self._rdf_folder = Path(f"{os.path.realpath(self.path)}.rdf")
        self._scratch: Scratch | None = None
        if not self._store.database.is_read_only():
            inherit(self._rdf_folder, self.path)  # whose mode may have changed since the cache was made
        try:
            upgrade(self._store)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Collection({str(self.path)!r})"

    def close(self) -> None:
        self._store.close()
        if self._scratch:
            self._scratch.close()

    @contextlib.contextmanager
    def _changing(self, task: str) -> Iterator[None]:
        """Hold the store as its one writer. However the change ends, the entities are brought up to date."""
        self._store.database.make_writable()
        with self._store.lock.held(task):
            try:
                yield
            finally:
                self._update_entities()

    def _erase(self) -> None:
        """Erase from the disk whatever has been removed or replaced, by this process or by one that was cut short."""
        try:
            if self._store.erasure.is_due():
                from hopstone.rdf.scratch import delete_abandoned

                delete_abandoned()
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

    def _rdf(self, progress: Progress | None, whole: bool = True) -> "RdfCache":
        from hopstone.export.source import StoreSource
        from hopstone.rdf import RdfCache
        from hopstone.rdf.scratch import Scratch

        source, is_read_only = StoreSource(self._store), self._store.database.is_read_only()
        cache = RdfCache(self._rdf_folder, source, progress, like=self.path, is_read_only=is_read_only)
        if not is_read_only or cache.is_current(whole):
            return cache
        self._scratch = self._scratch or Scratch()
        return RdfCache(self._scratch.path, source, progress)

    def _outputs(self) -> "Outputs":
        from hopstone.api.adding.locations import is_source
        from hopstone.export.files import Outputs

        return Outputs(self.path, lambda path: is_source(self._store, path) or self._store.knowledge.is_source(path))

    def _has_rdf(self) -> bool:
        return any(self._rdf_folder.glob("data-*"))

    def _discard_rdf(self) -> None:
        if self._rdf_folder.is_dir():
            self._rdf(None).discard()

    def _require(self, document: str) -> None:
        if self._store.documents.origin(document) is None:
            raise UnknownDocumentError.among(document, self._store.documents.names())
