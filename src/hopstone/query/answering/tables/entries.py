"""The rows of a table, cell by cell."""

import bisect
import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.headings import EVENTS, is_blank, is_prose, senses
from hopstone.english.names import fold
from hopstone.records import Entity
from hopstone.records.documents import Cell, Row
from hopstone.rows import Rows, rows_of
from hopstone.store import Store
from hopstone.store.amendments import Amendments
from hopstone.store.graph import Occurrence
from hopstone.store.texts import Passage, StoredSentence


@dataclass(frozen=True, eq=False)
class Field:
    """A cell with its text, and the entities in it by where they start. It `is_name` if it names the row's person."""

    cell: Cell
    text: str
    entities: dict[int, Entity]
    is_name: bool
    sentences: tuple[int, ...]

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
    def is_remark(self) -> bool:
        return is_prose(self.text) or "remark" in self.senses


@dataclass(frozen=True, eq=False)
class Entry:
    """A row of a `table`: whom it is about, and the `sentence` that names them."""

    table: str
    subject: Entity
    sentence: int
    fields: tuple[Field, ...]

    @property
    def is_total(self) -> bool:
        return any("_".join(fold(each.text)) in words("cell.total") for each in self.fields[:2] if not each.is_name)


def table_of(passage: Passage) -> str:
    """The id of its file, where each row is a document of its own."""
    return passage.name.partition("#")[0]


def entries(store: Store, passages: list[Passage]) -> Iterator[Entry]:
    """The passages that are rows. A row's first fact tells whom it is about. Cells that a user rejected are gone."""
    marked = functools.cache(lambda document: _in_order(store.texts.rows(document)))
    cells = {each.id: found for each in passages if (found := _cells(each, *marked(each.document)))}
    sentences: dict[int, list[StoredSentence]] = defaultdict(list)
    mentions: dict[int, list[Occurrence]] = defaultdict(list)
    for sentence in store.texts.sentences(cells):
        sentences[sentence.passage].append(sentence)
    for mention in store.graph.occurrences_in_passages(cells):
        mentions[mention.passage] += [] if mention.is_tentative else [mention]
    firsts = {fact.sentence: fact for fact in store.graph.facts_in(own[0].id for own in sentences.values())[::-1]}
    known = store.graph.known({m.entity for own in mentions.values() for m in own} | {f.head for f in firsts.values()})
    rows = (each.id for own in sentences.values() for each in own)
    rejected = {(each.sentence, each.tail) for each in Amendments(store.database).rejected_in(rows)}
    for passage in (each for each in passages if sentences[each.id] and sentences[each.id][0].id in firsts):
        first, fields = firsts[sentences[passage.id][0].id], []
        for cell in cells[passage.id]:
            text = passage.text[cell.start - passage.start : cell.end - passage.start]
            inside = [each for each in mentions[passage.id] if cell.start <= each.start < cell.end]
            is_name = any((m.entity, m.start, m.end) == (first.head, cell.start, cell.end) for m in inside)
            held = tuple(each.id for each in sentences[passage.id] if each.start < cell.end and cell.start < each.end)
            if not is_blank(text) and (is_name or not any((m.sentence, m.entity) in rejected for m in inside)):
                entities = {each.start - cell.start: known[each.entity].entity for each in inside}
                fields.append(Field(cell, text, entities, is_name, held))
        yield Entry(table_of(passage), known[first.head].entity, first.sentence, tuple(fields))


def _in_order(marked: Rows) -> tuple[Rows, list[Row]]:
    return marked, list(marked)


def _cells(passage: Passage, marked: Rows, rows: list[Row]) -> list[Cell]:
    """Those that its document came with, or else those that are typed in it."""
    at = passage.start
    if not marked:
        typed = next(iter(rows_of(passage.text).values()), [])
        return [Cell(at + cell.start, at + cell.end, cell.column) for cell in typed]
    place = bisect.bisect_left(rows, at, key=lambda row: row.start)
    return marked[rows[place]] if place < len(rows) and rows[place].start < at + len(passage.text) else []
