"""Removing documents, and remembering that they were removed."""

from collections.abc import Iterable
from pathlib import Path

from hopstone.api.adding import ids
from hopstone.api.adding.resemblance import sketch
from hopstone.api.adding.validation import printable
from hopstone.errors import InputError, UnknownDocumentError
from hopstone.records import Document
from hopstone.store import Store
from hopstone.store.documents import fingerprint
from hopstone.store.files import StoredFile
from hopstone.store.removals import Removal


def remove(store: Store, names: Iterable[str]) -> int:
    """Remove documents, the files or folders that they came from, or the record of a file's failure."""
    files: dict[str, StoredFile] = {}
    documents: set[str] = set()
    with store.database.writing():
        for name in dict.fromkeys(map(printable, names)):
            origin, under = store.documents.origin(name), store.files.under(name) or _below(store, Path(name))
            if not (origin or under or store.files.has_failed(name)):
                raise UnknownDocumentError.among(name, store.documents.names())
            store.erasure.require()
            store.files.clear_failures(name)
            if origin:
                parts = store.documents.names(origin.location) if origin.location and not origin.own_id else []
                documents.update([name], (each for each in parts if _is_attached(each, name, store, origin.location)))
                under = [file for file in under if (file.name, file.location) == (name, origin.location)]
            _require_one_folder(store, name, under)
            files |= {file.location: file for file in under}
        for name in documents.union(*map(store.documents.names, files)):
            if (origin := store.documents.origin(name)) and origin.location:
                document = store.documents.get(name)
                store.removals.sketch(fingerprint(document.text), sketch_of(document))
        removals = [each for file in files.values() for each in _of_file(store, file)]
        removed = sum(remove_file(store, file) for file in files.values())
        for name in sorted(documents):
            if (origin := store.documents.origin(name)) and (file := store.files.at(origin.location)):
                removals.append(as_removal(file, origin.own_id or name, store.documents.text(name) or ""))
            removed += store.documents.remove(name)
        store.removals.remember(removals)
        ids.settle_ids(store)
    return removed


def remove_file(store: Store, file: StoredFile) -> int:
    """Forget a file, and return how many documents went with it."""
    store.files.forget(file)
    return sum(map(store.documents.remove, store.documents.names(file.location)))


def restore(store: Store, locations: Iterable[str]) -> int:
    """Forget the removals from these files, and return how many. Any file that they kept text out of is read again."""
    removals = store.removals
    if not (wanted := list(filter(removals.count_at, locations))):
        return 0
    with store.database.writing():
        counts = {file.location: removals.count_at(file.location) for file in store.files.on_disk()}
        restored = sum(map(removals.forget, wanted))
        for location, count in counts.items():
            if count and removals.count_at(location) < count:
                store.files.unstamp(location)
    return restored


def dismiss(store: Store, sources: Iterable[str]) -> None:
    """Drop the record of failures. A file that gave no document is forgotten with them."""
    with store.database.writing():
        for source in dict.fromkeys(map(printable, sources)):
            if not (store.files.stop_expecting(source) or store.files.has_failed(source)):
                raise InputError(f'"{source}" is not among the failures. `hopstone status` lists them.')
            store.erasure.require()
            store.files.clear_failures(source)
            if (file := store.files.named(source)) and not store.documents.names(file.location):
                store.files.forget(file)


def as_removal(file: StoredFile, id: str, text: str) -> Removal:
    """How a document of a file is known again: by its id, and by its text too if the id is only a position."""
    mark = fingerprint(text)
    rest = ids.within(file.name, id)
    part = id if rest is None else f"{rest} {mark.hex()}" if ids.is_positional(file.name, id) else rest
    return Removal(file.location, part, mark if text.strip() else None)


def sketch_of(document: Document) -> bytes:
    return sketch(document.text, document.title if len(document.rows) == 1 else None)


def _below(store: Store, folder: Path) -> list[StoredFile]:
    """The files that came from a folder with this whole path. The disk is not looked at, and may be unplugged."""
    files = store.files.on_disk() if folder.is_absolute() and folder.name else []
    return [file for file in files if folder in _route(store, file).parents]


def _require_one_folder(store: Store, name: str, files: list[StoredFile]) -> None:
    """The ids of /a/letters/1.txt and /b/letters/2.txt both begin with "letters", which cannot be taken for both."""
    inside = (file for file in files if file.route and file.name.startswith(f"{name.rstrip('/')}/"))
    depths = ((_route(store, file).parts, file.name.count("/") - name.rstrip("/").count("/")) for file in inside)
    if len(folders := sorted({printable(str(Path(*parts[:-depth]))) for parts, depth in depths})) > 1:
        raise InputError(f'"{name}" is the name of {" and of ".join(folders)}. Remove a folder by that whole path.')


def _route(store: Store, file: StoredFile) -> Path:
    return Path(store.files.home() or "", file.route or "")


def _is_attached(id: str, to: str, store: Store, location: str | None) -> bool:
    """Whether a document came inside a message. A row's own id, such as 12/3 beside 12, says no such thing."""
    file = store.files.at(location) if id.startswith(f"{to}/") else None
    return file is not None and ids.within(file.name, to) is not None and ids.within(file.name, id) is not None


def _of_file(store: Store, file: StoredFile) -> list[Removal]:
    """A file on disk is kept out even if it has given nothing yet."""
    marks = store.documents.fingerprints(file.location) or [None] * bool(file.route)
    return [Removal(file.location, None, mark) for mark in marks]
