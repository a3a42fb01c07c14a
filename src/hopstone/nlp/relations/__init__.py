"""What a document states about pairs of its referents: typed facts, and statements in its own words."""
