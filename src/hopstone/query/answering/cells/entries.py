"""The rows of a passage, cell by cell. The reader takes any cell for any other, so it is shown only their prose."""

import bisect
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english.headings import EVENTS, is_blank, is_prose, senses
from hopstone.query.answering.finding.context import Context
from hopstone.records import Entity
from hopstone.records.documents import Cell, Row
from hopstone.rows import Rows, rows_of
from hopstone.store import Store
from hopstone.store.graph import Occurrence
from hopstone.store.texts import Passage, StoredSentence


@dataclass(frozen=True, eq=False)
class Field:
    """A cell with its text, and the entities in it by where they start. It `is_name` if it names the row's person."""

    cell: Cell
    text: str
    entities: dict[int, Entity]
    is_name: bool

    @property
    def heading(self) -> str:
        return self.cell.column

    @property
    def senses(self) -> frozenset[str]:
        return senses(self.heading)

    @property
    def is_dated(self) -> bool:
        """Whether it tells when, if only as "before 1850" does."""
        has_date = any(each.type == "date" for each in self.entities.values())
        is_worded = bool(self.senses & {*EVENTS, "date"} and re.search(r"\d{4}", self.text))
        return (has_date or is_worded) and not self.is_remark

    @property
    def is_readable(self) -> bool:
        """Prose is, and plain words that have no heading to go by."""
        return is_prose(self.text) or (not self.heading and all(each.type == "text" for each in self.entities.values()))

    @property
    def is_remark(self) -> bool:
        return is_prose(self.text) or "remark" in self.senses


@dataclass(frozen=True)
class Entry:
    """A row: whom it is about, and the `sentence` that has its cells."""

    subject: Entity
    sentence: int
    fields: tuple[Field, ...]


class Tables:
    """Each document's rows, which are fetched once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._marked: dict[int, tuple[Rows, list[Row]]] = {}

    def has_row(self, passage: Passage) -> bool:
        return any(self._rows(passage))

    def entry(self, passage: Passage, sentences: list[StoredSentence], mentions: list[Occurrence]) -> Entry | None:
        """The row that a passage is, if it is one. Its first fact tells whom it is about."""
        row, cells = next(self._rows(passage), (None, []))
        if not row or not (facts := self._store.graph.facts_in(each.id for each in sentences[:1])):
            return None
        known = self._store.graph.known({facts[0].head, *(each.entity for each in mentions)})
        naming = {(each.start, each.end) for each in mentions if each.entity == facts[0].head}
        fields = []
        for cell in cells:
            text = passage.text[cell.start - passage.start : cell.end - passage.start]
            inside = (each for each in mentions if cell.start <= each.start < cell.end and not each.is_tentative)
            entities = {each.start - cell.start: known[each.entity].entity for each in inside}
            fields += [] if is_blank(text) else [Field(cell, text, entities, (cell.start, cell.end) in naming)]
        return Entry(known[facts[0].head].entity, facts[0].sentence, tuple(fields))

    def _rows(self, passage: Passage) -> Iterator[tuple[Row, list[Cell]]]:
        if passage.document not in self._marked:
            marked = self._store.texts.rows(passage.document)
            self._marked[passage.document] = marked, list(marked)
        marked, rows = self._marked[passage.document]
        at = passage.start
        if not marked:
            for row, cells in rows_of(passage.text).items():
                yield Row(at + row.start, at + row.end), [Cell(at + c.start, at + c.end, c.column) for c in cells]
        for row in rows[bisect.bisect_left(rows, at, key=lambda row: row.start) :][:1]:
            yield from [(row, marked[row])] if row.start < at + len(passage.text) else []


def veiled(shown: Context, entry: Entry, name: str) -> Context:
    """The name of the row's person, and then each cell that is for reading."""
    naming = next((field.cell for field in entry.fields if field.is_name), None)
    veil = Context()
    veil.insert(f"{name}. ", (naming.start, naming.end) if naming else None)
    for field in (field for field in entry.fields if field.is_readable):
        for letter, origin in zip(shown.text, shown.origins, strict=True):
            if origin and field.cell.start <= origin[0] < field.cell.end:
                veil.insert(letter, origin)
        veil.insert(" " if veil.text.endswith((".", "?", "!")) else ". ", None)
    return veil
