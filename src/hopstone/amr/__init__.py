"""Abstract Meaning Representation: from a sentence to a graph, and back.

An AMR passes between modules only as a `penman.Graph` or its text, and `notation` says how its parts are spelt. The
parser and the verbaliser each rewrite a private tree, of a sentence's words and of the phrases to be said.
"""
