"""Pieces by their documents and details, and the piece in which a sentence lies. A piece is as in `Passage.piece`."""

from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.pieces import Piece
from hopstone.store.texts import PIECE


def sentences_of(pieces: Iterable[int]) -> str:
    """A subquery that gives the rows of these pieces' sentences."""
    chosen = ", ".join(f"{piece:d}" for piece in pieces)
    return f"SELECT s.id FROM passages p JOIN sentences s ON s.passage = p.id WHERE {PIECE} IN ({chosen})"


class Described(NamedTuple):
    piece: int
    author: str | None
    date: str | None


class Scopes:
    def __init__(self, database: Database) -> None:
        self._db = database

    def everything(self) -> set[int]:
        return set(self._db.column(f"SELECT DISTINCT {PIECE} FROM passages p"))

    def under(self, name: str) -> set[int]:
        """The pieces of the document that has this id, and of all that are in a file or a folder of this name."""
        sql = f"""SELECT DISTINCT {PIECE} FROM documents d JOIN passages p ON p.document = d.id
            WHERE name = ?1 OR (name > ?1 || '/' AND name < ?1 || '0')
            OR location IN (SELECT location FROM files f WHERE f.name = ?1)"""
        return set(self._db.column(sql, name))

    def described(self) -> list[Described]:
        """Those that have an author or a date."""
        piece = (
            f"SELECT {PIECE} FROM passages p WHERE p.document = x.document AND p.start < x.end ORDER BY p.start DESC"
        )
        sql = f"SELECT ({piece} LIMIT 1), author, date FROM pieces x WHERE author IS NOT NULL OR date IS NOT NULL"
        return list(map(Described._make, self._db.rows(sql)))

    def of_sentences(self, sentences: Iterable[int]) -> dict[int, int]:
        sql = f"SELECT s.id, {PIECE} FROM sentences s JOIN passages p ON p.id = s.passage WHERE s.id {IN_LIST}"
        return dict(self._db.rows(sql, listed(sentences)))

    def openings(self, pieces: Iterable[int]) -> set[Piece]:
        """The same pieces, as referents know them."""
        sql = f"""SELECT p.document, min(position) FROM passages p CROSS JOIN sentences s ON s.passage = p.id
            WHERE {PIECE} {IN_LIST} GROUP BY {PIECE}"""
        return set(map(Piece._make, self._db.rows(sql, listed(pieces))))
