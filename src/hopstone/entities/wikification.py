"""Giving entities their Wikipedia title and Wikidata id, from the documents' own links or from a knowledge base."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any

from hopstone.entities.linking import QID, Entry, entry_keys, link, name_keys
from hopstone.records import Entity, Progress
from hopstone.records.kinds import VALUES
from hopstone.records.profiles import Profile
from hopstone.store import Store

_BATCH = 500  # entries or entities in a transaction
_MENTIONS = 3  # to take an entity's context from


def add_entries(store: Store, entries: Iterable[Entry], progress: Progress | None) -> int:
    """Add entries to the knowledge base as they stream in, and return how many there were."""
    count, remaining = 0, iter(entries)
    while batch := list(itertools.islice(remaining, _BATCH)):
        with store.database.writing():
            put_entries(store, batch)
        count += len(batch)
        if progress:
            progress(count, None)
    return count


def put_entries(store: Store, entries: Iterable[Entry]) -> None:
    """File entries under their names and their QIDs, inside the caller's transaction."""
    for entry in entries:
        keys = entry_keys(entry) | ({entry.qid} if entry.qid else set())
        store.knowledge.put(entry.qid or entry.title, vars(entry), keys)


def link_entities(store: Store) -> None:
    """Seek a link for each entity that has changed, or for all if the knowledge base has."""
    if store.knowledge.has_stale_links():
        with store.database.writing():
            store.knowledge.unlink_all()
    while ids := store.knowledge.unlinked(_BATCH):
        with store.database.writing():
            for id, known in store.graph.known(ids).items():
                store.knowledge.set_link(id, *(_link(store, known.entity) if known.has_name else (None, None)))


def connections(store: Store) -> Callable[[Entity, Entity], bool]:
    """A test of whether the knowledge base has a claim from either entity's item to the other's.

    It is false if either has no QID. It remembers what it has read, so make a new one after the store changes.
    """

    @functools.cache
    def claimed(qid: str) -> frozenset[str]:
        return frozenset(item for entry in _look_up(store, [qid]) if entry.qid == qid for _, item in entry.claims)

    def are_connected(one: Entity, other: Entity) -> bool:
        return bool(one.qid and other.qid and (other.qid in claimed(one.qid) or one.qid in claimed(other.qid)))

    return are_connected


def given_link(store: Store, entity: Entity) -> str | None:
    """The Wikipedia title or QID that the documents themselves most often link an entity's name to."""
    targets = Counter(sorted(profile.link for profile in _profiles(store, entity) if profile.link))
    return targets.most_common(1)[0][0] if targets else None


def _link(store: Store, entity: Entity) -> tuple[str | None, str | None]:
    if entity.type in VALUES:
        return None, None
    if target := given_link(store, entity):
        return _follow(store, target)
    names = [entity.name, *entity.aliases]
    if store.knowledge.is_empty() or not _look_up(store, {key for name in names for key in name_keys(name)}):
        return None, None
    born, died = _life(_profiles(store, entity)) if entity.type == "person" else (None, None)
    kind: Any = entity.type
    entry = link(names, kind, _context(store, entity), functools.partial(_look_up, store), born=born, died=died)
    return (entry.title if entry.article else None, entry.qid) if entry else (None, None)


def _follow(store: Store, target: str) -> tuple[str | None, str | None]:
    """A link gives a title or an id, and the knowledge base may have the other."""
    if QID.fullmatch(target):
        entry = next((entry for entry in _look_up(store, [target]) if entry.qid == target), None)
        if entry and entry.merged_into:
            return _follow(store, entry.merged_into)
        return entry.title if entry and entry.article else None, target
    entries = _look_up(store, name_keys(target))
    return target, next((entry.qid for entry in entries if entry.title == target and entry.article), None)


def _profiles(store: Store, entity: Entity) -> list[Profile]:
    return list(store.identity.profiles(store.identity.profiles_of([entity.id])).values())


def _life(profiles: list[Profile]) -> tuple[int | None, int | None]:
    born = min((p.born[0] for p in profiles if p.born and p.born[0] == p.born[1]), default=None)
    return born, min((p.died for p in profiles if p.died), default=None)


def _context(store: Store, entity: Entity) -> list[str]:
    """For each of a few mentions, its own document's first: its sentence, the one before, and the opening."""
    own = store.graph.own_document(entity.id)
    occurrences = store.graph.occurrences_of([entity.id])
    occurrences.sort(key=lambda each: not own or each.document != own.document)
    alike = store.documents.digests({each.document for each in occurrences})
    places = {(alike[each.document], each.position): (each.document, each.position) for each in occurrences}
    first = list(places.values())[:_MENTIONS]  # of copies, one
    sentences = [sentence for place in first for sentence in store.knowledge.surroundings(*place)]
    quotes = store.texts.quotes(sentences)
    return list(dict.fromkeys(quotes[sentence].text for sentence in sentences))


def _look_up(store: Store, keys: Collection[str]) -> list[Entry]:
    entries = store.knowledge.look_up(keys)
    for data in entries:  # JSON has no tuples
        data.update(aliases=tuple(data["aliases"]), claims=tuple(map(tuple, data["claims"])))
    return [entry for data in entries if (entry := Entry(**data)).has_subject()]
