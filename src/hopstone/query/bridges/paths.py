"""The paths between two names."""

import itertools

from hopstone.english.names import Name, name_key
from hopstone.entities.lookup import longer_names, look_up, with_nationality
from hopstone.entities.records import gender
from hopstone.errors import InputError
from hopstone.models.threads import one_thread
from hopstone.query.bridges.inference import infer
from hopstone.query.bridges.pathfinding import PathFinder, ScoredPath
from hopstone.query.scope import Scope
from hopstone.records import Connection, Entity, Path
from hopstone.store import Store
from hopstone.store.graph import Known

_MOST_BEARERS = 5  # of one name
_OTHER_BEARER = 0.8  # a less likely bearer of a name must connect this much better
_PATHS_TO_INFER_FROM = 8


@one_thread()
def relate(store: Store, finder: PathFinder, head: str, tail: str, k: int, scope: Scope) -> Connection:
    """Of the entities that the two names fit, the pair that connects best, with its `k` best paths."""
    of_head, of_tail = (_in_scope(finder, look_up(store, name)) for name in (head, tail))
    heads, tails = _meanings(store, head, of_head), _meanings(store, tail, of_tail)
    if (heads[0] == tails[0] and head != tail) or len({*heads, *tails}) == 1:
        raise InputError(f'"{head}" and "{tail}" are both {heads[0].entity.name}. Give two different names, or ids.')
    first, last = _best_pair(finder, heads, tails)
    wanted = max(k, _PATHS_TO_INFER_FROM)
    paths = [_path(store, first, last, scored) for scored in finder.paths(first, last, wanted)[:wanted]]
    relations = infer(paths[:_PATHS_TO_INFER_FROM], lambda entity: gender(store, entity))
    other_heads = tuple(known.entity for known in of_head if known != first)
    other_tails = tuple(known.entity for known in of_tail if known != last)
    notes = (_taken(head, first.entity, other_heads), _taken(tail, last.entity, other_tails), scope.note)
    absent = (
        f"Nothing in the scope mentions {end.entity.name}." for end in (first, last) if not finder.is_in_scope(end)
    )
    note = " ".join(filter(None, (*absent, *notes))) or None
    return Connection(first.entity, last.entity, paths[:k], relations, other_heads, other_tails, note)


def _in_scope(finder: PathFinder, bearers: list[Known]) -> list[Known]:
    """A name that only the rest of the collection has still has its bearers, who then connect to nobody."""
    return [known for known in bearers if finder.is_in_scope(known)] or bearers


def _taken(name: str, chosen: Entity, others: tuple[Entity, ...]) -> str | None:
    if not others:
        return None
    first, *listed = (f"{each.name} (id {each.id})" for each in (chosen, *others[:_MOST_BEARERS]))
    more = f"; or {len(others) - len(listed)} more" if len(others) > len(listed) else ""
    return f'Took "{name}" to mean {first}. It may also be {"; ".join(listed)}{more}.'


def _best_pair(finder: PathFinder, heads: list[Known], tails: list[Known]) -> tuple[Known, Known]:
    pairs = [(h, t) for h, t in itertools.product(heads, tails) if h != t]
    chosen, best = pairs[0], 0.0
    for h, t in pairs if len(pairs) > 1 else ():
        discount = _OTHER_BEARER ** ((h != heads[0]) + (t != tails[0]))
        found = finder.paths(h, t, 1, least=best / discount)
        if found and found[0].score * discount > best:
            chosen, best = (h, t), found[0].score * discount
    return chosen


def _meanings(store: Store, name: str, bearers: list[Known]) -> list[Known]:
    """If a person's page is under this very name, another page that has it as an alias is passed over."""
    found = bearers[:_MOST_BEARERS]
    own = [known for known in found if name_key(known.entity.name) == name_key(name)]
    if found[0] in own and found[0].pages and found[0].entity.type == "person" and not Name.parse(name).is_single:
        found = [known for known in found if known in own or not known.pages]
    may_be_short = found[0].entity.type != "person" and not found[0].pages
    longer = [known for known in longer_names(store, name) if known not in found] if may_be_short else []
    return found + with_nationality(store, found)[:2] + longer[:2]


def _path(store: Store, head: Known, tail: Known, scored: ScoredPath) -> Path:
    stops = [known.entity for known in (head, *scored.bridges, tail)]
    facts = (hop.as_fact(store, *ends) for hop, ends in zip(scored.hops, itertools.pairwise(stops), strict=True))
    return Path(tuple(stops[1:-1]), tuple(facts), round(scored.score, 3))
