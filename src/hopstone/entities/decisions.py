"""A user's decisions about who is who, and taking them back. Each change is atomic."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hopstone.english.names import name_key
from hopstone.entities import lookup
from hopstone.entities.amendment import located, referent_of
from hopstone.entities.reassignment import locator
from hopstone.entities.resolution import best_name, resolve_entities
from hopstone.entities.rulings import (
    anchored,
    apply_decisions,
    is_apart,
    is_naming,
    marked,
    marks,
    reassigned_mark,
    ruling,
)
from hopstone.errors import InputError, UnknownNameError
from hopstone.records import Entity
from hopstone.records.kinds import VALUES
from hopstone.records.reports import Decision
from hopstone.store import Store
from hopstone.store.decisions import Anchor, Holder, Referent
from hopstone.store.ids import Ids
from hopstone.store.profiles import NAMING, mark
from hopstone.store.reassignments import Place, Reassignments

_Member = tuple[Holder, Referent, bytes]  # with the referent's mark
_STAYS, _LEAVES = 0, 1  # the parts of a split, and of a reassignment


def the_one(store: Store, wanted: Entity | str) -> Entity:
    """The entity that is meant. A correction never guesses among namesakes."""
    id = wanted.id if isinstance(wanted, Entity) else wanted
    bearer = lookup.by_id(store, id)
    if not bearer and isinstance(wanted, Entity):
        raise UnknownNameError(f'No entity has the id "{id}" any more. Look up {wanted.name} again.')
    found = [known.entity for known in ([bearer] if bearer else lookup.look_up(store, id))]
    found = [entity for entity in found if name_key(entity.name) == name_key(id)] or found
    if len(found) > 1:
        ids = ", ".join(entity.id for entity in found[:8])
        raise InputError(f'"{id}" fits {len(found)} entities. Give one of their ids instead: {ids}.')
    if found[0].type in VALUES:
        raise InputError(f"{found[0].name} is a {found[0].type}, which cannot be merged or split. Give a name.")
    return found[0]


def merge(store: Store, wanted: Iterable[Entity | str]) -> str:
    """Returns the id of the one entity that they become, which has the name of the first."""
    with store.database.writing():
        parts = _several(store, wanted, "Name two different ones.")
        decision = store.decisions.begin("merge")
        group = ruling(decision, 0, any(map(_is_apart, parts)))
        _anchor(store, decision, [(part, group) for part in parts], _naming(parts[0]) or _rows(parts[0]))
        return _resolved(store, parts[0])


def confirm(store: Store, wanted: Entity | str) -> str:
    """Hold an entity's present mentions together, whatever is added later. Returns its id."""
    with store.database.writing():
        members = list(_members(store, the_one(store, wanted)))
        decision = store.decisions.begin("confirmation")
        _anchor(store, decision, [(members, ruling(decision, 0, _is_apart(members)))], _naming(members))
        return _resolved(store, members)


def distinguish(store: Store, wanted: Iterable[Entity | str]) -> Decision:
    """Keep entities apart, whatever is added later."""
    with store.database.writing():
        parts = _several(store, wanted, "To part it, use `hopstone entity split`.")
        decision = store.decisions.begin("distinction")
        groups = [(part, ruling(decision, side, True)) for side, part in enumerate(parts)]
        _anchor(store, decision, groups, {row for part in parts for row in _naming(part)})
        resolve_entities(store)
        return present(store, decision, "distinction")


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
        _anchor(store, decision, list(zip((staying, leaving), groups, strict=True)), _naming(members))
        ids = Ids(store.database)
        if len(ids.leading_to([entity.id])) == 1:  # or else this parts what was merged, and each has its own again
            apply_decisions(store)
            ids.withdraw(_rows(leaving))
        return _resolved(store, leaving)


