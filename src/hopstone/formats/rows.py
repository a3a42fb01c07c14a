"""CSV, TSV and workbooks, as a document for each row."""

import dataclasses
import importlib
import itertools
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from hopstone.english.headings import TEXTS, is_blank, plain
from hopstone.errors import InputError
from hopstone.formats import fields, isolation, separated, text
from hopstone.formats.dating import is_unsettled
from hopstone.formats.file import Empty, File, Notice, Part
from hopstone.formats.header import EMPTY, GridCell, filled
from hopstone.formats.sections import Section, sections
from hopstone.formats.sheets.book import Book

SAMPLE = 200  # rows from which the text column is guessed


def read(file: File) -> Iterator[Part]:
    expected = fields.HEADINGS | {plain(file.text_column or "text")}
    book = grids(file, expected)
    yield from (Notice(f"{file.label}: {what} were left out ({n:,}).") for what, n in (+book.left_out).items())
    sheets = [Sheet(file, name if len(book.sheets) > 1 else "", is_strict=not name) for name in book.sheets]
    for sheet, grid in zip(sheets, book.sheets.values(), strict=True):
        parts = sheet.documents(sections(grid, expected))
        yield from fields.without_flood(parts, file.label, "Check its quotes and separators.")
    for label, line in ((sheet.label, line) for sheet in sheets for line in sheet.bare):
        yield (Notice if any(each.count for each in sheets) else Empty)(
            f'{label} has no rows under "{line}". If that is a row, put a line of headings above it.'
        )
    for label, headings in ((sheet.label, headings) for sheet in sheets for headings in sheet.passed_over):
        yield (Notice if any(each.count for each in sheets) else InputError)(
            f'{label} has no column "{file.text_column}", and was not read. '
            f"Give --text-column one of: {', '.join(headings)}."
        )


def grids(file: File, expected: frozenset[str]) -> Book:
    """A workbook's sheets, or a CSV file as one that has no name. Its separator is told by the `expected` headings."""
    if file.head(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        with file.on_disk() as path:
            return isolation.call(file.label, _book, path, file.label)
    rows = separated.rows(text.lines(file), expected)
    return Book({"": ((n, [GridCell(cell.strip()) if cell else EMPTY for cell in row]) for n, row in rows)})


def _book(path: Path, label: str) -> Book:
    kind = "xls"
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            kind = "ods" if "content.xml" in archive.namelist() else "xlsx"
    found: Book = importlib.import_module(f"hopstone.formats.sheets.{kind}").book(path, label)
    return found


class Sheet:
    """Tables whose rows are numbered as one run. A title or an empty row changes no number.

    If it `is_strict`, a cell beyond the last heading means that the row was cut in the wrong places.
    """

    def __init__(self, file: File, name: str = "", is_strict: bool = False) -> None:
        self.label = f'{file.label}, sheet "{name}"' if name else file.label
        self.count = 0
        self.passed_over: list[list[str]] = []  # the headings of each table that lacks the column that was asked for
        self.bare: list[str] = []  # and of each that has no rows
        self._file, self._name, self._is_strict = file, name, is_strict
        self._ids: set[str] = set()
        self._remarks: Counter[str] = Counter()

    def documents(self, tables: Iterable[Section]) -> Iterator[Part]:
        for table in tables:
            yield from self._table(table)
        for remark, count in (+self._remarks).items():
            yield Notice(f"{self.label}: {remark} ({count:,}).")

    def _table(self, table: Section) -> Iterator[Part]:
        sample = list(itertools.islice(table.records, SAMPLE))
        wanted = self._file.text_column
        keys = [plain(heading) for heading in table.headings] or [
            key for _, each in sample for key in fields.keys(each)
        ]
        numbered = {str(number): key or str(number) for number, key in enumerate(keys, 1)}
        if wanted and not (column := (numbered | {key: key for key in keys}).get(plain(wanted))):
            self.passed_over.append(table.headings or list(dict.fromkeys(keys)))
            return
        if not wanted:
            column = fields.text_field([record for _, record in sample if len(record) > 1 or len(table.headings) < 2])
        if sample:
            yield from self._notices(table, sample[0][0], None if wanted else column)
        elif table.headings:
            self.bare.append("; ".join(filter(None, table.headings))[:80])
        for line, record in itertools.chain(sample, table.records):
            self.count += 1
            if self._is_strict and table.headings and any(cell.text for _, cell in record[len(table.headings) :]):
                yield InputError(
                    f"{self.label}, line {line}: there are {len(record)} cells under {len(table.headings)} headings. "
                    "Put double quotes around a cell that contains the separator."
                )
                continue
            own_id = fields.numbered(self._file.name, self._name, self.count)
            document = fields.document(record, column, own_id, is_named=bool(wanted) or column in TEXTS)
            if not document.text or (document.rows and all(is_blank(cell.text) for _, cell in record)):
                self._remarks["rows with no text were skipped"] += 1
                continue
            self._remarks[fields.UNCLEAR_DATES] += sum(is_unsettled(cell) for _, cell in record)
            self._remarks["rows that repeat an id were given their numbers instead"] += document.id in self._ids
            yield dataclasses.replace(document, id=own_id) if document.id in self._ids else document
            self._ids.add(document.id)

    def _notices(self, table: Section, line: int, guessed: str | None) -> Iterator[Notice]:
        if titles := [cell.text for _, row in table.titles for cell in filled(row)]:
            shown = " ".join("; ".join(titles).split())[:80]
            yield Notice(f'{self.label}: what stands above the headings was left out ("{shown}").')
        if not table.headings:
            yield Notice(
                f"{self.label}: line {line} looks like a row of data, so the columns have no names. "
                'Head them, as in "Name, Born", to ask about them.'
            )
        elif guessed and guessed != "text":
            heading = next((each for each in table.headings if plain(each) == guessed), guessed)
            yield Notice(f'{self.label}: the column "{heading}" was read as prose. --text-column names another.')
