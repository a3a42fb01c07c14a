"""The graphs of the sentences in some passages, without reading the rest of their documents."""

import json
from collections.abc import Iterable, Iterator

from hopstone.store.database import Database
from hopstone.store.feed import StoredGraph


def graphs_in(database: Database, passages: Iterable[int]) -> Iterator[tuple[int, StoredGraph]]:
    """Each sentence's graph, after the row of its passage."""
    graphs = """SELECT s.id, s.start, s.end, penman, nodes FROM sentences s JOIN graphs ON sentence = s.id
        WHERE s.passage = ? ORDER BY s.start"""
    referents = """SELECT DISTINCT r.number, p.entity FROM sentences s JOIN mentions m ON m.sentence = s.id
        JOIN referents r ON r.id = m.referent JOIN profiles p ON p.id = r.profile
        WHERE s.passage = ? AND p.entity IS NOT NULL"""
    for passage in passages:
        entities = dict(database.rows(referents, passage))
        for sentence, start, end, penman, data in database.rows(graphs, passage):
            nodes = json.loads(data).items()
            spans = {variable: (first, last) for variable, (first, last, _) in nodes if first is not None}
            named = {variable: entities[number] for variable, (_, _, number) in nodes if number in entities}
            yield passage, StoredGraph(sentence, start, end, penman, spans, named)
