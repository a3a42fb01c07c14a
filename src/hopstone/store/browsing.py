"""Lists that may be long, a page at a time. The work of each query grows with one entity or one document at most."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from hopstone.records.assertions import Factuality
from hopstone.records.documents import Deletion, Note
from hopstone.records.kinds import VALUES
from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.graph import SOURCE
from hopstone.store.scopes import sentences_of

_OWN = "SELECT r.id FROM profiles p JOIN referents r ON r.profile = p.id WHERE p.entity = ?1"
# The facts of entity ?1, as it sees them.
_CLAIMS = f"""
    SELECT f.*, is_inverse, r.document, p.entity AS other FROM (
        SELECT id, tail AS referent, 0 AS is_inverse FROM facts WHERE head IN ({_OWN})
        UNION ALL SELECT id, head, 1 FROM facts WHERE tail IN ({_OWN})
    ) CROSS JOIN facts f USING (id) CROSS JOIN referents r ON r.id = referent CROSS JOIN profiles p ON p.id = r.profile
    WHERE p.entity != ?1"""
_TIES = f"{_CLAIMS} AND f.status = 'asserted'"
# The status of the event whose word stands between two mentions, and that governs the second: "Ada never met Tom".
_BETWEEN = """coalesce((
    SELECT status FROM events e WHERE e.sentence = m.sentence
    AND e.start BETWEEN min(m.start, own.start) AND max(m.start, own.start)
    AND clause_start <= max(m.start, own.start) AND max(m.end, own.end) <= clause_end
    ORDER BY clause_end - clause_start LIMIT 1
), 'asserted')"""
# Whatever shares a sentence with it. The Leeds inside "Leeds Mercury" does not.
_COMPANY = f"""
    SELECT m.sentence, m.form, r.document, p.entity AS other, abs(m.start - own.start) AS distance,
        {_BETWEEN} AS status
    FROM mentions own CROSS JOIN mentions m ON m.sentence = own.sentence AND (m.end <= own.start OR m.start >= own.end)
    CROSS JOIN referents r ON r.id = m.referent CROSS JOIN profiles p ON p.id = r.profile
    WHERE own.referent IN ({_OWN}) AND p.entity != ?1"""

_TITLE = "coalesce((SELECT title FROM shelf WHERE document = documents.id), title)"


class Listed(NamedTuple):
    row: int
    name: str
    title: str | None
    words: int


class Neighbour(NamedTuple):
    """An entity, and the sentence that best ties it to another. Without a `label` they only share the sentence."""

    entity: str
    sentence: int
    label: str | None
    is_inverse: bool
    status: Factuality
    fact: int | None


class Browsing:
    def __init__(self, database: Database) -> None:
        self._db = database

    def completions(self, key: str, type: str | None, limit: int) -> list[str]:
        """The entities whose name begins so, then those with a later word that does; the best known first."""
        sql = f"""SELECT id FROM names CROSS JOIN entities ON id = entity WHERE {{}} AND type NOT IN {VALUES}
            AND type = coalesce(?3, type) GROUP BY id
            ORDER BY max(key = ?1) DESC, documents + 2 * pages DESC, id LIMIT ?2"""
        found = self._db.column(sql.format("key >= ?1 AND key < ?1 || char(1114111)"), key, limit, type)
        if len(found) < limit:
            found += self._db.column(sql.format("instr(key, ' ' || ?1)"), key, limit, type)
        return list(dict.fromkeys(found))[:limit]

    def best_known(self, type: str | None, limit: int) -> list[str]:
        sql = f"""SELECT id FROM entities WHERE coalesce(type = ?, type NOT IN {(*VALUES, "group")})
            ORDER BY documents DESC, type != 'person', id LIMIT ?"""
        return self._db.column(sql, type, limit)

    def mentioned_in(self, document: int) -> list[tuple[str, int]]:
        """Each entity that is no mere value, with how often the document mentions it; the most often first."""
        sql = f"""SELECT e.id, sum(mentions) AS times FROM referents r CROSS JOIN profiles p ON p.id = r.profile
            CROSS JOIN entities e ON e.id = p.entity WHERE r.document = ? AND type NOT IN {VALUES}
            GROUP BY e.id HAVING times ORDER BY times DESC, e.id"""
        return self._db.rows(sql, document)

    def file(self, document: int) -> str | None:
        """The name of the file or stream that it came from."""
        name: str | None = self._db.value(
            "SELECT f.name FROM documents d JOIN files f USING (location) WHERE d.id = ?", document
        )
        return name

    def first_sentence(self, entity: str, document: int) -> int | None:
        sql = """SELECT m.sentence FROM referents r CROSS JOIN profiles p ON p.id = r.profile
            CROSS JOIN mentions m ON m.referent = r.id CROSS JOIN sentences s ON s.id = m.sentence
            WHERE r.document = ? AND p.entity = ? ORDER BY s.end - s.start <= m.end - m.start + 12, m.start LIMIT 1"""
        sentence: int | None = self._db.value(sql, document, entity)  # one that says more than the name, if any does
        return sentence

    def documents(
        self, containing: str, entity: str | None, ids: Iterable[str] | None, offset: int, limit: int
    ) -> tuple[list[Listed], int]:
        conditions, parameters = ["1"], [entity] if entity else []
        if entity:
            conditions.append(f"id IN (SELECT document FROM referents WHERE id IN ({_OWN}))")
        if ids is not None:
            conditions.append(f"name {IN_LIST}")
            parameters.append(listed(ids))
        for word in containing.split():
            conditions.append(f"(name || ' ' || coalesce({_TITLE}, '')) GLOB ?")
            parameters.append(_anywhere(word))
        chosen = f"FROM documents WHERE {' AND '.join(conditions)}"
        sql = f"SELECT id, name, {_TITLE}, words {chosen} ORDER BY name LIMIT ? OFFSET ?"
        rows = self._db.rows(sql, *parameters, limit, offset)
        return list(map(Listed._make, rows)), self._db.value(f"SELECT count(*) {chosen}", *parameters)

    def document(self, name: str) -> Listed:
        return Listed._make(self._db.rows(f"SELECT id, name, {_TITLE}, words FROM documents WHERE name = ?", name)[0])

    def opening(self, document: int) -> str:
        return self._db.value("SELECT text FROM passages WHERE document = ? ORDER BY start LIMIT 1", document) or ""

    def shared_details(self, document: int) -> tuple[str | None, ...]:
        """The author, recipient, date and place, each if all of a document's segments have the same."""
        segments = "(SELECT max(segment) + 1 FROM passages WHERE document = ?1)"
        columns = ("author", "recipient", "date", "place")
        shared = (f"iif(min({each}) = max({each}) AND count({each}) >= whole, min({each}), NULL)" for each in columns)
        sql = f"SELECT {', '.join(shared)} FROM segments, (SELECT {segments} AS whole) WHERE document = ?1"
        return tuple(self._db.rows(sql, document)[0])

    def apparatus(self, document: int) -> tuple[list[Note], list[Deletion]]:
        """The notes and the deletions that a document came with."""
        sql = "SELECT json_extract(given, '$.notes'), json_extract(given, '$.deletions') FROM documents WHERE id = ?"
        notes, deletions = (json.loads(data or "[]") for data in self._db.rows(sql, document)[0])
        return [Note(**each) for each in notes], [Deletion(**each) for each in deletions]

    def length(self, document: int) -> int:
        last = self._db.rows(
            "SELECT start, text FROM passages WHERE document = ? ORDER BY start DESC LIMIT 1", document
        )
        return sum(start + len(text) for start, text in last)

    def passages(self, document: int, start: int, end: int) -> list[tuple[int, int, str]]:
        """The row, start and text of the passage that holds `start`, and of those after it that begin before `end`."""
        sql = """SELECT id, start, text FROM passages WHERE document = ?1 AND start < max(?3, ?2 + 1)
            AND start >= (SELECT max(start) FROM passages WHERE document = ?1 AND start <= ?2) ORDER BY start"""
        return self._db.rows(sql, document, start, end)

    def sentences(self, passages: Iterable[int]) -> list[tuple[int, int, int, int, str, str | None]]:
        """The row, position, start, end, graph and speaker of each."""
        sql = f"""SELECT s.id, position, start, end, penman, entity FROM sentences s JOIN graphs ON sentence = s.id
            LEFT JOIN referents r ON r.id = speaker LEFT JOIN profiles p ON p.id = r.profile
            WHERE passage {IN_LIST} ORDER BY start"""
        return self._db.rows(sql, listed(passages))

    def mentions(self, entity: str, offset: int, limit: int) -> tuple[list[tuple[int, int, int, str]], int]:
        """The sentence, start, end and form of each. One that lies inside another of the same entity is left out."""
        sql = f"""SELECT sentence, start, end, form, count(*) OVER () FROM (
                SELECT sentence, start, end, form, document, max(end) OVER (
                    PARTITION BY sentence ORDER BY start, end DESC, form ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW
                ) AS reach FROM referents r CROSS JOIN mentions ON referent = r.id WHERE r.id IN ({_OWN})
            ) CROSS JOIN documents d ON d.id = document WHERE end > coalesce(reach, -1) ORDER BY d.name, start"""
        return self._page(sql, (entity,), offset, limit)

    def claims(
        self,
        document: str | None,
        entity: str | None,
        status: Factuality | None,
        segments: Iterable[int] | None,
        offset: int,
        limit: int,
    ) -> tuple[list[list[int]], int]:
        """The rows of the facts that say one thing in one document.

        In the documents' order; but an entity's own facts come first, those with a property before the rest.
        """
        if entity:
            source = f"({_CLAIMS}) f CROSS JOIN documents d ON d.id = f.document WHERE 1"
            ends = "iif(is_inverse, other, ?1) AS h, iif(is_inverse, ?1, other) AS t"
            order = "is_inverse, max(property) IS NULL, label, other, d.name, min(f.id)"
        else:
            source = """documents d JOIN referents hr ON hr.document = d.id JOIN facts f ON f.head = hr.id
                JOIN referents tr ON tr.id = f.tail JOIN profiles hp ON hp.id = hr.profile
                JOIN profiles tp ON tp.id = tr.profile WHERE +hp.entity != +tp.entity"""
            ends, order = "hp.entity AS h, tp.entity AS t", "d.name, min(f.id)"
        if segments is not None:
            source += f" AND f.sentence IN ({sentences_of(segments)})"
        sql = f"""SELECT group_concat(f.id), {ends}, count(*) OVER () FROM {source}
            AND {"?2 IS NULL" if document is None else "d.name = ?2"} AND f.status = coalesce(?3, f.status)
            GROUP BY d.name, h, label, t, f.status, {SOURCE}, time_start, time_end ORDER BY {order}"""
        rows, total = self._page(sql, (entity, document, status), offset, limit)
        return [list(map(int, ids.split(","))) for ids, *_ in rows], total

    def neighbours(self, entity: str, offset: int, limit: int) -> tuple[list[Neighbour], int]:
        """Those that a fact joins to the entity, then those that share a sentence; of each, the most often first.

        A sentence that denies that the two had to do with each other does not count.
        """
        doubted = f"""SELECT *, 10000 * ((status != 'asserted') + (status = 'denied')) AS doubt
            FROM ({_COMPANY}) WHERE form != 'value' """  # of several mentions in a sentence, the least sure counts
        found = "other, sentence, label, is_inverse, status, fact"
        sql = f"""SELECT {found}, count(*) OVER () FROM (
                SELECT {found}, max(worth) AS best, count(DISTINCT sentence) AS times FROM (
                    SELECT other, sentence, label, is_inverse, status, id AS fact,
                        confidence + (property IS NOT NULL) + 0.5 * NOT is_inverse AS worth FROM ({_TIES})
                    UNION ALL SELECT other, sentence, NULL, 0, status, NULL, -distance - doubt FROM (
                        SELECT *, max(doubt - distance) FROM ({doubted}) GROUP BY other, sentence
                    ) WHERE status != 'denied'
                ) GROUP BY other
            ) CROSS JOIN entities e ON e.id = other WHERE type NOT IN {VALUES}
            ORDER BY label IS NULL, status != 'asserted', is_inverse, times DESC, best DESC, other"""
        rows, total = self._page(sql, (entity,), offset, limit)
        return list(map(Neighbour._make, rows)), total

    def _page(self, sql: str, parameters: tuple[object, ...], offset: int, limit: int) -> tuple[list[Any], int]:
        """Some rows of a query whose last column counts them all, and that count."""
        rows = self._db.rows(f"{sql} LIMIT ? OFFSET ?", *parameters, limit, offset)
        counted = rows or self._db.rows(f"{sql} LIMIT 1", *parameters)
        return [row[:-1] for row in rows], counted[0][-1] if counted else 0


def _anywhere(word: str) -> str:
    """A GLOB pattern that finds the word in either case. LIKE would fold only ASCII.

    >>> _anywhere("é*1")
    '*[éÉ][*]1*'
    """

    def either(letter: str) -> str:
        cases = "".join(each for each in dict.fromkeys((letter, letter.lower(), letter.upper())) if len(each) == 1)
        return f"[{cases}]" if len(cases) > 1 or letter in "*?[" else letter

    return f"*{''.join(map(either, word))}*"
