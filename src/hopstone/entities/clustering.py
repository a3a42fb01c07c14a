"""Which of the profiles that share a surname, or a name's last word, are one entity.

The best-described profiles go first and found the clusters. Each later one joins the cluster that it fits best,
or none if nothing favours one over another. The order comes from the profiles themselves, so the result does
not depend on the order in which documents were added.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hopstone.analysis.result import Profile
from hopstone.names import Name, differ, name_key, split_qualifier

_LONGEST_LIFE = 110
_SOURCES_DISAGREE_BY = 2  # years


def blocks(profile: Profile) -> set[str]:
    """The blocks that a profile is filed in. Only profiles in the same block are ever compared."""
    if profile.kind in ("date", "number"):
        return {f"{profile.kind} {profile.names[0]}"}
    return {Name.parse(name).stem for name in _telling_names(profile)} | (
        {f"link {profile.link}"} if profile.link else set()
    )


def rank(profile: Profile) -> tuple[object, ...]:
    """Sorts the profiles that say most about their referent first."""
    name = Name.parse(profile.names[0])
    detail = len(name.given) + bool(name.numeral) + bool(name.seat)
    return (
        profile.tentative,
        not profile.is_subject,
        not name.is_full,
        not profile.born,
        -detail,
        not profile.sure,
        repr(profile),
    )


def cluster(block: str, profiles: Mapping[int, Profile]) -> dict[int, int | None]:
    """For each profile's row, the row of its cluster's founder. A tentative one that nothing confirms has None."""
    if block.startswith(("date ", "number ", "link ")):
        return dict.fromkeys(profiles, min(profiles, default=None))
    by_key: dict[str, list[_Cluster]] = defaultdict(list)
    people: list[_Cluster] = []
    founders: dict[int, int | None] = {}
    for row, profile in sorted(profiles.items(), key=lambda item: rank(item[1])):
        entry = _Entry(profile, block)
        rivals = dict.fromkeys([*(c for key in entry.keys for c in by_key[key]), *(people if entry.is_person else ())])
        chosen = _choose(entry, rivals)
        if not profile.tentative:
            if chosen is None:
                chosen = _Cluster(row, entry)
                people += [chosen] if entry.is_person else []
            for key in entry.keys - chosen.keys:
                by_key[key].append(chosen)
            chosen.take(entry)
        founders[row] = chosen.founder if chosen else None
    return founders


def _telling_names(profile: Profile) -> list[str]:
    """A person's further names count only if they are more than one word."""
    first, *others = profile.names
    return [first, *(name for name in others if profile.kind != "person" or not Name.parse(name).is_single)]


class _Entry:
    """A profile, seen through those of its names that belong to the block."""

    def __init__(self, profile: Profile, block: str) -> None:
        self.profile = profile
        own = [name for name in _telling_names(profile) if Name.parse(name).stem == block]
        self.keys = {name_key(name) for name in own}
        self.names = {Name.parse(name) for name in own}
        self.is_person = profile.kind == "person"
        self.is_full = any(name.is_full for name in self.names)
        self.is_single = all(name.is_single for name in self.names)
        self.has_honorific = any(Name.parse(spelling).honorifics for spelling in profile.spellings)


class _Cluster:
    def __init__(self, founder: int, entry: _Entry) -> None:
        self.founder, self.first = founder, entry
        self.keys: set[str] = set()
        self.names: set[Name] = set()
        self.documents: set[str | None] = set()
        self.context: set[str] = set()
        self.born: tuple[int, ...] = ()
        self.died: int | None = None
        self.link: str | None = None
        self.gender = self.generation = self.sure_kind = ""

    def take(self, entry: _Entry) -> None:
        profile = entry.profile
        self.keys |= entry.keys
        self.names |= entry.names
        self.documents.add(profile.document)
        self.context.update(profile.context)
        self.born, self.died, self.link = (
            self.born or profile.born,
            self.died or profile.died,
            self.link or profile.link,
        )
        self.gender, self.generation = self.gender or profile.gender, self.generation or _generation(entry)
        self.sure_kind = self.sure_kind or (profile.kind if profile.sure else "")


def _choose(entry: _Entry, rivals: Iterable[_Cluster]) -> _Cluster | None:
    fitting = [c for c in rivals if _names_agree(entry, c) and _kinds_agree(entry, c) and _lives_agree(entry, c)]
    scored = sorted(((_support(entry, c), c) for c in fitting if _may_share(entry, c)), key=lambda pair: -pair[0])
    if len(scored) > 1 and entry.is_person and scored[0][0] - scored[1][0] < (0.25 if entry.is_full else 1):
        return None
    return scored[0][1] if scored else None


