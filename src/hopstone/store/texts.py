"""Reading passages, sentences and quotes."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from hopstone.records import Quote
from hopstone.records.documents import Cell, Row
from hopstone.rows import Rows, marked
from hopstone.store.citations import Citations
from hopstone.store.database import IN_LIST, Database, listed

SEGMENT = "((p.document << 24) + p.segment)"


class Passage(NamedTuple):
    """`id` and `document` are rows, and `name` is the document's id.

    Passages have the same `segment` if they are of one document and, in a bound volume, of one letter or article.
    """

    id: int
    document: int
    name: str
    title: str | None
    start: int
    text: str
    segment: int


class StoredSentence(NamedTuple):
    id: int
    passage: int
    start: int
    end: int


class Texts:
    def __init__(self, database: Database) -> None:
        self._db = database

    def vectors(self, passages: Iterable[int]) -> bytes:
        """End to end, in the order given."""
        sql = "SELECT vector FROM json_each(?) j CROSS JOIN passages p ON p.id = j.value"
        return b"".join(self._db.column(sql, listed(passages)))

    def passages(self, ids: Iterable[int]) -> dict[int, Passage]:
        sql = f"""SELECT p.id, d.id, d.name, d.title, p.start, p.text, {SEGMENT}
            FROM passages p JOIN documents d ON d.id = p.document WHERE p.id {IN_LIST}"""
        return {row[0]: Passage._make(row) for row in self._db.rows(sql, listed(ids))}

    def passages_spoken_by(self, entities: Iterable[str]) -> list[int]:
        """Those with a sentence that one of these entities says or writes."""
        sql = f"""SELECT DISTINCT passage FROM profiles p CROSS JOIN referents r ON r.profile = p.id
            CROSS JOIN sentences ON speaker = r.id WHERE entity {IN_LIST}"""
        return self._db.column(sql, listed(entities))

    def sentences(self, passages: Iterable[int]) -> list[StoredSentence]:
        sql = f"SELECT id, passage, start, end FROM sentences WHERE passage {IN_LIST} ORDER BY passage, start"
        return list(map(StoredSentence._make, self._db.rows(sql, listed(passages))))

    def rows(self, document: int) -> Rows:
        """Those of its tables that a document came with."""
        sql = "SELECT json_extract(given, '$.rows'), json_extract(given, '$.cells') FROM documents WHERE id = ?"
        rows, cells = (json.loads(each or "[]") for each in self._db.rows(sql, document)[0])
        return dict(marked([Row(**each) for each in rows], [Cell(**each) for each in cells]))

    def quotes(self, sentences: Iterable[int]) -> dict[int, Quote]:
        """Each sentence as a quote, with the page on which it begins.

        One of a single word, such as a signature, takes in its neighbour.
        """
        sql = f"""SELECT s.id, d.name, p.id, p.start, p.text, s.start, s.end, d.id
            FROM sentences s JOIN passages p ON p.id = s.passage JOIN documents d ON d.id = p.document
            WHERE s.id {IN_LIST}"""
        quotes = {}
        for row, name, passage, offset, text, start, end, document in self._db.rows(sql, listed(sentences)):
            cited = Citations(self._db).at(document, start)
            if len(text[start - offset : end - offset].split()) < 2:
                others = self.sentences([passage])
                at = next(i for i, other in enumerate(others) if other.id == row)
                pair = others[max(min(at, len(others) - 2), 0) :][:2]
                start, end = pair[0].start, pair[-1].end
            quotes[row] = Quote(name, text[start - offset : end - offset], start, end, cited.page, cited)
        return quotes
