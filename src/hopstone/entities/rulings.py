"""How a user's decisions act on identity.

A decision is anchored to the referents that it was made about, and gives each a *ruling*: the name of a group. The
profiles of a group share a block of their own, so they are always one entity. Clustering by name goes on as if there
were no decisions, and so a document that is added later joins by its name as usual. If that connects a group that is
*apart* with another, the two are parted again at the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hopstone.english.names import name_key
from hopstone.entities.amendment import Marked, amend_facts, located
from hopstone.entities.blocking import blocks
from hopstone.entities.clustering import rank, support
from hopstone.entities.constraints import lives_agree
from hopstone.entities.evidence import Cluster, Entry, name_likeness
from hopstone.entities.reassignment import reassign_mentions
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.amendments import Amendments
from hopstone.store.decisions import Anchor, Holder, Referent
from hopstone.store.profiles import NAMING, VACANT, mark
from hopstone.store.traces import recall

_APART = " apart"


def ruling(decision: int, side: int, is_apart: bool) -> str:
    return f"{decision}.{side}{_APART * is_apart}"


def is_naming(ruling: str | None) -> bool:
    return bool(ruling and ruling.endswith(NAMING))


def is_apart(ruling: str | None) -> bool:
    return bool(ruling and _APART in ruling)


def reassigned_mark(decision: int) -> bytes:
    return mark(f"decision {decision}")


def marks(referents: Sequence[Referent]) -> Iterator[tuple[Referent, list[bytes]]]:
    """How each referent of a document can be known again after an edit, best first.

    A mark is one of its names, with the count of earlier referents that bear it: the son is the second Tom Vane.
    """
    bearers: Counter[str] = Counter()
    for referent in referents:
        if referent.profile.reassigned:
            yield referent, [reassigned_mark(referent.profile.reassigned)]
            continue
        keys = list(dict.fromkeys(map(name_key, (*referent.profile.names, *referent.profile.spellings))))
        yield referent, [mark(f"{bearers[key]} {key}") for key in keys]
        bearers.update(keys)


def marked(store: Store, document: Holder) -> Marked:
    return {each.hex(): referent for referent, own in marks(store.decisions.referents(document.row)) for each in own}


def anchored(store: Store, document: Holder) -> Iterator[tuple[Referent, list[Anchor]]]:
    """Each referent of a document with its anchors, oldest first."""
    anchors = store.decisions.anchors_in(document.digest)
    for referent, own in marks(store.decisions.referents(document.row)):
        yield referent, [anchor for anchor in anchors if anchor.referent in own]


def apply_decisions(store: Store) -> None:
    """Give each referent of the stale documents the ruling of the last decision that was made about it.

    Those that have been in the store before also get their ids back.
    """
    documents = store.decisions.stale_documents()
    for document in documents:
        store.decisions.follow(document)
    for document in documents:
        if Amendments(store.database).withdraw(document.row):
            store.database.log("document", [document.name])
        vacated = reassign_mentions(store, document)
        if amendments := list(located(store, document)):
            amend_facts(store, document, amendments, marked(store, document))
        for referent, anchors in anchored(store, document):
            due = VACANT if referent.row in vacated else anchors[-1].ruling if anchors else None
            if due != referent.ruling:
                store.decisions.rule(referent, due, blocks(referent.profile))
        recall(store.database, *document)
    store.decisions.settle()


def parted(profiles: Mapping[int, Profile], rulings: Mapping[int, str]) -> dict[str, dict[int, Profile]]:
    """Connected profiles as entities: each group that is apart under its ruling, and all other groups under ""."""
    parts: dict[str, dict[int, Profile]] = defaultdict(dict)
    for row, each in rulings.items():
        parts[each.removesuffix(NAMING) if is_apart(each) else ""][row] = profiles[row]
    if len(parts) < 2:
        return {next(iter(parts), ""): dict(profiles)}
    clusters = {group: _cluster(parts[group].values()) for group in sorted(parts)}
    for row in profiles.keys() - rulings.keys():
        entry = Entry(profiles[row])
        parts[max(clusters, key=lambda group: _fit(entry, clusters[group]))][row] = profiles[row]
    return parts


def _cluster(profiles: Iterable[Profile]) -> Cluster:
    """A reassigned mention's words are no evidence of who its entity is."""
    first, *others = sorted(profiles, key=rank)
    return Cluster.of(*map(Entry, [first, *(each for each in others if not each.reassigned)]))


def _fit(entry: Entry, cluster: Cluster) -> tuple[bool, bool, float]:
    is_named_so = not entry.keys.isdisjoint(cluster.keys) or name_likeness(entry, cluster) is not None
    return is_named_so, lives_agree(entry, cluster), support(entry, cluster)
