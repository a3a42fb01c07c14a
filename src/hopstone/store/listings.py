"""What a collection has in series: the rows of its tables, and its letters."""

from collections.abc import Iterable

from hopstone.store.database import Database, listed
from hopstone.store.scopes import Letter, Scopes
from hopstone.store.texts import SEGMENT, Passage

_PASSAGES_OF = "json_each(?) j CROSS JOIN passages p ON p.document = j.value >> 24 AND p.segment = j.value & 0xFFFFFF"
_MAY_BE_ROW = """(p.text LIKE '%: %; %: %' OR d.given LIKE '%"rows":[{%')"""


class Listings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def tabular(self, segments: Iterable[int] | None = None) -> list[Passage]:
        """The passages that may be rows, of these segments or of all."""
        source, parameters = ("passages p", []) if segments is None else (_PASSAGES_OF, [listed(segments)])
        sql = f"""SELECT p.id, d.id, d.name, d.title, p.start, p.text, {SEGMENT}
            FROM {source} CROSS JOIN documents d ON d.id = p.document WHERE {_MAY_BE_ROW}"""
        return list(map(Passage._make, self._db.rows(sql, *parameters)))

    def letters(self) -> list[Letter]:
        """The segments that have an author or a recipient, oldest first."""
        return [each for each in Scopes(self._db).described() if each.author or each.recipient]

    def headings(self, segments: Iterable[int]) -> dict[tuple[int, str], int]:
        """The sentence of each letter that has a fact such as "wrote to", by its label. Its first is under ""."""
        sql = f"""SELECT j.value, coalesce(f.label, ''), min(s.id) FROM {_PASSAGES_OF}
            CROSS JOIN sentences s ON s.passage = p.id LEFT JOIN facts f ON f.sentence = s.id AND f.label LIKE 'wrote %'
            GROUP BY 1, 2"""
        return {(segment, label): sentence for segment, label, sentence in self._db.rows(sql, listed(segments))}
