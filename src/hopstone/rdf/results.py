"""What a SPARQL query returns."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import overload

from pyoxigraph import Literal, RdfFormat

from hopstone.errors import InputError
from hopstone.rdf import writing
from hopstone.rdf.terms import XSD
from hopstone.rdf.writing import Cell
from hopstone.records.rendering import Shown

Plain = str | int | float | bool | None
Row = dict[str, Plain]

_JSON, _XML = "application/sparql-results+json", "application/sparql-results+xml"
_CSV, _TSV = "text/csv", "text/tab-separated-values"
_GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
}


@dataclass(frozen=True, repr=False)
class Result(Sequence[Row], Shown):
    """A sequence of rows, each a dict of plain values: numbers, booleans, strings for the rest, None if unbound.

    `form` is "select", "ask" or "graph". An ASK has one row, `{"answer": ...}`, and is true if its answer is. The
    rows of a CONSTRUCT or DESCRIBE have a subject, a predicate and an object. `terms` keeps pyoxigraph's own values.
    It is `truncated` if there were more rows than the limit. Its `note` points out what may be a slip in the query.
    """

    form: str
    variables: tuple[str, ...]
    terms: tuple[tuple[Cell, ...], ...]
    truncated: bool = False
    note: str | None = None

    def __len__(self) -> int:
        return len(self.terms)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self._row(cells) for cells in self.terms[index]]
        return self._row(self.terms[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, self.terms)

    def __bool__(self) -> bool:
        return bool(self[0]["answer"] if self.form == "ask" else self.terms)

    def __repr__(self) -> str:
        shown = [*map(repr, self[:10]), *([f"... {len(self) - 10:,} more"] if len(self) > 10 else [])]
        return f"Result([{', '.join(shown)}])"

    @property
    def media_types(self) -> tuple[str, ...]:
        """What `serialize` can write this result as, the most usual first."""
        return (*(_GRAPHS if self.form == "graph" else ()), _JSON, _XML, _CSV, _TSV)

    def serialize(self, media_type: str, *, verbatim: bool = False) -> str:
        """The result as one of its `media_types`. Raises `InputError` for any other.

        In CSV and TSV, text that a spreadsheet would run as a formula gets an apostrophe first, unless `verbatim`.
        """
        if media_type in _GRAPHS and self.form != "graph":
            raise InputError("Only CONSTRUCT and DESCRIBE give triples. Write this result as CSV or JSON.")
        if media_type in _GRAPHS:
            return writing.as_rdf(self.terms, _GRAPHS[media_type])
        if media_type in (_CSV, _TSV):
            return (writing.as_csv if media_type == _CSV else writing.as_tsv)(self.variables, self.terms, verbatim)
        if media_type not in (_JSON, _XML):
            raise InputError(
                f'A result cannot be written as "{media_type}". Choose from {", ".join(self.media_types)}.'
            )
        if self.form != "ask":
            return (writing.as_json if media_type == _JSON else writing.as_xml)(self.variables, self.terms)
        if media_type == _JSON:
            return json.dumps({"head": {}, "boolean": bool(self)})
        return writing.boolean_as_xml(bool(self))

    def to_csv(self, *, verbatim: bool = False) -> str:
        return self.serialize(_CSV, verbatim=verbatim)

    def to_json(self) -> str:
        return self.serialize(_JSON)

    def to_turtle(self) -> str:
        return self.serialize("text/turtle")

    def _row(self, cells: tuple[Cell, ...]) -> Row:
        return dict(zip(self.variables, map(_plain, cells), strict=True))


def _plain(cell: Cell) -> Plain:
    if isinstance(cell, Literal):
        with suppress(ValueError, ArithmeticError):  # a literal need not be what its type says
            match XSD.name(cell.datatype):
                case "boolean":
                    return cell.value in ("true", "1")
                case "integer" | "decimal" if (number := Decimal(cell.value)) == number.to_integral_value():
                    return int(cell.value.partition(".")[0])
                case "decimal" | "double" | "float":
                    return float(cell.value)
    return None if cell is None else writing.text(cell)
