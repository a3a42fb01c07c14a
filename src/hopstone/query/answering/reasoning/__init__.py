"""Questions that take several steps: chains, comparisons, yes or no, lists, counts and ages."""
