"""What `add` costs on one core, and how much of that goes on AMR and RDF."""

import tempfile
import time
from pathlib import Path

from hopstone import formats
from hopstone.amr import codec
from hopstone.api.collection import Collection
from hopstone.errors import InputError
from hopstone.nlp.coreference import resolve
from hopstone.nlp.graphs import sentence_graphs
from hopstone.records import Document


def measure(path: Path) -> dict[str, float]:
    """Processor seconds for a file's documents, with the models already loaded.

    The graphs are timed by making them a second time. The RDF is made by the first query, and not by `add`.
    """
    documents = []
    for part in formats.read(path, path.name):
        if isinstance(part, InputError):
            raise part
        if isinstance(part, Document):
            documents.append(part)
    with tempfile.TemporaryDirectory() as folder, Collection(Path(folder) / "speed.hop") as collection:
        collection.add(Document("warm-up", "Ada Vane engraved maps."))
        collection.sparql("ASK {}")
        start = time.process_time()
        collection.add(documents, workers=1)
        added = time.process_time()
        collection.sparql("ASK {}")
        adding, rdf, words = added - start, time.process_time() - added, collection.status().words
    amr = sum(map(_parsing_time, documents))
    figures = {"words": words, "add_s": adding, "amr_s": amr, "rdf_s": rdf, "words_per_s": words / adding}
    figures["amr_and_rdf_add_percent"] = 100 * (amr + rdf) / (adding - amr)
    return {name: round(value, 1) for name, value in figures.items()}


def _parsing_time(document: Document) -> float:
    discourse = resolve(document)
    start = time.process_time()
    for parsed in sentence_graphs(discourse):
        codec.encode(parsed.graph, indent=None)
    return time.process_time() - start
