"""Drawing a study's contests from pairs of names.

Our path fixes the head's document and the tail's. Against its bridge stand one drawn at random from the entities that
both documents mention ("shared"), and one from those that either does ("all"). All three texts are then put together
by one rule, so that only the bridge differs, and nothing gives ours away.
"""

import datetime
import random
from collections.abc import Iterator
from pathlib import Path

from hopstone.api.collection import Collection
from hopstone.errors import InputError, UnknownNameError
from hopstone.lab.benchmark import sheets
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.paths.study import ANY, MATCHES, OURS, SHARED, Contest, Route, Study, load
from hopstone.lab.benchmark.records import short_hash
from hopstone.records import Entity, Progress
from hopstone.records.kinds import VALUES

_HEADINGS = [("head", "tail"), ("subject", "object"), ("a", "b")]
_PATHS = 5


class _NoPathError(Exception):
    """Why a pair makes no contest."""


def draw(benchmark: Benchmark, name: str, pairs: Path, store: Path, seed: int, progress: Progress) -> Study:
    _require_no_votes(benchmark, name)
    listed = list(dict.fromkeys(_pairs(pairs)))
    study = Study(datetime.date.today().isoformat(), seed, [])
    with Collection(store, create=False) as collection:
        for done, (head, tail, relation) in enumerate(listed, 1):
            chance = random.Random(f"{seed} {head} {tail}")
            try:
                routes = _routes(collection, head, tail, chance)
            except (InputError, UnknownNameError, _NoPathError) as error:
                study.skipped[f"{head} / {tail}"] = str(error)
            else:
                for both in ((routes[a], routes[b]) for a, b in MATCHES if a in routes and b in routes):
                    is_swapped = chance.random() < 0.5
                    id = f"x{short_hash(head, tail, relation, both, is_swapped)}"  # never taken for a number
                    study.contests.append(Contest(id, head, tail, relation, both, is_swapped))
            progress(done, len(listed))
    if not study.contests:
        reason = next(iter(study.skipped.values()))
        raise InputError(f"No pair in {pairs} has a path through a bridge in {store}. For the first: {reason}")
    with benchmark.changing():
        _require_no_votes(benchmark, name)
        benchmark.save("studies", name, study)
    return study


def _require_no_votes(benchmark: Benchmark, name: str) -> None:
    if name in benchmark.names("studies") and ((old := load(benchmark, name)).models or old.people):
        raise InputError(f'The study "{name}" has votes, which a new draw would lose. Name another with --study.')


def _pairs(path: Path) -> Iterator[tuple[str, str, str | None]]:
    rows = sheets.read(path, [heading for pair in _HEADINGS for heading in pair])
    if not rows:
        raise InputError(f'{path} has no pairs. It needs the columns or fields "head" and "tail".')
    for where, cells in rows:
        ends = next(((cells[a], cells[b]) for a, b in _HEADINGS if a in cells and b in cells), None)
        if ends is None:
            raise InputError(f'{where}: a pair needs a "head" and a "tail". Fill in both.')
        yield str(ends[0]), str(ends[1]), str(cells["relation"]) if "relation" in cells else None


def _routes(collection: Collection, head: str, tail: str, chance: random.Random) -> dict[str, Route]:
    connection = collection.relate(head, tail, _PATHS)
    path = next((path for path in connection.paths if len(path.bridges) == 1), None)
    if path is None:
        raise _NoPathError("No path between them goes through one bridge.")
    ends = connection.head, connection.tail
    first, last = (_Sentences(collection, hop.evidence[0].document) for hop in path.hops)
    near = [{entity for entity in each.entities if entity.id not in (ends[0].id, ends[1].id)} for each in (first, last)]
    bridges = {OURS: path.bridges[0]}
    for kind, entities in ((SHARED, near[0] & near[1]), (ANY, near[0] | near[1])):
        if entities:
            bridges[kind] = chance.choice(sorted(entities, key=lambda entity: (entity.name, entity.id)))
    routes = {}
    for kind, bridge in bridges.items():
        own = _Sentences(collection, _own_document(collection, bridge))
        texts = [*first.about(ends[0], bridge), *own.about(bridge, *ends), *last.about(ends[1], bridge)]
        routes[kind] = Route(kind, bridge.name, "\n".join(dict.fromkeys(texts)))
    return routes


def _own_document(collection: Collection, entity: Entity) -> str:
    documents = [mention.quote.document for mention in collection.mentions(entity)]
    return max(dict.fromkeys(documents), key=documents.count)


class _Sentences:
    """A document's sentences, each with the ids of the entities that it mentions."""

    def __init__(self, collection: Collection, document: str) -> None:
        excerpt = collection.excerpt(document)
        self._title = f"{excerpt.title}: " if excerpt.title else ""
        self._sentences = [
            (" ".join(excerpt.text[each.start : each.end].split()), {r.entity.id for r in each.references})
            for each in excerpt.sentences
        ]
        mentioned = (reference.entity for each in excerpt.sentences for reference in each.references)
        self.entities = {entity for entity in mentioned if entity.type not in VALUES}

    def about(self, subject: Entity, *others: Entity) -> list[str]:
        """The first sentence with the subject and one of the others, or else the first with each."""
        ids = {other.id for other in others}
        own = [text for text, present in self._sentences if subject.id in present]
        theirs = [text for text, present in self._sentences if present & ids]
        both = [text for text in own if text in theirs]
        return [self._title + text for text in both[:1] or own[:1] + theirs[:1]]
