"""Chains: the markables that have been given to each referent so far, and which chains an anaphor could join."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hopstone.english.names import differ, fold
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.discourse import Referent
from hopstone.nlp.mentions.descriptions import noun_gender, synonyms

_REMEMBERED = 120  # chains
_MOST = {"he": 9, "quotation": 8, "you": 7, "description": 7, "name": 4, "it": 5, "they": 4, "we": 3}  # chains
_REACH = {"it": 3, "they": 4, "we": 12, "name": 6}  # sentences; a person has no limit
_LATEST = 8  # markables of a chain that are looked at


@dataclass(eq=False)
class Chain:
    """`nouns` are the heads of its descriptions, each with its owner. `prominence` counts subjects and pronouns."""

    referent: Referent
    markables: list[Markable] = field(default_factory=list)
    types: Counter[str] = field(default_factory=Counter)
    nouns: dict[str, Referent | None] = field(default_factory=dict)
    genders: Counter[str] = field(default_factory=Counter)  # of its surer pronouns
    prominence: int = 0
    narrated: int | None = None  # the last sentence that mentions it outside quotations
    personhood: float = 0.5
    femininity: float = 0.5
    is_plural: bool = False

    @property
    def latest(self) -> list[Markable]:
        return self.markables[-_LATEST:]

    @property
    def is_person(self) -> bool:
        """Whether it may be one person."""
        referent = self.referent
        if referent.kind == "person":
            return not self.is_plural
        return referent.may_be_person and not referent.is_nameless and self.personhood > 0.04

    @property
    def gender(self) -> str:
        """As far as the text or a given name settles it. One pronoun may be a mistake, and one word a surname."""
        referent = self.referent
        said, times = next(iter(self.genders.most_common(1)), ("", 0))
        if referent.gender or referent.is_nameless:
            return referent.gender or said
        name = referent.parsed[0]
        return (name.usual_gender if name.given or referent.sure else "") or (said if times > 2 else "")

    @property
    def narrates(self) -> bool:
        """Whether it is the "I" outside quotations, who is nobody that the narration speaks of by name."""
        return bool(self.types["I"]) and any(each.type == "I" and not each.depth for each in self.markables)

    def is_called(self, noun: str) -> bool:
        """As the Widow Douglas is "the widow", and a steamer "the ship"."""
        titles = (word for spelling in self.referent.spellings for word in fold(spelling)[:-1])
        return not synonyms(noun).isdisjoint((*self.nouns, *self.referent.nouns, *titles))


class Candidate(NamedTuple):
    """A chain, and the markable through which an anaphor would join it. A title's or an author's may have none yet."""

    chain: Chain
    markable: Markable | None


class Chains:
    def __init__(self) -> None:
        self._chains: dict[Referent, Chain] = {}  # the last to grow comes last
        self._named: dict[Referent, Referent] = {}

    def current(self, referent: Referent) -> Referent:
        """Who a referent has turned out to be."""
        return self._named.get(referent, referent)

    def __getitem__(self, referent: Referent) -> Chain:
        referent = self.current(referent)
        if referent not in self._chains:
            self._chains[referent] = Chain(referent, is_plural=referent.kind == "group")
        return self._chains[referent]

    def __iter__(self) -> Iterator[Chain]:
        return iter(self._chains.values())

    def extend(self, referent: Referent, markable: Markable, owner: Referent | None = None) -> None:
        referent = self[referent].referent
        chain = self._chains[referent] = self._chains.pop(referent)
        markable.referent = referent
        chain.markables.append(markable)
        chain.types[markable.type] += 1
        chain.prominence += markable.type in ("he", "it") or markable.head.dep_.startswith("nsubj")
        chain.narrated = chain.narrated if markable.depth else markable.sentence.index
        if markable.type in ("name", "description"):
            share = 1 / (chain.types["name"] + chain.types["description"])
            chain.personhood += share * (markable.personhood - chain.personhood)
            chain.femininity += share * (markable.femininity - chain.femininity)
        if markable.type == "description":
            chain.nouns[markable.head.lemma_.lower()] = owner

    def merge(self, referent: Referent, nameless: Referent) -> None:
        """Somebody whom the text had not named turns out to be `referent`."""
        old = self._chains.pop(self[nameless].referent)
        self._named[nameless] = referent
        for mention in nameless.mentions:
            mention.referent = referent
        referent.mentions += nameless.mentions
        for markable in old.markables:
            self.extend(referent, markable)
        self[referent].markables.sort(key=lambda markable: markable.start)
        self[referent].nouns |= old.nouns
        self[referent].genders += old.genders
        referent.gender = referent.gender or nameless.gender
        referent.nouns |= nameless.nouns

    def recent(self) -> Iterator[Chain]:
        return itertools.islice(reversed(self._chains.values()), _REMEMBERED)

    def candidates(self, anaphor: Markable, always: list[Referent]) -> list[Chain]:
        """The latest chains that agree with an anaphor, the most prominent, and those that are `always` in mind."""
        earliest = anaphor.sentence.index - _REACH.get(anaphor.type, anaphor.sentence.index)
        near = (chain for chain in self.recent() if chain.markables and chain.markables[-1].sentence.index >= earliest)
        agreeing = [chain for chain in near if _agrees(anaphor, chain)]
        found, rest = agreeing[: _MOST[anaphor.type]], agreeing[_MOST[anaphor.type] :]
        if anaphor.type == "description":
            found += [chain for chain in rest if chain.is_called(anaphor.head.lemma_.lower())][:3]
        if anaphor.type in ("quotation", "you"):
            found += [chain for chain in rest if chain.types["quotation"]][:2]
        if anaphor.type in ("he", "quotation", "you", "description"):
            found += sorted(rest, key=lambda chain: -chain.prominence)[:2]
        found += [self[referent] for referent in always if _agrees(anaphor, self[referent])]
        return list(dict.fromkeys(found))


def antecedents(anaphor: Markable, chain: Chain) -> Iterator[Candidate]:
    """A chain's two nearest markables before an anaphor, and any just after it."""
    before = sorted((each for each in chain.latest if each.start < anaphor.start), key=lambda each: -each.start)
    reach = anaphor.quotation.last[0].index + 1 if anaphor.quotation else anaphor.sentence.index
    after = (each for each in chain.latest if each.start >= anaphor.start and each.sentence.index <= reach)
    second = [each for each in before[1:2] if each.sentence.index >= anaphor.sentence.index - 2]
    following = sorted((each for each in after if not _is_barred(anaphor, each)), key=lambda each: each.start)[:1]
    found: list[Markable | None] = [*before[:1], *second, *following]
    is_known = not chain.markables or chain.referent.is_subject or anaphor.type == "name"
    return (Candidate(chain, each) for each in found or [None] * is_known)


