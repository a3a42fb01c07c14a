"""Which entities a typed name means, and which names a question holds."""

from dataclasses import dataclass

from rapidfuzz import fuzz, process

from hopstone.english import classes, words
from hopstone.english.names import Name, located_words, name_key, split_qualifier
from hopstone.entities.blocking import FIRM, letter
from hopstone.entities.name_matching import firm_key, outlines
from hopstone.errors import UnknownNameError
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.graph import Known
from hopstone.store.ids import Ids
from hopstone.system.controls import require_utf8

_LONGEST_NAME = 14  # words


@dataclass(frozen=True)
class Spotted:
    """Words `start` to `end` of a folded question, and the entities that have that name."""

    start: int
    end: int
    entities: list[Known]


def look_up(store: Store, name: str) -> list[Known]:
    """The entities that a name or id fits, likeliest first. Raises `UnknownNameError` if there is none."""
    require_utf8(name)
    if (given := Ids(store.database).find(name)) and not given.entity:
        raise UnknownNameError(
            f'The id "{name}" belongs to someone or something that is no longer in these documents. '
            "Add its documents again or, to look for a namesake, type the name with its capitals."
        )
    if found := find(store, name):
        return found
    matches = process.extract(name_key(name), store.graph.name_keys(), scorer=_nearness, limit=8, score_cutoff=70)
    keys = [key for key, _, _ in matches]
    owners = {key: entity for key, entity, _ in store.graph.named(keys)}
    known = store.graph.known(owners.values())
    near = list(dict.fromkeys(known[owners[key]].entity.name for key in keys))[:5]
    remedy = f"Near matches: {'; '.join(near)}." if near else "Check the spelling, or try `hopstone search`."
    raise UnknownNameError(f'No one and nothing in these documents is called "{name}". {remedy}', near)


def by_id(store: Store, id: str) -> Known | None:
    """The entity that has this id, or had it before a merge or a change of name."""
    require_utf8(id)
    given = Ids(store.database).find(id)
    return store.graph.known([given.entity]).get(given.entity) if given and given.entity else None


def find(store: Store, name: str) -> list[Known]:
    """As `look_up`, but empty if the name is unknown. An id of one word may also be meant as a name."""
    bearer = by_id(store, name)
    if bearer and not name.isalpha():
        return [bearer]
    return list(dict.fromkeys([*filter(None, [bearer]), *_by_name(store, name)]))


def _by_name(store: Store, name: str) -> list[Known]:
    """ "Leeds, Yorkshire" falls back on "Leeds"."""
    plain = split_qualifier(name)[0]
    town = plain.partition(",")[0]
    return (
        _called(store, [name_key(name)])
        or _called(store, [name_key(plain)])
        or (_places(_called(store, [name_key(town)])) if "," in plain else [])
        or _fitting(store, plain)
        or _called(store, [name_key(town), *_nationality_keys(name_key(plain))])
        or _ranked(store, set(store.identity.filed_under(FIRM, firm_key(plain))))
        or longer_names(store, town)
    )


def longer_names(store: Store, name: str) -> list[Known]:
    """What a name may be short for: Heron for the Heron Press, Petersburg for St Petersburg."""
    key = name_key(name)
    longer = [each for each in store.graph.name_keys(prefix=f"{key} ") if _adds_little(each[len(key) :].split())]
    longer += [f"{word} {key}" for word in ("st", "saint", *(f"{rank} of" for rank in words("rank")))]
    return _called(store, longer)


def with_nationality(store: Store, known: list[Known]) -> list[Known]:
    """For France also "French", and the other way round."""
    keys = [key for each in known for key in _nationality_keys(name_key(each.entity.name))]
    return [each for each in _called(store, keys) if each not in known]


def spot(store: Store, question: str) -> list[Spotted]:
    """The collection's names in a question: the longest first, and none inside another."""
    located = located_words(question)
    folded, capitals = [word for word, _, _ in located], [question[start].isupper() for _, start, _ in located]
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
        found = [k for k in _ranked(store, set(owners[key])) if k.entity.type not in VALUES]
        is_plain = (
            end - start == 1
            and not capitals[start]
            and (key in words("noun") or key in words("person") or key in words("kin"))
        )
        if found and is_capitalised and not is_plain:
            spotted.append(Spotted(start, end, sorted(found, key=lambda k: owners[key][k.entity.id])))
    return sorted(spotted, key=lambda each: each.start)


def _fitting(store: Store, name: str) -> list[Known]:
    """People whose name is a fuller or shorter form of this one."""
    parsed = Name.parse(name)
    place = (parsed.stem, "") if store.identity.is_misfiled() else (letter(parsed), outlines(parsed.stem)[0])
    people = (k for k in _ranked(store, set(store.identity.filed_under(*place))) if k.entity.type == "person")
    return [k for k in people if _is_form_of(parsed, [Name.parse(each) for each in (k.entity.name, *k.entity.aliases)])]


def _is_form_of(name: Name, forms: list[Name]) -> bool:
    fullest = [form for form in forms if not form.is_single] or (forms if name.is_single else [])
    stated = {form.gender for form in forms if form.gender}
    genders = stated or {form.usual_gender for form in forms if form.given and form.usual_gender}
    return any(map(name.fits, fullest)) and not (name.gender and genders - {name.gender})


def _adds_little(rest: list[str]) -> bool:
    return rest[0] == "of" or (len(rest) == 1 and rest[0] in words("noun.organization", "noun.place"))


def _places(known: list[Known]) -> list[Known]:
    return [each for each in known if each.entity.type == "place"]


def _called(store: Store, keys: list[str]) -> list[Known]:
    """Those whose own name it is, then those for whom it is short. But France is not Linda France."""
    named = store.graph.named(keys)
    own = {entity for _, entity, is_short in named if not is_short}
    first = sorted(
        _ranked(store, own), key=lambda k: (not k.pages, bool(k.pages) and name_key(k.entity.name) not in keys)
    )
    is_someone = all(known.entity.type == "person" for known in first)
    return first + (_ranked(store, {entity for _, entity, _ in named} - own) if is_someone else [])


def _ranked(store: Store, ids: set[str]) -> list[Known]:
    return sorted(store.graph.known(ids).values(), key=lambda k: (-bool(k.pages), -k.documents, k.entity.id))


def _nationality_keys(key: str) -> list[str]:
    table = classes("nationality")
    return [table[key]] if key in table else [adjective for adjective, country in table.items() if country == key]


def _nearness(typed: str, key: str, **_: object) -> float:
    return max(fuzz.ratio(typed, key), 0.85 * fuzz.token_set_ratio(typed, key) if len(key) > 3 else 0)
