"""Bags and distant documents, as the items that a model is trained and asked on."""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from hopstone.lab.codred import blocks, texts
from hopstone.lab.codred.benchmark import Bag, Benchmark, TextPath
from hopstone.lab.codred.models import Item
from hopstone.lab.codred.readers import Names, Prepared
from hopstone.lab.codred.records import Document
from hopstone.lab.codred.settings import Model
from hopstone.lab.codred.snippets import snippets
from hopstone.lab.codred.texts import CHOSEN, HEAD, HEAD_AGAIN, MOST_SHARED, SHARED, TAIL, TAIL_AGAIN
from hopstone.models.transformer import Vectors

_EVERY, _GROUP = 10, 8  # one distant example in ten is kept, and eight make an item


class Items:
    """`prepare` is the reader's. `embeddings` is the encoder's table of word pieces, by which blocks are compared."""

    def __init__(
        self,
        benchmark: Benchmark,
        splitter: texts.Splitter,
        prepare: Callable[[texts.Excerpt, Names], Prepared],
        embeddings: Vectors,
        length: int,
    ) -> None:
        self._benchmark, self._splitter = benchmark, splitter
        self._embeddings, self._length = embeddings, length
        self._masked = benchmark.about.mask_names
        self._text = functools.cache(lambda title: splitter.document(benchmark.library[title], self._masked))
        self._name = functools.cache(self._split_name)
        self._prepare = lambda excerpt: prepare(excerpt, lambda entity: self._name(entity, self._masked))
        self._direction = functools.lru_cache(1 << 16)(self._mean_embedding)
        self._path = functools.lru_cache(1 << 19)(self._read_path)

    def paths(self, bag: Bag, model: Model) -> list[Prepared]:
        """One for each of the bag's paths, or a single one for the model that sees only names, never masked."""
        if not bag.paths:
            return []
        if model == "names":
            ends = ((HEAD, bag.head), (TAIL, bag.tail))
            sides = [texts.side(self._name(end, False), {role: end}, {}) for role, end in ends]
            return [self._prepare(snippets(sides, self._length))]
        given = tuple(dict.fromkeys(TextPath(*path[:2]) for path in bag.paths)) if model == "ecrim" else None
        return [self._path(bag.head, bag.tail, path._replace(label=0), given) for path in bag.paths]

    def training(self, bag: Bag, model: Model) -> Iterator[Item]:
        """A bag for each of a pair's relations, with that relation's paths and the n/a paths. Or one n/a bag."""
        prepared = self.paths(bag, model)
        for label in sorted(bag.gold or [0]):
            if model == "names":
                yield Item(prepared, [label], label)
            else:
                kept = [at for at, path in enumerate(bag.paths) if path.label in (0, label)]
                yield Item([prepared[at] for at in kept], [bag.paths[at].label for at in kept], label)

    @functools.cached_property
    def intra(self) -> list[Item]:
        """Relations within the distant documents, other than the documents of the dev paths."""
        held_out = {title for bag in self._benchmark.bags.get("dev", ()) for path in bag.paths for title in path[:2]}
        library, rng = self._benchmark.distant, random.Random(0)
        prepared, labels, count = [], [], 0
        for document in (library[title] for title in library.counts if title not in held_out):
            examples = intra_examples(document, self._benchmark.classes, rng)
            if kept := examples[-count % _EVERY :: _EVERY]:
                text = self._splitter.document(document, self._masked)
                for head, tail, label in kept:
                    sides = [texts.side(text, {HEAD: head}, {}), texts.side(text, {TAIL: tail}, {})]
                    prepared.append(self._prepare(snippets(sides, self._length)))
                    labels.append(label)
            count += len(examples)
        return [
            Item(prepared[at : at + _GROUP], labels[at : at + _GROUP], None) for at in range(0, len(labels), _GROUP)
        ]

    def _read_path(self, head: str, tail: str, path: TextPath, given: Sequence[TextPath] | None) -> Prepared:
        """Through ECRIM's filter if the bag's `given` paths are passed, and otherwise as snippets."""
        shared = [entity for entity in self._benchmark.shared(path) if entity != path.bridge][:MOST_SHARED]
        roles = {entity: SHARED + k for k, entity in enumerate(shared)} | ({path.bridge: CHOSEN} if path.bridge else {})
        sides = [
            texts.side(self._text(path.head_document), {HEAD: head}, roles),
            texts.side(self._text(path.tail_document), {TAIL: tail}, roles),
        ]
        if path.bridge and path.bridge_document:
            own = self._text(path.bridge_document)
            ends = {role: end for role, end in ((HEAD_AGAIN, head), (TAIL_AGAIN, tail)) if end in own.mentions}
            sides.append(texts.side(own, ends or {CHOSEN: path.bridge}, {path.bridge: CHOSEN}))
        if given is None:
            return self._prepare(snippets(sides, self._length))
        counts = Counter(entity for other in given if other[:2] != path[:2] for entity in self._benchmark.shared(other))
        elsewhere = {role: counts[entity] for entity, role in roles.items()}
        return self._prepare(blocks.filtered(sides, elsewhere, self._likeness, self._length))

    def _split_name(self, entity: str, masked: bool) -> texts.Text:
        name = self._benchmark.library.names.get(entity)
        return self._splitter.name(entity, self._benchmark.distant.names[entity] if name is None else name, masked)

    def _likeness(self, one: texts.Segment, other: texts.Segment) -> float:
        return float(self._direction(*one[:3]).dot(self._direction(*other[:3])))

    def _mean_embedding(self, text: texts.Text, start: int, end: int) -> Vectors:
        total: Vectors = self._embeddings[text.ids[start:end]].sum(0)
        return total / (np.linalg.norm(total) or 1)


def intra_examples(document: Document, classes: dict[str, int], rng: random.Random) -> list[tuple[str, str, int]]:
    """Head, tail and class for each edge between wholly linked entities, and as many pairs with no edge, shuffled."""
    linked = {
        at: item
        for at, mentions in enumerate(document.entities)
        if (item := document.item(at)) and all(mention.Q is not None for mention in mentions)
    }
    related = [
        (linked[edge.h], linked[edge.t], classes[f"P{number}"])
        for edge in document.edges
        for number in edge.rs
        if edge.h in linked and edge.t in linked and f"P{number}" in classes
    ]
    joined = {(edge.h, edge.t) for edge in document.edges}
    unrelated = [(linked[h], linked[t], 0) for h in linked for t in linked if h != t and (h, t) not in joined]
    examples = related + (rng.choices(unrelated, k=len(related)) if unrelated else [])
    return rng.sample(examples, len(examples))
