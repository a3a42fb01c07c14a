"""Bringing the entities up to date with the documents, recomputing only the names that a change touched."""

import dataclasses
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from hopstone.analysis.result import Profile
from hopstone.entities.clustering import cluster, rank
from hopstone.names import Name, name_key
from hopstone.records import Entity
from hopstone.store import Store
from hopstone.store.identity import Identity, Resolved


def resolve_entities(store: Store) -> None:
    """Atomic. If it is interrupted, the stale blocks stay marked and the next call does the work."""
    identity = store.identity
    if not identity.stale_blocks():
        return
    with store.database.writing():
        touched: set[int] = set()
        for block in identity.stale_blocks():
            profiles = identity.block(block)
            identity.set_clusters(block, cluster(block, profiles))
            touched.update(profiles)
        old = {*identity.stale_entities(), *identity.entities_of(touched)}
        touched.update(identity.profiles_of(old))
        new = list(_entities(identity, touched))
        touched.update(row for each in new for row in each.profiles)
        old.update(identity.entities_of(touched))

        # An id depends on whether its name is shared, so namesakes are renamed together.
        namesakes = set(identity.namesakes(old, {each.slug for each in new})) - old
        new += _entities(identity, identity.profiles_of(namesakes))
        identity.replace(old | namesakes, touched, list(_with_ids(new)))


def _entities(identity: Identity, seeds: Iterable[int]) -> Iterator[Resolved]:
    """The entity of each seed: all the profiles that shared clusters connect it to."""
    members: dict[str, dict[int, list[int]]] = {}
    seen: set[int] = set()
    for seed in seeds:
        found: set[int] = set()
        frontier = {seed} - seen
        while frontier:
            clusters = identity.clusters(frontier)
            for block in {block for block, _ in clusters if block not in members}:
                members[block] = defaultdict(list)
                for founder, row in identity.members(block):
                    members[block][founder].append(row)
            frontier = {row for block, founder in clusters for row in members[block][founder]} - found
            found |= frontier
        if found:
            seen |= found
            yield _describe(identity.profiles(found))


def _describe(profiles: Mapping[int, Profile]) -> Resolved:
    """An entity whose `id` is, for now, only what tells it from its namesakes."""
    ranked = sorted((p for p in profiles.values() if not p.tentative), key=rank)
    first = ranked[0]
    name = first.names[0] if first.is_subject else min((p.names[0] for p in ranked), key=_awkwardness)
    kind = next((p.kind for p in ranked if p.sure), None) or Counter(p.kind for p in ranked).most_common(1)[0][0]
    spellings = {spelling for p in ranked for spelling in (*p.names, *p.spellings)}
    own = {name_key(own_name) for p in ranked for own_name in p.names}
    keys = {
        name_key(s): kind == "person" and Name.parse(s).is_single and name_key(s) != name_key(name) for s in spellings
    }
    keys |= {key: True for key in keys if key not in own and " " not in key}
    slug = "-".join([kind, *name.split()] if kind in ("date", "number") else name_key(name).split())
    mark = repr((first.document, first.born, first.generation, first.gender, first.link, kind))
    entity = Entity(
        hashlib.blake2b(mark.encode(), digest_size=4).hexdigest(), name, kind, tuple(sorted(spellings - {name}))
    )
    return Resolved(entity, slug, profiles.keys(), keys)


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
    for each in sorted(entities, key=lambda each: (each.slug, each.entity.id, each.entity.aliases)):
        id = each.slug if bearers[each.slug] == 1 else f"{each.slug}.{each.entity.id}"
        used[id] += 1
        id += f".{used[id]}" if used[id] > 1 else ""
        yield dataclasses.replace(each, entity=dataclasses.replace(each.entity, id=id))
