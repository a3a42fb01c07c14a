"""Merging and splitting entities by hand, and taking that back. Each change is atomic."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from hopstone.entities import lookup
from hopstone.entities.resolution import best_name, resolve_entities
from hopstone.entities.rulings import anchored, is_apart, is_naming, marks, ruling
from hopstone.errors import InputError, UnknownNameError
from hopstone.names import name_key
from hopstone.records import Entity
from hopstone.records.reports import Decision
from hopstone.store import Store
from hopstone.store.decisions import Anchor, Holder, Referent, mark
from hopstone.store.profiles import NAMING

_Member = tuple[Holder, Referent, bytes]  # with the referent's mark
_STAYS, _LEAVES = 0, 1  # the parts of a split


def the_one(store: Store, wanted: Entity | str) -> Entity:
    """The entity that is meant. A correction never guesses among namesakes."""
    id = wanted.id if isinstance(wanted, Entity) else wanted
    found = [known.entity for known in store.graph.known([id]).values()]
    if not found and isinstance(wanted, Entity):
        raise UnknownNameError(f'No entity has the id "{id}" any more. Look up {wanted.name} again.')
    found = found or [known.entity for known in lookup.look_up(store, id)]
    found = [entity for entity in found if name_key(entity.name) == name_key(id)] or found
    if len(found) > 1:
        ids = ", ".join(entity.id for entity in found[:8])
        raise InputError(f'"{id}" fits {len(found)} entities. Give one of their ids instead: {ids}.')
    if found[0].type in ("date", "number"):
        raise InputError(f"{found[0].name} is a {found[0].type}, which cannot be merged or split. Give a name.")
    return found[0]


def merge(store: Store, wanted: Iterable[Entity | str]) -> str:
    """Returns the id of the one entity that they become, which has the name of the first."""
    with store.database.writing():
        entities = list(dict.fromkeys(the_one(store, each) for each in wanted))
        if len(entities) < 2:
            raise InputError(f"Those are already one entity, {entities[0].name}. Name two different ones.")
        parts = [list(_members(store, entity)) for entity in entities]
        decision = store.decisions.begin("merge")
        group = ruling(decision, 0, any(map(_is_apart, parts)))
        return _decide(store, decision, [(part, group) for part in parts], _naming(parts[0]) or _rows(parts[0]))


def split(store: Store, wanted: Entity | str, documents: Collection[str]) -> str:
    """Returns the id of the new entity. The copies of a document go with it."""
    with store.database.writing():
        entity = the_one(store, wanted)
        members = list(_members(store, entity))
        digests = {document.name: document.digest for document, _, _ in members}
        remedy = f"`hopstone entity {entity.id}` lists its documents."
        if not documents:
            raise InputError(f"Name the documents in which {entity.name} is someone or something else. {remedy}")
        if strays := [name for name in documents if name not in digests]:
            raise InputError(f'"{strays[0]}" does not mention {entity.name}. {remedy}')
        going = {digests[name] for name in documents}
        staying, leaving = ([m for m in members if (m[0].digest in going) == side] for side in (False, True))
        if not staying:
            raise InputError(
                f"Only these documents, or copies of them, mention {entity.name}, so nothing would be left. {remedy}"
            )
        decision = store.decisions.begin("split")
        groups = ruling(decision, _STAYS, _is_apart(staying)), ruling(decision, _LEAVES, True)
        return _decide(store, decision, list(zip((staying, leaving), groups, strict=True)), _naming(members))


def undo(store: Store, id: int | None) -> Decision:
    """Returns the decision, with the entities that there are once it is undone."""
    with store.database.writing():
        kinds = store.decisions.kinds()
        if not kinds:
            raise InputError("There is no merge or split to undo.")
        id = max(kinds) if id is None else id
        if id not in kinds:
            raise InputError(f"There is no decision {id}. `hopstone entity decisions` lists them.")
        found = list(_bound(store, id))
        if kinds[id] == "merge" and (last := max((latest for *_, latest in found), default=id)) > id:
            raise InputError(f"Decision {last} builds on decision {id}. Undo that one first.")
        store.decisions.drop(id)
        resolve_entities(store)
        now = {r.row: r for document in {each[1] for each in found} for r in store.decisions.referents(document.row)}
        return _record(id, kinds[id], [(part, document, now[r.row]) for part, document, r, _ in found])


def decisions(store: Store) -> list[Decision]:
    kinds = store.decisions.kinds()
    return [_record(id, kind, [each[:3] for each in _bound(store, id)]) for id, kind in kinds.items()]


def _members(store: Store, entity: Entity) -> Iterator[_Member]:
    for document in store.decisions.documents_of_entity(entity.id):
        for referent, own in marks(store.decisions.referents(document.row)):
            if referent.entity == entity.id:
                yield document, referent, own[0]


def _is_apart(members: Iterable[_Member]) -> bool:
    return any(is_apart(referent.ruling) for _, referent, _ in members)


def _rows(members: Iterable[_Member]) -> set[int]:
    return {referent.row for _, referent, _ in members}


def _naming(members: Iterable[_Member]) -> set[int]:
    """The referents that an earlier merge takes the entity's name from."""
    return {referent.row for _, referent, _ in members if is_naming(referent.ruling)}


def _decide(store: Store, decision: int, parts: Sequence[tuple[list[_Member], str]], naming: set[int]) -> str:
    """Anchor each part to its group, and return the entity that the last part then is."""
    anchors = [
        Anchor(decision, part, document.digest, mark(document.name), own, group + NAMING * (referent.row in naming))
        for part, (members, group) in enumerate(parts)
        for document, referent, own in members
    ]
    store.decisions.anchor(decision, anchors)
    resolve_entities(store)
    document, referent, _ = parts[-1][0][0]
    return next(r.entity for r in store.decisions.referents(document.row) if r.row == referent.row and r.entity)


def _bound(store: Store, decision: int) -> Iterator[tuple[int, Holder, Referent, int]]:
    """The referents that a decision is anchored to, each with its part, its document and its latest decision."""
    for document in store.decisions.documents_of_decision(decision):
        for referent, anchors in anchored(store, document):
            for part in {anchor.part for anchor in anchors if anchor.decision == decision}:
                yield part, document, referent, anchors[-1].decision


def _record(id: int, kind: str, found: list[tuple[int, Holder, Referent]]) -> Decision:
    found.sort(key=lambda each: each[0])
    parts: dict[int, list[Referent]] = defaultdict(list)
    for part, _, referent in found:
        parts[part].append(referent)
    names = [best_name(r.profile for r in [r for r in part if is_naming(r.ruling)] or part) for part in parts.values()]
    leaving = {document.name for part, document, _ in found if kind == "split" and part == _LEAVES}
    return Decision(
        id,
        "merge" if kind == "merge" else "split",
        tuple(names if kind == "merge" else dict.fromkeys(names)),
        tuple(sorted(leaving)),
        tuple(dict.fromkeys(referent.entity for _, _, referent in found if referent.entity)),
    )
