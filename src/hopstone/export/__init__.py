"""A store in other programs' formats: RDF, PENMAN, tables and property graphs."""
