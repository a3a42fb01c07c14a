"""Entities and facts as a directed multigraph in GraphML."""

from collections.abc import Iterable, Iterator, Mapping

from hopstone.export.contents import EDGE_TYPES, edges
from hopstone.export.tables import aliases
from hopstone.records import Entity, Fact
from hopstone.system.cells import xml

_NODE_TYPES = dict.fromkeys(["label", "type", "aliases", "wiki", "qid"], "string")


def lines(entities: Iterable[Entity], facts: Iterable[Fact]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for kind, types in (("node", _NODE_TYPES), ("edge", EDGE_TYPES)):
        for name, type in types.items():
            yield f'<key id="{kind}_{name}" for="{kind}" attr.name="{name}" attr.type="{type}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for entity in entities:
        values = entity.name, entity.type, aliases(entity) or None, entity.wiki, entity.qid
        yield f'<node id="{xml(entity.id)}">{_data("node", dict(zip(_NODE_TYPES, values, strict=True)))}</node>\n'
    for edge in edges(facts):
        data = _data("edge", {name: getattr(edge, name) for name in EDGE_TYPES})
        yield f'<edge source="{xml(edge.head.id)}" target="{xml(edge.tail.id)}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(kind: str, values: Mapping[str, object]) -> str:
    return "".join(
        f'<data key="{kind}_{name}">{xml(str(value))}</data>' for name, value in values.items() if value is not None
    )
