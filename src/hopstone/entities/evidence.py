"""What one profile, and a cluster of them, have to show of who they are."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from hopstone.english import classes, words
from hopstone.english.names import Name, fold, is_widely_known, name_key, usual_form
from hopstone.entities.blocking import FIRM, GIVEN, filed_names, is_bare, telling_names
from hopstone.entities.name_matching import Likeness, firm_key, is_called, is_familiar, likeness
from hopstone.records.profiles import Profile

Particulars = dict[str, set[str]]
"""Under "trade", "title", "birthplace", "place", "volume", "company" (whole names), "acquaintance" (names of one word),
"to" and "from" (correspondents) and each kind of relative, the values in a form that can be compared."""


class Entry:
    """A profile, seen through those of its names that belong to one block, or through all of them.

    Among the given names, one that has a fuller name `is_host`: others may join it, but it joins nobody there.
    """

    def __init__(self, profile: Profile, block: str | None = None) -> None:
        telling = telling_names(profile)
        own = telling if block is None else filed_names(profile).get(block, telling)
        self.profile = profile
        self.is_person = profile.kind == "person"
        self.keys = set(map(firm_key if block == FIRM else name_key, own))
        self.called = {Name.parse(name).last for name in own} if block == GIVEN else set()
        self.names = set(map(Name.parse, telling if block == GIVEN else own))
        self.is_full = any(name.is_full for name in self.names)
        self.is_single = all(name.is_single for name in self.names)
        self.is_given_name = all(map(is_familiar, self.names)) or (block == GIVEN and is_bare(profile))
        self.is_host = block == GIVEN and not self.is_given_name
        usual = max(
            name.usual_gender if self.is_person and (name.given or self.is_given_name) else "" for name in self.names
        )
        self.gender = profile.gender or usual  # so Mrs. Tom Vane is not Tom Vane
        self.generation = profile.generation or max(name.generation for name in self.names)
        # Within one source, two profiles are two people. Each row of a register is a source.
        self.source = profile.document, profile.serial if profile.is_row else None

    @functools.cached_property
    def particulars(self) -> Particulars:
        found = defaultdict(set)
        for kind, value in _particulars(self.profile):
            found[kind].add(value)
        return dict(found)


@dataclass(eq=False)
class Cluster:
    """What the members say between them. Where they differ, the earlier and better described one counts.

    It `is_unplaced` if its founder fitted several others equally well, and so is probably one of them.
    """

    founder: int
    first: Entry
    is_unplaced: bool = False
    keys: set[str] = field(default_factory=set)
    names: set[Name] = field(default_factory=set)
    sources: set[object] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)  # in each source that has its own
    pages: list[Entry] = field(default_factory=list)
    context: set[str] = field(default_factory=set)
    periods: set[int] = field(default_factory=set)
    born: tuple[int, ...] = ()
    died: int | None = None
    link: str | None = None
    gender: str = ""
    pronouns: str = ""
    generation: str = ""
    sure_kind: str = ""
    has_row: bool = False
    _particulars: Particulars = field(default_factory=dict)
    _unread: list[Entry] = field(default_factory=list)

    @property
    def particulars(self) -> Particulars:
        """Most clusters are never compared, so these are gathered only when asked for."""
        while self._unread:
            for kind, values in self._unread.pop().particulars.items():
                self._particulars.setdefault(kind, set()).update(values)
        return self._particulars

    @classmethod
    def of(cls, *entries: Entry) -> "Cluster":
        cluster = cls(0, entries[0])
        for entry in entries:
            cluster.take(entry)
        return cluster

    def take(self, entry: Entry) -> None:
        profile = entry.profile
        self.keys |= entry.keys
        self.names |= entry.names
        self.sources.add(entry.source)
        if profile.title and all(profile.title != page.profile.title for page in self.pages):
            self.pages.append(entry)
        if profile.key:
            source, _, id = profile.key.rpartition(":")
            self.ids.setdefault(source, id)
        self.context.update(profile.context)
        self._unread.append(entry)
        if profile.period:
            self.periods.add(profile.period)
        self.born = self.born or profile.born
        self.died = self.died or profile.died
        self.link = self.link or profile.link
        self.gender = self.gender or entry.gender
        self.pronouns = self.pronouns or profile.pronouns
        self.generation = self.generation or entry.generation
        self.sure_kind = self.sure_kind or (profile.kind if profile.sure else "")
        self.has_row = self.has_row or profile.is_row


def name_likeness(entry: Entry, cluster: Cluster) -> Likeness | None:
    """That of the most alike of two people's names, or None if their names part them."""
    if entry.is_given_name:
        is_known_so = any(is_called(name, own.last) for own in entry.names for name in cluster.names)
        return Likeness("only") if is_known_so or not entry.called.isdisjoint(cluster.first.called) else None
    for says_more in (lambda name: len(name.given) > 1, lambda name: name.seat):
        long = [likeness(a, b) for a in filter(says_more, entry.names) for b in filter(says_more, cluster.names)]
        if long and not any(long):  # both go by Ada Vane, but one is Ada Jane
            return None
    fullest = [name for name in cluster.names if name.is_full] or cluster.names
    found: list[Likeness] = []
    for own in entry.names:
        alike = [each for name in fullest if (each := likeness(own, name))]
        if len(alike) == len(fullest) or any(each.given == "same" and not each.middle < 0 for each in alike):
            found += alike
    return min(found, key=Likeness.order, default=None)


def _particulars(profile: Profile) -> Iterator[tuple[str, str]]:
    for word in (word for trade in profile.trades for word in fold(trade)[-1:] if word not in words("courtesy")):
        if word in words("style") and not profile.is_row:
            yield "title", classes("style")[word]
        elif profile.is_row or word in words("person", "trade") or word.endswith(tuple(words("trade_ending"))):
            yield "trade", word
    for name in (*profile.names, *profile.spellings) if profile.kind == "person" else ():
        titles = set(Name.parse(name).honorifics) - words("plain_address", "kin")
        yield from (("title", classes("style").get(word, word)) for word in titles)
    if profile.birthplace:
        yield "birthplace", name_key(profile.birthplace.partition(",")[0])
    for place in filter(None, (*profile.places, profile.birthplace)):
        if profile.is_row or not is_widely_known(place):
            yield "place", name_key(place.partition(",")[0])
    for relative in profile.kin:
        role, _, name = relative.partition(" ")
        yield role, _short(name)
    for name in filter(_is_somebody, profile.company):
        yield "company" if " " in (short := _short(name)) or Name.parse(name).honorifics else "acquaintance", short
    if profile.correspondent:
        way, _, name = profile.correspondent.partition(" ")
        yield way, name
    if profile.document:
        yield "volume", profile.document.partition("#")[0]


def _is_somebody(name: str) -> bool:
    """Unlike "the Treasury" and "the Commissioners", whom every printed form of a kind names."""
    key = name_key(name)
    is_plural = " " not in key and key.endswith(("ers", "ors"))
    return not is_plural and key not in words("commonplace", "paperwork", "noun.organization")


@functools.lru_cache(maxsize=1 << 16)
def _short(name: str) -> str:
    """What the ways to write somebody else's name have in common: "thomas vane" for Mr. Thos. H. Vane."""
    parsed = Name.parse(name)
    if parsed.last in words("noun.organization"):
        return name_key(name)
    return f"{usual_form(parsed.first)} {parsed.stem}" if parsed.given else parsed.stem
