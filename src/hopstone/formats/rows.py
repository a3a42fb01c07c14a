"""A table as a document for each row."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping

from hopstone.errors import InputError
from hopstone.formats import fields
from hopstone.formats.file import File, Notice, Part
from hopstone.formats.labels import key
from hopstone.formats.tables import Table, tables

_SAMPLE = 200  # rows from which the text column is guessed
_UNCLEAR_DATES = "dates that are ambiguous, as 03/05/1901 is and 1901-05-03 is not, kept only their year"


def read(file: File) -> Iterator[Part]:
    lacking, is_found = [], False
    for table in tables(file, [*fields.HEADINGS, *filter(None, [file.text_column])]):
        if file.text_column and not _column(table, file.text_column):
            lacking.append(table)
        else:
            is_found = True
            yield from fields.without_flood(documents(file, table), file.label, "Check its quotes and separators.")
    for table in lacking:
        yield (Notice if is_found else InputError)(
            f'{_label(file, table)} has no column "{file.text_column}", and was not read. '
            f"Give --text-column one of: {', '.join(table.headings)}."
        )


def documents(file: File, table: Table) -> Iterator[Part]:
    """A row without an id is numbered among the rows of data, so that a title or an empty row changes nothing."""
    sample = list(itertools.islice(table.rows, _SAMPLE))
    sound: list[Mapping[str, str]] = [row[1] for row in sample if not isinstance(row, InputError)]
    column = _column(table, file.text_column) if file.text_column else fields.text_field(sound)
    if sound and not file.text_column:
        choice = f'the text was taken from the column "{column}"' if column else "each whole row was taken as a text"
        yield Notice(f"{_label(file, table)}: {choice}. --text-column names another.")
    ids: set[str] = set()
    remarks: Counter[str] = Counter()
    dated = _column(table, "date") if column else None
    for count, row in enumerate(itertools.chain(sample, table.rows), 1):
        if isinstance(row, InputError):
            yield row
            continue
        numbered = f"{file.name}#{table.sheet}/{count}" if table.sheet else f"{file.name}#{count}"
        document = fields.document(row[1], column, numbered)
        if not document.text:
            remarks["rows with no text were skipped"] += 1
            continue
        remarks["rows that repeat an id were given their numbers instead"] += document.id in ids
        date = row[1].get(dated or "")
        remarks[_UNCLEAR_DATES] += bool(date) and date != document.date and len(document.date or "") <= len("1901")
        yield dataclasses.replace(document, id=numbered) if document.id in ids else document
        ids.add(document.id)
    for remark, count in (+remarks).items():
        yield Notice(f"{_label(file, table)}: {remark} ({count:,}).")


def _column(table: Table, wanted: str) -> str | None:
    """By its heading or, failing that, its number."""
    numbered = {str(number): heading for number, heading in enumerate(table.headings, 1)}
    return (numbered | {key(heading): heading for heading in table.headings}).get(key(wanted))


def _label(file: File, table: Table) -> str:
    return f'{file.label}, sheet "{table.sheet}"' if table.sheet else file.label
