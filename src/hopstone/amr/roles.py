"""Choosing each edge's role: is this "to Leeds" an `:ARG2`, an `:ARG4` or a `:destination`?

A classifier scores the roles from the syntactic slot, the two words, and what PropBank says of the head's frame. A
frame gets only the numbered roles that it defines, and each of them once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from hopstone.amr.classifier import Classifier, Floats, embed
from hopstone.amr.notation import inverse
from hopstone.amr.tree import SUBJECTS, Node

NO_ROLE = "none"  # for a guessed argument that the frame does not have
Frames = Mapping[str, Sequence[str]]  # "give-01": its numbered roles ("012"), then its traits ("2GOL", "give-13.1")

_UNLISTED_FRAME = ("012", "unlisted")
_NOT_A_FRAME = ("", "plain")
_FORBIDDEN = -1e4


@dataclass(frozen=True)
class RoleModel:
    classifier: Classifier
    frames: Frames
    _masks: dict[tuple[str, str, bool], Floats] = field(default_factory=dict)

    def label(self, top: Node, vectors: Floats) -> None:
        """Give a role to every edge that no rule has given one."""
        nodes = open_edges(top)
        if not nodes:
            return
        words = embed(vectors, [node.resolve().vector for node in nodes])
        scores = self.classifier.scores([features(node, self.frames) for node in nodes], words)
        scores += [self._mask(node) for node in nodes]
        best = scores.argmax(axis=1).tolist()
        for place in np.argsort(-scores.max(axis=1), kind="stable").tolist():
            node, label = nodes[place], best[place]
            while _is_taken(self.classifier.labels[label], node.head):
                scores[place, label] = 2 * _FORBIDDEN
                label = int(scores[place].argmax())
            node.role = self.classifier.labels[label]
        for node in nodes:
            if node.role == NO_ROLE:
                node.drop()

    def _mask(self, node: Node) -> Floats:
        key = constraints(node, self.frames)
        if key not in self._masks:
            penalties = [0 if is_allowed(label, *key) else _FORBIDDEN for label in self.classifier.labels]
            self._masks[key] = np.array(penalties, np.float32)
        return self._masks[key]


def open_edges(top: Node) -> list[Node]:
    return [node for node in top.descendants() if not node.role and node.head is not top]


def _frame(node: Node, frames: Frames) -> Sequence[str]:
    return frames.get(node.concept, _UNLISTED_FRAME) if node.is_frame else _NOT_A_FRAME


def constraints(node: Node, frames: Frames) -> tuple[str, str, bool]:
    """The numbered roles of the edge's head and of its dependent, and whether the edge may be left out."""
    return _frame(node.head.resolve(), frames)[0], _frame(node.resolve(), frames)[0], "optional" in node.marks


def is_allowed(role: str, of_head: str, of_dependent: str, optional: bool) -> bool:
    """
    >>> is_allowed(":ARG2", "01", "", False), is_allowed(":ARG1-of", "", "1", False)
    (False, True)
    """
    if role.startswith(":ARG") and " " not in role:
        return role[4] in (of_dependent if role.endswith("-of") else of_head)
    return optional or role != NO_ROLE


def _is_taken(role: str, head: Node) -> bool:
    if len(role) != len(":ARG0") or not role.startswith(":ARG"):
        return False
    return inverse(role) == head.role or any(child.role == role for child in head.children)


def _slot(node: Node) -> str:
    head = node.head
    if node.dep in SUBJECTS:
        voice = "passive" if "passive" in head.marks else "active" if head.pos == "VERB" else head.pos
        return f"{'csubj' if node.dep[0] == 'c' else 'subj'} {voice}"
    case = node.case or ("to" if "to" in node.marks else "")
    return f"{node.dep} {case}{' passive' if 'passive' in head.marks and case in ('', 'by') else ''}"


def features(node: Node, frames: Frames) -> list[str]:
    """The description of an edge that the classifier sees."""
    word, head, slot = node.resolve(), node.head, _slot(node)
    concept = head.resolve().concept
    traits = _frame(head.resolve(), frames)
    category = word.kind or word.pos
    shape = f"{slot}|{head.pos}{traits[0] and '+'}"
    is_transitive = head.child("dobj", "ccomp", "xcomp") is not None
    found = [
        slot,
        shape,
        f"{shape}|{category}",
        f"{shape}|{word.tag}{'+' if word.is_frame else ''}{'<' if node.start < head.start else '>'}",
        f"{slot}|{traits[0]}|{is_transitive}",
        f"{slot}|is {word.concept}",
        f"{node.dep}|{category}",
        f"{head.pos}|is {word.concept}",
        f"{slot}|of {concept}",
        f"{slot}|of {concept}|{is_transitive}",
        f"{slot}|of {concept}|{category}",
        f"{node.dep}|of {concept}",
    ]
    found += [f"{slot}|{trait}" for trait in traits[1:]]
    if "optional" in node.marks:
        guess = f"guess {head.dep} {head.case} {head.pos}"
        found += ("guess", guess, f"{guess}|{category}", f"guess under {head.head.concept}", f"guess {concept}")
    elif node.dep in SUBJECTS:
        found += [f"{slot}|{head.tag}|{head.dep}", *(f"{slot}|{mark}" for mark in head.marks if " " in mark)]
        found += [f"{slot}|{trait}|{is_transitive}" for trait in traits[1:3]]
    elif word.is_frame:
        found.append(f"{slot}|has {_frame(word, frames)[0]}")
    return found
