"""AMR to text: a sentence from the graph alone.

`tree` hangs the graph from its top, `rewrites` and `frames` turn AMR's constructions into those of English,
and `english` says the result, through `clauses`, `nouns`, `modifiers` and `values`.
"""

from hopstone.amr.verbalize.sentences import verbalize

__all__ = ["verbalize"]
