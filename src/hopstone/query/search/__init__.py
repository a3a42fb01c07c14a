"""Finding passages: by their words, by their meaning, and by a hop through the entities of the best ones."""
