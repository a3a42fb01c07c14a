"""Which entities a typed name means, and which names a question holds."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from hopstone.english import classes, words
from hopstone.errors import UnknownNameError
from hopstone.names import Name, fold, name_key, split_qualifier
from hopstone.store import Store
from hopstone.store.graph import Known

_LONGEST_NAME = 14  # words


@dataclass(frozen=True)
class Spotted:
    """Words `start` to `end` of a folded question, and the entities that have that name."""

    start: int
    end: int
    entities: list[Known]


def look_up(store: Store, name: str) -> list[Known]:
    """The entities that a name or id fits, likeliest first. Raises `UnknownNameError` if there is none."""
    if found := find(store, name):
        return found
    keys = [
        key
        for key, _, _ in process.extract(name_key(name), store.graph.keys(), scorer=_nearness, limit=8, score_cutoff=70)
    ]
    owners = {key: entity for key, entity, _ in store.graph.named(keys)}
    known = store.graph.known(owners.values())
    near = list(dict.fromkeys(known[owners[key]].entity.name for key in keys))[:5]
    remedy = f"Near matches: {'; '.join(near)}." if near else "Check the spelling, or try `hopstone search`."
    raise UnknownNameError(f'No one and nothing in these documents is called "{name}". {remedy}', near)


def find(store: Store, name: str) -> list[Known]:
    """As `look_up`, but empty if the name is unknown. "Leeds, Yorkshire" falls back on "Leeds"."""
    if ("-" in name or "." in name) and (by_id := store.graph.known([name])):
        return list(by_id.values())
    plain = split_qualifier(name)[0]
    for attempt in dict.fromkeys([name, plain, plain.partition(",")[0]]):
        if found := _ranked(store, {entity for _, entity, _ in store.graph.named([name_key(attempt)])}) or _fitting(
            store, attempt
        ):
            return found
    return _ranked(store, {entity for _, entity, _ in store.graph.named(_nationality_keys(name_key(plain)))})


def with_nationality(store: Store, known: list[Known]) -> list[Known]:
    """For France also "French", and the other way round."""
    keys = [key for each in known for key in _nationality_keys(name_key(each.entity.name))]
    return _ranked(store, {entity for _, entity, _ in store.graph.named(keys)} - {each.entity.id for each in known})


def spot(store: Store, question: str) -> list[Spotted]:
    """The collection's names in a question: the longest first, and none inside another."""
    folded = fold(question)
    capitals = _capitals(question)
    places = {
        (i, j): " ".join(folded[i:j])
        for i in range(len(folded))
        for j in range(i + 1, min(i + _LONGEST_NAME, len(folded)) + 1)
    }
    owners: dict[str, dict[str, bool]] = {}
    for key, entity, is_short in store.graph.named(set(places.values())):
        owners.setdefault(key, {})[entity] = is_short
    spotted: list[Spotted] = []
    for (start, end), key in sorted(places.items(), key=lambda item: item[0][0] - item[0][1]):
        if key not in owners or any(start < other.end and other.start < end for other in spotted):
            continue
        content = [i for i in range(start, end) if folded[i] not in words("function")]
        is_capitalised = (
            any(capitals[i] for i in content or range(start + 1, end)) if any(capitals[1:]) else bool(content)
        )
        found = [k for k in _ranked(store, set(owners[key])) if k.entity.type not in ("date", "number")]
        is_plain = (
            end - start == 1
            and not capitals[start]
            and (key in words("noun") or key in words("person") or key in words("kin"))
        )
        if found and is_capitalised and not is_plain:
            spotted.append(Spotted(start, end, sorted(found, key=lambda k: owners[key][k.entity.id])))
    return sorted(spotted, key=lambda each: each.start)


def _capitals(text: str) -> list[bool]:
    """For each word of `fold(text)`, whether it was written with a capital."""
    return [piece[0].isupper() for piece in re.findall(r"[^\s\-'’/.,(\"“]+", text) for _ in fold(piece)]


def _fitting(store: Store, name: str) -> list[Known]:
    """People whose name is a fuller or shorter form of this one."""
    parsed = Name.parse(name)
    people = (k for k in _ranked(store, set(store.graph.in_block(parsed.stem))) if k.entity.type == "person")
    return [k for k in people if _is_form_of(parsed, [Name.parse(each) for each in (k.entity.name, *k.entity.aliases)])]


def _is_form_of(name: Name, forms: list[Name]) -> bool:
    fullest = [form for form in forms if not form.is_single] or (forms if name.is_single else [])
    return any(map(name.fits, fullest)) and not any(
        form.gender and name.gender not in ("", form.gender) for form in forms
    )


def _ranked(store: Store, ids: set[str]) -> list[Known]:
    return sorted(store.graph.known(ids).values(), key=lambda k: (-bool(k.pages), -k.documents, k.entity.id))


def _nationality_keys(key: str) -> list[str]:
    table = classes("nationality")
    return [table[key]] if key in table else [adjective for adjective, country in table.items() if country == key]


def _nearness(typed: str, key: str, **_: object) -> float:
    return max(fuzz.ratio(typed, key), 0.85 * fuzz.token_set_ratio(typed, key) if len(key) > 3 else 0)
