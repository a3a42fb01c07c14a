"""What a SPARQL query returns."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self, overload

from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    QueryBoolean,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    Triple,
    serialize,
)

from hopstone.errors import InputError
from hopstone.rdf.terms import PREFIXES, XSD

Cell = NamedNode | BlankNode | Literal | Triple | None
Plain = str | int | float | bool | None
Row = dict[str, Plain]

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, repr=False)
class Result(Sequence[Row]):
    """A sequence of rows, each a dict of plain values: numbers, booleans, strings for the rest, None if unbound.

    `form` is "select", "ask" or "graph". An ASK has one row, `{"answer": ...}`, and is true if its answer is. The
    rows of a CONSTRUCT or DESCRIBE have a subject, a predicate and an object. `terms` keeps pyoxigraph's own values.
    """

    form: str
    variables: tuple[str, ...]
    terms: tuple[tuple[Cell, ...], ...]

    @classmethod
    def of(cls, found: QuerySolutions | QueryBoolean | QueryTriples) -> Self:
        if isinstance(found, QueryBoolean):
            return cls("ask", ("answer",), ((Literal(bool(found)),),))
        if isinstance(found, QueryTriples):
            triples = dict.fromkeys((triple.subject, triple.predicate, triple.object) for triple in found)
            return cls("graph", ("subject", "predicate", "object"), tuple(triples))
        return cls("select", tuple(variable.value for variable in found.variables), tuple(map(tuple, found)))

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

    def to_csv(self, *, verbatim: bool = False) -> str:
        """SPARQL's CSV. Unless `verbatim`, text that a spreadsheet would run as a formula gets an apostrophe first."""
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(self.variables)
        writer.writerows([_text(cell) if verbatim else _inert(cell) for cell in cells] for cells in self.terms)
        return output.getvalue()

    def to_json(self) -> str:
        """The SPARQL 1.1 Query Results JSON Format."""
        if self.form == "ask":
            return json.dumps({"head": {}, "boolean": bool(self)})
        bindings = [
            {name: _binding(cell) for name, cell in zip(self.variables, cells, strict=True) if cell is not None}
            for cells in self.terms
        ]
        return json.dumps({"head": {"vars": self.variables}, "results": {"bindings": bindings}}, ensure_ascii=False)

    def to_turtle(self) -> str:
        """The triples of a CONSTRUCT or DESCRIBE. Raises `InputError` for the other forms."""
        if self.form != "graph":
            raise InputError("Only CONSTRUCT and DESCRIBE give triples. Write this result as CSV or JSON.")
        triples: Sequence[Any] = self.terms
        return (serialize((Triple(*t) for t in triples), format=RdfFormat.TURTLE, prefixes=PREFIXES) or b"").decode()

    def _row(self, cells: tuple[Cell, ...]) -> Row:
        return dict(zip(self.variables, map(_plain, cells), strict=True))


def _text(cell: Cell) -> str:
    return cell.value if isinstance(cell, NamedNode | Literal) else "" if cell is None else str(cell)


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
    return None if cell is None else _text(cell)


def _inert(cell: Cell) -> str:
    text = _text(cell)
    is_text = isinstance(cell, Literal) and (cell.datatype == XSD["string"] or cell.language is not None)
    return f"'{text}" if is_text and text.startswith(_FORMULA) else text


def _binding(cell: Cell) -> dict[str, str]:
    if isinstance(cell, NamedNode | BlankNode):
        return {"type": "uri" if isinstance(cell, NamedNode) else "bnode", "value": cell.value}
    binding = {"type": "literal", "value": _text(cell)}
    if isinstance(cell, Literal) and cell.language:
        binding["xml:lang"] = cell.language
    elif isinstance(cell, Literal) and cell.datatype != XSD["string"]:
        binding["datatype"] = cell.datatype.value
    return binding
