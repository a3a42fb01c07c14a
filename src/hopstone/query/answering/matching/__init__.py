"""Answering a simple question by matching its AMR against the sentences' graphs.

`meaning` simplifies a graph, `patterns` finds the hole in a question's, and `alignment` lays the one over the other.
`scoring` weighs the `features` of each node that could fill the hole, less any `objections`.
"""

from hopstone.query.answering.matching.matcher import Match, matches, subgraph_of

__all__ = ["Match", "matches", "subgraph_of"]
