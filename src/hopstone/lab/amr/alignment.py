"""Reading the parser's right decisions off a gold graph, which does not say which word gave which concept."""

import re
from collections import defaultdict
from collections.abc import Sequence

import penman

from hopstone.amr.notation import inverse, without_sense
from hopstone.amr.tree import Node

_NEGATING = re.compile(r"(?:un|in|im|ir|il|dis|non)-?(.{3,})|(.{3,})less")
_AGENT = re.compile(r".{3,}(?:er|or|ist)")
_CONNECTING = {"cause-01", "resemble-01", "have-03", "include-91", "contrast-01", "mean-01", "oppose-01"}


def is_cognate(word: str, concept: str) -> bool:
    """
    >>> is_cognate("arrival", "arrive-01"), is_cognate("plan", "planet")
    (True, False)
    """
    base = without_sense(concept)
    shared = next((n for n, (a, b) in enumerate(zip(word, base, strict=False)) if a != b), min(len(word), len(base)))
    return word == base or (shared >= 4 and shared >= len(base) - 2 and len(word) >= len(base) - (shared >= 5))


class Gold:
    """A gold graph, indexed. Every edge is listed from both of its ends."""

    def __init__(self, graph: penman.Graph) -> None:
        self.concepts = {source: str(concept) for source, _, concept in graph.instances()}
        self.edges: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for source, role, target in graph.triples:
            if role not in (":instance", ":wiki"):
                self.edges[source].append((role, str(target)))
                if target in self.concepts:
                    self.edges[str(target)].append((inverse(role), source))
        self.names = {
            variable: "".join(part.strip('"') for op, part in self.edges[name] if op.startswith(":op")).lower()
            for variable in self.concepts
            for role, name in self.edges[variable]
            if role == ":name"
        }

    def named(self, name: str) -> list[str]:
        """The variables with this name, give or take an article or a word at one end."""
        wanted = "".join(name.lower().split())
        exact = [variable for variable, known in self.names.items() if known == wanted]
        return exact or [
            v for v, known in self.names.items() if len(known) > 3 and (known in wanted or wanted in known)
        ]

    def contains(self, reading: str) -> bool:
        """Whether the graph has this concept, or this small graph."""
        concept, *edge = reading.split()
        if (concept, *edge[:1]) == ("person", ":ARG0-of"):  # a name or a question may stand in for the person
            concept, edge = edge[1], []
        return any(
            found == concept and (not edge or any([r, self.concepts.get(t, t)] == edge[:2] for r, t in self.edges[v]))
            for v, found in self.concepts.items()
        )

    def cognate_readings(self, word: str, is_noun: bool) -> list[str]:
        """The concepts, with the small graphs around them, that look as if they came from this word."""
        readings = []
        negated = _NEGATING.fullmatch(word)
        for variable, concept in self.concepts.items():
            if variable in self.names:
                continue
            if (
                is_noun
                and _AGENT.fullmatch(word)
                and word != without_sense(concept) != concept
                and is_cognate(word, concept)
            ):
                readings.append(f"person :ARG0-of {concept}")
            elif is_cognate(word, concept):
                readings.append(concept)
                readings += [
                    f"{self.concepts[other]} {inverse(role)} {concept}"
                    for role, other in self.edges[variable]
                    if is_noun and re.fullmatch(r":ARG\d", role) and self._is_implied(other, word, concept)
                ]
            elif (
                negated and is_cognate(negated[1] or negated[2], concept) and (":polarity", "-") in self.edges[variable]
            ):
                readings.append(f"{concept} :polarity -")
        return readings

    def _is_implied(self, variable: str, word: str, frame: str) -> bool:
        if self.concepts.get(variable) == "person":
            return word != without_sense(frame) and word.endswith(("ant", "ent", "ee", "man"))
        return self.concepts.get(variable) == "thing" and variable not in self.names

    def role(self, head: str, dependent: str, aligned: Sequence[str]) -> str | None:
        """The role between two variables, perhaps by way of a frame that no word stands for."""
        for role, target in self.edges[head]:
            if target == dependent:
                return role
        for role, middle in self.edges[head]:
            if self.concepts.get(middle) in _CONNECTING and middle not in aligned and role.endswith("-of"):
                for onward, target in self.edges[middle]:
                    if target == dependent:
                        return f"{role} {self.concepts[middle]} {onward}"
        return None


def align(top: Node, gold: Gold) -> dict[Node, str]:
    """Each node's variable, or constant, in the gold graph. Neighbours decide between equal concepts."""
    neighbours: dict[Node, list[Node]] = defaultdict(list)
    for node in top.descendants():
        neighbours[node.resolve()].append(node.head.resolve())
        neighbours[node.head.resolve()].append(node.resolve())
    options = {node: _options(node, gold) for node in neighbours if node is not top}
    aligned: dict[Node, str] = {}
    while pairs := [(n, v) for n, vs in options.items() for v in vs if n not in aligned and v not in aligned.values()]:

        def support(pair: tuple[Node, str]) -> tuple[float, int]:
            around = {target for _, target in gold.edges[pair[1]]}
            shared = sum(aligned[n] in around if n in aligned else 0.5 * bool(around & {*options.get(n, ())})
                         for n in neighbours[pair[0]])  # fmt: skip
            return shared, -len(options[pair[0]])

        node, variable = max(pairs, key=support)
        aligned[node] = variable
    return aligned


def _options(node: Node, gold: Gold) -> list[str]:
    if node.constant:
        return [node.concept] if node.kind == "number" else []
    if node.name:
        return gold.named(node.name)
    return [
        variable for variable, concept in gold.concepts.items() if without_sense(concept) == without_sense(node.concept)
    ]
