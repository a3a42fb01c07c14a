"""Entities and facts as the two files that `neo4j-admin database import` reads, with none of its options set."""

import re
from collections.abc import Iterable, Iterator

from hopstone.export.contents import EDGE_TYPES, edges
from hopstone.export.tables import aliases, csv_lines
from hopstone.records import Entity, Fact

_LINE_END = re.compile("[\r\n]")


def nodes(entities: Iterable[Entity]) -> Iterator[str]:
    header = "id:ID", "name", "aliases:string[]", "wiki", "qid", ":LABEL"
    rows = ((e.id, e.name, aliases(e), e.wiki, e.qid, f"Entity;{e.type.capitalize()}") for e in entities)
    return csv_lines(header, map(_on_one_line, rows))


def relationships(facts: Iterable[Fact]) -> Iterator[str]:
    header = ":START_ID", ":END_ID", ":TYPE", *(f"{name}:{type}" for name, type in EDGE_TYPES.items())
    rows = (
        (edge.head.id, edge.tail.id, _type(edge.label), *(getattr(edge, name) for name in EDGE_TYPES))
        for edge in edges(facts)
    )
    return csv_lines(header, map(_on_one_line, rows))


def _type(label: str) -> str:
    """A label as Cypher spells a type.

    >>> _type("place of birth"), _type("co-founded"), _type("?")
    ('PLACE_OF_BIRTH', 'CO_FOUNDED', 'RELATED_TO')
    """
    return "_".join(re.findall(r"\w+", label.upper())) or "RELATED_TO"


def _on_one_line(row: Iterable[object]) -> Iterator[object]:
    return (_LINE_END.sub(" ", cell) if isinstance(cell, str) else cell for cell in row)
