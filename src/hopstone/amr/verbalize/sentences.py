"""Whole sentences, with their capitals and punctuation."""

import re
from collections.abc import Sequence

import penman

from hopstone.amr import codec
from hopstone.amr.verbalize import clauses, nouns
from hopstone.amr.verbalize.rewrites import rewrite
from hopstone.amr.verbalize.shapes import is_coordination, is_event, is_unknown
from hopstone.amr.verbalize.speaker import Case, Form, Speaker, join
from hopstone.amr.verbalize.tree import Node, plant, walk
from hopstone.errors import InputError

_TIDYING = [(r" +,", ","), (r",+", ","), (r"^, *|, *$", ""), (r",(?='s\b)", ""), (r"\bcan not\b", "cannot")]


def verbalize(graph: penman.Graph | str) -> str:
    """English for an AMR graph or part of one. The graph's metadata is not read.

    A graph whose top is a thing gives a noun phrase. Raises `ParseError` if the text is not PENMAN.

    >>> verbalize('(b / bear-02 :ARG1 (p / person :name (n / name :op1 "Ada")) :time (d / date-entity :year 1851))')
    'Ada was born in 1851.'
    """
    tops = plant(codec.decode(graph) if isinstance(graph, str) else graph)
    rewrite(tops)
    speaker = _English(walk(tops))
    try:
        return join(*(speaker.sentence(top.current) for top in tops))
    except RecursionError:
        raise InputError("The graph is nested too deeply to be said as a sentence. Split it.") from None


class _English(Speaker):
    def phrase(self, node: Node, case: Case = "object", article: str = "the") -> str:
        return nouns.phrase(self, node, case, article)

    def clause(self, node: Node, form: Form = "finite", understood: Sequence[Node | None] = ()) -> str:
        return clauses.clause(self, node, form, understood)

    def sentence(self, node: Node) -> str:
        if node.concept == "amr-empty":
            return ""
        if node.concept == "multi-sentence" and node not in self.said:
            self.said.add(node)
            return join(*(self.sentence(member) for member in node.operands))
        mark = self._mark(node)
        with self.scope():
            self.subject = None
            text = self.clause(node, "main") if is_event(node) else self._fragment(node)
        for pattern, replacement in _TIDYING:
            text = re.sub(pattern, replacement, text)
        return text[:1].upper() + text[1:] + ("" if text.endswith((mark, ".”", "?”", "!”")) or not text else mark)

    def _fragment(self, node: Node) -> str:
        opening = node.concept if is_coordination(node) and len(node.operands) == 1 else ""
        return join(opening, self.phrase(node, "subject", "a"))

    def _mark(self, node: Node) -> str:
        if any(each.mood == "question" or is_unknown(each) for each in walk([node]) if each not in self.said):
            return "?"
        return "!" if node.mood == "exclamation" else "."
