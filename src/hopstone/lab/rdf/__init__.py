"""Building the RDF's tables, and measuring its triples and word senses."""
