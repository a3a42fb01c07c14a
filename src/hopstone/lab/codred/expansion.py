"""Equation 4: a path of two documents becomes a path of three for each of its best bridges."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from hopstone.lab.codred.benchmark import Bag, Benchmark, TextPath
from hopstone.lab.codred.settings import Variant
from hopstone.query.bridges import pilot


@dataclass(frozen=True)
class _Corpus:
    """A benchmark as PILOT sees it, for one pair."""

    benchmark: Benchmark
    retrieved: Mapping[str, Sequence[str]]
    bag: Bag

    def counts(self, document: str) -> Mapping[str, int]:
        return self.benchmark.library.counts[document]

    def retrieve(self, entity: str) -> str | None:
        for title in self.retrieved.get(entity, ()):
            if not self.benchmark.is_hidden(title, self.bag):
                return title
        return None


def expand(benchmark: Benchmark, retrieved: Mapping[str, Sequence[str]], bag: Bag, variant: Variant) -> Bag:
    """`retrieved` holds each entity's documents, best first. A path for which no bridge is found stays as it is."""
    corpus = _Corpus(benchmark, retrieved, bag)
    paths: list[TextPath] = []
    for path in bag.paths:
        chosen = _bridges(corpus, path, variant)[: variant.bridges]
        paths += [path._replace(bridge=entity, bridge_document=own) for entity, own in chosen] or [path]
    return replace(bag, paths=tuple(paths))


def _bridges(corpus: _Corpus, path: TextPath, variant: Variant) -> list[tuple[str, str]]:
    """Entities with their own documents, best first. The random order depends only on the pair and the path."""
    head, tail = corpus.bag.head, corpus.bag.tail
    if variant.choice == "true":
        true = corpus.benchmark.true_bridges.get((f"{head}#{tail}", path.head_document, path.tail_document))
        return [true] if true else []
    if variant.choice == "pilot":
        connected = corpus.benchmark.connected if variant.knowledge else None
        found = pilot.bridges(corpus, head, tail, [path.head_document], [path.tail_document], connected)
        return [(bridge.entity, bridge.own_document) for bridge in found]
    first, second = corpus.counts(path.head_document).keys(), corpus.counts(path.tail_document).keys()
    entities = sorted((first & second if variant.choice == "shared" else first | second) - {head, tail})
    random.Random(f"{head} {tail} {path.head_document} {path.tail_document}").shuffle(entities)
    return [(entity, own) for entity in entities if (own := corpus.retrieve(entity))]
