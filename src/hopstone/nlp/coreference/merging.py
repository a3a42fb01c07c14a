"""Whether a whole chain with no name is somebody who has one.

A story may follow "the young man" for a page before it calls him Archer. No one link shows that, but the two chains
do: they never meet in a clause or talk to each other, and each has come close to taking the other's pronouns.
"""

import itertools
from collections.abc import Iterable, Iterator

from hopstone.english import words
from hopstone.english.names import differ
from hopstone.nlp.coreference import syntax
from hopstone.nlp.coreference.chains import Candidate, Chain
from hopstone.nlp.coreference.features import bits, fifths
from hopstone.nlp.coreference.markables import Markable

_MOST, _FARTHEST = 6, 4000  # candidates, and characters
_LOOKED_AT = 60  # of a chain's markables, the latest


def named_candidates(chain: Chain, others: Iterable[Chain]) -> list[Candidate]:
    """The named people nearest to a chain, each by the markable that is nearest."""
    named = (each for each in others if each.markables and each.is_person and not each.referent.is_nameless)
    named = (each for each in named if each.narrated is None or not chain.narrates)
    nearest = [(*_nearest(chain, each), each) for each in named if not differ(each.gender, chain.gender)]
    nearest.sort(key=lambda found: found[0])
    return [Candidate(other, markable) for gap, markable, other in nearest[:_MOST] if gap <= _FARTHEST]


def of_mergers(chain: Chain, candidates: list[Candidate]) -> list[list[str]]:
    """The features of each candidate, and last of the chain's staying nameless."""
    own = list(_of_nameless(chain))
    by_prominence = sorted((other for other, _ in candidates), key=lambda other: -other.prominence)
    rows = [
        [f"nearness={rank}", f"standing={min(by_prominence.index(other), 3)}", *_of_pair(chain, other)]
        for rank, (other, _) in enumerate(candidates)
    ]
    return [*rows, ["nobody", *own]]


def _of_nameless(chain: Chain) -> Iterator[str]:
    first = chain.markables[0]
    yield f"size={bits(len(chain.markables), 5)}"
    yield f"opens with {first.type}, definite={first.is_definite}, sure={fifths(first.confidence)}"
    yield from (f"with {type_}" for type_ in chain.types)
    yield from {f"called anybody={noun in words('anybody')}, kin={noun in words('kin')}" for noun in chain.nouns}


def _of_pair(chain: Chain, other: Chain) -> Iterator[str]:
    ours, theirs = chain.markables[-_LOOKED_AT:], other.markables[-_LOOKED_AT:]
    together = sorted([*ours, *theirs], key=lambda each: each.start)
    meetings = [pair for pair in itertools.pairwise(together) if pair[0].referent is not pair[1].referent]
    yield f"gap={bits(_nearest(chain, other)[0], 12)}"
    yield f"their size={bits(len(other.markables), 6)}, narrated={other.narrated is not None}"
    yield f"named first={theirs[0].start < ours[0].start}, named last={theirs[-1].start > ours[-1].start}"
    yield f"switches={bits(len(meetings), 4)}"
    yield f"genders known={bool(chain.gender)}, {bool(other.gender)}, kind={other.referent.kind}"
    yield f"same noun={any(map(other.is_called, chain.nouns))}"
    yield f"one owns the other={other.referent in chain.nouns.values() or chain.referent in other.nouns.values()}"
    for side, markables, rival in (("ours", ours, other), ("theirs", theirs, chain)):
        chances = [each.rivals.get(rival.referent, 0.0) for each in markables]
        yield f"{side} nearly went, at most {int(10 * max(chances))}"
        yield f"{side} nearly went, in all {bits(int(8 * sum(chances)), 6)}"
    yield from sorted({feature for one, next_one in meetings for feature in _of_meeting(one, next_one)})


def _of_meeting(one: Markable, other: Markable) -> Iterator[str]:
    """Two markables in a row, one from each chain."""
    types = {one.type, other.type}
    if "quotation" in types or "I" in types:
        spoken = other if one.type in ("quotation", "I") else one
        is_addressed = spoken.type == "you" or syntax.is_vocative(spoken.span)
        part = "speech" if types <= {"quotation", "I"} else "address" if is_addressed else "mention"
        paragraphs = min(other.sentence.block - one.sentence.block, 2)
        yield f"{part} beside speech, in it={one.quotation is other.quotation}, {paragraphs} paragraphs on"
    elif one.sentence is other.sentence:
        yield "in one sentence"
        yield from syntax.binding(one.head, other.head)
    elif other.sentence.index == one.sentence.index + 1:
        yield f"{syntax.role(one.head)}, and next {other.type} as {syntax.role(other.head)}"


def _nearest(chain: Chain, other: Chain) -> tuple[int, Markable]:
    together = sorted([*chain.markables[-_LOOKED_AT:], *other.markables[-_LOOKED_AT:]], key=lambda each: each.start)
    pairs = (pair for pair in itertools.pairwise(together) if pair[0].referent is not pair[1].referent)
    one, next_one = min(pairs, key=lambda pair: pair[1].start - pair[0].start)
    return next_one.start - one.start, one if one.referent is other.referent else next_one
