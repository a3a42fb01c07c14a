"""AMR to RDF in the style of FRED: an individual for each node, a class for each concept, a property for each role.

>>> from hopstone.rdf.terms import PBLR
>>> triples = to_rdf(penman.decode("(s / sing-01 :ARG0 (g / girl))"))
>>> Triple(FRED["sing_1"], PBLR["sing-01.singer"], FRED["girl_1"]) in triples
True

`folding` decides which nodes get no individual, this module describes the rest, and `roles` joins them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import penman
from pyoxigraph import Literal, NamedNode, Triple

from hopstone.errors import InputError
from hopstone.rdf import folding, lexicon, tables, vocabulary
from hopstone.rdf.nodes import Node, read_nodes
from hopstone.rdf.roles import name_words, translate_edge
from hopstone.rdf.sentence import Reading, SenseChooser, capitalise
from hopstone.rdf.terms import D0, DUL, FRED, HOP, LABEL, OWL, PBRS, RDFS, WIKIDATA, A, Statement, date, page, string


@dataclass(frozen=True)
class Identity:
    """What a variable stands for: an entity's IRI, a Wikipedia title, a Wikidata id; and where it is mentioned."""

    entity: str | None = None
    wiki: str | None = None
    qid: str | None = None
    span: tuple[int, int] | None = None


class Translation(NamedTuple):
    """What a graph says about its own individuals and classes, and what holds of the shared terms that it uses.

    `individuals` has the term of each variable that has one to itself.
    """

    statements: list[Statement]
    vocabulary: list[Statement]
    individuals: dict[str, NamedNode]


def to_rdf(
    graph: penman.Graph,
    namespace: str = FRED.iri,
    *,
    identities: Mapping[str, Identity] | None = None,
    senses: SenseChooser | None = None,
) -> list[Triple]:
    """The graph's triples, with its individuals and classes in `namespace`.

    `identities` is by variable. `senses` gives the synset of a word and a part of speech in this graph's sentence.
    Any graph can be translated. Raises `InputError` if the namespace or an entity's IRI is not an IRI.
    """
    translation = translate(graph, namespace, identities or {}, senses)
    return [Triple(*statement) for statement in (*translation.statements, *translation.vocabulary)]


def translate(
    graph: penman.Graph, namespace: str, identities: Mapping[str, Identity], senses: SenseChooser | None
) -> Translation:
    """As `to_rdf`, with the two kinds of triple apart."""
    _iri(f"{namespace}thing_1")
    nodes, reading = read_nodes(graph), Reading(namespace, senses)
    described = _place(reading, [node for node in nodes.values() if node.variable in identities or not _vanishes(node)])
    for node in described:
        _describe(reading, node)
        for edge in node.edges:
            translate_edge(reading, edge)
        if node.variable in identities:
            _identify(reading, reading.terms[node], identities[node.variable])
    root = nodes.get(graph.top or "")
    if root in described and not any(node.predicate or node.targets("domain") for node in nodes.values()):
        reading.say(reading.terms[root], DUL["hasQuality"], D0["Topic"])
    properties = vocabulary.describe_properties(predicate for _, predicate, _ in reading.statements)
    individuals = {node.variable: reading.terms[node] for node in described if not folding.copula_subject(node)}
    shared = list(dict.fromkeys(reading.shared + properties))
    return Translation(list(dict.fromkeys(reading.statements)), shared, individuals)


def _vanishes(node: Node) -> bool:
    """Whether the rule for the edge that leads to the node says all that there is to say of it."""
    if folding.is_bare_modifier(node):
        head = node.incoming[0].source
        return node.concept in lexicon.DEMONSTRATIVES or folding.is_quality(node) or _takes_compounds(head)
    return folding.is_name(node) or folding.is_ordinal(node) or folding.is_sentence_list(node)


def _takes_compounds(node: Node) -> bool:
    return not (node.predicate or node.concept in lexicon.RENAMED or _is_quality_here(node))


