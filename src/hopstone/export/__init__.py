"""A store as RDF and as PENMAN."""
