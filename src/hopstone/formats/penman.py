"""PENMAN from any parser: one document, whose text is the graphs' `::snt` lines."""

from collections.abc import Iterator
from pathlib import Path

from hopstone.amr import codec
from hopstone.errors import InputError
from hopstone.formats.text import load
from hopstone.records import Document, Parsed


def read(path: Path, name: str) -> Iterator[Document]:
    sentences, graphs = [], []
    start = 0
    for number, graph in enumerate(codec.iterdecode(load(path), str(path)), 1):
        sentence = graph.metadata.get("snt", "").strip()
        if not sentence:
            raise InputError(f"{path}: graph {number} has no sentence to quote. Put a `# ::snt ...` line above it.")
        graph.metadata.clear()
        sentences.append(sentence)
        graphs.append(Parsed(start, start + len(sentence), codec.encode(graph, indent=None)))
        start += len(sentence) + 1
    yield Document(name, "\n".join(sentences), graphs=tuple(graphs))
