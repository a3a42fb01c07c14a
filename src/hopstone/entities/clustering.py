"""Which of the profiles of a block are one entity.

The best-described profiles go first and found the clusters. Each later one joins the cluster that is more likely to be
its own than not. The order comes from the profiles themselves, so the result does not depend on the order in which
documents were added.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hopstone.english.names import Name
from hopstone.entities import constraints, score
from hopstone.entities.blocking import is_compared
from hopstone.entities.candidates import Candidates
from hopstone.entities.evidence import Cluster, Entry, name_likeness
from hopstone.records.profiles import Profile

_ENOUGH, _ENOUGH_FOR_PART_OF_A_NAME = 0.5, 0.6  # probabilities
_HAS_A_PAGE = 2.0  # times as likely to be the one meant


@dataclass(frozen=True)
class Match:
    """A cluster whose person a profile may be. `lacking` says why it must not join, whatever the `probability`."""

    cluster: Cluster
    probability: float
    signs: list[score.Sign]
    lacking: str | None


@dataclass(frozen=True)
class Placement:
    """The cluster that a profile joined or founded, and the people it was weighed against, the likeliest first.

    A tentative profile that nothing confirms has no cluster.
    """

    row: int
    cluster: Cluster | None
    matches: list[Match]


def rank(profile: Profile) -> tuple[object, ...]:
    """Sorts the profiles that say most about their referent first."""
    name = Name.parse(profile.names[0])
    detail = len(name.given) + bool(name.numeral) + bool(name.seat)
    return (
        profile.reassigned,
        profile.tentative,
        profile.is_nameless,
        not profile.is_subject,
        not name.is_full,
        not profile.born,
        -detail,
        not profile.sure,
        name.is_single and profile.kind == "person",
        not profile.period,
        repr(profile),
    )


def cluster(block: str, profiles: Mapping[int, Profile]) -> dict[int, int | None]:
    """For each profile's row, the row of its cluster's founder, if it has a cluster."""
    if not is_compared(block):
        return dict.fromkeys(profiles, min(profiles, default=None))
    return {each.row: each.cluster.founder if each.cluster else None for each in placements(block, profiles)}


def placements(block: str, profiles: Mapping[int, Profile]) -> Iterator[Placement]:
    entries = [(row, Entry(profile, block)) for row, profile in profiles.items()]
    candidates = Candidates()
    for row, entry in sorted(entries, key=lambda each: (not each[1].is_host, rank(each[1].profile))):
        near, crowd = ([], 0) if entry.is_host else candidates.of(entry)
        possible = [each for each in near if not constraints.are_two(entry, each)]
        matches = _weighed(entry, [each for each in possible if each.first.is_person], crowd) if entry.is_person else []
        allowed = [match for match in matches if not match.lacking]
        enough = _ENOUGH if entry.is_full else _ENOUGH_FOR_PART_OF_A_NAME
        chosen = allowed[0].cluster if allowed and allowed[0].probability >= enough else _by_name(entry, possible)
        if not entry.profile.tentative:
            is_unplaced = sum(match.probability for match in allowed) >= enough
            chosen = chosen or Cluster(row, entry, is_unplaced)
            chosen.take(entry)
            candidates.add(chosen, entry)
        yield Placement(row, chosen, matches)


def support(entry: Entry, cluster: Cluster) -> float:
    """For choosing among clusters, one of which an entry must join."""
    profile, first = entry.profile, cluster.first.profile
    if entry.is_person and cluster.first.is_person and (alike := name_likeness(entry, cluster)):
        return score.log_odds(score.signs(entry, cluster, alike, score.shipped().bearers))
    points = min(constraints.shared_words(entry, cluster), 6) + first.is_subject + (profile.kind == first.kind)
    return points + 2 * (bool(profile.born) and profile.born == cluster.born)


def _weighed(entry: Entry, people: list[Cluster], crowd: int) -> list[Match]:
    """The entry is one of these people, or of the `crowd`, or somebody new. The likeliest come first."""
    found = []
    for each in people:
        if alike := name_likeness(entry, each):
            signs = score.signs(entry, each, alike, score.shipped().bearers)
            odds = math.exp(score.log_odds(signs)) * (_HAS_A_PAGE if each.first.profile.title else 1)
            found.append((each, odds, signs, constraints.lacking(entry, each, alike, signs)))
    matches = []
    for each, odds, signs, lacking in found:
        others = sum(
            theirs for other, theirs, _, why in found if other is not each and not why and _competes(other, each)
        )
        unseen = 0 if entry.profile.is_row else math.sqrt(crowd)
        matches.append(Match(each, odds / (1 + odds + others + unseen), signs, lacking))
    return sorted(matches, key=lambda match: -match.probability)


def _competes(other: Cluster, best: Cluster) -> bool:
    """Not if it may well be the same person: two letters that each speak of "Ada" leave no doubt whom a third means."""
    if other.is_unplaced or other.first.is_single:
        return False
    are_hosts = other.first.is_host and best.first.is_host
    return not (are_hosts and name_likeness(other.first, best) and constraints.lives_agree(other.first, best))


def _by_name(entry: Entry, possible: list[Cluster]) -> Cluster | None:
    """What is no person is known by its name alone, and so is a person whose page has one word for its title."""
    same = [
        each
        for each in possible
        if not entry.keys.isdisjoint(each.keys)
        and (not (entry.is_person and each.first.is_person) or _is_mononym(entry, each.first))
    ]
    return max(same, key=lambda each: support(entry, each), default=None)


def _is_mononym(entry: Entry, page: Entry) -> bool:
    is_titled_so = page.is_single and page.profile.title and not any(name.honorifics for name in page.names)
    return bool(is_titled_so) and entry.is_single and not (entry.is_given_name or entry.profile.is_subject)
