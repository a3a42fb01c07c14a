"""Taking documents and entities out of a dataset, at a cost that depends on them alone.

Two kinds of triple belong to no one document: a fact that several documents may state, and the description of a term.
Each goes when the last thing that needs it goes.
"""

from collections.abc import Iterator

from pyoxigraph import NamedNode, Quad, Store

from hopstone.rdf.dataset import CORPUS, DOCUMENT, ENTITIES, FACTS, META, VOCABULARY
from hopstone.rdf.source import Changes
from hopstone.rdf.terms import BASE, ENTITY, MRO, PROV, RDF, Term


def has_document(store: Store, id: str) -> bool:
    return _membership(DOCUMENT[id]) in store


def take_out(store: Store, changes: Changes) -> set[str]:
    """Not atomic. Returns the spellings of the terms of the quads that went."""
    gone: set[Term] = set()
    for id in changes.documents:
        if has_document(store, id):
            gone |= _terms(list(_remove_document(store, DOCUMENT[id])))
    for id in changes.entities:
        gone |= _terms(_remove_subject(store, ENTITY[id], ENTITIES))
    gone |= _sweep_vocabulary(store, _shared(gone))
    return {term.value for term in gone}


def _membership(document: NamedNode) -> Quad:
    return Quad(CORPUS, MRO["hasPart"], document, META)


def _remove_document(store: Store, document: NamedNode) -> Iterator[Quad]:
    for sentence in _subjects(store, PROV["wasQuotedFrom"], document, META):
        for graph in _subjects(store, PROV["wasDerivedFrom"], sentence, META):
            yield from store.quads_for_pattern(None, None, None, graph)
            store.remove_graph(graph)
            yield from _remove_subject(store, graph, META)
        for subject in (*_subjects(store, MRO["hasInput"], sentence, META), sentence):
            yield from _remove_subject(store, subject, META)
    for fact in _subjects(store, PROV["hadPrimarySource"], document, FACTS):
        yield from _remove_fact(store, fact)
    yield from _remove_subject(store, document, META)
    store.remove(_membership(document))


def _remove_fact(store: Store, fact: NamedNode) -> list[Quad]:
    """With its plain triple, if it is asserted and nothing else asserts that."""
    quads = _remove_subject(store, fact, FACTS)
    said = {quad.predicate: quad.object for quad in quads}
    if RDF["subject"] in said:
        head, relation, tail = (said[RDF[part]] for part in ("subject", "predicate", "object"))
        assert isinstance(head, NamedNode) and isinstance(relation, NamedNode)
        others = (quad.subject for quad in store.quads_for_pattern(None, RDF["subject"], head, FACTS))
        if not any(
            Quad(other, RDF["object"], tail, FACTS) in store and Quad(other, RDF["predicate"], relation, FACTS) in store
            for other in others
        ):
            store.remove(Quad(head, relation, tail, FACTS))
    return quads


def _sweep_vocabulary(store: Store, terms: set[NamedNode]) -> set[Term]:
    """Drop the descriptions of those `terms` that nothing uses now, and then of the terms that only these used."""
    gone: set[Term] = set()
    while terms:
        term = terms.pop()
        if not any(store.quads_for_pattern(None, term, None)) and not any(store.quads_for_pattern(None, None, term)):
            described = _terms(_remove_subject(store, term, VOCABULARY))
            gone |= described
            terms |= _shared(described)
    return gone


def _terms(quads: list[Quad]) -> set[Term]:
    return {term for quad in quads for term in (quad.subject, quad.predicate, quad.object) if isinstance(term, Term)}


def _shared(terms: set[Term]) -> set[NamedNode]:
    return {term for term in terms if isinstance(term, NamedNode) and not term.value.startswith(BASE)}


def _subjects(store: Store, predicate: NamedNode, value: NamedNode, graph: NamedNode) -> list[NamedNode]:
    quads = store.quads_for_pattern(None, predicate, value, graph)
    return [quad.subject for quad in quads if isinstance(quad.subject, NamedNode)]


def _remove_subject(store: Store, subject: NamedNode, graph: NamedNode) -> list[Quad]:
    quads = list(store.quads_for_pattern(subject, None, None, graph))
    for quad in quads:
        store.remove(quad)
    return quads
