"""Removing documents."""

from collections.abc import Iterable

from hopstone.adding.ids import settle_ids
from hopstone.adding.vetting import printable
from hopstone.errors import UnknownDocumentError
from hopstone.store import Store
from hopstone.store.files import StoredFile


def remove(store: Store, ids: Iterable[str]) -> int:
    """Remove documents, the files or folders that they came from, or the record of a file's failure."""
    removed = 0
    with store.database.writing():
        targets = [
            (id, store.documents.origin(id), store.files.under(id), store.files.has_failed(id))
            for id in map(printable, ids)
        ]
        for id, origin, files, had_failed in targets:
            if not (origin or files or had_failed):
                raise UnknownDocumentError.among(id, store.documents.names())
            store.erasure.require()
            store.files.forgive(id)
            if origin:
                removed += store.documents.remove(id)
                store.files.stamp(origin.location, None)  # so that adding its file again brings it back
            removed += sum(remove_file(store, file) for file in files if not origin or file.name == id)
        if any(files for _, _, files, _ in targets):
            settle_ids(store)
    return removed


def remove_file(store: Store, file: StoredFile) -> int:
    """Forget a file, and return how many documents went with it."""
    store.files.forget(file)
    return sum(map(store.documents.remove, store.documents.names(file.location)))
