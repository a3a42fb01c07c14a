"""Abstract Meaning Representation: from a sentence to a graph, and back."""
