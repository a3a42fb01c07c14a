"""Learning what the hops of a path imply."""
