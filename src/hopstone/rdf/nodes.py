"""A penman graph as linked nodes, which is the shape in which the translation asks its questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import penman
from penman.layout import appears_inverted

from hopstone.amr.notation import NOT_INVERSE, is_frame, is_quoted, unquote, without_sense

_KEPT = NOT_INVERSE | {":part-of", ":subset-of", ":subevent-of"}
_OPERAND = re.compile(r"op[0-9]{1,9}")


class Constant(NamedTuple):
    """A number, a symbol such as `imperative`, or a string without its quotation marks."""

    text: str
    quoted: bool


class Edge(NamedTuple):
    source: "Node"
    role: str
    target: "Node | Constant"


@dataclass(eq=False, repr=False)
class Node:
    """A variable. The `word` of `bear-02` is "bear", and it is a `predicate` because it has a sense number."""

    variable: str
    concept: str
    word: str
    predicate: bool
    edges: list[Edge] = field(default_factory=list)
    incoming: list[Edge] = field(default_factory=list)

    def targets(self, role: str) -> list["Node | Constant"]:
        return [edge.target for edge in self.edges if edge.role == role]

    def constant(self, role: str) -> str | None:
        return next((target.text for target in self.targets(role) if isinstance(target, Constant)), None)

    def operands(self) -> list["Node | Constant"]:
        """The targets of `:op1`, `:op2` and so on, in that order."""
        edges = sorted((edge for edge in self.edges if is_operand(edge.role)), key=lambda edge: int(edge.role[2:]))
        return [edge.target for edge in edges]


def is_operand(role: str) -> bool:
    return bool(_OPERAND.fullmatch(role))


def read_nodes(graph: penman.Graph) -> dict[str, Node]:
    """The nodes by variable, in the order in which they are written.

    >>> nodes = read_nodes(penman.decode("(u / unit :part-of (f / firm) :ARG1-of (s / sell-01))"))
    >>> [(edge.source.word, edge.role, edge.target.word) for node in nodes.values() for edge in node.edges]
    [('unit', 'part-of', 'firm'), ('sell', 'ARG1', 'unit')]
    """
    concepts = {source: target for source, role, target in graph.triples if role == ":instance"}
    nodes = {name: _node(name, concepts.get(name)) for name in [*concepts, *(triple[0] for triple in graph.triples)]}
    for edge in _edges(graph, nodes):
        edge.source.edges.append(edge)
        if isinstance(edge.target, Node):
            edge.target.incoming.append(edge)
    return nodes


def _node(variable: str, concept: object) -> Node:
    text = _constant(concept).text or "thing"
    return Node(variable, text, without_sense(text), is_frame(text))


def _edges(graph: penman.Graph, nodes: dict[str, Node]) -> Iterator[Edge]:
    for triple in dict.fromkeys(graph.triples):
        source, role, target = nodes[triple[0]], triple[1].removeprefix(":"), triple[2]
        if role == "instance" or target is None:
            continue
        if not isinstance(target, str) or target not in nodes:
            yield Edge(source, role, _constant(target))
        elif role in ("consist", "subevent") or (role in ("part", "subset") and _written_inverted(graph, triple)):
            yield Edge(nodes[target], f"{role}-of", source)  # FRED has a property for this direction
        elif role.endswith("-of") and triple[1] not in _KEPT:
            yield Edge(nodes[target], role.removesuffix("-of"), source)
        else:
            yield Edge(source, role, nodes[target])


def _written_inverted(graph: penman.Graph, triple: penman.types.BasicTriple) -> bool:
    """A graph that was put together from triples was never written at all."""
    return triple in graph.epidata and bool(appears_inverted(graph, triple))


def _constant(value: object) -> Constant:
    text = "" if value is None else str(value)
    return Constant(unquote(text), is_quoted(text))
