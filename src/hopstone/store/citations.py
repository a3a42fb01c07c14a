"""How each document is cited: by its own details, and by the title and shelf mark that a user has given it."""

import dataclasses
from typing import Any

from hopstone.english.footnotes import footnote
from hopstone.records.citations import Citation
from hopstone.records.documents import Segment
from hopstone.store.database import Database

_CITATION = """
    SELECT name, coalesce(shelf.title, d.title), author, recipient, date, place, shelf_mark, (
        SELECT number FROM pages WHERE document = d.id AND start <= ?2 ORDER BY start DESC, number DESC LIMIT 1
    ) FROM documents d LEFT JOIN shelf ON shelf.document = d.id LEFT JOIN segments ON segments.rowid = (
        SELECT rowid FROM segments WHERE document = d.id AND start <= ?2 ORDER BY start DESC LIMIT 1
    ) AND ?2 <= segments.end WHERE d.id = ?1"""


class Citations:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def at(self, document: int, offset: int) -> Citation:
        """Of the letter and the page that hold this character."""
        cited = Citation(*self._db.rows(_CITATION, document, offset)[0])
        return dataclasses.replace(cited, note=footnote(cited))

    def row(self, name: str) -> int:
        return int(self._db.value("SELECT id FROM documents WHERE name = ?", name))

    def extents(self, document: int) -> list[Segment]:
        """Where each letter of a volume begins and ends. Any other document has one extent."""
        sql = (
            "SELECT min(start), max(start + length(text)) FROM passages WHERE document = ? GROUP BY segment ORDER BY 1"
        )
        return [Segment(*each) for each in self._db.rows(sql, document)]

    def shelved(self, name: str) -> tuple[str | None, str | None]:
        """The title and the shelf mark that a user has given a document."""
        sql = "SELECT shelf.title, shelf_mark FROM documents JOIN shelf ON document = id WHERE name = ?"
        return next(iter(self._db.rows(sql, name)), (None, None))

    def corrections(self, location: str) -> list[tuple[Any, ...]]:
        """If a user has corrected any of a file's documents, a row for each of them.

        It has the id, digest and own title, the title and shelf mark that she gave it, and whether it has `segments`.
        """
        sql = """SELECT name, digest, d.title, shelf.title, shelf_mark, json_extract(given, '$.segments') NOT NULL
            FROM documents d LEFT JOIN shelf ON document = id WHERE location = ?"""
        rows = self._db.rows(sql, location)
        return rows if any(any(row[3:]) for row in rows) else []

    def shelve(self, document: int, title: str | None, shelf_mark: str | None) -> None:
        self._db.rows("DELETE FROM shelf WHERE document = ?", document)
        if title or shelf_mark:
            self._db.rows("INSERT INTO shelf VALUES (?, ?, ?)", document, title, shelf_mark)
