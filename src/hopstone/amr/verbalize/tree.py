"""A graph hung from its top, ready to be rewritten and said.

A variable is one `Node`, however many edges lead to it. An edge that has to be followed backwards becomes a
`:relative` edge to a clause, in which a *gap* stands for the head. "A soprano who sang" is

    soprano
    └─ :relative sing-01
                 └─ :ARG0 gap ──▶ soprano
"""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import penman
from penman.layout import Push

from hopstone.amr.notation import unquote

Mood = Literal["statement", "question", "command", "exclamation"]

_FORWARD_INVERSES = {":part": ":part-of", ":subevent": ":subevent-of", ":subset": ":subset-of", ":mod": ":domain"}
_FORWARD_INVERSES |= {":poss": ":part", ":quant": ":poss", ":consist": ":consist-of", ":consist-of": ":prep-in"}
_FORWARD_INVERSES |= {":cause": ":result"}


@dataclass(eq=False)
class Edge:
    role: str
    _node: "Node"

    @property
    def node(self) -> "Node":
        return self._node.current


@dataclass(eq=False, repr=False)
class Node:
    """A concept or a constant, and what the rewrites have made of its attributes."""

    concept: str
    edges: list[Edge] = field(default_factory=list)
    constant: bool = False
    name: str = ""
    negative: bool = False
    mood: Mood = "statement"
    modal: str = ""
    article: str | None = None  # "the", "a" or "", where a rewrite knows better than the node's position
    plural: bool = False
    personal: bool = False
    timeless: bool = False  # an event that is supposed, not told
    head: "Node | None" = None  # of a gap
    _successor: "Node | None" = None

    @property
    def current(self) -> "Node":
        node = self
        while node._successor:
            node = node._successor
        return node

    @property
    def operands(self) -> list["Node"]:
        """The nodes under `:op1`, `:op2`... or `:snt1`, `:snt2`..., in that order."""
        numbered = [(int(match[1]), edge) for edge in self.edges if (match := OPERAND.fullmatch(edge.role))]
        return [edge.node for _, edge in sorted(numbered, key=lambda pair: pair[0])]

    def get(self, *roles: str) -> "Node | None":
        """The first node under one of the roles, trying them in turn."""
        return next((edge.node for role in roles for edge in self.edges if edge.role == role), None)

    def take(self, role: str) -> "Node | None":
        """The first node under the role, whose edge is removed."""
        for edge in self.edges:
            if edge.role == role:
                self.edges.remove(edge)
                return edge.node
        return None

    def add(self, role: str, node: "Node | None") -> "Node":
        """Add an edge, if there is a node for it. Returns self."""
        if node:
            self.edges.append(Edge(role, node))
        return self

    def drop(self, node: "Node") -> None:
        self.edges = [edge for edge in self.edges if edge.node is not node]

    def rename(self, roles: dict[str, str]) -> None:
        for edge in self.edges:
            edge.role = roles.get(edge.role, edge.role)

    def gap(self) -> tuple[str, "Node"] | None:
        """If this is a relative clause, the role that its head plays in it, and that head."""
        return next(((edge.role, edge.node.head.current) for edge in self.edges if edge.node.head), None)

    def merge(self, other: "Node") -> None:
        """Become `other`, keeping this node's edges after its own. Edges that led to either now lead here."""
        if other is self:
            return
        self.edges = [edge for edge in [*other.edges, *self.edges] if edge.node not in (self, other)]
        self.concept, self.constant, self.name, self.head = other.concept, other.constant, other.name, other.head
        self.modal, self.article = other.modal or self.modal, other.article
        self.negative, self.plural = self.negative or other.negative, self.plural or other.plural
        self.personal = self.personal or other.personal
        self.mood = other.mood if self.mood == "statement" else self.mood
        other._successor = self

    def demote(self, concept: str, role: str) -> "Node":
        """Become `concept`, with what this node was under `role`. Negation, mood and modality stay here."""
        inner = copy.copy(self)
        inner.negative, inner.mood, inner.modal = False, "statement", ""
        self.concept, self.name, self.constant, self.edges = concept, "", False, [Edge(role, inner)]
        return inner


OPERAND = re.compile(r":(?:op|snt)([0-9]{1,9})")


def plant(graph: penman.Graph) -> list[Node]:
    """The top of the graph, and one of each part that is not connected to it."""
    nodes = {variable: Node("thing") for variable in [graph.top, *(triple[0] for triple in graph.triples)] if variable}
    for variable, _, concept in graph.instances():
        nodes[variable].concept = unquote(str(concept or "thing"))
    links = []
    for triple in graph.triples:
        source, role, target = triple
        if role != ":instance" and target in nodes:
            pushed = [marker.variable for marker in graph.epidata.get(triple, []) if isinstance(marker, Push)]
            links.append(_Link(nodes[source], role, nodes[str(target)], backwards=source in pushed))
        elif role not in (":instance", ":wiki") and target is not None:
            links.append(_Link(nodes[source], role, Node(unquote(str(target)), constant=True), backwards=False))
    tops = _orient(list(nodes.values()), links) if graph.triples else []
    for link in links:
        link.attach()
    return tops


def walk(tops: Iterable[Node]) -> list[Node]:
    """Every node that can be reached, once, nearest the top first."""
    nodes = [top.current for top in tops]
    seen = set(nodes)
    for node in nodes:
        for edge in node.edges:
            if edge.node not in seen:
                seen.add(edge.node)
                nodes.append(edge.node)
    return nodes


@dataclass
class _Link:
    source: Node
    role: str
    target: Node
    backwards: bool

    @property
    def ends(self) -> tuple[Node, Node]:
        return (self.target, self.source) if self.backwards else (self.source, self.target)

    def attach(self) -> None:
        if not self.backwards:
            self.source.add(self.role, self.target)
        elif self.role in _FORWARD_INVERSES:
            self.target.add(_FORWARD_INVERSES[self.role], self.source)
        else:
            self.target.add(":relative", self.source.add(self.role, Node("gap", head=self.target)))


def _orient(nodes: list[Node], links: list[_Link]) -> list[Node]:
    """Turn links round until every node is below a top. The graph's own layout stands where it can."""
    tops: list[Node] = []
    reached: set[Node] = set()
    while unreached := [node for node in nodes if node not in reached]:
        onward = {below for above, below in (link.ends for link in links) if above in reached} - reached
        inward = (link for link in links if link.ends[1] in reached and link.ends[0] not in reached)
        if onward:
            reached |= onward
        elif link := next(inward, None):
            link.backwards = not link.backwards
        else:
            tops.append(unreached[0])
            reached.add(unreached[0])
    return tops
