"""Bringing the entities up to date with the documents, recomputing only the names that a change touched."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from hopstone.english.names import Name, name_key
from hopstone.entities.blocking import blocks
from hopstone.entities.clustering import cluster, rank
from hopstone.entities.ids import slug, with_ids
from hopstone.entities.rulings import apply_decisions, is_naming, parted
from hopstone.records import Entity
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.identity import Identity, Resolved


def resolve_entities(store: Store) -> None:
    """Atomic. If it is interrupted, the stale blocks stay marked and the next call does the work."""
    identity = store.identity
    if not (identity.is_stale() or identity.is_misfiled() or store.decisions.stale_documents()):
        return
    with store.database.writing():
        if identity.is_misfiled():
            identity.reset(blocks)
        apply_decisions(store)
        touched: set[int] = set()
        for block, keys in identity.stale_blocks().items():
            before = identity.reached(block, keys)
            after = cluster(block, identity.profiles(before))
            identity.set_clusters(block, moved := {row: new for row, new in after.items() if new != before[row]})
            touched.update(moved)
        old = {*identity.stale_entities(), *identity.entities_of(touched)}
        touched.update(identity.profiles_of(old))
        new = list(_entities(identity, touched))
        touched.update(row for each in new for row in each.profiles)
        old.update(identity.entities_of(touched))
        identity.replace(old, touched, list(with_ids(store, old, new)))


def rebuild_entities(store: Store) -> bool:
    """Compute every entity afresh from the profiles and the decisions, and say whether that changed any."""
    with store.database.writing():
        before = store.identity.summary()
        store.identity.reset(blocks)
        resolve_entities(store)
        return store.identity.summary() != before


def best_name(profiles: Iterable[Profile]) -> str:
    """That of its own page, if it has one. One word of a person's name keeps its honorific: "Mrs. Vane"."""
    ranked = _ranked(profiles)
    name = ranked[0].names[0] if ranked[0].is_subject else min((p.names[0] for p in ranked), key=_awkwardness)
    bare = Name.parse(name)
    if ranked[0].kind != "person" or ranked[0].title or not bare.is_single or bare.honorifics:
        return name
    spellings = ((Name.parse(each), each) for profile in ranked for each in profile.spellings)
    styled = (each for parsed, each in spellings if parsed.honorifics and parsed.is_single and parsed.last == bare.last)
    return min(styled, key=_awkwardness, default=name)


def _entities(identity: Identity, seeds: Iterable[int]) -> Iterator[Resolved]:
    """The entity of each seed: all the profiles that shared clusters connect it to, unless a user parted them."""
    connected = _connected(identity, set(seeds))
    rows = [row for found in connected for row in found]
    profiles, rulings = identity.profiles(rows), identity.rulings(rows)
    for found in connected:
        ruled = {row: rulings[row] for row in found if row in rulings}
        for group, own in parted({row: profiles[row] for row in found}, ruled).items():
            yield _describe(own, group, [row for row in own if is_naming(ruled.get(row))])


def _connected(identity: Identity, frontier: set[int]) -> list[set[int]]:
    group_of: dict[int, set[int]] = {}
    asked: set[int] = set()
    while frontier:
        asked |= frontier
        for members in identity.clusters_with(frontier):
            groups = {id(group): group for group in (group_of.setdefault(row, {row}) for row in members)}
            largest, *others = sorted(groups.values(), key=len, reverse=True)
            for other in others:
                largest |= other
                group_of |= dict.fromkeys(other, largest)
        frontier = group_of.keys() - asked
    return list({id(group): group for group in group_of.values()}.values())


def _ranked(profiles: Iterable[Profile]) -> list[Profile]:
    """Without those that give no sure name, unless there are no others."""
    ranked = sorted(profiles, key=rank)
    return [each for each in ranked if not (each.tentative or each.is_nameless or each.reassigned)] or ranked[:1]


def _describe(profiles: Mapping[int, Profile], group: str, naming: list[int]) -> Resolved:
    """An entity that has no id yet."""
    ranked = _ranked(profiles.values())
    name = best_name([profiles[row] for row in naming] or ranked)
    first = ranked[0]
    kind = next((p.kind for p in ranked if p.sure), None) or Counter(p.kind for p in ranked).most_common(1)[0][0]
    spellings = {spelling for p in ranked for spelling in (*p.names, *p.spellings)}
    own = {name_key(own_name) for p in ranked for own_name in p.names}
    keys = {
        name_key(s): kind == "person" and Name.parse(s).is_single and name_key(s) != name_key(name) for s in spellings
    }
    keys |= {key: True for key in keys if key not in own and " " not in key}
    entity = Entity("", name, kind, tuple(sorted(spellings - {name})))
    return Resolved(entity, slug(name, kind), profiles, naming, {} if first.is_nameless else keys, repr(first) + group)


def _awkwardness(name: str) -> tuple[object, ...]:
    """ "Ada Vane" is a better name than "A. Vane", "ADA VANE" or "Vane, Ada"."""
    parsed = Name.parse(name)
    return (
        not parsed.is_full,
        parsed.is_single,
        name.isupper(),
        "," in name and not parsed.seat,
        name.isascii(),
        -len(name),
        name,
    )
