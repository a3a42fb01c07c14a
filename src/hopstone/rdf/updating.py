"""Putting documents and entities into a dataset that does not have them."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing

from pyoxigraph import RdfFormat, Store, parse

from hopstone.rdf.dataset import collection_quads, entity_quads
from hopstone.rdf.describing import describe
from hopstone.rdf.source import Changes, DocumentRecord, Source

Progress = Callable[[int, int], None]

_BULK = 50  # documents; a smaller update goes in as one transaction, all else as ready-sorted files


def put_in(store: Store, source: Source, changes: Changes, whole: bool, progress: Progress | None) -> None:
    """Not atomic: a dataset on which this did not finish has to be thrown away."""
    add = store.bulk_extend if next(iter(store), None) is None or len(changes.documents) > _BULK else store.extend
    with closing(describe(_documents(source, changes, progress), whole)) as documents:
        texts = itertools.chain(collection_quads(), documents, _entities(source, changes))
        add(itertools.chain.from_iterable(parse(text, RdfFormat.N_QUADS, lenient=True) for text in texts))
    store.flush()


def _entities(source: Source, changes: Changes) -> Iterator[str]:
    for id in changes.entities:
        if entity := source.entity(id):
            yield "".join(entity_quads(entity))


def _documents(source: Source, changes: Changes, progress: Progress | None) -> Iterator[DocumentRecord]:
    for done, id in enumerate(changes.documents, start=1):
        if document := source.document(id):
            yield document
        if progress:
            progress(done, len(changes.documents))
