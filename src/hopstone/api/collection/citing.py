"""Sources as a scholar cites them: their details, a bibliography, and the page itself."""

from collections.abc import Iterable
from typing import Literal

from hopstone.api.collection.base import Base
from hopstone.english.dates import period
from hopstone.errors import InputError
from hopstone.records import Citation
from hopstone.system.controls import plain, require_utf8

_LONGEST_DETAIL = 1_000  # characters


class Citing(Base):
    def cite(self, document: str, at: int = 0) -> Citation:
        """The citation of a document, or of the letter and the page that hold character `at`. A quote has its own."""
        with self._store.database.reading():
            self._require(document)
            return self._store.citations.at(self._store.citations.row(document), max(at, 0))

    def describe(
        self,
        document: str,
        *,
        title: str | None = None,
        author: str | None = None,
        recipient: str | None = None,
        date: str | None = None,
        place: str | None = None,
        shelf_mark: str | None = None,
        at: int | None = None,
    ) -> Citation:
        """Correct a document's details. None leaves one as it is, and "" goes back to what the document says.

        Atomic. The corrections outlive re-adding. An author, recipient, date or place has the document analysed again,
        since "I" and "last spring" depend on them. In a volume those belong to the letter that holds character `at`.
        A register's file, or a folder, takes a title and a shelf mark for all its documents.
        """
        from hopstone.api.adding.describing import describe, parts, shelve

        given = dict(title=title, author=author, recipient=recipient, date=date, place=place, shelf_mark=shelf_mark)  # noqa: C408
        details = {name: _checked(name, value) for name, value in given.items() if value is not None}
        with self._changing("describing a document"):
            if names := parts(self._store, document):
                shelve(self._store, names, details)
                return self.cite(names[0])
            self._require(document)
            describe(self._store, document, at, details)
        return self.cite(document, at or 0)

    def bibliography(self, cited: object = None, format: Literal["csl-json", "ris"] = "csl-json") -> str:
        """The sources of a result, or of a list of results, quotes or citations, for Zotero. By default, all."""
        from hopstone.export.bibliography import bibliography, cited_in

        with self._store.database.reading():
            return bibliography(self._every_source() if cited is None else cited_in(cited), format)

    def facsimile(self, document: str, start: int, end: int, page: int | None = None) -> bytes:
        """A PNG of the page of a PDF or scan on which these characters begin, or of another `page`, with them marked.

        Raises `InputError` if the document has no such file, or if that has moved or changed since it was added.
        """
        from hopstone.api.adding.originals import facsimile

        with self._store.database.reading():
            self._require(document)
            draw = facsimile(self._store, document, start, end, page)
        return draw()

    def _every_source(self) -> Iterable[Citation]:
        citations = self._store.citations
        for row in map(citations.row, self._store.documents.names()):
            yield from (citations.at(row, each.start) for each in citations.extents(row))


def _checked(name: str, value: str) -> str:
    require_utf8(value)
    if len(value) > _LONGEST_DETAIL:
        raise InputError(f"The {name.replace('_', ' ')} has {len(value):,} characters. Keep it to {_LONGEST_DETAIL:,}.")
    value = " ".join(plain(value).split())
    if name != "date" or not value:
        return value
    if (when := period(value)) and when.start and when.start == when.end:
        return when.start
    raise InputError(f'"{value}" is not one day, month or year. Write it as 5 May 1864, May 1864 or 1864.')
