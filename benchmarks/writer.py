"""How many words a second the store's single writer can take, and so how many analysing cores it can serve.

    python benchmarks/writer.py FILE [DOCUMENTS]

The file's first documents are analysed once. They are then added to a new store with their analyses arriving pickled,
as from a worker, so only the writer's part is timed. Times are processor time, which leaves out waits for the disk.
"""

import itertools
import json
import pickle
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from hopstone import Collection, Document, formats
from hopstone.api.adding import ledger, workers


def timed(action):
    start = time.process_time()
    return action(), time.process_time() - start


def write(documents, analyses, path):
    """Seconds spent storing, and seconds spent on the entities, which are here computed once, at the end."""

    def arrive(batch, parser):
        return [pickle.loads(analyses[document.id]) for document in batch]

    with Collection(path) as collection:
        with (
            mock.patch.object(workers, "_analyse", arrive),
            mock.patch.object(ledger.Ledger, "catch_up"),
            mock.patch.object(Collection, "_update_entities"),
        ):
            report, storing = timed(lambda: collection.add(documents, workers=1))
        assert report.added == len(documents), report
        return storing, timed(collection._update_entities)[1]


def main(file, count="300"):
    parts = formats.read(Path(file), Path(file).name)
    documents = list(itertools.islice((part for part in parts if isinstance(part, Document)), int(count)))
    words = sum(len(document.text.split()) for document in documents)
    workers._analyse(documents[:1], None)  # loads the models
    outcomes, analysing = timed(lambda: workers._analyse(documents, None))
    analyses = {document.id: pickle.dumps(outcome) for document, outcome in zip(documents, outcomes, strict=True)}
    with tempfile.TemporaryDirectory() as folder:
        runs = [write(documents, analyses, Path(folder) / f"{run}.hop") for run in range(3)]
        size = (Path(folder) / "0.hop").stat().st_size
    storing, resolving = sorted(runs, key=sum)[1]
    seconds = {"analysing": analysing, "storing": storing, "resolving": resolving}
    figures = {
        "documents": len(documents),
        "words": words,
        "ms_a_thousand_words": {stage: round(1e6 * spent / words, 1) for stage, spent in seconds.items()},
        "writer_words_a_second": round(words / (storing + resolving)),
        "cores_served": round(analysing / (storing + resolving), 1),
        "sent_back_bytes_a_word": round(sum(map(len, analyses.values())) / words),
        "store_bytes_a_word": round(size / words),
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
