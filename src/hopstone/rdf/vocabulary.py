"""What is true of a shared term in every sentence: that `pbrs:bear-02` is a kind of event, say."""

import functools
from collections.abc import Iterable

from pyoxigraph import NamedNode

from hopstone.rdf import lexicon, tables
from hopstone.rdf.senses import Synset
from hopstone.rdf.terms import (
    AMR,
    AMRB,
    BOXER,
    BOXING,
    DUL,
    FNFRAME,
    FSCHEMA,
    LABEL,
    OWL,
    PBGR,
    PBLR,
    PBRS,
    QUANT,
    RDFS,
    VN_ROLE,
    WN30,
    WN30_SCHEMA,
    A,
    Statement,
    string,
)

_DECLARED = tuple(space.iri for space in (AMR, AMRB, BOXER, BOXING, DUL, FSCHEMA, PBLR, QUANT, VN_ROLE))


def describe_properties(properties: Iterable[NamedNode]) -> list[Statement]:
    return [statement for term in dict.fromkeys(properties) for statement in _describe_property(term)]


@functools.lru_cache(2**14)
def _describe_property(term: NamedNode) -> list[Statement]:
    if not term.value.startswith(_DECLARED):
        return []
    statements: list[Statement] = [
        (term, A, OWL["DatatypeProperty" if term == DUL["hasDataValue"] else "ObjectProperty"])
    ]
    if AMR.name(term) in lexicon.GENERIC_ROLES:
        statements += [(term, A, FSCHEMA["SemanticRole"]), (term, OWL["equivalentProperty"], PBGR[AMR.name(term)])]
    return statements


@functools.lru_cache(2**14)
def describe_roleset(concept: str) -> list[Statement]:
    roleset, term = tables.roleset(concept), PBRS[concept]
    if roleset is None:
        return []
    frames: list[Statement] = [(term, FSCHEMA["subsumedUnder"], FNFRAME[frame]) for frame in roleset.frames]
    return [
        (term, RDFS["subClassOf"], DUL["Event"]),
        (term, LABEL, string(roleset.description or concept)),
        *frames,
        *describe_properties(link for _, link, _ in frames),
    ]


def describe_synset(synset: Synset) -> list[Statement]:
    return [(_synset(synset), WN30_SCHEMA["gloss"], string(synset.gloss))]


def link_sense(local: NamedNode, synset: Synset) -> list[Statement]:
    """A sentence's class is its synset, and lies below that synset's supersense and a class of DOLCE."""
    dolce = lexicon.DOLCE.get(synset.supersense) or lexicon.DOLCE[synset.supersense.partition(".")[0]]
    return [
        (local, OWL["equivalentClass"], _synset(synset)),
        (local, RDFS["subClassOf"], WN30["supersense-" + synset.supersense.replace(".", "_").lower()]),
        (local, RDFS["subClassOf"], dolce),
    ]


def _synset(synset: Synset) -> NamedNode:
    return WN30[f"synset-{synset.name}"]
