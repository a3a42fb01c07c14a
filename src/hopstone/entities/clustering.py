"""Which of the profiles that share a surname, or a name's last word, are one entity.

The best-described profiles go first and found the clusters. Each later one joins the cluster that it fits best,
or none if nothing favours one over another. The order comes from the profiles themselves, so the result does
not depend on the order in which documents were added.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hopstone.entities.evidence import Cluster, Entry, can_join, support, telling_names
from hopstone.names import Name, name_key
from hopstone.records.profiles import Profile
from hopstone.store.profiles import DECIDED

_CLEAR_LEAD, _CLEAR_LEAD_FOR_INITIALS = 0.25, 1.0  # in points of support


def blocks(profile: Profile) -> set[tuple[str, str]]:
    """The blocks that a profile is filed in, each with a key. Only those that share both are ever compared.

    So the River Aire is no concern of the River Ouse, but all people of one surname share the empty key.
    """
    if profile.is_nameless:
        return {(f"nameless {profile.serial} {profile.names[0]} {profile.document}", "")}
    if profile.kind in ("date", "number"):
        return {(f"{profile.kind} {profile.names[0]}", "")}
    places = {(Name.parse(name).stem, name_key(name)) for name in telling_names(profile)}
    places |= {(stem, "") for stem, _ in places if profile.kind == "person"}
    return places | {(f"link {profile.link}", "")} if profile.link else places


def rank(profile: Profile) -> tuple[object, ...]:
    """Sorts the profiles that say most about their referent first."""
    name = Name.parse(profile.names[0])
    detail = len(name.given) + bool(name.numeral) + bool(name.seat)
    return (
        profile.tentative,
        profile.is_nameless,
        not profile.is_subject,
        not name.is_full,
        not profile.born,
        -detail,
        not profile.sure,
        repr(profile),
    )


def cluster(block: str, profiles: Mapping[int, Profile]) -> dict[int, int | None]:
    """For each profile's row, the row of its cluster's founder. A tentative one that nothing confirms has None."""
    if block.startswith(("date ", "number ", "link ", "nameless ", DECIDED)):
        return dict.fromkeys(profiles, min(profiles, default=None))
    by_key: dict[str, list[Cluster]] = defaultdict(list)
    people: list[Cluster] = []
    founders: dict[int, int | None] = {}
    for row, profile in sorted(profiles.items(), key=lambda item: rank(item[1])):
        entry = Entry(profile, block)
        rivals = dict.fromkeys([*(c for key in entry.keys for c in by_key[key]), *(people if entry.is_person else ())])
        chosen = _choose(entry, rivals)
        if not profile.tentative:
            if chosen is None:
                chosen = Cluster(row, entry)
                people += [chosen] if entry.is_person else []
            for key in entry.keys - chosen.keys:
                by_key[key].append(chosen)
            chosen.take(entry)
        founders[row] = chosen.founder if chosen else None
    return founders


def _choose(entry: Entry, rivals: Iterable[Cluster]) -> Cluster | None:
    scored = sorted(((support(entry, c), c) for c in rivals if can_join(entry, c)), key=lambda pair: -pair[0])
    lead = _CLEAR_LEAD if entry.is_full else _CLEAR_LEAD_FOR_INITIALS
    is_ambiguous = entry.is_person and len(scored) > 1 and scored[0][0] - scored[1][0] < lead
    return scored[0][1] if scored and not is_ambiguous else None