def reassign(store: Store, name: str, start: int, end: int, wanted: Entity | str | None) -> str:
    """Give the mention at these offsets of a document to an entity, or to a new one. Returns that entity's id."""
    with store.database.writing():
        document, text = store.decisions.document(name), store.documents.text(name) or ""
        reassignments = Reassignments(store.database, document.row)
        place = _mention(reassignments, text, start, end)
        entity = None if wanted is None else the_one(store, wanted)
        if entity and entity.id == place.entity:
            raise InputError(
                f'"{text[place.start : place.end]}" already stands for {entity.name}. Name another entity.'
            )
        hosts = _hosts(list(_members(store, entity)), document) if entity else []
        kind = entity.type if entity else the_one(store, place.entity).type if place.entity else "person"
        decision = store.decisions.begin("reassignment")
        group = ruling(decision, _STAYS, _is_apart(hosts))
        _anchor(store, decision, [(hosts, group)], _naming(hosts))
        own = document.digest, mark(name), reassigned_mark(decision), group, locator(text, place, kind)
        store.decisions.anchor(decision, [Anchor(decision, _LEAVES, *own)])
        resolve_entities(store)
        return _mention(reassignments, text, place.start, place.end).entity or ""


def undo(store: Store, id: int | None) -> Decision:
    """Returns the decision, with the entities that there are once it is undone."""
    with store.database.writing():
        kinds = store.decisions.kinds()
        if not kinds:
            raise InputError("There is no merge or split, or other decision, to undo.")
        id = max(kinds) if id is None else id
        if id not in kinds:
            raise InputError(f"There is no decision {id}. `hopstone entity decisions` lists them.")
        found, fact = _bound(store, id), _about_facts(store, {id: kinds[id]}).get(id)
        if kinds[id] == "merge" and (last := max((latest for *_, latest in found), default=id)) > id:
            raise InputError(f"Decision {last} builds on decision {id}. Undo that one first.")
        store.decisions.drop(id)
        resolve_entities(store)
        if fact:
            return replace(fact, entities=tuple(store.graph.known(fact.entities)))
        now = {r.row: r for document in {each[1] for each in found} for r in store.decisions.referents(document.row)}
        return _record(id, kinds[id], [each[:3] for each in found], (now[r.row] for *_, r, _ in found if r.row in now))


def decisions(store: Store) -> list[Decision]:
    kinds = store.decisions.kinds()
    of_facts = _about_facts(store, kinds)
    return [of_facts.get(id) or present(store, id, kind) for id, kind in kinds.items()]


def present(store: Store, id: int, kind: str) -> Decision:
    if kind.startswith("fact"):
        return _about_facts(store, {id: kind})[id]
    found = [each[:3] for each in _bound(store, id)]
    return _record(id, kind, found, (referent for *_, referent in found))


def _about_facts(store: Store, kinds: Mapping[int, Any]) -> dict[int, Decision]:
    """Those of some decisions that are about facts, with head, label and tail for names. A document is read once."""
    found = {id: Decision(id, kind, (), (), ()) for id, kind in kinds.items() if kind.startswith("fact")}
    documents = {document for id in found for document in store.decisions.documents_of_decision(id)}
    for document in sorted(documents, key=lambda each: each.name):
        referents = marked(store, document)
        for id, _, said, speaker in (each for each in located(store, document) if each.decision in found):
            head, tail = (referent_of(end, referents, speaker) for end in (said.head, said.tail))
            value = said.value[1] if said.value else tail.profile.names[0] if tail else None
            if head and value and document.name not in (before := found[id]).documents:
                names = before.names or (head.profile.names[0], said.label, value)
                ids = before.entities or tuple(end.entity for end in (head, tail) if end and end.entity)
                found[id] = Decision(id, before.kind, names, (*before.documents, document.name), ids)
    return found


def _several(store: Store, wanted: Iterable[Entity | str], remedy: str) -> list[list[_Member]]:
    entities = list(dict.fromkeys(the_one(store, each) for each in wanted))
    if len(entities) < 2:
        raise InputError(f"Those are already one entity, {entities[0].name}. {remedy}")
    return [list(_members(store, entity)) for entity in entities]


