"""What keeps a profile out of a cluster, whatever its score: things that no training text could teach."""

import itertools
from collections.abc import Collection

from hopstone.english.names import Name, differ, name_key, split_qualifier
from hopstone.entities.evidence import Cluster, Entry
from hopstone.entities.name_matching import Likeness, likeness
from hopstone.entities.score import Sign

_MOST_PAGES = 12  # to compare titles with
_LONGEST_LIFE = 110
_SOURCES_DISAGREE_BY = 2  # years
_A_CAREER, A_LIFETIME = 40, 70  # years between two people's times

_OF_ONE_PERSON = {"born same", "died same", "kin same", "correspondent same"}  # seldom true of a namesake as well
_OF_MANY = {"trade same", "title same", "birthplace same", "place same"}
_CONTRARY = {"parent differs", "spouse differs", "trade differs", "birthplace differs", "sex differs"}


def are_two(entry: Entry, cluster: Cluster) -> bool:
    """Whether something that the sources state parts them."""
    return not (lives_agree(entry, cluster) and _kinds_agree(entry, cluster) and _sources_agree(entry, cluster))


def lacking(entry: Entry, cluster: Cluster, alike: Likeness, signs: Collection[Sign]) -> str | None:
    """Why there is too little to join two people on, though they may be one. None if there is enough."""
    values = {sign.name: sign.values for sign in signs}
    found = set(values)
    if entry.profile.is_row and cluster.has_row:
        return None if _rows_agree(entry, cluster, alike, found) else "two rows are two people unless they agree"
    years = max(values.get("time apart", [0]))
    company = len(values.get("company same", ()))
    if found & _OF_ONE_PERSON or company > 1:
        return None
    if "parent differs" in found:
        return "people of different parents are two"
    if years >= A_LIFETIME:
        return "a name does not join people who are a lifetime apart"
    near = len(values.get("acquaintance same", ())) - 1, len(values.get("words same", ())) // 2
    agreeing = len(found & _OF_MANY) + 2 * company + max(near)
    if alike.given in ("none", "only"):
        is_placed = ("time same" in found or bool(cluster.first.profile.title)) and "surname common" not in found
        is_known_so = is_placed and alike.given == "none" and not found.isdisjoint(["title same", "trade same"])
        return None if agreeing > 1 or is_known_so else "one word of a name does not join two people"
    if agreeing:
        return None
    is_common = "surname common" in found
    doubts = [is_common, is_common and "middle missing" in found, "place differs" in found, years >= _A_CAREER]
    if 2 * len(found & _CONTRARY) + sum(doubts) > 2 and not cluster.first.profile.title:
        return "only the name agrees, and several things do not"
    is_common_in_a_row = (entry.profile.is_row or cluster.has_row) and is_common and "volume same" not in found
    is_weak = alike.is_respelt or alike.given in ("respelt", "nickname") or is_common_in_a_row
    return "nothing but the name agrees" if is_weak else None


def _rows_agree(entry: Entry, cluster: Cluster, alike: Likeness, found: set[str]) -> bool:
    """In a birth, a death or a relative, and in one more thing if the name is common or is not quite the same."""
    if found & _CONTRARY or (entry.profile.born and cluster.born and "born same" not in found):
        return False
    firm = found & _OF_ONE_PERSON
    further = found & (_OF_MANY - {"place same"} if "birthplace same" in found else _OF_MANY)
    is_telling = (
        alike.given == "same" and not alike.is_respelt and found.isdisjoint(["surname common", "place differs"])
    )
    return alike.given not in ("none", "only") and bool(firm) and len(firm | further) + is_telling > 1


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


def shared_words(entry: Entry, cluster: Cluster) -> int:
    return len(cluster.context.intersection(entry.profile.context))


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
    is_somebody = ours == "person" and entry.profile.sure and entry.is_single  # Moore, who spoke, is not the town
    return not (is_somebody or (entry.is_given_name and "person" in (ours, theirs))) and not (
        ours in ("place", "group") and is_named_after
    )


def _sources_agree(entry: Entry, cluster: Cluster) -> bool:
    """Those whom one document or tree tells apart are two, and so are pages whose titles do, unless births agree."""
    if entry.is_person and entry.source in cluster.sources:
        return False
    source, _, id = (entry.profile.key or "").rpartition(":")
    if differ(id, cluster.ids.get(source)):
        return False
    if not entry.profile.title or (entry.profile.born and cluster.born):
        return True
    return all(_titles_agree(entry, page, shared_words(entry, cluster)) for page in cluster.pages[:_MOST_PAGES])


def _titles_agree(entry: Entry, page: Entry, shared: int) -> bool:
    (ours, our_qualifier), (theirs, their_qualifier) = (split_qualifier(e.profile.title or "") for e in (entry, page))
    if differ(our_qualifier, their_qualifier) or (our_qualifier != their_qualifier and shared < 2):
        return False
    if name_key(ours) == name_key(theirs):
        return True
    if any(name.seat or name.numeral for name in entry.names | page.names):
        return False
    are_names = entry.is_person and ours in entry.profile.names and theirs in page.profile.names
    pairs = [(Name.parse(ours), Name.parse(theirs)), *itertools.product(entry.names, page.names)]
    return not are_names or all(itertools.starmap(likeness, pairs))
