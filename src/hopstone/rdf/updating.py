"""Applying a store's changes to a dataset, at a cost that depends on the changes alone.

A changed record is taken out and described afresh. Two kinds of triple belong to no one document: a fact that
several documents may state, and the description of a term. Each goes when the last thing that needs it goes.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing

from pyoxigraph import NamedNode, Quad, Store

from hopstone.rdf.dataset import CORPUS, DOCUMENT, ENTITIES, FACTS, META, VOCABULARY, collection_quads, entity_quads
from hopstone.rdf.describing import describe
from hopstone.rdf.source import Changes, DocumentRecord, Source
from hopstone.rdf.terms import BASE, ENTITY, MRO, PROV, RDF

Progress = Callable[[int, int], None]

_BULK = 50  # documents; a smaller update goes in as one transaction, all else as ready-sorted files


def apply(store: Store, source: Source, changes: Changes, whole: bool, progress: Progress | None) -> None:
    """Not atomic: a dataset on which this did not finish has to be thrown away."""
    terms: set[NamedNode] = set()
    is_empty = next(iter(store), None) is None
    for document in () if is_empty else changes.documents:
        terms |= _remove_document(store, DOCUMENT[document])
    for entity in () if is_empty else changes.entities:
        _remove_subject(store, ENTITY[entity], ENTITIES)
    add = store.bulk_extend if is_empty or len(changes.documents) > _BULK else store.extend
    with closing(describe(_documents(source, changes, progress), whole)) as documents:
        add(itertools.chain(collection_quads(), documents, _entities(source, changes)))
    _sweep_vocabulary(store, terms)
    store.flush()


def has_document(store: Store, document: NamedNode) -> bool:
    return Quad(CORPUS, MRO["hasPart"], document, META) in store


def has_entity(store: Store, entity: NamedNode) -> bool:
    return any(store.quads_for_pattern(entity, None, None, ENTITIES))


def _entities(source: Source, changes: Changes) -> Iterator[Quad]:
    for id in changes.entities:
        if entity := source.entity(id):
            yield from entity_quads(entity)


def _documents(source: Source, changes: Changes, progress: Progress | None) -> Iterator[DocumentRecord]:
    for done, id in enumerate(changes.documents, start=1):
        if document := source.document(id):
            yield document
        if progress:
            progress(done, len(changes.documents))


def _remove_document(store: Store, document: NamedNode) -> set[NamedNode]:
    """Returns the shared terms that its sentences used."""
    if not has_document(store, document):
        return set()
    terms = set()
    for sentence in _subjects(store, PROV["wasQuotedFrom"], document, META):
        for graph in _subjects(store, PROV["wasDerivedFrom"], sentence, META):
            terms |= _shared_terms(list(store.quads_for_pattern(None, None, None, graph)))
            store.remove_graph(graph)
            _remove_subject(store, graph, META)
        for subject in (*_subjects(store, MRO["hasInput"], sentence, META), sentence):
            _remove_subject(store, subject, META)
    for fact in _subjects(store, PROV["hadPrimarySource"], document, FACTS):
        _remove_fact(store, fact)
    _remove_subject(store, document, META)
    store.remove(Quad(CORPUS, MRO["hasPart"], document, META))
    return terms


def _remove_fact(store: Store, fact: NamedNode) -> None:
    said = {quad.predicate: quad.object for quad in _remove_subject(store, fact, FACTS)}
    head, relation, tail = (said[RDF[part]] for part in ("subject", "predicate", "object"))
    assert isinstance(head, NamedNode) and isinstance(relation, NamedNode)
    others = (quad.subject for quad in store.quads_for_pattern(None, RDF["subject"], head, FACTS))
    if not any(
        Quad(other, RDF["object"], tail, FACTS) in store and Quad(other, RDF["predicate"], relation, FACTS) in store
        for other in others
    ):
        store.remove(Quad(head, relation, tail, FACTS))


def _sweep_vocabulary(store: Store, terms: set[NamedNode]) -> None:
    """Drop the descriptions of those `terms` that nothing uses now, and then of the terms that only these used."""
    while terms:
        term = terms.pop()
        if not any(store.quads_for_pattern(None, term, None)) and not any(store.quads_for_pattern(None, None, term)):
            terms |= _shared_terms(_remove_subject(store, term, VOCABULARY))


def _shared_terms(quads: list[Quad]) -> set[NamedNode]:
    terms = {term for quad in quads for term in (quad.predicate, quad.object) if isinstance(term, NamedNode)}
    return {term for term in terms if not term.value.startswith(BASE)}


def _subjects(store: Store, predicate: NamedNode, value: NamedNode, graph: NamedNode) -> list[NamedNode]:
    quads = store.quads_for_pattern(None, predicate, value, graph)
    return [quad.subject for quad in quads if isinstance(quad.subject, NamedNode)]


def _remove_subject(store: Store, subject: NamedNode, graph: NamedNode) -> list[Quad]:
    quads = list(store.quads_for_pattern(subject, None, None, graph))
    for quad in quads:
        store.remove(quad)
    return quads