def _is_quality_here(node: Node) -> bool:
    """A "general" rule has a quality, and so has a rule that "is general". "The general" who spoke is a thing."""
    modifies = any(edge.role in lexicon.MODIFYING_ROLES for edge in node.incoming) or bool(node.targets("domain"))
    return modifies and folding.is_quality(node) and not node.targets("name")


def _place(reading: Reading, nodes: list[Node]) -> list[Node]:
    """Give each node its term, and return those that are left to be described."""
    operands = {node: other for node in nodes if (other := folding.preposition_object(node) or folding.conceded(node))}
    subjects = {node: other for node in nodes if (other := folding.copula_subject(node))}
    described = [node for node in nodes if node not in operands and not folding.is_unknown(node)]
    for node in nodes:
        if folding.is_unknown(node):
            reading.terms[node] = OWL["Thing"]
        elif node not in operands and node not in subjects:
            reading.terms[node] = reading.individual(lexicon.RENAMED.get(node.concept, node.word))
            reading.say(reading.terms[node], LABEL, string(_label(node)))
    for node, other in (*operands.items(), *subjects.items()):
        reading.terms[node] = reading.terms[other]
        if node.concept in lexicon.PREPOSITIONS and node in operands:
            reading.say(reading.terms[other], DUL["hasQuality"], FRED[capitalise(node.concept)])
    return described


def _label(node: Node) -> str:
    """The name if there is one, and otherwise the word."""
    return next((" ".join(words) for name in node.targets("name") if (words := name_words(name))), node.word)


def _describe(reading: Reading, node: Node) -> None:
    individual, word = reading.terms[node], lexicon.RENAMED.get(node.concept, node.word)
    if node.predicate:
        reading.say(individual, A, _event_class(reading, node))
    elif node.concept == "amr-unknown":
        reading.say(individual, A, OWL["Thing"])
    elif _is_quality_here(node):
        reading.say(individual, DUL["hasQuality"] if folding.copula_subject(node) else A, reading.quality(word))
    elif not any(_makes_compound(reading, modifier) for modifier in node.targets("mod")):
        reading.say(individual, A, reading.noun(word))
    if word == "neuter":
        reading.say(individual, A, OWL["Thing"])
    if node.concept == "date-entity" and (typed := _date(node)):
        reading.say(individual, HOP["date"], typed)


def _makes_compound(reading: Reading, modifier: object) -> bool:
    if not isinstance(modifier, Node) or modifier in reading.terms:
        return False
    return modifier.concept not in lexicon.DEMONSTRATIVES and not folding.is_quality(modifier)


def _event_class(reading: Reading, node: Node) -> NamedNode:
    """PropBank's roleset, or a class of this sentence where PropBank has none."""
    if tables.roleset(node.concept):
        reading.shared += vocabulary.describe_roleset(node.concept)
        return PBRS[node.concept]
    local = reading.local_class((node.word,), "verb")
    reading.say(local, RDFS["subClassOf"], DUL["Event"])
    return local


def _date(node: Node) -> Literal | None:
    """`:year 1893 :month 9` is "1893-09". A day needs its month, and a month its year."""
    year, month, day = (node.constant(part) for part in ("year", "month", "day"))
    if year is None or node.targets("era") or node.targets("calendar"):
        return None
    parts = [year.zfill(5 if year.startswith("-") else 4), *(part.zfill(2) for part in (month, month and day) if part)]
    return date("-".join(parts))


def _identify(reading: Reading, individual: NamedNode, identity: Identity) -> None:
    if identity.entity:
        reading.say(individual, OWL["sameAs"], _iri(identity.entity))
    if identity.wiki:
        reading.say(individual, OWL["sameAs"], page(identity.wiki))
    if identity.qid:
        reading.say(individual, OWL["sameAs"], WIKIDATA[identity.qid])
    if identity.span:
        reading.say(individual, HOP["start"], Literal(identity.span[0]))
        reading.say(individual, HOP["end"], Literal(identity.span[1]))


def _iri(text: str) -> NamedNode:
    try:
        return NamedNode(text)
    except ValueError as error:
        raise InputError(f"{text!r} is not an IRI ({error}). Give one like https://example.org/notes#.") from error
