"""Segments by their documents and details, and the one in which a sentence lies, numbered as `Passage.segment`."""

from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.segments import Segment
from hopstone.store.texts import SEGMENT


def sentences_of(segments: Iterable[int]) -> str:
    """A subquery that gives the rows of these segments' sentences."""
    chosen = ", ".join(f"{segment:d}" for segment in segments)
    return f"SELECT s.id FROM passages p JOIN sentences s ON s.passage = p.id WHERE {SEGMENT} IN ({chosen})"


class Letter(NamedTuple):
    """Or any other segment whose details are known."""

    segment: int
    author: str | None
    recipient: str | None
    date: str | None
    place: str | None


class Scopes:
    def __init__(self, database: Database) -> None:
        self._db = database

    def everything(self) -> set[int]:
        return set(self._db.column(f"SELECT DISTINCT {SEGMENT} FROM passages p"))

    def under(self, name: str) -> set[int]:
        """The segments of the document that has this id, and of all that are in a file or a folder of this name."""
        sql = f"""SELECT DISTINCT {SEGMENT} FROM documents d JOIN passages p ON p.document = d.id
            WHERE name = ?1 OR (name > ?1 || '/' AND name < ?1 || '0')
            OR location IN (SELECT location FROM files f WHERE f.name = ?1)"""
        return set(self._db.column(sql, name))

    def described(self) -> list[Letter]:
        """Those that have any details, oldest first."""
        segment = f"SELECT {SEGMENT} FROM passages p WHERE p.document = x.document AND p.start < x.end"
        sql = f"""SELECT ({segment} ORDER BY start DESC LIMIT 1), author, recipient, date, place FROM segments x
            JOIN documents d ON d.id = x.document WHERE coalesce(author, recipient, date) IS NOT NULL
            ORDER BY date IS NULL, date, d.name, x.start"""
        return list(map(Letter._make, self._db.rows(sql)))

    def of_sentences(self, sentences: Iterable[int]) -> dict[int, int]:
        sql = f"SELECT s.id, {SEGMENT} FROM sentences s JOIN passages p ON p.id = s.passage WHERE s.id {IN_LIST}"
        return dict(self._db.rows(sql, listed(sentences)))

    def openings(self, segments: Iterable[int]) -> set[Segment]:
        """The same segments, as referents know them."""
        sql = f"""SELECT p.document, min(position) FROM passages p CROSS JOIN sentences s ON s.passage = p.id
            WHERE {SEGMENT} {IN_LIST} GROUP BY {SEGMENT}"""
        return set(map(Segment._make, self._db.rows(sql, listed(segments))))
