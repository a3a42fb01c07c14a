"""Which gold mention a markable is. A corpus marks whole phrases, and Hopstone a name or a head."""

import bisect
from collections.abc import Iterator

from spacy.tokens import Span

from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.sentences import Sentence

_LONGEST = 400  # characters of a gold mention


class Alignment:
    def __init__(self, labelled: Labelled) -> None:
        self._labelled = labelled
        self._mentions = sorted(labelled.mentions, key=lambda gold: gold.start)
        self._known: dict[Markable, Gold | None] = {}

    def of(self, markable: Markable) -> Gold | None:
        if markable not in self._known:
            self._known[markable] = self._of(markable)
        return self._known[markable]

    def of_span(self, sentence: Sentence, span: Span) -> Gold | None:
        """The smallest around it, unless the span only qualifies another word there, as in "the king's son"."""
        head = sentence.places[span.root.i][0]
        for gold in sorted(self._around(head), key=lambda gold: gold.end - gold.start)[:1]:
            above = span.root.head
            is_inner = above.i != span.root.i and gold.start <= sentence.places[above.i][0] < gold.end
            is_most = 2 * len(span.text) > gold.end - gold.start
            if not is_inner or is_most or span.root.dep_ == "appos":
                return gold
        return None

    def _of(self, markable: Markable) -> Gold | None:
        if markable.type == "quotation" and markable.quotation:
            start, end = markable.start, markable.quotation.end
            spoken = (gold for gold in self._labelled.quotations if gold.start < end and start < gold.end)
            return next(spoken, None)
        if markable.type == "coordination":
            members = "+".join(sorted(gold.entity for each in markable.members if (gold := self.of(each))))
            if plural := next((gold for gold in self._mentions if gold.entity == members and "+" in members), None):
                return plural
            whole = (gold for gold in self._around(markable.start) if gold.end >= markable.end)
            return min((gold for gold in whole if gold.is_person), key=lambda gold: gold.end - gold.start, default=None)
        return self.of_span(markable.sentence, markable.span)

    def _around(self, offset: int) -> Iterator[Gold]:
        first, last = (
            bisect.bisect(self._mentions, at, key=lambda gold: gold.start) for at in (offset - _LONGEST, offset)
        )
        return (gold for gold in self._mentions[first:last] if offset < gold.end)
