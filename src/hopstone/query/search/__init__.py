"""Multi-hop retrieval: passages by their words, by their meaning, and by a hop through the best ones' entities."""
