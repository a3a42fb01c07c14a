"""The odds that a profile is the person of a cluster: a sum of signs, each with a learned weight.

`models/weights/identity/CARD.md` says how the weights were learned.
"""

import functools
import json
import math
from collections.abc import Collection, Iterator
from importlib.resources import files
from typing import Any, NamedTuple

from hopstone.english import words
from hopstone.english.names import Name, differ
from hopstone.entities.evidence import Cluster, Entry
from hopstone.entities.name_matching import Likeness, formal_names, is_called, is_familiar, likeness
from hopstone.records.profiles import KIN

_GROWN, _OLD = 15, 85  # the ages between which people act
_FEW = 2
_ONE_EXCHANGE = 10  # years
_WEIGHED_AS = {"correspondent same": "kin same"}  # the training texts have no letters


class Sign(NamedTuple):
    """Something that speaks for or against, how strongly it is there, and the values that show it."""

    name: str
    amount: float = 1.0
    values: Collection[Any] = ()


class Model(NamedTuple):
    """`bearers` counts the people who had each common surname in the training texts."""

    weights: dict[str, float]
    bearers: dict[str, int]


@functools.cache
def shipped() -> Model:
    return Model(**json.loads((files("hopstone.models") / "weights" / "identity" / "score.json").read_text("utf-8")))


def log_odds(found: Collection[Sign]) -> float:
    weights = shipped().weights
    return sum(weights[_WEIGHED_AS.get(sign.name, sign.name)] * sign.amount for sign in found)


def signs(entry: Entry, cluster: Cluster, alike: Likeness, bearers: dict[str, int]) -> list[Sign]:
    ties = *_kin(entry, cluster), *_correspondence(entry, cluster, alike)
    return [*_names(entry, alike, bearers), *_dates(entry, cluster), *ties, *_setting(entry, cluster)]


def years_apart(entry: Entry, cluster: Cluster) -> int | None:
    """Between the times in which the two can have been about, or None if either has no date.

    Someone with a page of their own is still spoken of after their death, so that is no distance.
    """
    profile = entry.profile
    ours = _active(profile.born, profile.died, {profile.period} if profile.period else set())
    theirs = _active(cluster.born, cluster.died, cluster.periods)
    if not (ours and theirs):
        return None
    is_remembered = cluster.first.profile.title and not (profile.is_subject or profile.written or profile.is_row)
    return None if is_remembered and ours[0] > theirs[1] else max(ours[0] - theirs[1], theirs[0] - ours[1], 0)


def _active(born: tuple[int, ...], died: int | None, periods: set[int]) -> tuple[int, int] | None:
    if born:
        return born[0] + _GROWN, died or born[1] + _OLD
    if died:
        return died - _OLD + _GROWN, died
    return (min(periods), max(periods)) if periods else None


def _names(entry: Entry, alike: Likeness, bearers: dict[str, int]) -> Iterator[Sign]:
    yield Sign(f"given {alike.given}")
    if alike.is_respelt:
        yield Sign("surname respelt")
    if alike.middle:
        yield Sign("middle same" if alike.middle > 0 else "middle missing")
    if alike.given != "only" and (count := min(bearers.get(name.stem, 0) for name in entry.names)):
        yield Sign("surname common", math.log(count))


def _dates(entry: Entry, cluster: Cluster) -> Iterator[Sign]:
    profile = entry.profile
    if profile.born and cluster.born and profile.born[0] <= cluster.born[1] and cluster.born[0] <= profile.born[1]:
        yield Sign("born same", values=[max(profile.born[0], cluster.born[0])])
    if profile.died and profile.died == cluster.died:
        yield Sign("died same", values=[profile.died])
    if (years := years_apart(entry, cluster)) is not None:
        yield Sign("time same") if years <= 10 else Sign("time apart", min(years, 100) / 25, [years])


def _kin(entry: Entry, cluster: Cluster) -> Iterator[Sign]:
    shared: set[str] = set()
    for role in filter(entry.particulars.__contains__, KIN):
        ours = entry.particulars[role]
        roles = ("father", "mother", "parent") if role == "parent" else (role, "parent") if role in KIN[:2] else (role,)
        theirs = {name for each in roles for name in cluster.particulars.get(each, ())}
        same = {a for a in ours for b in theirs if _may_be_one(a, b)}
        shared |= same
        if not same and role in ("father", "mother", "spouse") and role in cluster.particulars:
            yield Sign("spouse differs") if role == "spouse" else Sign("parent differs", values=[role])
    if shared:
        yield Sign("kin same", values=shared)


def _may_be_one(one: str, other: str) -> bool:
    """Of relatives, the given name says more than the surname, which marriage changes."""
    ours, theirs = Name.parse(one), Name.parse(other)
    return ours.fits(theirs) or not formal_names(ours.first).isdisjoint(formal_names(theirs.first))


def _correspondence(entry: Entry, cluster: Cluster, alike: Likeness) -> Iterator[Sign]:
    """Ada Vane writes to "Silas", and in those years Silas Crewe writes to "Miss Vane".

    Two given names alone are enough only where one letter could answer the other.
    """
    way, _, said = entry.profile.correspondent.partition(" ")
    if not said or (years_apart(entry, cluster) or 0) > _ONE_EXCHANGE:
        return
    ours, shared = Name.parse(said), set()
    for their_way in ("to", "from"):
        for name in cluster.particulars.get(their_way, ()):
            theirs = Name.parse(name)
            short, long = sorted((ours, theirs), key=lambda each: each.is_full)
            is_greeted = (
                short.is_single and (is_familiar(short) or not short.honorifics) and is_called(long, short.last)
            )
            is_told_apart = long.is_full or not (is_greeted or alike.given in ("none", "only"))
            is_same = likeness(ours, theirs) or (is_greeted and (their_way != way or alike.given != "only"))
            sexes = (each.gender or (each.usual_gender if each.given else "") for each in (ours, theirs))
            if is_same and is_told_apart and not differ(*sexes):
                shared.add(name if long is theirs else said)
    if shared:
        yield Sign("correspondent same", values=shared)


def _is_definite(values: set[str]) -> bool:
    """Someone who is named with many places, or only as a chairman, may well have another place or trade."""
    return len(values) <= _FEW and not values <= words("station")


def _setting(entry: Entry, cluster: Cluster) -> Iterator[Sign]:
    if differ(entry.gender or entry.profile.pronouns, cluster.gender or cluster.pronouns):
        yield Sign("sex differs")
    for kind in ("title", "trade", "birthplace", "place", "company", "acquaintance", "volume"):
        ours, theirs = entry.particulars.get(kind), cluster.particulars.get(kind)
        if not (ours and theirs):
            continue
        if shared := ours & theirs:
            yield Sign(f"{kind} same", math.log2(1 + len(shared)), shared)
        elif kind in ("trade", "birthplace", "place") and _is_definite(ours) and _is_definite(theirs):
            yield Sign(f"{kind} differs", values=(min(ours), min(theirs)))
    is_bare = not all(each.company or each.places for each in (entry.profile, cluster.first.profile))
    if is_bare and (shared := cluster.context.intersection(entry.profile.context)):  # all that format 1 kept
        yield Sign("words same", math.log2(1 + min(len(shared), 7)), shared)
