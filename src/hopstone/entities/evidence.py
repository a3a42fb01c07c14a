"""Whether a profile can belong to a cluster, and how much speaks for it."""

from dataclasses import dataclass, field

from hopstone.names import Name, differ, name_key, split_qualifier
from hopstone.records.profiles import Profile

_LONGEST_LIFE = 110
_SOURCES_DISAGREE_BY = 2  # years


def telling_names(profile: Profile) -> list[str]:
    """A person's further names count only if they are more than one word."""
    first, *others = profile.names
    return [first, *(name for name in others if profile.kind != "person" or not Name.parse(name).is_single)]


class Entry:
    """A profile, seen through those of its names that belong to one block."""

    def __init__(self, profile: Profile, block: str) -> None:
        own = [name for name in telling_names(profile) if Name.parse(name).stem == block]
        self.profile = profile
        self.keys = {name_key(name) for name in own}
        self.names = {Name.parse(name) for name in own}
        self.is_person = profile.kind == "person"
        self.is_full = any(name.is_full for name in self.names)
        self.is_single = all(name.is_single for name in self.names)
        self.is_given_name = self.is_single and any(name.usual_gender for name in self.names)
        usual = max(name.usual_gender if name.given and self.is_person else "" for name in self.names)
        self.gender = profile.gender or usual  # so Mrs. Tom Vane is not Tom Vane
        self.generation = profile.generation or max(name.generation for name in self.names)


@dataclass(eq=False)
class Cluster:
    """What the members say between them. Where they differ, the earlier and better described one counts."""

    founder: int
    first: Entry
    keys: set[str] = field(default_factory=set)
    names: set[Name] = field(default_factory=set)
    documents: set[str | None] = field(default_factory=set)
    context: set[str] = field(default_factory=set)
    born: tuple[int, ...] = ()
    died: int | None = None
    link: str | None = None
    gender: str = ""
    generation: str = ""
    sure_kind: str = ""

    def take(self, entry: Entry) -> None:
        profile = entry.profile
        self.keys |= entry.keys
        self.names |= entry.names
        self.documents.add(profile.document)
        self.context.update(profile.context)
        self.born = self.born or profile.born
        self.died = self.died or profile.died
        self.link = self.link or profile.link
        self.gender = self.gender or entry.gender
        self.generation = self.generation or entry.generation
        self.sure_kind = self.sure_kind or (profile.kind if profile.sure else "")


def can_join(entry: Entry, cluster: Cluster) -> bool:
    return all(agree(entry, cluster) for agree in (_names_agree, _kinds_agree, lives_agree, _sources_agree))


def support(entry: Entry, cluster: Cluster) -> float:
    """Points for choosing among the clusters that an entry can join."""
    profile, first = entry.profile, cluster.first.profile
    points = 0.5 * min(_shared_context(entry, cluster), 6) + 1.5 * bool(entry.keys & cluster.keys)
    points += 0.5 * first.is_subject + 0.5 * (profile.kind == first.kind)
    points += bool(profile.born) and profile.born == cluster.born
    if profile.period and (cluster.born or cluster.died):
        grown = (cluster.born[0] if cluster.born else (cluster.died or 0) - 75) + 15
        years_outside = max(grown - profile.period, profile.period - (cluster.died or grown + 70), 0)
        points += 1 - min(years_outside / 8, 3)
    return points


def _names_agree(entry: Entry, cluster: Cluster) -> bool:
    is_same = bool(entry.keys & cluster.keys)
    if not (entry.is_person and cluster.first.is_person):
        return is_same
    long_pairs = [(a, b) for a in entry.names for b in cluster.names if len(a.given) > 1 and len(b.given) > 1]
    if long_pairs and not any(a.fits(b) for a, b in long_pairs):  # both go by Ada Vane, but one is Ada Jane
        return False
    fullest = [name for name in cluster.names if name.is_full] or cluster.names
    fits = is_same or any(all(map(name.fits, fullest)) for name in entry.names)
    return fits and (not entry.is_single or _one_word_suffices(entry, cluster, is_same))


def _one_word_suffices(entry: Entry, cluster: Cluster, is_same: bool) -> bool:
    """ "Mrs. Vane" may be the only Vane there is. A bare surname needs more, and every family has its Matthew."""
    has_page, has_company = cluster.first.profile.is_subject, _shared_context(entry, cluster) > 1
    if entry.is_given_name:
        return is_same and has_page and has_company
    has_honorific = any(Name.parse(spelling).honorifics for spelling in entry.profile.spellings)
    may_be_no_person = cluster.first.is_single and not entry.profile.sure
    return has_honorific or has_company or may_be_no_person or (has_page and (is_same or not entry.profile.is_subject))


def _kinds_agree(entry: Entry, cluster: Cluster) -> bool:
    """The tagger's guesses may differ; what the texts state may not. And the town is not the film named after it."""
    ours, theirs = entry.profile.kind, cluster.sure_kind or cluster.first.profile.kind
    if ours == theirs or {ours, theirs} == {"place", "organization"}:
        return True
    if entry.profile.tentative:
        is_titled = theirs in ("work", "thing") and cluster.first.profile.is_subject
        return not (entry.is_single and (is_titled or not cluster.first.is_single))
    if entry.profile.sure and cluster.sure_kind:
        return {ours, theirs}.isdisjoint(["person", "work"])
    is_known_person = theirs == "person" and bool(cluster.sure_kind or not cluster.first.is_single)
    is_named_after = cluster.sure_kind == "work" or (is_known_person and entry.is_single)
    return not (entry.is_given_name and "person" in (ours, theirs)) and not (
        ours in ("place", "group") and is_named_after
    )


def lives_agree(entry: Entry, cluster: Cluster) -> bool:
    profile = entry.profile
    if differ(profile.link, cluster.link) or differ(entry.gender, cluster.gender):
        return False
    if profile.died and cluster.died and abs(profile.died - cluster.died) > _SOURCES_DISAGREE_BY:
        return False
    if profile.born and cluster.born:
        return max(profile.born[0], cluster.born[0]) - min(profile.born[1], cluster.born[1]) <= _SOURCES_DISAGREE_BY
    for born, died in ((profile.born, cluster.died), (cluster.born, profile.died)):
        if born and died and not born[0] <= died <= born[1] + _LONGEST_LIFE:
            return False
    is_unborn = bool(entry.is_person and cluster.born and profile.written and profile.written < cluster.born[0])
    return not is_unborn and not differ(entry.generation, cluster.generation)


def _sources_agree(entry: Entry, cluster: Cluster) -> bool:
    """Two people whom one document tells apart are two, and so are two pages whose titles do."""
    ours, theirs = entry.profile, cluster.first.profile
    if entry.is_person and ours.document in cluster.documents:
        return False
    if not (ours.title and theirs.title) or (ours.born and cluster.born):
        return True
    our_name, our_qualifier = split_qualifier(ours.title)
    their_name, their_qualifier = split_qualifier(theirs.title)
    is_dynastic = any(name.seat or name.numeral for name in entry.names | cluster.names)
    if differ(our_qualifier, their_qualifier) or (is_dynastic and name_key(our_name) != name_key(their_name)):
        return False
    return our_qualifier == their_qualifier or _shared_context(entry, cluster) > 1


def _shared_context(entry: Entry, cluster: Cluster) -> int:
    return len(cluster.context.intersection(entry.profile.context))
