"""Which stage has the processor's time, found by looking at the stack every few milliseconds.

A stage is known by its files, and the innermost frame that belongs to one decides. A look has to wait for a model's
call to return, and then counts for all the time that it waited.
"""

import signal
import time

ADDING = {
    "spaCy": ("spacy/language.py",),
    "MiniLM": ("hopstone/models/encoder.py",),
    "sentences and tokens": ("hopstone/nlp/sentences.py",),
    "normalisation and structure": ("hopstone/nlp/normalisation/", "hopstone/nlp/structure/"),
    "mentions and coreference": ("hopstone/nlp/coreference/",),
    "statuses": ("hopstone/nlp/assertions.py", "hopstone/nlp/factuality/composition.py"),
    "times": ("hopstone/nlp/times/",),
    "profiles": ("hopstone/nlp/profiles.py",),
    "AMR": ("hopstone/nlp/graphs.py", "hopstone/amr/codec.py"),
    "facts: the network": ("hopstone/nlp/relations/model.py",),
    "facts: constructions": ("hopstone/nlp/relations/",),
    "the rest of the analysis": ("hopstone/nlp/document.py", "hopstone/nlp/prose.py"),
    "identity": ("hopstone/entities/",),
    "SQLite": ("hopstone/store/database.py", "hopstone/store/words.py"),
}
ASKING = {
    "the reader": ("hopstone/models/reader.py",),
    "the reranker": ("hopstone/models/reranker.py",),
    "the entailment model": ("hopstone/models/entailment.py",),
    "MiniLM": ("hopstone/models/encoder.py",),
    "spaCy": ("spacy/language.py", "thinc/model.py"),
    "graph matching": ("hopstone/query/answering/matching/",),
    "search": ("hopstone/query/search/",),
    "SQLite": ("hopstone/store/database.py",),
}
OTHER = "other"
_INTERVAL = 0.004  # seconds of the processor's time


def sampled(stages, call):
    """The processor seconds that a call spends in each stage."""
    seconds, last = dict.fromkeys([*stages, OTHER], 0.0), time.process_time()
    known = {}

    def stage_of(file):
        if file not in known:
            known[file] = next((stage for stage, parts in stages.items() if any(p in file for p in parts)), None)
        return known[file]

    def look(_, frame):
        nonlocal last
        while frame and not stage_of(frame.f_code.co_filename):
            frame = frame.f_back
        before, last = last, time.process_time()
        seconds[stage_of(frame.f_code.co_filename) if frame else OTHER] += last - before

    signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
    try:
        call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return seconds
