"""The ids of a file's documents, and what happens when two documents want the same one.

A document's id is its file's name, perhaps with more after it, unless it is a row with an id of its own. Of the rows
that want one id, that of the file whose name sorts first has it, and any other has its file's name in front, as in
`y.jsonl#1`. A `Document` comes before them all. So the ids do not depend on what was added first.
"""

import re
from collections.abc import Iterator

from hopstone.api.adding.walk import numbered
from hopstone.store import Store


def within(file: str, id: str) -> str | None:
    """What an id adds to its file's name. None if it is a row's own.

    >>> within("a.zip", "a.zip/b.txt"), within("a.txt", "a.txt"), within("a.csv", "17")
    ('/b.txt', '', None)
    """
    return id[len(file) :] if id.startswith(file) and id[len(file) :][:1] in ("", "/", "#") else None


def is_positional(file: str, id: str) -> bool:
    """Whether an id counts rows or messages, and so passes to another document when one is put in front.

    >>> [is_positional("a", id) for id in ("a#3", "a#Sheet/3", "a#3/scan.pdf", "a/3.txt", "3")]
    [True, True, True, False, False]
    """
    return bool(re.search(r"#(.*[/-])?\d+([/#]|$)", within(file, id) or ""))


def is_numbered(id: str) -> bool:
    """Whether it is that of the row or message itself, and not of an attachment."""
    return bool(re.search(r"#(.*[/-])?\d+$", id))


def alternatives(file: str, id: str) -> Iterator[str]:
    """The ids that a document may take if another has its own."""
    return numbered(f"{file}#{id}" if within(file, id) is None else id)


def step_aside(store: Store, id: str, file: str) -> str:
    """Give a file's document another id, and return it."""
    new = next(each for each in alternatives(file, id) if not store.documents.origin(each))
    store.documents.rename(id, new, own_id=id)
    return new


def settle_ids(store: Store) -> list[tuple[str, str]]:
    """Give each plain id to the row that is due it. Returns each old id with the new. Run it inside a transaction."""
    renamed = []
    for name, id, file in store.documents.displaced():
        if origin := store.documents.origin(id):
            holder = store.files.at(origin.location)
            if holder is None or holder.name <= file or within(holder.name, id) is not None:
                continue
            renamed.append((id, step_aside(store, id, holder.name)))
        store.documents.rename(name, id, own_id=None)
        renamed.append((name, id))
    return renamed


def rename_file(store: Store, location: str, old: str, new: str) -> list[str]:
    """Put a file's new name in its documents' ids, and return those that changed. Run it inside a transaction."""
    renamed = []
    for name, own_id in store.documents.own_ids(location):
        id = own_id or name
        rest = within(old, id)
        if rest is not None or own_id:
            wanted = id if rest is None else new + rest
            given = next(each for each in alternatives(new, wanted) if not store.documents.origin(each))
            store.documents.rename(name, given, own_id=None if given == wanted else wanted)
            renamed.append(given)
    return renamed
