"""The stretch of a document that the relation model reads at once, and the pairs of mentions that it weighs.

A window is a few passages, so a book costs as much for each page as a letter does.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.passages import Passage
from hopstone.nlp.sentences import Sentence

_TOKENS, _REFERENTS = 480, 44  # at most, unless one passage has more
_MOST_REFERENTS = 90  # the rest of a passage that is nothing but names goes unread
_LINKS_A_PAIR = 4
_FARTHEST = 24  # mentions between two in one sentence; beyond this their syntax is not looked at


@dataclass(frozen=True)
class Link:
    """Two mentions of different referents, in the order of the text.

    The `path` is the way from one to the other through the dependency tree, both included. It is empty if they are
    in different sentences.
    """

    first: Mention
    second: Mention
    between: int  # other mentions
    path: list[Token]


class Window:
    """Some consecutive sentences, with their `mentions` in order and their `referents` by first mention."""

    def __init__(self, discourse: Discourse, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        mentions = list(_mentions(discourse, sentences))
        referents = list(dict.fromkeys(mention.referent for mention in mentions))[:_MOST_REFERENTS]
        self.referents = {referent: number for number, referent in enumerate(referents)}
        self.mentions = [mention for mention in mentions if mention.referent in self.referents]
        starts = itertools.accumulate((len(sentence.span) for sentence in sentences), initial=0)
        self._shifts = {each: start - each.span.start for each, start in zip(sentences, starts, strict=False)}

    def position(self, sentence: Sentence, index: int) -> int:
        """How many of the window's tokens precede the one with this index in its spaCy `Doc`."""
        return self._shifts[sentence] + index

    @functools.cached_property
    def links(self) -> list[Link]:
        """For each two referents, their nearest mentions within sentences, or else their nearest of all."""
        spots: dict[Referent, list[int]] = defaultdict(list)
        for spot, mention in enumerate(self.mentions):
            spots[mention.referent].append(spot)
        pairs = (pair for pair in itertools.combinations(spots, 2) if not (pair[0].is_value and pair[1].is_value))
        return [link for one, other in pairs for link in self._nearest(spots[one], spots[other])]

    @functools.cached_property
    def readings(self) -> dict[tuple[Referent, Referent], list[tuple[int, int]]]:
        """For a head and a tail, the number of each of their links, with 0 if the head comes first in it and else 1."""
        found = defaultdict(list)
        for number, link in enumerate(self.links):
            found[link.first.referent, link.second.referent].append((number, 0))
            found[link.second.referent, link.first.referent].append((number, 1))
        return found

    def _nearest(self, ones: list[int], others: list[int]) -> list[Link]:
        spots = sorted(ones + others)
        mentions = self.mentions
        neighbours = sorted(
            (mentions[b].sentence.index - mentions[a].sentence.index, b - a, a, b)
            for a, b in itertools.pairwise(spots)
            if mentions[a].referent is not mentions[b].referent
        )
        chosen = [pair for pair in neighbours[:_LINKS_A_PAIR] if pair[0] == 0] or neighbours[:1]
        return [
            Link(mentions[a], mentions[b], gap - 1, [] if apart or gap > _FARTHEST else _path(mentions[a], mentions[b]))
            for apart, gap, a, b in chosen
        ]


def windows(discourse: Discourse, passages: Iterable[Passage]) -> Iterator[tuple[list[Passage], Window]]:
    """Each passage is in exactly one window."""
    group: list[Passage] = []
    for passage in passages:
        if group and not _fits(discourse, _sentences([*group, passage])):
            yield group, Window(discourse, _sentences(group))
            group = []
        group.append(passage)
    yield group, Window(discourse, _sentences(group))


def _sentences(passages: list[Passage]) -> list[Sentence]:
    return [sentence for passage in passages for sentence in passage.sentences]


def _fits(discourse: Discourse, sentences: list[Sentence]) -> bool:
    referents = {mention.referent for mention in _mentions(discourse, sentences)}
    return sum(len(sentence.span) for sentence in sentences) <= _TOKENS and len(referents) <= _REFERENTS


def _mentions(discourse: Discourse, sentences: list[Sentence]) -> Iterator[Mention]:
    """No property that the model knows takes a number."""
    return (m for sentence in sentences for m in discourse.mentions(sentence) if m.referent.kind != "number")


def _path(first: Mention, second: Mention) -> list[Token]:
    up, down = [first.head, *first.head.ancestors], [second.head, *second.head.ancestors]
    if up[-1] != down[-1]:
        return []
    while len(up) > 1 and len(down) > 1 and up[-2].i == down[-2].i:
        del up[-1], down[-1]
    return up + down[-2::-1]
