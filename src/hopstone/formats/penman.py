"""PENMAN from any parser: one document, whose text is the graphs' `::snt` lines."""

from collections.abc import Iterator

from hopstone.amr import codec
from hopstone.errors import InputError
from hopstone.formats.file import File
from hopstone.formats.text import whole
from hopstone.records import Document, Parsed


def read(file: File) -> Iterator[Document]:
    sentences, graphs = [], []
    start = 0
    for number, graph in enumerate(codec.iterdecode(whole(file), file.label), 1):
        sentence = graph.metadata.get("snt", "").strip()
        if not sentence:
            raise InputError(
                f"{file.label}: graph {number} has no sentence to quote. Put a `# ::snt ...` line above it."
            )
        graph.metadata.clear()
        sentences.append(sentence)
        graphs.append(Parsed(start, start + len(sentence), codec.encode(graph, indent=None)))
        start += len(sentence) + 1
    yield Document(file.name, "\n".join(sentences), graphs=tuple(graphs))
