"""Which formats there are, and what writes each."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from hopstone.amr import codec
from hopstone.errors import InputError
from hopstone.export import contents, graphml, neo4j, tables
from hopstone.export.files import Output, Outputs, folder
from hopstone.export.graphs import document_graphs
from hopstone.records import Progress
from hopstone.records.assertions import Factuality
from hopstone.store import Store
from hopstone.system.controls import legible

ENDINGS = {
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".graphml": "graphml",
    ".nq": "nquads",
    ".trig": "trig",
    ".ttl": "turtle",
    ".amr": "penman",
    ".penman": "penman",
}
_FORMATS = (*dict.fromkeys(ENDINGS.values()), "neo4j")
_RDF = ("nquads", "trig", "turtle")


def export(
    store: Store,
    outputs: Outputs,
    output: Output,
    format: str | None,
    table: str | None,
    status: Factuality | None,
    write_rdf: Callable[[IO[bytes], str], None],
    progress: Progress | None,
) -> None:
    """Each format shows one revision of the store, whatever is added meanwhile."""
    path = Path(output) if isinstance(output, str | os.PathLike) else Path()
    format = format or ENDINGS.get(path.suffix.lower(), "nquads")
    _check(format, table)
    if format == "csv" and table is None:
        table = "entities" if "entities" in path.stem.lower() else "facts"
    if format in _RDF:
        with outputs.writing(output) as file:
            write_rdf(file, format)
        return
    with contextlib.ExitStack() as drafts, store.database.reading():
        for target, lines in _files(store, output, format, table, status, progress):
            file = drafts.enter_context(outputs.writing(target))
            file.writelines(line.encode() for line in lines)
            file.flush()  # so that a full disk is met before any file is replaced


def _check(format: str, table: str | None) -> None:
    if format not in _FORMATS:
        raise InputError(f'There is no format "{format}". Choose from {", ".join(_FORMATS)}.')
    if table not in (None, "entities", "facts"):
        raise InputError(f'There is no table "{table}". Choose entities or facts.')
    if table and format not in ("csv", "jsonl"):
        raise InputError(f"Only csv and jsonl can be written a table at a time. Leave the table out for {format}.")


def _files(
    store: Store, output: Output, format: str, table: str | None, status: Factuality | None, progress: Progress | None
) -> list[tuple[Output, Iterable[str]]]:
    entities = () if table == "facts" else contents.entities(store, status)
    facts = () if table == "entities" else contents.facts(store, status, progress)
    match format:
        case "csv":
            return [(output, tables.facts_csv(facts) if table == "facts" else tables.entities_csv(entities))]
        case "jsonl":
            return [(output, itertools.chain(tables.json_lines(entities), tables.json_lines(facts)))]
        case "graphml":
            return [(output, graphml.lines(entities, facts))]
        case "neo4j":
            if not isinstance(output, str | os.PathLike):
                raise InputError("Neo4j's format is two files. Name a folder for them.")
            place = folder(output)
            return [
                (place / "nodes.csv", neo4j.nodes(entities)),
                (place / "relationships.csv", neo4j.relationships(facts)),
            ]
    graphs = (graph for name in contents.documents(store, progress) for graph in document_graphs(store, name))
    return [(output, (legible(f"{codec.encode(graph)}\n\n") for graph in graphs))]
