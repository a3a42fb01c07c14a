"""Choosing, of many sentences, the few that a claim is weighed against."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hopstone.models.reader import LARGE, reader
from hopstone.models.reranker import reranker
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.premises import Pointer, Premise

_RERANKED = 4  # sentences
JOINED = 3  # sentences that are read together, at most
_LACKING = 3  # terms
_POINTERS = 3  # in a passage


def ranked(claim: Claim, premises: Sequence[Premise]) -> list[Premise]:
    """The sentences that share most with a claim, a rare word counting for more, in the reranker's order."""
    counts = Counter(term for premise in premises for term in premise.terms & claim.terms)
    rarity = {term: math.log(1 + len(premises) / count) for term, count in counts.items()}

    def shared(premise: Premise) -> float:
        own, near = premise.terms & claim.terms, premise.context & rarity.keys()
        return math.fsum(map(rarity.__getitem__, own)) + math.fsum(map(rarity.__getitem__, near)) / 10

    best = sorted(premises, key=shared, reverse=True)[:_RERANKED]
    return sorted(best, key=lambda each: -reranker().score(claim.text, each.text)) if len(best) > 1 else best


def pointed(question: str, passages: Iterable[int], premises: Sequence[Premise]) -> list[Premise]:
    """The sentences, with the reader's pointers into some passages.

    Asked "Was he well?", it points at "I am in good health", which shares no word with the question.
    """
    pointers: dict[Premise, Pointer] = {}
    for passage in dict.fromkeys(passages):
        own = [each for each in premises if each.passage == passage]
        text, ends = " ".join(each.text for each in own), list(itertools.accumulate(len(each.text) + 1 for each in own))
        for found in reader(LARGE).scan(question, text).best(_POINTERS):
            pointers.setdefault(
                own[bisect.bisect(ends, found.end)], Pointer(text[found.start : found.end], found.margin)
            )
    return [replace(each, pointer=pointers.get(each)) for each in premises]


def completed(claim: Claim, first: Premise, premises: Sequence[Premise]) -> list[Premise]:
    """A sentence, and those that supply what it lacks.

    An entailment model will take a word from anywhere. So each must share an entity with those before it or, in the
    same document, a term of the claim. Only a line with no full stop, such as a dateline, need not. And a bare
    figure is taken from no other document, where it is some other event's.
    """
    chosen, lacking = [first], claim.terms - first.terms
    alike = (each for each in premises if each.is_of_the_same(first) and not each.is_of_others_than(first))
    others = [each for each in alike if not each.namesakes]

    def gain(premise: Premise) -> tuple[int, int, float]:
        is_near = premise.place[0] == first.place[0]
        is_linked = any(premise.entities & each.entities for each in chosen) or (
            is_near and bool(premise.terms & (claim.terms - lacking) or premise.text[-1:] not in '.!?"”')
        )
        is_linked &= is_near or not premise.terms & claim.terms <= claim.numbers
        distance = abs(premise.place[1] - first.place[1]) if is_near else math.inf
        return len(premise.terms & lacking) * is_linked, len(premise.terms & claim.terms), -distance

    while len(chosen) < JOINED and others and gain(best := max(others, key=gain))[0]:
        chosen.append(best)
        lacking -= best.terms
    return chosen


def on_the_matter(claim: Claim, premises: Sequence[Premise]) -> list[Premise]:
    """Those that could contradict a claim: they have most of its terms, and lack no more than a name or a figure."""
    lacking = {premise: len(claim.terms - premise.terms) for premise in premises}
    near = (each for each, count in lacking.items() if count <= min(_LACKING, len(claim.terms) / 2))
    return sorted(near, key=lacking.__getitem__)[:_RERANKED]


def nearest(claim: Claim, premises: Sequence[Premise]) -> Sequence[Premise]:
    """The sentences that fell short of supporting a claim, unless they share only its subject with it."""
    return premises if any(each.terms & (claim.terms - claim.subject) for each in premises) else ()