def _mention(reassignments: Reassignments, text: str, start: int, end: int) -> Place:
    if not 0 <= start < end <= len(text):
        raise InputError(f"A mention cannot run from {start} to {end} in a text of {len(text)} characters.")
    wording = text[start:end]
    start, end = start + len(wording) - len(wording.lstrip()), start + len(wording.rstrip())
    place = reassignments.place(start, end) if start < end else None
    if place is None:
        raise InputError(f"Characters {start} to {end} are not words of one sentence. Give those of one mention.")
    if place.form == "value":
        raise InputError(f'"{text[place.start : place.end]}" is a value, which stands for nobody. Give a mention.')
    sharing = {each.entity for each in reassignments.mentions([place.sentence]) if each[:3] == place[:3]}
    if len(sharing) > 1:
        raise InputError(
            f'"{text[place.start : place.end]}" stands for {len(sharing)} entities. Give a mention of one.'
        )
    if place.referent is None:
        if any(text[max(at - 1, 0) : at].isalnum() and text[at : at + 1].isalnum() for at in (start, end)):
            raise InputError(f'"{wording}" begins or ends within a word. Give whole words.')
        if inner := [
            each for each in reassignments.mentions([place.sentence]) if start < each.end and each.start < end
        ]:
            raise InputError(
                f'"{wording}" overlaps the mention "{text[inner[0].start : inner[0].end]}". Give that alone.'
            )
    return place


def _hosts(members: list[_Member], document: Holder) -> list[_Member]:
    """As few of an entity's referents as will do to tie a mention to, so that the rest stay free to part."""
    own = [member for member in members if member[0].digest == document.digest]
    if not own or _is_apart(members):
        return members
    groups = {referent.ruling.removesuffix(NAMING) for _, referent, _ in own if referent.ruling}
    return [each for each in members if each in own or (each[1].ruling or "").removesuffix(NAMING) in groups]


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


def _anchor(store: Store, decision: int, parts: Sequence[tuple[list[_Member], str]], naming: set[int]) -> None:
    """Tie each part to its group."""
    anchors = [
        Anchor(decision, part, document.digest, mark(document.name), own, group + NAMING * (referent.row in naming))
        for part, (members, group) in enumerate(parts)
        for document, referent, own in members
    ]
    store.decisions.anchor(decision, anchors)


def _resolved(store: Store, members: list[_Member]) -> str:
    """The entity that these are, once the decisions have been acted on."""
    resolve_entities(store)
    document, referent, _ = members[0]
    return next(r.entity for r in store.decisions.referents(document.row) if r.row == referent.row and r.entity)


def _bound(store: Store, decision: int) -> list[tuple[int, Holder, Referent, int]]:
    """The referents that a decision is anchored to, each with its part, its document and its latest decision."""
    found = (
        (part, document, referent, anchors[-1].decision)
        for document in store.decisions.documents_of_decision(decision)
        for referent, anchors in anchored(store, document)
        for part in {anchor.part for anchor in anchors if anchor.decision == decision}
    )
    return sorted(found, key=lambda each: each[0])


def _record(id: int, kind: Any, found: list[tuple[int, Holder, Referent]], now: Iterable[Referent]) -> Decision:
    parts: dict[int, list[Referent]] = defaultdict(list)
    for part, _, referent in found:
        parts[part].append(referent)
    names = [best_name(r.profile for r in [r for r in part if is_naming(r.ruling)] or part) for part in parts.values()]
    is_of_documents = kind in ("split", "reassignment")
    return Decision(
        id,
        kind,
        tuple(dict.fromkeys(names) if kind == "split" else names),
        tuple(sorted({document.name for part, document, _ in found if is_of_documents and part == _LEAVES})),
        tuple(dict.fromkeys(referent.entity for referent in now if referent.entity)),
    )
