"""Bringing the entities up to date with the documents, recomputing only the names that a change touched."""

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from hopstone.entities.clustering import blocks, cluster, rank
from hopstone.entities.rulings import apply_decisions, is_naming, parted
from hopstone.names import Name, name_key
from hopstone.records import Entity
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.identity import Identity, Resolved


def resolve_entities(store: Store) -> None:
    """Atomic. If it is interrupted, the stale blocks stay marked and the next call does the work."""
    identity = store.identity
    if not (identity.is_stale() or store.decisions.stale_documents()):
        return
    with store.database.writing():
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

        # An id depends on whether its name is shared, so namesakes are renamed together.
        while namesakes := set(identity.namesakes(old, {each.slug for each in new})) - old:
            more = list(_entities(identity, identity.profiles_of(namesakes)))
            old.update(namesakes, identity.entities_of(row for each in more for row in each.profiles))
            new += more
        identity.replace(old, touched, list(_with_ids(new)))


def rebuild_entities(store: Store) -> bool:
    """Compute every entity afresh from the profiles and the decisions, and say whether that changed any."""
    with store.database.writing():
        before = store.identity.summary()
        store.identity.reset(blocks)
        resolve_entities(store)
        return store.identity.summary() != before


def best_name(profiles: Iterable[Profile]) -> str:
    """That of its own page, if it has one."""
    ranked = _ranked(profiles)
    return ranked[0].names[0] if ranked[0].is_subject else min((p.names[0] for p in ranked), key=_awkwardness)


def _entities(identity: Identity, seeds: Iterable[int]) -> Iterator[Resolved]:
    """The entity of each seed: all the profiles that shared clusters connect it to, unless a user parted them."""
    seen: set[int] = set()
    for seed in seeds:
        found: set[int] = set()
        frontier = {seed} - seen
        while frontier:
            frontier = identity.fellows(frontier) - found
            found |= frontier
        if found:
            seen |= found
            rulings = identity.rulings(found)
            for group, profiles in parted(identity.profiles(found), rulings).items():
                naming = [profile for row, profile in profiles.items() if is_naming(rulings.get(row))]
                yield _describe(profiles, group, best_name(naming or profiles.values()))


def _ranked(profiles: Iterable[Profile]) -> list[Profile]:
    """Without the tentative ones, unless a user has made an entity of nothing else."""
    ranked = sorted(profiles, key=rank)
    return [profile for profile in ranked if not profile.tentative] or ranked


def _describe(profiles: Mapping[int, Profile], group: str, name: str) -> Resolved:
    """An entity whose `id` is, for now, only what tells it from its namesakes."""
    ranked = _ranked(profiles.values())
    first = ranked[0]
    kind = next((p.kind for p in ranked if p.sure), None) or Counter(p.kind for p in ranked).most_common(1)[0][0]
    spellings = {spelling for p in ranked for spelling in (*p.names, *p.spellings)}
    own = {name_key(own_name) for p in ranked for own_name in p.names}
    keys = {
        name_key(s): kind == "person" and Name.parse(s).is_single and name_key(s) != name_key(name) for s in spellings
    }
    keys |= {key: True for key in keys if key not in own and " " not in key}
    keys = {} if first.is_nameless else keys
    slug = "-".join([kind, *name.split()] if kind in ("date", "number") else name_key(name).split())
    mark = repr((first.document, first.born, first.generation, first.gender, first.link, kind)) + group
    entity = Entity(
        hashlib.blake2b(mark.encode(), digest_size=4).hexdigest(), name, kind, tuple(sorted(spellings - {name}))
    )
    return Resolved(entity, slug, profiles.keys(), keys, repr(first))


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


def _with_ids(entities: list[Resolved]) -> Iterator[Resolved]:
    """ "ada-vane" while she is the only one, and "ada-vane.3fa2c81b" once there are two."""
    bearers = Counter(each.slug for each in entities)
    used: Counter[str] = Counter()
    for each in sorted(entities, key=lambda each: (each.slug, each.entity.id, each.precedence)):
        id = each.slug if bearers[each.slug] == 1 else f"{each.slug}.{each.entity.id}"
        used[id] += 1
        id += f".{used[id]}" if used[id] > 1 else ""
        yield dataclasses.replace(each, entity=dataclasses.replace(each.entity, id=id))
