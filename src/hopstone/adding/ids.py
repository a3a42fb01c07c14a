"""Rows of different files that have one id.

The row of the file whose name sorts first has the plain id, and any other has its file's name in front, as in
`y.jsonl#1`. So the ids do not depend on which file was added first.
"""

from hopstone.adding.walk import numbered
from hopstone.store import Store


def longer(file: str, id: str) -> str:
    return f"{file}#{id}"


def settle_ids(store: Store) -> list[tuple[str, str]]:
    """Give each plain id to the row that is due it. Returns each old id with the new. Run it inside a transaction."""
    renamed = []
    for name, id, file in store.documents.displaced():
        if origin := store.documents.origin(id):
            holder = store.files.at(origin.location)
            if holder is None or holder.name <= file or holder.name == id:
                continue
            new = next(each for each in numbered(longer(holder.name, id)) if not store.documents.origin(each))
            store.documents.rename(id, new, own_id=id)
            renamed.append((id, new))
        store.documents.rename(name, id, own_id=None)
        renamed.append((name, id))
    return renamed
