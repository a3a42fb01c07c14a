"""Analysing many documents at once, on every core of this machine or of a Ray cluster."""

import contextlib
import functools
import gc
import itertools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from hopstone.api.adding import cluster
from hopstone.api.adding.ray_pool import RayPool
from hopstone.errors import HopstoneError, InputError, ModelError
from hopstone.models.all import fetch_for_adding
from hopstone.models.startup import spare_imports
from hopstone.records import Document
from hopstone.records.analysis import Analysis
from hopstone.store.documents import digest


@dataclass(frozen=True)
class Job:
    """A job whose `analysis` is known costs nothing, and only keeps its place in the order."""

    document: Document
    analysis: Analysis | None


@dataclass(frozen=True)
class Workers:
    """How many to use, by default one a core, and the address of the Ray cluster that has them, if any."""

    count: int | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise InputError(f"There must be at least 1 worker, not {self.count}.")


AnyJob = TypeVar("AnyJob", bound=Job)
Outcome = Analysis | str  # or why there is none

_BATCH = 8_000  # characters sent to a worker at once
_AHEAD = 3  # batches in flight for each core, so that a slow one holds up no other
_BATCHES_WORTH_A_POOL = 8  # for fewer, starting the workers takes longer than the work
_MOST_DEATHS = 3  # in a row, after which the documents cannot be to blame
_SELDOM = 20_000, 20, 100  # or the garbage collector keeps going over the models' tables, for a twentieth of the time
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "RAYON")}
_ENVIRONMENT = _ONE_THREAD | {"ORT_DISABLE_TELEMETRY": "1"}


def analyse_all(
    jobs: Iterable[AnyJob], parser: str | None, workers: Workers
) -> Generator[list[tuple[AnyJob, Outcome]], None, None]:
    """Batches of jobs with their outcomes, in the order given. Only a few batches a core are in memory at a time."""
    if workers.ray is None:
        return _here(_batches(jobs), parser, workers.count)
    return _on_ray(_batches(jobs), parser, workers.count, workers.ray)


@contextlib.contextmanager
def collecting_seldom() -> Iterator[None]:
    """For the process that stores, which may also be the one that analyses."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _here(
    batches: Iterator[list[AnyJob]], parser: str | None, count: int | None
) -> Generator[list[tuple[AnyJob, Outcome]], None, None]:
    import loky

    cores: int = count or loky.cpu_count(only_physical_cores=True)
    first = list(itertools.islice(batches, _BATCHES_WORTH_A_POOL if cores > 1 else 0))
    if len(first) < _BATCHES_WORTH_A_POOL:
        for batch in itertools.chain(first, batches):
            yield _joined(batch, _analyse(_unknown(batch), parser))
    else:
        yield from _through(_Pool(cores, parser), itertools.chain(first, batches), lambda: _AHEAD * cores + 1)


def _on_ray(
    batches: Iterator[list[AnyJob]], parser: str | None, count: int | None, address: str
) -> Generator[list[tuple[AnyJob, Outcome]], None, None]:
    with cluster.connected(address) as ray:
        pool = RayPool(ray, functools.partial(_analyse, parser=parser), _ENVIRONMENT)
        pool.check_nodes()
        yield from _through(pool, batches, lambda: count or _AHEAD * pool.cores() + 1)


def _through(
    pool: "_Pool | RayPool", batches: Iterable[list[AnyJob]], most_in_flight: Callable[[], int]
) -> Iterator[list[tuple[AnyJob, Outcome]]]:
    waiting: deque[list[AnyJob]] = deque()
    try:
        for batch in batches:
            waiting.append(batch)
            pool.submit(_unknown(batch))
            if len(waiting) >= most_in_flight():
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
                self._workers, timeout=60, initializer=_start_worker, initargs=(self._parser,), env=_ENVIRONMENT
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
    from hopstone.nlp.document import analyse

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
    gc.set_threshold(*_SELDOM)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    if parser is None:
        spare_imports()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
