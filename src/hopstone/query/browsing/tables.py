"""A register as the table that it was, though the store has it row by row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hopstone.english.dates import bounds, period
from hopstone.english.headings import plain
from hopstone.errors import InputError, UnknownDocumentError
from hopstone.records import Entity, Page, Quote
from hopstone.records.documents import Row
from hopstone.records.dossiers import Table, TableRow
from hopstone.rows import rows_of
from hopstone.store import Store
from hopstone.store.browsing import Browsing

_NUMBER = re.compile(r"[^\w\s-]?\s?(-?\d[\d,]*(?:\.\d+)?)\s?%?")


@dataclass(frozen=True)
class _Record:
    """`dates` has the ISO form of those `cells` whose reader settled one."""

    document: str
    row: Row
    text: str
    cells: dict[str, str]
    dates: dict[str, str]


def table(
    store: Store, source: str, number: int, containing: str, sort: str | None, descending: bool, offset: int, limit: int
) -> Table:
    tables = list(_tables(_records(store, source)))
    if not tables:
        raise InputError(f"{source} has no table.")
    if not 0 <= number < len(tables):
        raise InputError(f"{source} has no table {number}. It has {len(tables)}, counted from 0.")
    columns, records = tables[number]
    records = [each for each in records if _holds(each, containing, columns)]
    if sort is not None:
        records = _sorted(records, _column(sort, columns, source), descending)
    rows = (_row(store, each, columns) for each in records[offset:][:limit])
    return Table(source, number, len(tables), tuple(columns), Page(rows, len(records)))


def _records(store: Store, source: str) -> Iterator[_Record]:
    file = store.files.named(source)
    names = store.documents.names(file.location) if file else [source] * bool(store.documents.origin(source))
    if not (names or file):
        raise UnknownDocumentError.among(source, store.documents.names())
    for document in map(store.documents.get, sorted(names, key=_naturally)):
        for row, cells in rows_of(document.text, document.rows, document.cells).items():
            seen: Counter[str] = Counter()
            record = _Record(document.id, row, document.text[row.start : row.end], {}, {})
            for cell in cells:
                seen[cell.column] += 1
                is_plain = cell.column and seen[cell.column] == 1
                column = cell.column if is_plain else f"{cell.column or 'Column'} {seen[cell.column]}"
                record.cells[column] = document.text[cell.start : cell.end]
                record.dates.update({column: cell.date} if cell.date else {})
            yield record


def _tables(records: Iterable[_Record]) -> Iterator[tuple[list[str], list[_Record]]]:
    """A row leaves out its empty cells, so a table goes on while a row has at least half of its columns in it."""
    columns: list[str] = []
    own: list[_Record] = []
    for record in records:
        if own and 2 * sum(each in columns for each in record.cells) < min(len(record.cells), len(columns)):
            yield columns, own
            columns, own = [], []
        place = 0
        for column in record.cells:
            if column not in columns:
                columns.insert(place, column)
            place = columns.index(column) + 1
        own.append(record)
    yield from [(columns, own)] if own else []


def _holds(record: _Record, containing: str, columns: list[str]) -> bool:
    """Whether a row has each word, or with "trade: smith" has them in that column."""
    heading, colon, rest = containing.partition(":")
    column = next((each for each in columns if colon and plain(each) == plain(heading)), None)
    text = record.cells.get(column, "") if column else " ".join(record.cells.values())
    return all(word in text.casefold() for word in (rest if column else containing).casefold().split())


def _column(wanted: str, columns: list[str], source: str) -> str:
    if found := [each for each in columns if each == wanted] or [
        each for each in columns if plain(each) == plain(wanted)
    ]:
        return found[0]
    raise InputError(f'{source} has no column "{wanted}". It has: {", ".join(columns)}.')


def _sorted(records: list[_Record], column: str, descending: bool) -> list[_Record]:
    """As numbers or as dates if most cells are such. Cells of another kind follow, and empty ones come last."""
    filled = [each for each in records if column in each.cells]
    texts = [each.dates.get(column) or each.cells[column] for each in filled]
    keys: list[float | None] = [None] * len(texts)
    for read in (_date, _number):
        values = [*map(read, texts)]
        if 2 * values.count(None) < len(values):
            keys = values
            break
    places = sorted(range(len(filled)), key=lambda at: (keys[at] or 0, _naturally(texts[at])), reverse=descending)
    places.sort(key=lambda at: keys[at] is None)
    return [*(filled[at] for at in places), *(each for each in records if column not in each.cells)]


def _number(text: str) -> float | None:
    return float(found[1].replace(",", "")) if (found := _NUMBER.fullmatch(text)) else None


def _date(text: str) -> float | None:
    return float(bounds(when)[0].replace("-", "")) if (when := period(text)) and when.start else None


def _naturally(text: str) -> list[str]:
    """
    >>> sorted(["row 10", "Row 9"], key=_naturally)
    ['Row 9', 'row 10']
    """
    return [part.zfill(20) if at % 2 else part for at, part in enumerate(re.split(r"([0-9]+)", text.casefold()))]


def _row(store: Store, record: _Record, columns: list[str]) -> TableRow:
    document, row = store.citations.row(record.document), record.row
    cited = store.citations.at(document, row.start)
    quote = Quote(record.document, record.text, row.start, row.end, cited.page, cited)
    return TableRow(tuple(record.cells.get(each, "") for each in columns), _subject(store, document, row), quote)


def _subject(store: Store, document: int, row: Row) -> Entity | None:
    """Whom a row's first fact is about."""
    passages = [passage for passage, *_ in Browsing(store.database).passages(document, row.start, row.end)]
    sentences = [each.id for each in store.texts.sentences(passages) if row.start <= each.start < row.end]
    facts = store.graph.facts_in(sentences[:1])
    return store.graph.known([facts[0].head])[facts[0].head].entity if facts else None
