"""A row is known by its number, which changes when another is put in above it. A user's corrections go with the row."""

from collections import Counter
from typing import NamedTuple

from hopstone.api.adding.ids import is_numbered
from hopstone.records.documents import Document, Segment
from hopstone.store import Store


class Corrections(NamedTuple):
    """`shelved` is a title and a shelf mark."""

    shelved: tuple[str | None, str | None] = (None, None)
    segments: tuple[Segment, ...] = ()


class CorrectedRows:
    """The corrections to a file's numbered documents, as they stood before it was read again."""

    def __init__(self, store: Store, location: str) -> None:
        self._by_digest: dict[str, Corrections] = {}
        self._by_name: dict[tuple[str, str | None], Corrections] = {}
        shelves: Counter[tuple[str | None, str | None]] = Counter()
        for name, digest, title, *shelved, has_segments in store.citations.corrections(location):
            if is_numbered(name):
                own = Corrections(tuple(shelved), store.documents.get(name).segments if has_segments else ())
                self._by_digest[digest] = self._by_name[name, title] = own
                shelves[own.shelved] += 1
        common = (shelved for shelved, count in shelves.items() if count > max(1, shelves.total() / 2))
        self._common = Corrections(next(common, (None, None)))

    def of(self, document: Document, digest: str) -> Corrections | None:
        """Those of the same row, or of the one that it is an edit of, or else the shelf mark that most rows share.

        None if the document is no row of a file that has corrections.
        """
        if not (self._by_digest and is_numbered(document.id)):
            return None
        edited = self._by_name.get((document.id, document.title), self._common)
        return self._by_digest.get(digest) or edited
