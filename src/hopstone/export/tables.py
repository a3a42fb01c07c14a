"""Entities and facts as lines of CSV or of JSON."""

import csv
import dataclasses
import io
import itertools
import json
from collections.abc import Iterable, Iterator

from hopstone.export.contents import edges
from hopstone.records import Entity, Fact
from hopstone.system.cells import inert
from hopstone.system.controls import escaped

_BOM = "\ufeff"  # without it, Excel misreads everything outside ASCII
_ENTITY_COLUMNS = "id name type aliases wiki qid".split()
_FACT_COLUMNS = """fact head label tail property confidence document page start end quote head_id head_type tail_id
tail_type status source_name source_id since until""".split()


def entities_csv(entities: Iterable[Entity]) -> Iterator[str]:
    yield _BOM
    yield from csv_lines(_ENTITY_COLUMNS, ((e.id, e.name, e.type, aliases(e), e.wiki, e.qid) for e in entities))


def facts_csv(facts: Iterable[Fact]) -> Iterator[str]:
    rows = (
        (number, head.name, label, tail.name, *rest[:7], head.id, head.type, tail.id, tail.type, *rest[7:])
        for number, head, label, tail, *rest in edges(facts)
    )
    yield _BOM
    yield from csv_lines(_FACT_COLUMNS, rows)


def json_lines(records: Iterable[Entity | Fact]) -> Iterator[str]:
    for record in records:
        fields = {"record": "entity" if isinstance(record, Entity) else "fact", **dataclasses.asdict(record)}
        yield escaped(json.dumps(fields, ensure_ascii=False)) + "\n"


def csv_lines(header: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in itertools.chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def aliases(entity: Entity) -> str:
    """Between semicolons, so a semicolon within one becomes a comma."""
    return ";".join(alias.replace(";", ",") for alias in entity.aliases)
