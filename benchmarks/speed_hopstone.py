"""Hopstone's jobs in the speed benchmark. Each works on the store, the documents and the queries in one folder."""

import itertools
import json
import shutil
import sys
from collections import Counter, defaultdict

from speed_data import as_queries, spread
from speed_jobs import WARM_UP, median, queries, rows, serve, timed, warm
from speed_stages import ADDING, ASKING, sampled

from hopstone import Collection, Document
from hopstone.models.all import fetch_all

STAGED_WORDS = 40_000
FAMOUS = 10  # entities
CHANGES = 3  # times that a document is added and removed
SPARQL = {
    "facts": "SELECT * { ?fact rdf:subject/schema:name ?name ; prov:wasDerivedFrom/mro:hasContent ?text } LIMIT 1",
    "sentences": "SELECT * { ?s ?p ?o } LIMIT 1",
}
VALUES = ("date", "number")


def opened(work):
    return Collection(work / "store.hop", create=False)


def documents(work):
    return [Document(**row) for row in rows(work / "documents.jsonl")]


def fetch(work):
    fetch_all()


def add(work, workers):
    """With the loading of the models, since each worker loads its own."""
    sources = work / "folder" if (work / "folder").is_dir() else documents(work)
    with Collection(work / "store.hop") as collection:
        time, status = timed(collection.add, sources, workers=int(workers) or None), collection.status()
    return time | {"words": status.words, "bytes": status.bytes}


def query(work, kind):
    with opened(work) as collection:
        return _latency(collection, kind, queries(work)[kind])


def _latency(collection, kind, asked):
    if kind == "relate":
        asked = [query for query in asked if all(map(collection.entities, query[:2]))]
    return warm(getattr(collection, kind), asked)


def stages(work):
    """Where the processor's time goes, in one process whose models are loaded."""
    every = documents(work)
    sample = spread(every, max(len(every) * STAGED_WORDS // sum(len(d.text.split()) for d in every), 1))
    with Collection(work / "stages.hop") as collection:
        collection.add(Document("warm-up", "Ada Vane, the daughter of John Vane, engraved rnaps in Leeds."))
        adding = sampled(ADDING, lambda: collection.add(sample, workers=1))
    with opened(work) as collection:
        questions = queries(work)["ask"]
        warm(collection.ask, questions[:WARM_UP])
        asking = sampled(ASKING, lambda: warm(collection.ask, questions[WARM_UP:])) if questions else {}
    return {"words": sum(len(document.text.split()) for document in sample), "add": adding, "ask": asking}


def _facts(collection):
    """Those between two entities, from documents all through the store."""
    facts = (fact for id in spread(collection.documents(), 100) for fact in collection.facts(document=id))
    return [fact for fact in facts if fact.head.type not in VALUES and fact.tail.type not in VALUES]


def invent(work, count):
    """Queries for a corpus that comes with none: a question for each of some facts, and pairs two facts apart."""
    with opened(work) as collection:
        facts = _facts(collection)
    around = defaultdict(set)
    for fact in facts:
        around[fact.head.id].add(fact.tail.name)
        around[fact.tail.id].add(fact.head.name)
    questions = {f"What is the {fact.label} of {fact.head.name}?" for fact in facts if fact.property}
    pairs = {pair for names in around.values() for pair in itertools.pairwise(sorted(names))}
    questions, pairs = (spread(sorted(each), int(count) + WARM_UP) for each in (questions, pairs))
    (work / "queries.json").write_text(json.dumps(_queries(questions, pairs)), encoding="utf-8")


def _queries(questions, pairs):
    return as_queries([{"question": each} for each in questions], pairs=[{"head": a, "tail": b} for a, b in pairs])


def famous(work):
    """Queries about this store's own most-mentioned entities, of the 100 that have the most facts in a sample."""
    with opened(work) as collection:
        counts = Counter(entity for fact in _facts(collection) for entity in (fact.head, fact.tail))
        candidates = [entity for entity, _ in counts.most_common(100)]
        candidates.sort(key=lambda entity: collection.mentions(entity, limit=1).total)
        entities = candidates[-FAMOUS - WARM_UP :]  # so the least of them do the warming
        questions = [f"What is {entity.name} known for?" for entity in entities]
        asked = _queries(questions, itertools.pairwise(entity.id for entity in entities))
        return {kind: _latency(collection, kind, each) for kind, each in asked.items()}


def rdf(work, about):
    """From nothing, each time."""
    shutil.rmtree(cache := work / "store.hop.rdf", ignore_errors=True)
    with opened(work) as collection:
        time = timed(collection.sparql, SPARQL[about])
    return time | {"bytes": sum(file.stat().st_size for file in cache.glob("*/*"))}


def change(work):
    """One more file is added and removed. The first round loads the models, and is not counted."""
    times = defaultdict(list)
    with opened(work) as collection:
        before = set(collection.documents())
        for _ in range(1 + CHANGES):
            times["add one document"].append(timed(collection.add, work.parent / "extra", restore=True))
            times["first SPARQL query after adding"].append(timed(collection.sparql, SPARQL["facts"]))
            if not (added := set(collection.documents()) - before):
                sys.exit("The file that was held back has no document that can be read. Change --documents.")
            times["remove it"].append(timed(collection.remove, *added))
            times["first SPARQL query after removing it"].append(timed(collection.sparql, SPARQL["facts"]))
    return {step: median(each[1:]) for step, each in times.items()}


def remove(work):
    """Documents that were there before the RDF, and are in both stores. They are put back afterwards."""
    times = defaultdict(list)
    with opened(work.parent / "tenth") as tenth:
        ids = sorted(tenth.documents(), key=lambda id: len(tenth.text(id)))
    ids = ids[max(len(ids) // 2 - CHANGES, 0) :][: 2 * CHANGES]  # of middling length
    with opened(work) as collection:
        for id in ids[::2]:
            times["remove an older one, not erasing"].append(timed(collection.remove, id, erase=False))
            times["first SPARQL query after that"].append(timed(collection.sparql, SPARQL["facts"]))
        for id in ids[1::2]:
            times["remove an older one"].append(timed(collection.remove, id))
        times["first query on facts after erasure"].append(timed(collection.sparql, SPARQL["facts"]))
        collection.add(work / "folder", restore=True)
    return {step: median(each) for step, each in times.items()}


if __name__ == "__main__":
    sys.modules["torch"] = None  # as in the default install, which has none for spaCy to import
    serve(fetch, add, query, stages, invent, famous, rdf, change, remove)
