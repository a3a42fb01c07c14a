"""Writing a finished tree as a PENMAN graph."""

from collections.abc import Sequence

import penman
from penman.epigraph import Epidatum
from penman.layout import POP, Push

from hopstone.amr.graph import SentenceGraph
from hopstone.amr.notation import Triple, Variables, quote, symbol
from hopstone.amr.tree import Node


class _Writer:
    """Collects triples depth first, with the layout markers that make `penman.encode` nest them the same way."""

    def __init__(self, root: Node) -> None:
        self.triples: dict[Triple, list[Epidatum]] = {}
        self.variables: dict[Node, str] = {}
        self._names = Variables()
        self._in_tree = set(root.descendants())
        self._written: set[Node] = set()

    def write(self, node: Node, source: str = "", role: str = "") -> None:
        """A node is spelt out where it stands in the tree, unless a trace with children of its own comes first."""
        meant = node.resolve()
        if meant.constant:
            self.triples.setdefault((source, role.removesuffix("-of"), meant.concept), [])
            for child in node.children:
                self.write(child, source, child.role or ":mod")
            return
        if meant not in self.variables:
            self.variables[meant] = self._names.fresh(meant.concept or symbol(meant.lemma))
        variable = self.variables[meant]
        is_home = meant not in self._written and bool(meant is node or node.children or meant not in self._in_tree)
        if is_home or not source:
            self._open(meant, variable, source, role)
        elif variable != source:
            self.triples.setdefault(_edge(source, role, variable), [])
        for child in sorted(node.children, key=_order):
            self.write(child, variable, child.role or ":mod")
        if is_home and source:
            self._close()

    def _open(self, node: Node, variable: str, source: str, role: str) -> None:
        self._written.add(node)
        if source:
            self.triples.pop(_edge(source, role, variable), None)
            self.triples[_edge(source, role, variable)] = [Push(variable)]
        self.triples[variable, ":instance", node.concept or symbol(node.lemma)] = []
        if parts := node.name.split():
            name = self._names.fresh("name")
            self.triples[variable, ":name", name] = [Push(name)]
            self.triples[name, ":instance", "name"] = []
            for place, part in enumerate(parts, 1):
                self.triples[name, f":op{place}", quote(part)] = []
            self._close()

    def _close(self) -> None:
        next(reversed(self.triples.values())).append(POP)


def _order(node: Node) -> tuple[int, int]:
    """Numbered roles first, by number; then the rest as the sentence has them."""
    numbered = node.role[-1:].isdigit()
    return (0, int(node.role.lstrip(":ARGop"))) if numbered else (1, node.start)


def _edge(source: str, role: str, target: str) -> Triple:
    return (target, role[:-3], source) if role.endswith("-of") else (source, role, target)


def write(root: Node, degraded: bool = False) -> SentenceGraph:
    """The graph of the tree under `root`, which must not be a constant."""
    writer = _Writer(root)
    writer.write(root)
    nodes = writer.variables.items()
    return SentenceGraph(
        penman.Graph(writer.triples, writer.variables[root.resolve()], writer.triples),
        {variable: (node.start, node.end) for node, variable in nodes if node.end > node.start},
        {variable: node.referent for node, variable in nodes if node.referent is not None},
        degraded,
    )


def join(graphs: Sequence[SentenceGraph]) -> penman.Graph:
    """One graph for a text: its only sentence's, or a `multi-sentence` over all of them with distinct variables."""
    if len(graphs) == 1:
        return graphs[0].graph
    names = Variables()
    concept = "multi-sentence" if graphs else "amr-empty"
    top = names.fresh(concept)
    triples: dict[Triple, list[Epidatum]] = {(top, ":instance", concept): []}
    for place, sentence in enumerate(graphs, 1):
        graph = sentence.graph
        renamed = {node.source: names.fresh(str(node.target).lower()) for node in graph.instances()}
        root = renamed[str(graph.top)]
        triples[top, f":snt{place}", root] = [Push(root)]
        for triple in graph.triples:
            source, role, target = triple[0], triple[1], str(triple[2])
            triples[renamed[source], role, target if role == ":instance" else renamed.get(target, target)] = [
                Push(renamed[marker.variable]) if isinstance(marker, Push) else marker
                for marker in graph.epidata.get(triple, [])
            ]
        next(reversed(triples.values())).append(POP)
    return penman.Graph(triples, top, triples)
