"""Putting the analysis of a part of a document into the offsets and numbers of the whole."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hopstone.records.analysis import Alignment, EventRecord, MentionRecord, SentenceRecord, Statement


@dataclass(frozen=True)
class Relocation:
    """What becomes of a span, and of the number of a referent, a sentence and a block."""

    span: Callable[[int, int], tuple[int, int]]
    referent: Callable[[int], int]
    position: Callable[[int], int]
    block: Callable[[int], int]

    def sentence(self, old: SentenceRecord) -> SentenceRecord:
        return SentenceRecord(
            *self.span(old.start, old.end),
            self.block(old.block),
            [MentionRecord(*self.span(m.start, m.end), m.form, self.referent(m.referent)) for m in old.mentions],
            [*map(self._statement, old.statements)],
            old.graph,
            {variable: self._node(*node) for variable, node in old.nodes.items()},
            old.degraded,
            self._if_any(old.speaker),
            tuple(map(self._event, old.events)),
        )

    def _statement(self, old: Statement) -> Statement:
        head, tail, also = self.referent(old.head), self.referent(old.tail), tuple(map(self.position, old.also))
        return replace(old, head=head, tail=tail, also=also, source=self._if_any(old.source))

    def _event(self, old: EventRecord) -> EventRecord:
        start, end = self.span(old.start, old.end)
        return replace(old, start=start, end=end, clause=self.span(*old.clause), source=self._if_any(old.source))

    def _node(self, start: int | None, end: int | None, referent: int | None) -> Alignment:
        if start is not None and end is not None:
            start, end = self.span(start, end)
        return start, end, self._if_any(referent)

    def _if_any(self, referent: int | None) -> int | None:
        return None if referent is None else self.referent(referent)
