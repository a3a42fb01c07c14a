"""A document's AMR graphs, with `:wiki` joined on from the entities."""

import json
import re
from collections.abc import Iterator

import penman

from hopstone.amr import codec
from hopstone.records import Entity
from hopstone.store import Store

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f]+")


def document_graphs(store: Store, document: str) -> Iterator[penman.Graph]:
    """Each sentence's graph. Its metadata gives the sentence, and the offsets of the sentence and of the nodes."""
    text = store.documents.text(document) or ""
    stored = list(store.feed.graphs(document))
    known = store.graph.known({entity for each in stored for entity in each.entities.values()})
    for number, each in enumerate(stored, 1):
        graph = _with_links(codec.decode(each.penman), {v: known[id].entity for v, id in each.entities.items()})
        metadata = {
            "id": f"{document}#{number}",
            "snt": text[each.start : each.end],
            "span": f"{each.start}-{each.end}",
            "nodes": " ".join(f"{variable}:{start}-{end}" for variable, (start, end) in each.spans.items()),
        }
        graph.metadata.update({key: _one_line(value) for key, value in metadata.items() if value})
        yield graph


def _with_links(graph: penman.Graph, entities: dict[str, Entity]) -> penman.Graph:
    """Every named node gets a `:wiki`, which is "-" if it has no page. One that came with a link keeps it."""
    linked = {source for source, role, _ in graph.triples if role == ":wiki"}
    triples: list[penman.types.BasicTriple] = []
    for triple in graph.triples:
        source, role, _ = triple
        if role == ":name" and source not in linked:
            linked.add(source)
            entity = entities.get(source)
            title = json.dumps(entity.wiki.replace(" ", "_"), ensure_ascii=False) if entity and entity.wiki else "-"
            triples.append((source, ":wiki", title))
            triples += [(source, ":wikidata", f'"{entity.qid}"')] if entity and entity.qid else []
        triples.append(triple)
    return penman.Graph(triples, graph.top, graph.epidata)


def _one_line(text: str) -> str:
    """A comment line can hold no line break, and " ::" would begin another field."""
    return _UNPRINTABLE.sub(" ", text).replace(" ::", " : :").strip()
