"""A sentence's AMR, reduced to one node for each word or name that it speaks of.

AMR spends three variables on "brother", and hangs two places from one `and`. Matching is simpler without that: the
variables behind one word become one node, and an edge to a connective goes to each thing that it joins. A word that
the parser dropped, or made a constant, gets a node too, so that "42" can be an answer.
"""

import functools
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import penman
from numpy.typing import NDArray
from spacy.lang.en.lex_attrs import like_num

from hopstone.amr.notation import forwards, without_sense
from hopstone.english import words
from hopstone.english.morphology import lemma
from hopstone.english.names import fold

FAR = 8.0  # edges; nodes that are further apart are no less related than this
_TOKEN = re.compile(r"\[[^\]]{1,4}\]|[£$€]?\d+(?:[.,]\d+)*[^\W\d_]*|[^\W_]+|\S")
_OPERATORS = {"contrast-01", "possible-01", "obligate-01", "recommend-01", "permit-01"}
_TECHNICAL = re.compile(r".*-(?:91|entity|quantity)|amr-.*")


class Token(NamedTuple):
    """`word` is folded, and empty for punctuation."""

    word: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.word[:1].isdigit() or (
            bool(like_num(self.word)) and not self.word.endswith(("th", "st", "nd", "rd"))
        )


@dataclass
class Variable:
    """A variable of the graph as it is written: below its `parent`, by a `role` that may be an inverse one."""

    concept: str
    parent: str | None
    role: str
    constants: list[tuple[str, str]] = field(default_factory=list)


class Edge(NamedTuple):
    """`frame` is the concept that has the `role`, which is never an inverse one and has no colon."""

    source: int
    role: str
    target: int
    frame: str


@dataclass
class Node:
    """Tokens `first` to `last`, inclusive. A node that stands for no word of its own has none."""

    variables: list[str]
    concepts: list[str]
    first: int = 0
    last: int = -1
    words: frozenset[str] = frozenset()
    is_name: bool = False
    entity: str | None = None
    parent: int | None = None

    @property
    def is_said(self) -> bool:
        return self.last >= self.first


