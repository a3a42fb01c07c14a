"""The tree that the parser rewrites, step by step, from dependency syntax into AMR.

A node starts as a token. Rules fuse nodes ("New York"), drop them ("the"), and wrap them in new ones ("can go"
becomes `possible-01` over `go-02`), until each has a concept and a role. A second edge into a node is a *trace*: a
leaf that points at its antecedent. So "She wants to sing" stays a tree until it is written out:

    want-01
    ├─ :ARG0 she ◀──────┐
    └─ :ARG1 sing-01    │
             └─ :ARG0 trace
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from hopstone.amr.notation import is_frame

if TYPE_CHECKING:
    from spacy.tokens import Span

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A word on its way to becoming a concept."""

    start: int = 0
    end: int = 0
    text: str = ""
    lemma: str = ""
    tag: str = ""
    pos: str = ""
    dep: str = ""
    entity: str = ""  # spaCy's label
    vector: int = -1  # a row of spaCy's word vectors
    concept: str = ""
    role: str = ""  # of the edge from the head; empty until a rule or the role model fills it
    kind: str = ""  # an anchor's kind, or "quantity", "age", "ordinal", "pronoun", "unknown"
    case: str = ""  # the preposition or subordinator that introduced it
    name: str = ""
    constant: bool = False
    referent: int | None = None
    antecedent: "Node | None" = None
    marks: frozenset[str] = frozenset()  # what its function words said: "passive", "the", "not", "can", "?"
    children: list["Node"] = field(default_factory=list)
    attached: bool = False
    head: "Node" = field(init=False)

    def __post_init__(self) -> None:
        self.head = self

    @property
    def is_frame(self) -> bool:
        return is_frame(self.concept) and not self.constant

    @property
    def is_root(self) -> bool:
        return self.head.head is self.head

    @property
    def subject(self) -> "Node | None":
        return self.child(*SUBJECTS)

    def child(self, *deps: str) -> "Node | None":
        """The first child with one of these dependency labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def having(self, *deps: str) -> list["Node"]:
        """All the children with one of these dependency labels."""
        return [child for child in self.children if child.dep in deps]

    def modifier(self, lemmas: Iterable[str]) -> "Node | None":
        """The first child with one of these lemmas."""
        for child in self.children:
            if child.lemma in lemmas:
                return child
        return None

    def descendants(self) -> list["Node"]:
        """Everything below, heads before their children."""
        nodes = self.children[:]
        for node in nodes:
            nodes += node.children
        return nodes

    def ancestors(self) -> list["Node"]:
        """Everything above, nearest first, ending with the top."""
        nodes, node = [], self
        while node.head is not node:
            node = node.head
            nodes.append(node)
        return nodes

    def resolve(self) -> "Node":
        """The node that this one stands for: itself, unless it is a trace."""
        node = self
        while node.antecedent:
            node = node.antecedent
        return node

    def corefer(self, other: "Node") -> None:
        """Become a trace of `other`, which gains this node's children when the graph is written."""
        mine, theirs = self.resolve(), other.resolve()
        if mine is not theirs and not mine.constant and not theirs.constant:
            mine.antecedent = theirs

    def mark(self, *marks: str) -> None:
        self.marks = self.marks.union(marks)

    def adopt(self, child: "Node", dep: str = "", role: str = "") -> "Node":
        """Move `child`, with its subtree, under this node."""
        child.detach()
        child.head, child.attached = self, True
        child.dep, child.role = dep or child.dep, role or child.role
        self.children.append(child)
        return child

    def add(self, role: str, concept: str) -> "Node":
        """A new child that comes from the same words."""
        return self.adopt(Node(self.start, self.end, concept=concept), role=role)

    def set(self, role: str, value: object) -> None:
        """A new attribute, such as `:polarity -`."""
        self.add(role, str(value)).constant = True

    def trace(self, antecedent: "Node", dep: str, role: str = "") -> "Node":
        """A new child that stands for `antecedent`."""
        return self.adopt(Node(antecedent.start, antecedent.end, antecedent=antecedent), dep, role)

    def detach(self) -> None:
        """Leave the tree, subtree and all."""
        if self.attached:
            self.head.children.remove(self)
            self.head, self.attached = self, False

    def drop(self) -> None:
        """Leave the tree, handing the children to the head."""
        for child in self.children[:]:
            self.head.adopt(child)
        self.detach()

    def give_place(self, other: "Node") -> None:
        """Leave the tree, subtree and all, and let `other` hang where this node hung."""
        other.detach()
        siblings = self.head.children
        siblings[siblings.index(self)] = other
        other.head, other.attached = self.head, True
        other.dep, other.role, other.case = self.dep, self.role, self.case
        self.head, self.attached = self, False

    def promote(self, heir: "Node") -> None:
        """Hand this node's place, marks and other children to `heir`, one of its descendants."""
        self.give_place(heir)
        heir.marks |= self.marks
        for child in self.children[:]:
            heir.adopt(child)
        self.antecedent = heir

    def wrap(self, concept: str, role: str) -> "Node":
        """Put a new concept in this node's place, with this node as its `role`."""
        outer = Node(self.start, self.end, self.text, self.lemma, self.tag, self.pos, vector=self.vector)
        outer.concept, outer.kind = concept, self.kind
        self.give_place(outer)
        outer.adopt(self, "wrapped", role)
        self.case = ""
        return outer


Rule = Callable[[Node], None]


def rewrite(top: Node, rules: Iterable[Rule]) -> None:
    """Offer every node to each rule in turn, heads first."""
    for rule in rules:
        for node in top.descendants():
            if node.attached:
                rule(node)


def plant(sentence: "Span") -> tuple[Node, list[Node]]:
    """A node a token, in order, and a wordless top from which the sentence's roots hang."""
    rows = sentence.doc.vocab.vectors.key2row
    top, words, heads = Node(dep="top"), [], []
    for token in sentence:
        text, start = token.text, token.idx
        lemma = (token.lemma_ or text).lower()
        vector = rows.get(token.orth, -1)
        words.append(
            Node(start, start + len(text), text, lemma, token.tag_, token.pos_, token.dep_, token.ent_type_, vector)
        )
        heads.append(token.head.i - sentence.start)
    for place, (word, head) in enumerate(zip(words, heads, strict=True)):
        (words[head] if head != place and 0 <= head < len(words) else top).adopt(word)
    return top, words


def fuse(words: Sequence[Node]) -> Node:
    """Make one node of adjacent words, however the parse cuts across them: the highest absorbs the rest."""
    live = [word for word in words if word.attached]
    keeper = live[0] if len(live) == 1 else min(reversed(live), key=lambda word: len(word.ancestors()))
    for word in live:
        if word is not keeper:
            for child in word.children[:]:
                keeper.adopt(child)
            word.detach()
    keeper.start, keeper.end, keeper.text = words[0].start, words[-1].end, spell(live)
    return keeper


def spell(words: Sequence[Node]) -> str:
    """The words' text, with a space wherever the sentence has a gap."""
    pieces = [words[0].text]
    for before, word in pairwise(words):
        pieces.append(" " + word.text if word.start > before.end else word.text)
    return "".join(pieces)


def covering(words: Sequence[Node], start: int, end: int) -> list[Node]:
    """The words that overlap these characters."""
    return [word for word in words if word.start < end and start < word.end]
