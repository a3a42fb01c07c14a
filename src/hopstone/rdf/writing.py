"""Rows of RDF terms in the formats of the SPARQL 1.1 Protocol.

pyoxigraph writes only results that it is still computing, and puts control characters into XML as they are.
"""

import codecs
import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import IO, Any
from xml.parsers import expat

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from hopstone.errors import InputError
from hopstone.rdf.terms import PREFIXES, XSD
from hopstone.system.cells import inert, xml
from hopstone.system.controls import escaped, legible

Cell = NamedNode | BlankNode | Literal | Triple | None
Rows = Sequence[tuple[Cell, ...]]

_PARTS = ("subject", "predicate", "object")
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#">\n{}</sparql>\n'
_NUMBERS = {XSD[name] for name in ("integer", "decimal", "double", "float")}


def text(cell: Cell) -> str:
    return cell.value if isinstance(cell, NamedNode | Literal) else "" if cell is None else str(cell)


def as_csv(variables: Sequence[str], rows: Rows, verbatim: bool) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(variables)
    writer.writerows([text(cell if verbatim else _inert(cell)) for cell in cells] for cells in rows)
    return output.getvalue()


def as_tsv(variables: Sequence[str], rows: Rows, verbatim: bool) -> str:
    lines = [[f"?{name}" for name in variables]]
    lines += [["" if cell is None else _term(cell if verbatim else _inert(cell)) for cell in cells] for cells in rows]
    return "".join("\t".join(line) + "\n" for line in lines)


def as_json(variables: Sequence[str], rows: Rows) -> str:
    bindings = [{name: _binding(cell) for name, cell in _bound(variables, cells)} for cells in rows]
    return escaped(json.dumps({"head": {"vars": variables}, "results": {"bindings": bindings}}, ensure_ascii=False))


def as_xml(variables: Sequence[str], rows: Rows) -> str:
    head = "".join(f'<variable name="{name}"/>' for name in variables)
    results = (
        "".join(f'<binding name="{name}">{_element(_binding(cell))}</binding>' for name, cell in _bound(variables, row))
        for row in rows
    )
    body = "".join(f"<result>{result}</result>\n" for result in results)
    return _XML.format(f"<head>{head}</head>\n<results>\n{body}</results>\n")


def boolean_as_xml(answer: bool) -> str:
    return _XML.format(f"<head/>\n<boolean>{json.dumps(answer)}</boolean>\n")


def as_rdf(triples: Iterable[Any], format: RdfFormat, namespace: str | None = None) -> str:
    """Subjects, predicates and objects. Only prefixes that are used are declared; `namespace` gets the empty one."""
    statements = [Triple(*triple) for triple in triples]
    whole = (serialize(statements, format=RdfFormat.N_TRIPLES) or b"").decode()
    prefixes = {prefix: iri for prefix, iri in PREFIXES.items() if f"<{iri}" in whole}
    prefixes |= {"": namespace} if namespace else {}
    written = (serialize(statements, format=format, prefixes=prefixes) or b"").decode()
    return _well_formed(written) if format == RdfFormat.RDF_XML else escaped(written)


def _well_formed(document: str) -> str:
    document = legible(document.replace("\r", "&#13;"))
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(document, True)
    except expat.ExpatError as error:
        raise InputError("RDF/XML cannot name a property that does not end in a word. Ask for Turtle.") from error
    return document


def _bound(variables: Sequence[str], cells: tuple[Cell, ...]) -> Iterable[tuple[str, Cell]]:
    return ((name, cell) for name, cell in zip(variables, cells, strict=True) if cell is not None)


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, Literal) or (safe := inert(cell.value)) == cell.value:
        return cell
    if cell.datatype in _NUMBERS and not cell.value.lstrip("+-").strip("0123456789.eE"):
        return cell
    return Literal(safe, language=cell.language)


def _term(cell: Cell) -> str:
    return f"<<( {cell} )>>" if isinstance(cell, Triple) else str(cell)


def _binding(cell: Cell) -> dict[str, Any]:
    if isinstance(cell, Triple):
        return {"type": "triple", "value": {part: _binding(getattr(cell, part)) for part in _PARTS}}
    if isinstance(cell, NamedNode | BlankNode):
        return {"type": "uri" if isinstance(cell, NamedNode) else "bnode", "value": cell.value}
    binding = {"type": "literal", "value": text(cell)}
    if isinstance(cell, Literal) and cell.language:
        binding["xml:lang"] = cell.language
    elif isinstance(cell, Literal) and cell.datatype != XSD["string"]:
        binding["datatype"] = cell.datatype.value
    return binding


def _element(binding: dict[str, Any]) -> str:
    kind, value = binding["type"], binding["value"]
    attributes = "".join(f' {key}="{xml(binding[key])}"' for key in ("xml:lang", "datatype") if key in binding)
    content = "".join(f"<{p}>{_element(value[p])}</{p}>" for p in _PARTS) if kind == "triple" else xml(value)
    return f"<{kind}{attributes}>{content}</{kind}>"


class Escaping(io.RawIOBase):
    """Passes Turtle and its kin on to a file, `escaped`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def write(self, data: Any) -> int:
        self._file.write(escaped(self._decoder.decode(data)).encode())
        return len(data)
