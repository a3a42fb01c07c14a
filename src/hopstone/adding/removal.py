"""Removing documents."""

from collections.abc import Iterable

from hopstone.errors import UnknownDocumentError
from hopstone.store import Store


def remove(store: Store, ids: Iterable[str]) -> int:
    """Remove documents, the files or folders that they came from, or the record of a file's failure."""
    removed = 0
    with store.database.writing():
        targets = [(id, store.documents.origin(id), store.files.under(id)) for id in ids]
        for id, origin, files in targets:
            had_failed = store.files.forgive(id)
            if origin:
                removed += store.documents.remove(id)
                if origin[1]:  # so that adding its file again brings it back
                    store.files.stamp(origin[1], None)
            elif not files and not had_failed:
                raise UnknownDocumentError.among(id, store.documents.names())
            for name, location in files:
                if not origin or name == id:
                    removed += sum(map(store.documents.remove, store.documents.names(location)))
                    store.files.forget(location)
                    store.files.forgive(name)
    return removed