class Meaning:
    """The `spans` of the variables index the `text`, and `entities` gives those that stand for one."""

    def __init__(
        self, text: str, graph: str, spans: Mapping[str, tuple[int, int]], entities: Mapping[str, str]
    ) -> None:
        self.text = text
        self.tokens = [Token("".join(fold(m[0])) * (m[0][0] != "["), *m.span()) for m in _TOKEN.finditer(text)]
        self.variables: dict[str, Variable] = {}
        self.links: list[tuple[str, str, str]] = []
        self._read(penman.parse(graph).node)
        self._joined = self._connectives(spans)
        self.nodes: list[Node] = []
        self.node_of: dict[str, int] = {}
        self._gather(spans, entities)
        self.edges = list(dict.fromkeys(self._edges()))
        self.conjuncts = [self._reached(variable) for variable in self._joined]
        self.owners: list[int | None] = [None] * len(self.tokens)
        self._cover_tokens()

    @functools.cached_property
    def distances(self) -> NDArray[np.float32]:
        """The number of edges between each two nodes, in either direction."""
        table = np.full((len(self.nodes),) * 2, FAR, np.float32)
        pairs = [(edge.source, edge.target) for edge in self.edges]
        for one, other in itertools.chain.from_iterable(map(itertools.pairwise, self.conjuncts)):
            table[one, other] = table[other, one] = 2
        for one, other in pairs:
            table[one, other] = table[other, one] = 1
        np.fill_diagonal(table, 0)
        for via in range(len(table)):
            np.minimum(table, table[:, via, None] + table[via], out=table)
        return table

    def touching(self, node: int) -> list[Edge]:
        return [edge for edge in self.edges if node in (edge.source, edge.target)]

    def is_below(self, node: int | None, top: int) -> bool:
        for _ in self.nodes:
            if node is None or node == top:
                break
            node = self.nodes[node].parent
        return node == top

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[last].end

    def _read(self, root: penman.types.Node) -> None:
        atoms: list[tuple[str, str, str]] = []
        waiting: list[tuple[penman.types.Node, str | None, str]] = [(root, None, "")]
        while waiting:
            (name, branches), parent, role = waiting.pop()
            self.variables[name] = Variable(str(branches[0][1]), parent, role)
            self.links += [forwards(parent, role, name)] if parent else []
            waiting += [(child, name, role) for role, child in reversed(branches) if isinstance(child, tuple)]
            atoms += [(name, role, str(atom)) for role, atom in branches[1:] if not isinstance(atom, tuple)]
        for name, role, atom in atoms:
            if atom in self.variables:
                self.links.append(forwards(name, role, atom))
            else:
                self.variables[name].constants.append((role, atom))

    def _connectives(self, spans: Mapping[str, tuple[int, int]]) -> dict[str, list[str]]:
        """What each `and`, `after` or `possible-01` holds."""
        joined: dict[str, list[str]] = {}
        for source, role, target in self.links:
            is_operator = self.variables[source].concept in _OPERATORS and spans.get(source) == spans.get(target)
            if role.startswith((":op", ":snt")) or is_operator or self.variables[source].concept == "contrast-01":
                joined.setdefault(source, []).append(target)
        return joined

    def _gather(self, spans: Mapping[str, tuple[int, int]], entities: Mapping[str, str]) -> None:
        for name, variable in self.variables.items():
            above = self.node_of.get(variable.parent or "")
            if name in self._joined:
                continue
            if variable.role == ":name" and above is not None:
                self.nodes[above].is_name = True
                self.nodes[above].words |= {word for _, part in variable.constants for word in fold(part)}
                continue
            if above is None or not self._is_part(name, spans):
                self.nodes.append(self._node(name, spans))
                above = len(self.nodes) - 1
            node = self.nodes[above]
            self.node_of[name] = above
            node.variables.append(name)
            node.concepts.append(variable.concept)
            node.entity = node.entity or entities.get(name)

    def _is_part(self, name: str, spans: Mapping[str, tuple[int, int]]) -> bool:
        """Whether a variable comes from the same word as its parent. A birth in brackets is not its own date."""
        parent = self.variables[name].parent or ""
        concepts = self.variables[name].concept, self.variables[parent].concept
        if concepts[1] == "date-entity" and self.variables[name].role in (":weekday", ":season", ":dayperiod"):
            return True
        is_apart = "cause-01" in concepts or concepts[0] == "date-entity"
        return spans.get(name) == spans.get(parent) and name in spans and not is_apart

    def _node(self, name: str, spans: Mapping[str, tuple[int, int]]) -> Node:
        parent = self.variables[name].parent
        while parent and parent not in self.node_of:
            parent = self.variables[parent].parent
        start, end = spans.get(name, (0, 0))
        inside = [i for i, token in enumerate(self.tokens) if token.start < end and start < token.end]
        is_borrowed = any(
            source == name
            and spans.get(target) == (start, end)
            and (self.variables[name].concept == "cause-01" or self.variables[target].concept == "date-entity")
            for source, _, target in self.links
        )
        first, last = (inside[0], inside[-1]) if inside and not is_borrowed else (0, -1)
        return Node([], [], first, last, parent=self.node_of.get(parent or ""))

    def _reached(self, variable: str, depth: int = 4) -> list[int]:
        if variable in self._joined and depth:
            return [node for each in self._joined[variable] for node in self._reached(each, depth - 1)]
        return [self.node_of[variable]] if variable in self.node_of else []

    def _edges(self) -> Iterator[Edge]:
        links = [link for link in self.links if link[2] not in self._joined.get(link[0], ())]
        causes = {s: t for s, role, t in links if role == ":ARG0" and self.variables[s].concept == "cause-01"}
        links += [(t, ":cause", causes[s]) for s, role, t in links if role == ":ARG1" and s in causes]
        for source, role, target in links:
            for one, other in itertools.product(self._reached(source), self._reached(target)):
                if one != other:
                    frame = self.variables[source if source in self.node_of else self.nodes[one].variables[0]].concept
                    yield Edge(one, role[1:], other, frame)

    def _cover_tokens(self) -> None:
        for index, node in sorted(enumerate(self.nodes), key=lambda each: each[1].first - each[1].last):
            self.owners[node.first : node.last + 1] = [index] * (node.last + 1 - node.first)
            node.words |= self._words(node)
        placed = [(i, owner) for i, owner in enumerate(self.owners) if owner is not None]
        for i, token in enumerate(self.tokens):
            is_telling = token.word not in words("function") or token.is_number or token.word.startswith(("wh", "how"))
            if self.owners[i] is None and token.word and is_telling and placed:
                head = self._head_for(i, placed)
                self.owners[i] = len(self.nodes)
                self.edges.append(Edge(head, "quant" if token.is_number else "mod", len(self.nodes), ""))
                self.nodes.append(Node([], [], i, i, frozenset({lemma(token.word)}), parent=head))

    def _head_for(self, token: int, placed: list[tuple[int, int]]) -> int:
        """The node that a stray word belongs to: the nearest, or for a number the nearest that has one."""
        if self.tokens[token].is_number:
            placed = [(i, node) for i, node in placed if self._has_number(node)] or placed
        return min(placed, key=lambda each: abs(each[0] - token - 0.9))[1]

    def _has_number(self, node: int) -> bool:
        variables = (self.variables[name] for name in self.nodes[node].variables)
        return any(value[0].isdigit() for v in variables if v.concept != "date-entity" for _, value in v.constants)

    def _words(self, node: Node) -> set[str]:
        said = [token.word for token in self.tokens[node.first : node.last + 1] if token.word]
        concepts = {without_sense(concept) for concept in node.concepts if not _TECHNICAL.fullmatch(concept)}
        if node.is_name and not self.text[self.tokens[node.first].start].islower():
            return set(said)
        found = concepts - {"person", "thing"} | {lemma(word) for word in said}
        return found - words("function") or found
