"""RDF: FRED-style triples for each sentence, a dataset of named graphs for a collection, and SPARQL over it."""

from hopstone.errors import QueryTimeoutError
from hopstone.rdf.cache import FORMATS, RdfCache
from hopstone.rdf.fred import Identity, to_rdf
from hopstone.rdf.results import Result
from hopstone.rdf.sparql import Query
from hopstone.rdf.terms import PREFIXES

__all__ = ["FORMATS", "PREFIXES", "Identity", "Query", "QueryTimeoutError", "RdfCache", "Result", "to_rdf"]
