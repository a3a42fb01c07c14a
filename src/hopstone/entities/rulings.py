"""How a user's decisions act on identity.

A decision is anchored to the referents that it was made about, and gives each a *ruling*: the name of a group. The
profiles of a group share a block of their own, so they are always one entity. Clustering by name goes on as if there
were no decisions, and so a document that is added later joins by its name as usual. If that connects a group that is
*apart* with another, the two are parted again at the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from hopstone.entities.clustering import blocks, rank
from hopstone.entities.evidence import Cluster, Entry, lives_agree, support
from hopstone.names import Name, name_key
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.decisions import Anchor, Holder, Referent, mark
from hopstone.store.profiles import NAMING

_APART = " apart"


def ruling(decision: int, side: int, is_apart: bool) -> str:
    return f"{decision}.{side}{_APART * is_apart}"


def is_naming(ruling: str | None) -> bool:
    return bool(ruling and ruling.endswith(NAMING))


def is_apart(ruling: str | None) -> bool:
    return bool(ruling and _APART in ruling)


def marks(referents: Sequence[Referent]) -> Iterator[tuple[Referent, list[bytes]]]:
    """How each referent of a document can be known again after an edit, best first.

    A mark is one of its names, with the count of earlier referents that bear it: the son is the second Tom Vane.
    """
    bearers: Counter[str] = Counter()
    for referent in referents:
        keys = list(dict.fromkeys(map(name_key, (*referent.profile.names, *referent.profile.spellings))))
        yield referent, [mark(f"{bearers[key]} {key}") for key in keys]
        bearers.update(keys)


def anchored(store: Store, document: Holder) -> Iterator[tuple[Referent, list[Anchor]]]:
    """Each referent of a document with its anchors, oldest first."""
    anchors = store.decisions.anchors_in(document.digest)
    for referent, own in marks(store.decisions.referents(document.row)):
        yield referent, [anchor for anchor in anchors if anchor.referent in own]


def apply_decisions(store: Store) -> None:
    """Give each referent of the stale documents the ruling of the last decision that was made about it."""
    documents = store.decisions.stale_documents()
    for document in documents:
        store.decisions.follow(document)
    for document in documents:
        for referent, anchors in anchored(store, document):
            if (due := anchors[-1].ruling if anchors else None) != referent.ruling:
                store.decisions.rule(referent, due, blocks(referent.profile))
    store.decisions.settle()


def parted(profiles: Mapping[int, Profile], rulings: Mapping[int, str]) -> dict[str, dict[int, Profile]]:
    """Connected profiles as entities: each group that is apart under its ruling, and all other groups under ""."""
    parts: dict[str, dict[int, Profile]] = defaultdict(dict)
    for row, each in rulings.items():
        parts[each.removesuffix(NAMING) if is_apart(each) else ""][row] = profiles[row]
    if len(parts) < 2:
        return {next(iter(parts), ""): dict(profiles)}
    clusters = {group: _cluster(parts[group]) for group in sorted(parts)}
    for row in profiles.keys() - rulings.keys():
        entry = _entry(profiles[row])
        parts[max(clusters, key=lambda group: _fit(entry, clusters[group]))][row] = profiles[row]
    return parts


def _fit(entry: Entry, cluster: Cluster) -> tuple[bool, float]:
    return lives_agree(entry, cluster), support(entry, cluster)


def _cluster(profiles: Mapping[int, Profile]) -> Cluster:
    entries = [_entry(profile) for profile in sorted(profiles.values(), key=rank)]
    cluster = Cluster(0, entries[0])
    for entry in entries:
        cluster.take(entry)
    return cluster


def _entry(profile: Profile) -> Entry:
    return Entry(profile, Name.parse(profile.names[0]).stem)
