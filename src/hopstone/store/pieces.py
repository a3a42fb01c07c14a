"""Entities by the pieces that mention them. A piece is a whole document, or one letter or article of a bound volume."""

from collections.abc import Iterable
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.graph import Occurrence


class Piece(NamedTuple):
    """A document's row, and the position of the piece's first sentence in it."""

    document: int
    opening: int


class Share(NamedTuple):
    """How much a piece speaks of an entity. `digest` and `fingerprint` are its document's."""

    piece: Piece
    mentions: int
    is_subject: bool
    digest: str
    fingerprint: bytes


class Pieces:
    def __init__(self, database: Database) -> None:
        self._db = database

    def count(self) -> int:
        """Copies count once."""
        later = (
            "SELECT DISTINCT digest, opening FROM referents CROSS JOIN documents d ON d.id = document WHERE opening > 0"
        )
        return int(self._db.value(f"SELECT count(DISTINCT digest) + (SELECT count(*) FROM ({later})) FROM documents"))

    def spread(self, entities: Iterable[str]) -> dict[str, int]:
        """How many pieces mention each entity. Copies count once."""
        return dict(self._db.rows(f"SELECT id, pieces FROM entities WHERE id {IN_LIST}", listed(entities)))

    def of(self, entity: str) -> list[Share]:
        """The pieces that mention an entity, in the order of their documents' ids."""
        sql = """SELECT document, opening, sum(mentions), max(is_subject), d.digest, fingerprint
            FROM profiles p JOIN referents r ON r.profile = p.id JOIN documents d ON d.id = document
            WHERE entity = ? GROUP BY name, opening ORDER BY name, opening"""
        return [Share(Piece(document, opening), *rest) for document, opening, *rest in self._db.rows(sql, entity)]

    def entities_in(self, piece: Piece) -> list[tuple[str, int, bool]]:
        """Each entity of a piece, how often it is mentioned, and whether it is the subject."""
        sql = """SELECT entity, sum(mentions), max(is_subject) FROM referents r CROSS JOIN profiles p ON p.id = profile
            WHERE document = ? AND opening = ? AND entity IS NOT NULL GROUP BY entity ORDER BY entity"""
        return self._db.rows(sql, *piece)

    def occurrences(self, piece: Piece, entities: Iterable[str]) -> list[Occurrence]:
        """Their mentions in a piece, with positions that count from its first sentence."""
        sql = f"""SELECT entity, document, passage, s.id, position - opening, block, m.start, m.end, form, is_tentative
            FROM referents r CROSS JOIN profiles p ON p.id = profile CROSS JOIN mentions m ON referent = r.id
            CROSS JOIN sentences s ON s.id = sentence WHERE document = ? AND opening = ? AND entity {IN_LIST}
            ORDER BY m.start, m.end DESC, entity"""
        return list(map(Occurrence._make, self._db.rows(sql, *piece, listed(entities))))
