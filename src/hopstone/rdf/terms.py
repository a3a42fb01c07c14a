"""Namespaces, and IRIs and literals that are valid whatever text they are made from."""

import datetime
import functools
import re
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

Term = NamedNode | Literal
Statement = tuple[NamedNode, NamedNode, Term]

# What RFC 3987 allows in a path segment or a fragment: some ASCII, and nearly all of the rest of Unicode.
_UNSAFE = re.compile(
    "[^A-Za-z0-9._~!$&'()*+,;=:@\\-\u00a1-\u1fff\u2030-\u2fff\u2010-\u2027\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\uffef"
    "\U00010000-\U0001fffd\U00020000-\U0002fffd\U00030000-\U0003fffd]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?|[+-]?\.[0-9]+")
_DATE = re.compile(r"(-?[0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


def escape(name: str) -> str:
    """Any string as one segment of an IRI. Different strings stay different.

    >>> escape("Antonín_Dvořák"), escape("50% a/b")
    ('Antonín_Dvořák', '50%25%20a%2Fb')
    """
    return _UNSAFE.sub(lambda match: quote(match[0], safe="", errors="surrogatepass"), name)


class Namespace:
    """IRIs with a common beginning: `DUL["Event"]` is `dul:Event`."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, name: str) -> NamedNode:
        return _node(self.iri, name)

    def __contains__(self, term: NamedNode) -> bool:
        return term.value.startswith(self.iri)

    def name(self, term: NamedNode) -> str:
        return term.value.removeprefix(self.iri)


@functools.lru_cache(2**14)
def _node(namespace: str, name: str) -> NamedNode:
    return NamedNode(namespace + escape(name))


_ODP = "http://www.ontologydesignpatterns.org/ont/"
_FRAMESTER = "https://w3id.org/framester/"
BASE = "https://w3id.org/stlab/mr_data/"

PREFIXES: dict[str, str] = {}


def _prefix(prefix: str, iri: str) -> Namespace:
    PREFIXES[prefix] = iri
    return Namespace(iri)


RDF = _prefix("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = _prefix("rdfs", "http://www.w3.org/2000/01/rdf-schema#")
OWL = _prefix("owl", "http://www.w3.org/2002/07/owl#")
XSD = _prefix("xsd", "http://www.w3.org/2001/XMLSchema#")
PROV = _prefix("prov", "http://www.w3.org/ns/prov#")
SCHEMA = _prefix("schema", "https://schema.org/")
DBPEDIA = _prefix("dbpedia", "http://dbpedia.org/resource/")
WIKIDATA = _prefix("wikidata", "http://www.wikidata.org/entity/")
WDT = _prefix("wdt", "http://www.wikidata.org/prop/direct/")
FRED = _prefix("fred", _ODP + "fred/domain.owl#")
QUANT = _prefix("quant", _ODP + "fred/quantifiers.owl#")
DUL = _prefix("dul", _ODP + "dul/DUL.owl#")
D0 = _prefix("d0", _ODP + "d0.owl#")
BOXER = _prefix("boxer", _ODP + "boxer/boxer.owl#")
BOXING = _prefix("boxing", _ODP + "boxer/boxing.owl#")
VN_ROLE = _prefix("vn.role", _ODP + "vn/abox/role/vnrole.owl#")
PBRS = _prefix("pbrs", _FRAMESTER + "data/propbank-3.4.0/RoleSet/")
PBLR = _prefix("pblr", _FRAMESTER + "data/propbank-3.4.0/LocalRole/")
PBGR = _prefix("pbgr", _FRAMESTER + "data/propbank-3.4.0/GenericRole/")
AMR = _prefix("amr", _FRAMESTER + "amr/")
AMRB = _prefix("amrb", _FRAMESTER + "amrb/")
FSCHEMA = _prefix("fschema", _FRAMESTER + "schema/")
FNFRAME = _prefix("fnframe", _FRAMESTER + "framenet/abox/frame/")
WN30 = _prefix("wn30instances", _FRAMESTER + "wn/wn30/instances/")
WN30_SCHEMA = _prefix("wn30schema", _FRAMESTER + "wn/wn30/schema/")
MRO = _prefix("mro", "https://w3id.org/stlab/machine_reading.owl#")
HOP = _prefix("hop", "urn:hopstone:term:")
RELATION = _prefix("relation", "urn:hopstone:relation:")
ENTITY = _prefix("entity", BASE + "Entity/")
GRAPH = _prefix("graph", BASE + "Graph/")
PREFIXES["wd"] = WIKIDATA.iri

A = RDF["type"]
LABEL = RDFS["label"]


def page(title: str) -> NamedNode:
    """DBpedia's IRI for a Wikipedia page, where the slash of "AC/DC" is left as it is."""
    return NamedNode(DBPEDIA.iri + "/".join(map(escape, title.replace(" ", "_").split("/"))))


def string(text: str) -> Literal:
    """Half of a surrogate pair is the one thing that a Python string can hold and RDF cannot."""
    return Literal(_SURROGATE.sub("\ufffd", text))


def number(text: str) -> Literal | None:
    """An `xsd:decimal`, if `text` is one."""
    return Literal(text, datatype=XSD["decimal"]) if _NUMBER.fullmatch(text) else None


def date(text: str) -> Literal | None:
    """A year, a month or a day in ISO form, typed as what it is. None if there is no such date.

    >>> XSD.name(date("1893-09").datatype), date("1893-02-30")
    ('gYearMonth', None)
    """
    match = _DATE.fullmatch(text)
    if not match:
        return None
    year, month, day = match.groups()
    try:
        datetime.date(2000 + int(year) % 400, int(month or 1), int(day or 1))  # leap years repeat, BC as well
    except ValueError:
        return None
    return Literal(text, datatype=XSD["date" if day else "gYearMonth" if month else "gYear"])
