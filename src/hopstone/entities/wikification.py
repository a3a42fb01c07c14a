"""Giving entities their Wikipedia title and Wikidata id, from the documents' own links or from a knowledge base."""

import dataclasses
import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any

from hopstone.analysis.result import Profile
from hopstone.linking import Entry, entry_keys, link, name_keys
from hopstone.records import Entity, Progress
from hopstone.store import Store

_BATCH = 500  # entries or entities in a transaction
_CONTEXT = 6  # sentences


def add_entries(store: Store, entries: Iterable[Entry], progress: Progress | None) -> int:
    """Add entries to the knowledge base as they stream in, and return how many there were."""
    count, remaining = 0, iter(entries)
    while batch := list(itertools.islice(remaining, _BATCH)):
        with store.database.writing():
            for entry in batch:
                keys = entry_keys(entry) | ({entry.qid} if entry.qid else set())
                store.knowledge.put(entry.qid or entry.title, dataclasses.asdict(entry), keys)
            store.knowledge.unlink_all()
        count += len(batch)
        if progress:
            progress(count, None)
    return count


def link_entities(store: Store) -> None:
    """Seek a link for each entity that has changed, or for all if the knowledge base has."""
    while ids := store.knowledge.unlinked(_BATCH):
        with store.database.writing():
            for id, known in store.graph.known(ids).items():
                store.knowledge.set_link(id, *_link(store, known.entity))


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


def _link(store: Store, entity: Entity) -> tuple[str | None, str | None]:
    if entity.type in ("date", "number"):
        return None, None
    profiles = list(store.identity.profiles(store.identity.profiles_of([entity.id])).values())
    if targets := Counter(sorted(profile.link for profile in profiles if profile.link)):
        return _follow(store, targets.most_common(1)[0][0])
    names = [entity.name, *entity.aliases]
    if store.knowledge.is_empty() or not _look_up(store, {key for name in names for key in name_keys(name)}):
        return None, None
    born, died = _life(profiles) if entity.type == "person" else (None, None)
    kind: Any = entity.type
    entry = link(names, kind, _context(store, entity), functools.partial(_look_up, store), born=born, died=died)
    return (entry.title if entry.article else None, entry.qid) if entry else (None, None)


def _follow(store: Store, target: str) -> tuple[str | None, str | None]:
    """A link gives a title or an id, and the knowledge base may have the other."""
    if re.fullmatch(r"Q\d+", target):
        return next(
            (entry.title for entry in _look_up(store, [target]) if entry.qid == target and entry.article), None
        ), target
    entries = _look_up(store, name_keys(target))
    return target, next((entry.qid for entry in entries if entry.title == target and entry.article), None)


def _life(profiles: list[Profile]) -> tuple[int | None, int | None]:
    born = min((p.born[0] for p in profiles if p.born and p.born[0] == p.born[1]), default=None)
    return born, min((p.died for p in profiles if p.died), default=None)


def _context(store: Store, entity: Entity) -> list[str]:
    own = store.graph.own_document(entity.id)
    occurrences = sorted(
        store.graph.occurrences_of([entity.id]), key=lambda each: not own or each.document != own.document
    )
    sentences = list(dict.fromkeys(each.sentence for each in occurrences))[:_CONTEXT]
    quotes = store.texts.quotes(sentences)
    return [quotes[sentence].text for sentence in sentences]


def _look_up(store: Store, keys: Collection[str]) -> list[Entry]:
    return [
        Entry(**data | {"aliases": tuple(data["aliases"]), "claims": tuple(map(tuple, data["claims"]))})
        for data in store.knowledge.look_up(keys)
    ]
