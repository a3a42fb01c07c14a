"""Keeping out what the user has removed, whether it turns up as it was, or edited and in another place.

A text that only resembles a removed one may be its neighbour, as rows and forms do. So it is held back until its file
has been read, and is taken for an edit only if the removed text has not turned up itself, and nothing is more like it.
"""

import functools
from collections.abc import Iterable, Iterator

from hopstone.api.adding.removal import as_removal, sketch_of
from hopstone.api.adding.resemblance import Sketches
from hopstone.records import Document
from hopstone.store import Store
from hopstone.store.documents import fingerprint
from hopstone.store.files import StoredFile
from hopstone.store.removals import Sought


class Exclusions:
    """For one run."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._missing: list[Sought] = []
        self._missing_sketches = Sketches([])
        self._met: set[bytes] = set()
        self._followed: set[int] = set()

    def seek(self, folders: Iterable[str], present: Iterable[str]) -> None:
        """Look out for the removed files that have left their places in these folders."""
        self._missing = self._store.removals.missing(folders, present)
        self._missing_sketches = Sketches([each.sketch for each in self._missing])

    def screened(
        self, documents: Iterable[Document], file: StoredFile, is_named: bool
    ) -> Iterator[tuple[Document, bool]]:
        """Each of a file's documents, and whether it stays out. Nothing does from a file that `is_named` itself."""
        if not self._has_removals:
            yield from ((document, False) for document in documents)
            return
        own = self._store.removals.sought_in(file.location)
        searched = [(own, Sketches([each.sketch for each in own])), (self._missing, self._missing_sketches)]
        held: list[Document] = []
        matches: list[tuple[float, int, Sought]] = []
        for document in documents:
            if self._was_removed(document, file, is_named):
                self._met.add(fingerprint(document.text))
                yield document, True
            elif not is_named and (own or self._missing) and (found := self._resembled(document, searched)):
                matches += ((-similarity, len(held), sought) for similarity, sought in found)
                held.append(document)
            else:
                yield document, False
        edits = self._follow(held, sorted(matches), file)
        yield from ((document, at in edits) for at, document in enumerate(held))

    @functools.cached_property
    def _has_removals(self) -> bool:
        return bool(self._store.removals)

    def _was_removed(self, document: Document, file: StoredFile, is_named: bool) -> bool:
        removal = as_removal(file, document.id, document.text)
        with self._store.database.writing():
            if is_named:
                self._store.removals.admit(removal.fingerprint)
            return self._store.removals.keeps_out(removal)

    def _resembled(
        self, document: Document, searched: list[tuple[list[Sought], Sketches]]
    ) -> list[tuple[float, Sought]]:
        if not document.text.strip() or self._store.documents.has_fingerprint(fingerprint(document.text)):
            return []
        sketch = sketch_of(document)
        return [(similarity, sought[at]) for sought, sketches in searched for similarity, at in sketches.like(sketch)]

    def _follow(self, held: list[Document], matches: list[tuple[float, int, Sought]], file: StoredFile) -> set[int]:
        """Give each removed text that is still missing the likeliest of these as its edit, and return their indices."""
        self._followed.update(sought.id for *_, sought in matches if sought.fingerprint in self._met)
        edits: set[int] = set()
        for _, at, sought in matches:
            if at not in edits and sought.id not in self._followed:
                edits.add(at)
                self._followed.add(sought.id)
                with self._store.database.writing():
                    self._store.removals.follow(sought.id, as_removal(file, held[at].id, held[at].text))
                    self._store.removals.sketch(fingerprint(held[at].text), sketch_of(held[at]))
        return edits
