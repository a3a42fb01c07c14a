"""From whatever a seq2seq parser writes to a valid graph.

SPRING writes a graph depth first, with pointers for variables and tags for quotation marks:

>>> from hopstone.amr.codec import encode
>>> text = "( <pointer:0> sing-01 :ARG0 ( <pointer:1> person :name ( <pointer:2> name :op1 <lit> Ada </lit> ) ) )"
>>> encode(restore(text).graph, indent=None)
'(s / sing-01 :ARG0 (p / person :name (n / name :op1 "Ada")))'

Plain PENMAN is read too. Nothing makes a model balance its brackets or define what it points at, so this
reader never fails: it mends what it can, and calls the graph degraded if it had to leave something out.
"""

import re
from dataclasses import dataclass

import penman
from penman.models.amr import model
from penman.types import Branch, Node

from hopstone.amr.codec import DEEPEST
from hopstone.amr.graph import SentenceGraph
from hopstone.amr.notation import Variables, quote

_TOKEN = re.compile(
    r"""(?P<literal><lit>(?:(?!<lit>).)*?</lit> | <lit>.*?(?=\s:|\s\)|$) | "(?:[^"\\]|\\.)*")
    | (?P<pointer><pointer:\d+>) | (?P<tag></?[A-Za-z]+(?::\w+)?>)
    | (?P<open>\() | (?P<close>\)) | (?P<slash>/)
    | (?P<role>:\ ?[A-Za-z][\w-]*(?:\ -of\b)?)
    | (?P<symbol>[^\s"()/:~<\#]+(?:\ -\d\d\b)?)""",  # a rare role or sense is written in two pieces
    re.VERBOSE,
)
_VARIABLE = re.compile(r"[a-z]{1,2}\d+|[a-z]")
_CONSTANT = re.compile(r"[-+]|[-+]?\d[\d.,]*|imperative|expressive|interrogative")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass
class _Reference:
    label: str


def restore(text: str) -> SentenceGraph:
    """The graph that the text spells, or as much of it as can be saved. At worst it is `(a / amr-empty)`."""
    reader = _Reader(_CONTROL.sub(" ", text))
    tops = reader.read()
    if len(tops) == 1:
        [top] = tops
    else:
        top = reader.new("multi-sentence" if tops else "amr-empty")
        top[1].extend((f":snt{place}", each) for place, each in enumerate(tops, 1))
    pruner = _Pruner(reader.defined)
    graph = penman.interpret(penman.Tree(pruner.pruned(top)), model)
    return SentenceGraph(graph, degraded=reader.lost or pruner.lost or not tops)


class _Reader:
    """Builds nodes on a stack, as the brackets say."""

    def __init__(self, text: str) -> None:
        matches = [match for match in _TOKEN.finditer(text) if match.lastgroup != "tag"]
        self._tokens = [(str(match.lastgroup), match.group()) for match in reversed(matches)]
        self._open: list[Node | None] = []  # None for a bracket that opened no node
        self._tops: list[Node] = []
        self._role = ""
        self._variables = Variables()
        self.defined: dict[str, Node] = {}
        self.lost = False

    def new(self, concept: str) -> Node:
        return self._variables.fresh(concept), [("/", concept)]

    def read(self) -> list[Node]:
        while self._tokens and len(self._open) < DEEPEST - 2:
            kind, text = self._tokens.pop()
            if kind == "open":
                self._node()
            elif kind in ("close", "role"):
                self.lost |= bool(self._role)
                self._role = _role(text) if kind == "role" else ""
                self._open = self._open[:-1] if kind == "close" else self._open
            elif kind != "slash":
                self._atom(kind, text)
        self.lost |= bool(self._tokens or self._role)
        return self._tops

    def _node(self) -> None:
        has_variable = self._ahead(1) == "symbol" and self._ahead(2) == "slash"
        label = self._tokens.pop()[1] if self._ahead(1) == "pointer" or has_variable else ""
        if self._ahead(1) == "slash":
            self._tokens.pop()
        node = self._concept()
        if node:
            self.defined.setdefault(label, node)  # a label that is defined twice keeps pointing at the first
            self._attach(node)
        elif label:
            self._attach(_Reference(label))
        self._open.append(node or self.defined.get(label or "none"))

    def _concept(self) -> Node | None:
        pieces = []
        while self._ahead(1) == "symbol":
            pieces.append(self._tokens.pop()[1].replace(" ", ""))
        return self.new("-".join(pieces)) if pieces else None

    def _atom(self, kind: str, text: str) -> None:
        if kind == "pointer" and (node := self._concept()):  # the opening bracket is missing
            self.defined.setdefault(text, node)
            self._attach(node)
            self._open.append(node)
        elif not self._role:
            self.lost = True
        elif kind == "literal":
            self._attach(_string(text, self._role))
        elif kind == "pointer" or _VARIABLE.fullmatch(text):
            self._attach(_Reference(text))
        elif _CONSTANT.fullmatch(text):
            self._attach(text)
        else:
            is_word = self._role.startswith((":op", ":value", ":wiki"))
            self._attach(_string(text, self._role) if is_word else self.new(text.replace(" ", "")))

    def _attach(self, target: Node | _Reference | str) -> None:
        """Under the innermost open node. After too many closing brackets, a role goes on from the last top."""
        role, self._role = self._role, ""
        parents = [node for node in self._open if node] or (self._tops if role else [])
        if parents:
            parents[-1][1].append((role or ":mod", target))
        elif isinstance(target, tuple):
            self._tops.append(target)
        else:
            self.lost = True

    def _ahead(self, distance: int) -> str:
        return self._tokens[-distance][0] if len(self._tokens) >= distance else ""


def _role(text: str) -> str:
    """
    >>> _role(": prep-with"), _role(":ARG0 -of"), _role(":ARG1-of-of")
    (':prep-with', ':ARG0-of', ':ARG1')
    """
    return ":mod" if "instance" in text else str(model.canonicalize_role(text.replace(" ", "")))


def _string(text: str, role: str) -> str:
    """A PENMAN string. SPRING writes the underscores of `:wiki` as spaces."""
    if text.startswith('"'):
        return text
    words = text.removeprefix("<lit>").removesuffix("</lit>").split()
    return quote(("_" if role == ":wiki" else " ").join(words))


class _Pruner:
    """Follows the references, and leaves out the branches that no graph can have."""

    def __init__(self, defined: dict[str, Node]) -> None:
        self._defined = defined
        self._triples: set[tuple[str, str, str]] = set()
        self.lost = False

    def pruned(self, node: Node) -> Node:
        variable, (concept, *branches) = node
        kept: list[Branch] = [concept]
        for role, target in branches:
            if isinstance(target, tuple):
                self._is_new(variable, role, target[0])
                kept.append((role, self.pruned(target)))
            elif (atom := self._atom(node, role, target)) and self._is_new(variable, role, atom):
                kept.append((role, atom))
        return variable, kept

    def _atom(self, node: Node, role: str, target: _Reference | str) -> str | None:
        if isinstance(target, str) and not model.is_role_inverted(role):
            return target
        if isinstance(target, _Reference) and self._defined.get(target.label, node) is not node:
            return str(self._defined[target.label][0])
        self.lost = True
        return None

    def _is_new(self, source: str, role: str, target: str) -> bool:
        """A model that loops writes the same edge again and again."""
        triple = model.deinvert((source, role, target))
        is_new = triple not in self._triples
        self._triples.add(triple)
        return is_new
