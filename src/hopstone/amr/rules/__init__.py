"""The grammar: one small function a construction, each rewriting the tree in place. `parser.py` gives their order."""
