"""Whole documents with their graphs, and the log of changes: what exports and caches are made from."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from hopstone.store.database import Database

_GRAPHS = """SELECT s.id, s.start, s.end, penman, nodes FROM passages p JOIN sentences s ON s.passage = p.id
    JOIN graphs ON sentence = s.id WHERE {} = ? ORDER BY s.start"""


class StoredGraph(NamedTuple):
    """A sentence's graph, with the offsets and the entity of each variable that has them."""

    sentence: int
    start: int
    end: int
    penman: str
    spans: dict[str, tuple[int, int]]
    entities: dict[str, str]

    @classmethod
    def of(cls, row: tuple[Any, ...], entities: Mapping[int, str | None]) -> "StoredGraph":
        """From a row of `_GRAPHS`, and the entity of each of the document's referents."""
        nodes = json.loads(row[-1]).items()
        spans = {variable: (first, last) for variable, (first, last, _) in nodes if first is not None}
        named = {variable: entity for variable, (*_, number) in nodes if (entity := entities.get(number))}
        return cls._make((*row[:-1], spans, named))


class Feed:
    def __init__(self, database: Database) -> None:
        self._db = database

    def identity(self) -> str:
        """A token that tells this store from another that once had its path."""
        return str(self._db.value("SELECT value FROM meta WHERE key = 'identity'"))

    def changed(self, kind: str, since: int) -> list[str]:
        """The ids of the documents or the entities that changed after a revision."""
        return self._db.column("SELECT name FROM changes WHERE revision > ? AND kind = ? ORDER BY name", since, kind)

    def entities(self) -> list[str]:
        return self._db.column("SELECT id FROM entities ORDER BY id")

    def title(self, document: str) -> str | None:
        title: str | None = self._db.value("SELECT title FROM documents WHERE name = ?", document)
        return title

    def mentioned(self, document: str) -> list[tuple[int, str]]:
        """Each sentence with each entity that it mentions."""
        sql = """SELECT DISTINCT sentence, entity FROM documents d CROSS JOIN referents r ON document = d.id
            CROSS JOIN profiles p ON p.id = profile CROSS JOIN mentions ON referent = r.id
            WHERE d.name = ? AND +entity NOT NULL ORDER BY sentence, entity"""
        return self._db.rows(sql, document)

    def graphs(self, document: str) -> Iterator[StoredGraph]:
        row = self._db.value("SELECT id FROM documents WHERE name = ?", document)
        sql = "SELECT number, entity FROM referents JOIN profiles p ON p.id = profile WHERE document = ?"
        entities = dict(self._db.rows(sql, row))
        return (StoredGraph.of(each, entities) for each in self._db.rows(_GRAPHS.format("p.document"), row))


def graphs_in(database: Database, passages: Iterable[int]) -> Iterator[tuple[int, StoredGraph]]:
    """Each sentence's graph, after the row of its passage. The rest of their documents is not read."""
    referents = """SELECT DISTINCT r.number, p.entity FROM sentences s JOIN mentions m ON m.sentence = s.id
        JOIN referents r ON r.id = m.referent JOIN profiles p ON p.id = r.profile WHERE s.passage = ?"""
    for passage in passages:
        entities = dict(database.rows(referents, passage))
        yield from ((passage, StoredGraph.of(row, entities)) for row in database.rows(_GRAPHS.format("p.id"), passage))
