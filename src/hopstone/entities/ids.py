"""Giving entities their ids, so that an id keeps its person.

Entities are computed afresh, but their profiles remember the ids that led to them. Each id goes to the entity that has
its earliest bearer, so two that become one keep both, and each has its own again if they part. An entity goes by the
oldest id that its names spell, since an id must not keep a name that has been erased. The others lead to it.
"""

import dataclasses
import hashlib
import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from hopstone.english.names import fold, name_key
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.identity import Resolved
from hopstone.store.ids import Given, Ids
from hopstone.store.traces import has_traces, traced_anywhere

_LONGEST_TEXT = 8  # words

_Borne = Mapping[int, Mapping[int, int]]


def slug(name: str, kind: str) -> str:
    """
    >>> slug("Ada Vane", "person"), slug("1851-03", "date")
    ('ada-vane', 'date-1851-03')
    """
    if kind == "text":
        return "-".join([kind, *name_key(name).split()[:_LONGEST_TEXT]])
    return "-".join([kind, *name.split()] if kind in VALUES else name_key(name).split())


def with_ids(store: Store, old: Collection[str], new: list[Resolved]) -> Iterator[Resolved]:
    """The `new` entities, which take the place of the `old`, each with its id."""
    ids = Ids(store.database)
    new = sorted(new, key=lambda each: each.precedence)
    borne = ids.borne_by(row for each in new for row in each.profiles)
    given = ids.numbered({*ids.leading_to(old), *(id for each in borne.values() for id in each)})
    given = {number: each for number, each in given.items() if each.entity is None or each.entity in old}
    heirs = _heirs(new, borne, given)
    for at in sorted(set(range(len(new))) - set(heirs.values())) if has_traces(store.database) else ():
        traced = ids.numbered(traced_anywhere(store.database, new[at].profiles.values())).values()
        for each in (
            each for each in traced if each.number not in heirs and (each.entity is None or each.entity in old)
        ):
            given[each.number], heirs[each.number] = each, at
    owned = defaultdict(list)
    for number, each in given.items():
        if number in heirs:
            owned[heirs[number]].append(each)
        else:
            ids.lead(each, None)

    shared = Counter(each.slug for each in new)
    shared.update(store.identity.slugs_in_use(shared, but_for=old))
    now = store.database.revision() + 1
    changed: dict[int, dict[int, int]] = {}
    for at, entity in enumerate(new):
        shown = _shown(entity, sorted(owned[at], key=lambda each: _seniority(each, entity, borne)))
        id, suffix, number = shown or _fresh(ids, entity, is_shared=shared[entity.slug] > 1)
        for each in owned[at]:
            ids.lead(each, id)
        for row in entity.profiles:
            due = {each: borne[row].get(each, now) for each in (number, *(each.number for each in owned[at]))}
            changed |= {row: due} if due != borne[row] else {}
        yield dataclasses.replace(
            entity, entity=dataclasses.replace(entity.entity, id=id), slug=id.removesuffix(suffix)
        )
    ids.set_bearers(changed)


def _heirs(new: list[Resolved], borne: _Borne, given: Mapping[int, Given]) -> dict[int, int]:
    """For each id, the place of the entity that has borne it longest. A tie goes by the name, then by the profiles."""
    claims: dict[int, list[tuple[int, bool, int, int]]] = defaultdict(list)
    for at, entity in enumerate(new):
        bearers = Counter(pair for row in entity.profiles for pair in borne[row].items() if pair[0] in given)
        for (number, since), count in bearers.items():
            claims[number].append((since, _shown(entity, [given[number]]) is None, -count, at))
    return {number: min(each)[-1] for number, each in claims.items()}


def _seniority(given: Given, entity: Resolved, borne: _Borne) -> tuple[float, int]:
    """A merge keeps the id of the entity whose name it keeps."""
    since = (borne[row].get(given.number, float("inf")) for row in entity.naming)
    return min(since, default=0), given.number


def _shown(resolved: Resolved, owned: list[Given]) -> tuple[str, str, int] | None:
    """The first of an entity's ids that its names spell, with its suffix and number."""
    entity = resolved.entity
    names = [entity.name, *entity.aliases]
    for given in owned:
        if given.readable and entity.type not in VALUES:
            if set(fold(given.readable.removesuffix(given.suffix))) <= set(fold(" ".join(names))):
                return given.readable, given.suffix, given.number
        elif id := next(filter(given.is_, (slug(name, entity.type) + given.suffix for name in names)), None):
            return id, given.suffix, given.number
    return None


def _fresh(ids: Ids, entity: Resolved, is_shared: bool) -> tuple[str, str, int]:
    """ "ada-vane" if there is no other and never was, and otherwise such as "ada-vane.3fa2c81b"."""
    is_plain = not is_shared and not all(profile.is_nameless for profile in entity.profiles.values())
    digests = (hashlib.blake2b(f"{n} {entity.precedence}".encode(), digest_size=4) for n in itertools.count())
    suffixes = itertools.chain([""] * is_plain, (f".{each.hexdigest()}" for each in digests))
    suffix = next(each for each in suffixes if ids.find(entity.slug + each) is None)
    return entity.slug + suffix, suffix, ids.give(entity.slug + suffix, suffix)
