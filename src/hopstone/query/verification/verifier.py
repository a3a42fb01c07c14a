"""A claim against a collection."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hopstone.query.scope import EVERYTHING, Scope
from hopstone.query.search.index import Index
from hopstone.query.search.ranking import Query
from hopstone.query.verification import evidence, premises
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.weighing import LIKELY, Dissent, Judgement, dissent, support
from hopstone.records import Entity, Finding, Quote
from hopstone.records.findings import Verdict
from hopstone.store import Store

_PASSAGES = 8


class Verifier:
    """Use it within one reading of the store.

    Verifiers that share a dictionary of `bearers` keep to one person for each full name: the first that they support.
    """

    def __init__(self, store: Store, scope: Scope = EVERYTHING, bearers: dict[str, str] | None = None) -> None:
        self._store, self._scope, self._bearers = store, scope, bearers

    def check(self, text: str) -> Finding:
        """The verdict of the whole scope on one statement."""
        return self.decide(Claim(text))[0]

    def decide(self, claim: Claim) -> tuple[Finding, Entity | None]:
        """Also the speaker, if a question is answered by someone's quoted words."""
        candidates = self.candidates(claim)
        readings = self.readings(claim, candidates)
        if not readings:
            return self._finding(claim.text, "unsupported", 1.0), None
        judged, doubted = max(readings, key=lambda each: each.support), max(readings, key=lambda each: each.denial or 0)
        against = dissent(claim, evidence.on_the_matter(claim, candidates))
        if (denial := doubted.denial or 0) > max(LIKELY, judged.support):
            stated = [each for each in against if each.premise.row == doubted.premises[0].row]
            note = stated[0].note if stated else None
            against = [Dissent(denial, each, note, False) for each in doubted.premises] + against
            judged = replace(doubted, support=0.0)
        finding = self._verdict(claim, judged, against)
        deciding = against[0].premise if finding.verdict == "contradicted" else judged.premises[0]
        return finding, deciding.speaker

    def _verdict(self, claim: Claim, judged: Judgement, against: list[Dissent]) -> Finding:
        text = claim.text
        if judged.support > LIKELY:
            first, rows = judged.premises[0], {each.row for each in judged.premises}
            against = [
                each
                for each in against
                if each.premise.row not in rows and each.premise.is_of_the_same(first) and not each.may_recur
            ]
            if not against:
                if self._bearers is not None:
                    self._bearers |= {name: id for name, id in first.bearers.items() if not claim.names[name].is_single}
                return self._finding(text, "supported", judged.support, judged.premises)
        if not against:
            nearest = evidence.nearest(claim, judged.premises)
            return self._finding(
                text, "unsupported", 1 - judged.support, nearest, note=judged.note if nearest else None
            )
        opposed, (sure, note) = [each.premise for each in against], (against[0].probability, against[0].note)
        if judged.support > LIKELY:
            return self._finding(text, "disputed", min(sure, judged.support), judged.premises, opposed, note)
        return self._finding(text, "contradicted", sure, (), opposed, note)

    def weigh(self, text: str, sentences: Iterable[int]) -> Judgement:
        """How far these sentences, read together, bear out one statement. Nothing else is searched."""
        claim, rows = Claim(text), set(sentences)
        around = premises.stored(self._store, self._store.graph.passages_of(rows), claim)
        chosen = sorted((each for each in around if each.row in rows), key=lambda each: -len(each.terms & claim.terms))
        return support(claim, chosen)

    def candidates(self, claim: Claim) -> list[Premise]:
        """The sentences of the passages that bear most on a claim, best first. Their context is their segment's."""
        found = Query(self._store, Index(self._store, self._scope), claim.text).ranked(_PASSAGES)
        passages = [each.passage for each in found]
        sentences = sorted(premises.stored(self._store, passages, claim), key=lambda each: passages.index(each.passage))
        contexts: dict[int, frozenset[str]] = defaultdict(frozenset)
        for each in sentences:
            contexts[each.place[0]] |= each.context & claim.terms
        return [replace(each, context=contexts[each.place[0]], namesakes=self._namesakes(each)) for each in sentences]

    def _namesakes(self, premise: Premise) -> dict[str, str]:
        meant = self._bearers or {}
        others = {name: f"another {name}" for name, id in premise.bearers.items() if meant.get(name, id) != id}
        return {**premise.namesakes, **others}

    def readings(self, claim: Claim, candidates: Sequence[Premise]) -> list[Judgement]:
        """The best sentence is read with whatever completes it. Failing that, its nearest rival is read alone.

        For a question, the best sentence is also read alone, and so is the one at which the reader points.
        """
        best = evidence.ranked(claim, candidates)
        if not best:
            return []
        if claim.question:
            marked = evidence.pointed(claim.question, (best[0].passage, candidates[0].passage), candidates)
            first = marked[candidates.index(best[0])]
            pointed = max(marked, key=lambda each: each.pointer.margin if each.pointer else -math.inf)
            ways = (pointed,), (first,), tuple(evidence.completed(claim, first, marked))
            return [support(claim, each) for each in dict.fromkeys(ways)]
        found = [support(claim, evidence.completed(claim, best[0], candidates))]
        held = len(claim.terms & best[0].terms)
        rivals = (each for each in best if each not in found[0].premises and len(claim.terms & each.terms) >= held)
        if found[0].support <= LIKELY and (rival := next(rivals, None)):
            found.append(support(claim, [rival]))
        return found

    def _finding(
        self,
        text: str,
        verdict: Verdict,
        confidence: float,
        cited: Sequence[Premise] = (),
        opposed: Sequence[Premise] = (),
        note: str | None = None,
    ) -> Finding:
        against = self._quotes(opposed)
        quotes = tuple(dict.fromkeys(self._quotes(cited) + against))
        note = " ".join(filter(None, (note, self._scope.note if verdict == "unsupported" else None))) or None
        return Finding(text, 0, len(text), verdict, round(min(confidence, 0.99), 2), quotes, against, note)

    def _quotes(self, cited: Sequence[Premise]) -> tuple[Quote, ...]:
        quotes = self._store.texts.quotes(each.row for each in cited)
        return tuple(dict.fromkeys(quotes[each.row] for each in cited))
