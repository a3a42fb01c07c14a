"""A claim against a collection."""

from collections.abc import Iterable

from hopstone.query.scope import EVERYTHING, Scope
from hopstone.query.search.index import Index
from hopstone.query.search.ranking import Query
from hopstone.query.verification import evidence, premises
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.weighing import Judgement, weigh
from hopstone.records import Finding, Quote
from hopstone.store import Store

_PASSAGES = 8


class Verifier:
    """Use it within one reading of the store."""

    def __init__(self, store: Store, scope: Scope = EVERYTHING) -> None:
        self._store, self._scope = store, scope

    def check(self, text: str) -> Finding:
        """The verdict of the whole scope on one statement."""
        claim = Claim(text)
        found = Query(self._store, Index(self._store, self._scope), text).ranked(_PASSAGES)
        candidates = premises.stored(self._store, (each.passage for each in found), claim)
        best = evidence.ranked(claim, candidates)
        if not best:
            return Finding(text, 0, len(text), "unsupported", 1.0)
        judged = weigh(claim, evidence.completed(claim, best[0], candidates))
        sure = max(judged.support, judged.contradiction)
        confidence = 1 - sure if judged.verdict == "unsupported" else sure
        quotes = self._quotes(judged)
        against = quotes if judged.verdict == "contradicted" else ()
        return Finding(text, 0, len(text), judged.verdict, round(confidence, 2), quotes, against, judged.note)

    def weigh(self, text: str, sentences: Iterable[int]) -> Judgement:
        """How far these sentences, read together, bear out one statement. Nothing else is searched."""
        claim, rows = Claim(text), set(sentences)
        around = premises.stored(self._store, self._store.graph.passages_of(rows), claim)
        return weigh(claim, [each for each in around if each.row in rows])

    def _quotes(self, judged: Judgement) -> tuple[Quote, ...]:
        quotes = self._store.texts.quotes(each.row for each in judged.premises)
        return tuple(dict.fromkeys(quotes[each.row] for each in judged.premises))