def _is_barred(anaphor: Markable, later: Markable) -> bool:
    """Tom can be meant in "When he came, Tom sat", but not in "He met Tom" or "the son of Tom"."""
    head = anaphor.head
    if later.sentence is not anaphor.sentence or later.quotation is not anaphor.quotation:
        return False
    if anaphor.type == "he":
        return head.dep_ in ("nsubj", "nsubjpass", "poss") and head.head.is_ancestor(later.head)
    return anaphor.type == "description" and any(c.dep_ == "prep" and c.is_ancestor(later.head) for c in head.rights)


def _agrees(anaphor: Markable, chain: Chain) -> bool:
    kind = chain.referent.kind
    if anaphor.type == "name":
        is_free = chain.referent.is_nameless and chain.is_person and (bool(anaphor.depth) or not chain.narrates)
        return is_free and not differ(chain.gender, _gender(anaphor))
    if anaphor.type == "we":
        return any(member.type == "I" for first in chain.markables[:1] for member in first.members)
    if anaphor.is_plural:
        return chain.is_plural or (kind == "organization" and anaphor.type == "they")
    if anaphor.type == "it" or anaphor.personhood < 0.5:
        is_thing = not chain.is_plural and not (kind == "person" and (chain.referent.sure or chain.personhood > 0.5))
        return is_thing and (anaphor.type == "it" or chain.is_called(anaphor.head.lemma_.lower()))
    return chain.is_person and not differ(chain.gender, _gender(anaphor))


def _gender(anaphor: Markable) -> str:
    if anaphor.type == "he":
        return "female" if anaphor.femininity else "male"
    if anaphor.type == "name" and anaphor.referent:
        return anaphor.referent.gender or anaphor.referent.parsed[0].usual_gender
    return noun_gender(anaphor.head) if anaphor.type == "description" else ""
