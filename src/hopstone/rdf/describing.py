"""The N-Quads of many documents. Translating their sentences is most of the work, and is shared among the cores."""

import functools
import itertools
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future

import loky

from hopstone.rdf.dataset import Describer
from hopstone.rdf.senses import Lesk, find_wordnet
from hopstone.rdf.source import DocumentRecord
from hopstone.rdf.worker import die_with_parent

_BATCH = 200  # sentences sent to a worker at once
_BATCHES_WORTH_A_POOL = 10
_MOST_WORKERS = 4  # with more, the process that loads their quads cannot keep up


def describe(documents: Iterable[DocumentRecord], whole: bool) -> Generator[str, None, None]:
    batches = _batches(documents)
    workers = min(loky.cpu_count(only_physical_cores=True), _MOST_WORKERS) if whole else 1
    first = list(itertools.islice(batches, _BATCHES_WORTH_A_POOL if workers > 1 else 0))
    if len(first) == _BATCHES_WORTH_A_POOL:
        yield from _in_pool(itertools.chain(first, batches), workers)
    else:
        describer = _describer(whole)
        for batch in itertools.chain(first, batches):
            yield _quads(describer, batch)


def _in_pool(batches: Iterable[list[DocumentRecord]], workers: int) -> Iterator[str]:
    pool = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),))
    flying: deque[Future[str]] = deque()
    try:
        for batch in batches:
            flying.append(pool.submit(_nquads, batch))
            if len(flying) > 2 * workers:
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()
    finally:
        pool.shutdown(kill_workers=True)


def _batches(documents: Iterable[DocumentRecord]) -> Iterator[list[DocumentRecord]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.sentences)) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _describer(whole: bool) -> Describer:
    return Describer(Lesk(wordnet) if whole and (wordnet := find_wordnet()) else None, whole)


def _quads(describer: Describer, batch: list[DocumentRecord]) -> str:
    return "".join(itertools.chain.from_iterable(map(describer.document, batch)))


_workers_describer = functools.cache(_describer)


def _nquads(batch: list[DocumentRecord]) -> str:
    return _quads(_workers_describer(True), batch)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=die_with_parent, args=[parent], daemon=True).start()
