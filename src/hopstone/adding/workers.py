"""Analysing many documents at once, on every core."""

import itertools
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from hopstone.analysis.result import Analysis
from hopstone.errors import HopstoneError, ModelError
from hopstone.models.all import fetch_for_adding
from hopstone.records import Document
from hopstone.store.documents import digest


@dataclass(frozen=True)
class Job:
    """A job whose `analysis` is known costs nothing, and only keeps its place in the order."""

    document: Document
    analysis: Analysis | None


AnyJob = TypeVar("AnyJob", bound=Job)
Outcome = Analysis | str  # or why there is none

_BATCH = 8_000  # characters sent to a worker at once
_BATCHES_WORTH_A_POOL = 8  # for fewer, starting the workers takes longer than the work
_MOST_DEATHS = 3  # in a row, after which the documents cannot be to blame
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "RAYON")}


def analyse_all(
    jobs: Iterable[AnyJob], parser: str | None, workers: int | None
) -> Generator[list[tuple[AnyJob, Outcome]], None, None]:
    """Batches of jobs with their outcomes, in the order given. Only a few batches are in memory at a time."""
    import loky

    batches = _batches(jobs)
    workers = workers or loky.cpu_count(only_physical_cores=True)
    first = list(itertools.islice(batches, _BATCHES_WORTH_A_POOL if workers > 1 else 0))
    if len(first) < _BATCHES_WORTH_A_POOL:
        for batch in itertools.chain(first, batches):
            yield _joined(batch, _analyse(_unknown(batch), parser))
        return
    pool = _Pool(workers, parser)
    waiting: deque[list[AnyJob]] = deque()
    try:
        for batch in itertools.chain(first, batches):
            waiting.append(batch)
            pool.submit(_unknown(batch))
            if len(waiting) > 3 * workers:
                yield _joined(waiting.popleft(), pool.next_result())
        for batch in waiting:
            yield _joined(batch, pool.next_result())
    finally:
        pool.stop()


class _Pool:
    """Workers that are started when first needed, and again if one dies. A document that kills its own fails alone."""

    def __init__(self, workers: int, parser: str | None) -> None:
        self._workers, self._parser = workers, parser
        self._executor: Any = None
        self._flying: deque[tuple[list[Document], Future[list[Outcome]]]] = deque()
        self._deaths = 0

    def submit(self, documents: list[Document]) -> None:
        self._flying.append((documents, self._start(documents)))

    def next_result(self) -> list[Outcome]:
        documents, future = self._flying.popleft()
        try:
            return future.result()
        except BrokenExecutor:
            self.stop()
        outcomes = [self._alone(document) for document in documents]
        self._flying = deque((others, self._start(others)) for others, _ in self._flying)
        return outcomes

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _alone(self, document: Document) -> Outcome:
        try:
            [outcome] = self._start([document]).result()
        except BrokenExecutor as error:
            self.stop()
            self._deaths += 1
            if self._deaths >= _MOST_DEATHS:
                raise HopstoneError(
                    "The worker processes keep dying, perhaps for lack of memory. What was added is kept: "
                    "run `add` again with fewer --workers to go on."
                ) from error
            return f"The process that analysed {document.id} died twice, perhaps for lack of memory. Try splitting it."
        self._deaths = 0
        return outcome

    def _start(self, documents: list[Document]) -> Future[list[Outcome]]:
        import loky

        future: Future[list[Outcome]] = Future()
        if not documents:
            future.set_result([])
            return future
        if self._executor is None:
            fetch_for_adding()  # here and not in the workers, so that a download shows one progress bar
            self._executor = loky.ProcessPoolExecutor(
                self._workers, timeout=60, initializer=_start_worker, initargs=(self._parser,), env=_ONE_THREAD
            )
        try:
            future = self._executor.submit(_analyse, documents, self._parser)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future


def _batches(jobs: Iterable[AnyJob]) -> Iterator[list[AnyJob]]:
    batch, size = [], 0
    for job in jobs:
        batch.append(job)
        size += len(job.document.text) + 50
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _unknown(batch: list[AnyJob]) -> list[Document]:
    return [job.document for job in batch if job.analysis is None]


def _joined(batch: list[AnyJob], outcomes: list[Outcome]) -> list[tuple[AnyJob, Outcome]]:
    fresh = iter(outcomes)
    return [(job, job.analysis or next(fresh)) for job in batch]


def _analyse(documents: list[Document], parser: str | None) -> list[Outcome]:
    return [_analyse_one(document, parser) for document in documents]


def _analyse_one(document: Document, parser: str | None) -> Outcome:
    """It is analysed under its digest and not its id, so copies share their profiles and a move changes no entity."""
    from hopstone.analysis.document import analyse

    try:
        return analyse(replace(document, id=digest(document)), parser)
    except ModelError:
        raise
    except HopstoneError as error:
        return f"{document.id}: {error}"
    except MemoryError:
        return f"There is not enough memory to analyse {document.id}. Split it, or use fewer --workers."
    except Exception as error:  # a fault that one document brings out must not cost the user the rest
        return f"{document.id} could not be analysed ({error!r}). This is a fault in Hopstone: please report it."


def _start_worker(parser: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    if parser is None:  # spaCy imports torch wherever it is installed, which costs each worker 200 MB
        sys.modules.setdefault("torch", None)  # type: ignore[arg-type]


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
