"""RDF: FRED-style triples for each sentence, a dataset of named graphs for a collection, and SPARQL over it."""
