"""The paths between two names."""

import itertools

from hopstone.bridges.finder import Finder, Way
from hopstone.bridges.inference import infer
from hopstone.entities.lookup import longer_names, look_up, with_nationality
from hopstone.entities.records import gender
from hopstone.errors import InputError
from hopstone.models.threads import one_thread
from hopstone.records import Connection, Path
from hopstone.store import Store
from hopstone.store.graph import Known

_MOST_BEARERS = 5  # of one name
_OTHER_BEARER = 0.8  # a less likely bearer of a name must connect this much better
_PATHS_TO_INFER_FROM = 8


@one_thread()
def relate(store: Store, finder: Finder, head: str, tail: str, k: int) -> Connection:
    """Of the entities that the two names fit, the pair that connects best, with its `k` best paths."""
    heads, tails = (_bearers(store, name) for name in (head, tail))
    if (heads[0] == tails[0] and head != tail) or len({*heads, *tails}) == 1:
        raise InputError(f'"{head}" and "{tail}" are both {heads[0].entity.name}. Give two different names, or ids.')
    wanted = max(k, _PATHS_TO_INFER_FROM)
    options = [(h, t, finder.ways(h, t, wanted)) for h, t in itertools.product(heads, tails) if h != t]

    def merit(option: tuple[Known, Known, list[Way]]) -> float:
        h, t, ways = option
        return ways[0].score * _OTHER_BEARER ** ((h != heads[0]) + (t != tails[0])) if ways else 0

    first, last, ways = max(options, key=merit)
    paths = [_path(store, first, last, way) for way in ways[:wanted]]
    relations = infer(paths[:_PATHS_TO_INFER_FROM], lambda entity: gender(store, entity))
    return Connection(first.entity, last.entity, paths[:k], relations)


def _bearers(store: Store, name: str) -> list[Known]:
    found = look_up(store, name)[:_MOST_BEARERS]
    may_be_short = found[0].entity.type != "person" and not found[0].pages
    longer = [known for known in longer_names(store, name) if known not in found] if may_be_short else []
    return found + with_nationality(store, found)[:2] + longer[:2]


def _path(store: Store, head: Known, tail: Known, way: Way) -> Path:
    stops = [known.entity for known in (head, *way.bridges, tail)]
    facts = (hop.as_fact(store, *ends) for hop, ends in zip(way.hops, itertools.pairwise(stops), strict=True))
    return Path(tuple(stops[1:-1]), tuple(facts), round(way.score, 3))