def _names_agree(entry: _Entry, cluster: _Cluster) -> bool:
    if not (entry.is_person and cluster.first.is_person):
        return bool(entry.keys & cluster.keys)
    long_pairs = [(a, b) for a in entry.names for b in cluster.names if len(a.given) > 1 and len(b.given) > 1]
    if long_pairs and not any(a.fits(b) for a, b in long_pairs):  # both are called Ada Vane, but one is Ada Jane
        return False
    fullest = [name for name in cluster.names if name.is_full] or list(cluster.names)
    if not entry.keys & cluster.keys and not any(
        all(a.fits(b) for b in fullest if b.stem == a.stem) for a in entry.names
    ):
        return False
    if not entry.is_single:
        return True
    if any(name.usual_gender for name in entry.names):  # every family has its Matthew
        return bool(entry.keys & cluster.keys) and cluster.first.profile.is_subject and _shares_context(entry, cluster)
    is_page = cluster.first.profile.is_subject and (not entry.profile.is_subject or bool(entry.keys & cluster.keys))
    return (
        entry.has_honorific
        or is_page
        or _shares_context(entry, cluster)
        or (cluster.first.is_single and not entry.profile.sure)
    )


def _kinds_agree(entry: _Entry, cluster: _Cluster) -> bool:
    """The tagger's guesses may differ; what the texts state may not. And the town is not the film named after it."""
    ours, theirs = entry.profile.kind, cluster.sure_kind or cluster.first.profile.kind
    if ours == theirs or {ours, theirs} == {"place", "organization"}:
        return True
    if entry.profile.tentative:
        return not (entry.is_single and theirs in ("work", "thing")) or not cluster.first.profile.is_subject
    if entry.profile.sure and cluster.sure_kind:
        return "person" not in (ours, theirs) and "work" not in (ours, theirs)
    is_given_name = entry.is_single and "person" in (ours, theirs) and any(name.usual_gender for name in entry.names)
    is_elsewhere = (
        ours in ("place", "group") and cluster.sure_kind in ("work", "person") and (entry.is_single or theirs == "work")
    )
    return not (is_given_name or is_elsewhere)


def _lives_agree(entry: _Entry, cluster: _Cluster) -> bool:
    profile = entry.profile
    if differ(profile.link, cluster.link) or differ(profile.gender, cluster.gender):
        return False
    if profile.died and cluster.died and abs(profile.died - cluster.died) > _SOURCES_DISAGREE_BY:
        return False
    if profile.born and cluster.born:
        return max(profile.born[0], cluster.born[0]) - min(profile.born[1], cluster.born[1]) <= _SOURCES_DISAGREE_BY
    for born, died in ((profile.born, cluster.died), (cluster.born, profile.died)):
        if born and died and not born[0] <= died <= born[1] + _LONGEST_LIFE:
            return False
    is_unborn = bool(entry.is_person and cluster.born and profile.written and profile.written < cluster.born[0])
    return not is_unborn and not differ(_generation(entry), cluster.generation)


def _may_share(entry: _Entry, cluster: _Cluster) -> bool:
    """Two people whom one document tells apart are two, and so are two pages whose titles do."""
    ours, theirs = entry.profile, cluster.first.profile
    if entry.is_person and ours.document in cluster.documents:
        return False
    if not (ours.title and theirs.title) or (ours.born and cluster.born):
        return True
    (our_name, our_qualifier), (their_name, their_qualifier) = (
        split_qualifier(ours.title),
        split_qualifier(theirs.title),
    )
    is_other_name = name_key(our_name) != name_key(their_name) and any(
        name.seat or name.numeral for name in entry.names | cluster.names
    )
    return not is_other_name and (
        our_qualifier == their_qualifier
        or (not (our_qualifier and their_qualifier) and _shares_context(entry, cluster))
    )


def _support(entry: _Entry, cluster: _Cluster) -> float:
    profile = entry.profile
    shared = len(cluster.context.intersection(profile.context))
    support = min(shared, 6) * 0.5 + 1.5 * bool(entry.keys & cluster.keys) + 0.5 * cluster.first.profile.is_subject
    support += 0.5 * (profile.kind == cluster.first.profile.kind) + (
        bool(profile.born) and profile.born == cluster.born
    )
    if profile.period and (cluster.born or cluster.died):
        grown = (cluster.born[0] if cluster.born else (cluster.died or 0) - 75) + 15
        outside = max(grown - profile.period, profile.period - (cluster.died or grown + 70), 0)
        support += 1 - min(outside / 8, 3)
    return support


def _shares_context(entry: _Entry, cluster: _Cluster) -> bool:
    return len(cluster.context.intersection(entry.profile.context)) > 1


def _generation(entry: _Entry) -> str:
    return entry.profile.generation or max((name.generation for name in entry.names), default="")
