"""Analysing many documents at once, on every core."""

import itertools
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import TypeVar

from hopstone.analysis.result import Analysis
from hopstone.errors import HopstoneError, ModelError
from hopstone.models.all import fetch_for_adding
from hopstone.records import Document

Tag = TypeVar("Tag")
Outcome = Analysis | str  # or why there is none

_BATCH = 8_000  # characters sent to a worker at once
_BATCHES_WORTH_A_POOL = 8  # for fewer, starting the workers takes longer than the work
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "RAYON")}


def analyse_all(
    jobs: Iterable[tuple[Document, Tag]], parser: str | None, workers: int | None
) -> Generator[list[tuple[Document, Tag, Outcome]], None, None]:
    """Batches of analysed documents, in the order given. Only a few batches are in memory at a time."""
    import loky

    batches = _batches(jobs)
    first = list(itertools.islice(batches, _BATCHES_WORTH_A_POOL))
    workers = workers or loky.cpu_count(only_physical_cores=True)
    if workers == 1 or len(first) < _BATCHES_WORTH_A_POOL:
        for batch in itertools.chain(first, batches):
            yield _joined(batch, _analyse([document for document, _ in batch], parser))
        return
    fetch_for_adding()  # here and not in the workers, so that a download shows one progress bar
    pool = loky.ProcessPoolExecutor(workers, timeout=60, initializer=_start_worker, initargs=(parser,), env=_ONE_THREAD)
    flying: deque[tuple[list[tuple[Document, Tag]], Future[list[Outcome]]]] = deque()
    try:
        for batch in itertools.chain(first, batches):
            flying.append((batch, pool.submit(_analyse, [document for document, _ in batch], parser)))
            if len(flying) > 3 * workers:
                yield _joined(flying[0][0], flying.popleft()[1].result())
        for batch, future in flying:
            yield _joined(batch, future.result())
    except BrokenExecutor as error:
        raise HopstoneError(
            "A worker process died, perhaps for lack of memory. What was added is kept: "
            "run `add` again to go on, with fewer --workers if it happens again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _batches(jobs: Iterable[tuple[Document, Tag]]) -> Iterator[list[tuple[Document, Tag]]]:
    batch, size = [], 0
    for job in jobs:
        batch.append(job)
        size += len(job[0].text) + 50
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _joined(batch: list[tuple[Document, Tag]], outcomes: list[Outcome]) -> list[tuple[Document, Tag, Outcome]]:
    return [(document, tag, outcome) for (document, tag), outcome in zip(batch, outcomes, strict=True)]


def _analyse(documents: list[Document], parser: str | None) -> list[Outcome]:
    from hopstone.analysis.document import analyse

    outcomes: list[Outcome] = []
    for document in documents:
        try:
            outcomes.append(analyse(document, parser))
        except ModelError:
            raise
        except HopstoneError as error:
            outcomes.append(f"{document.id}: {error}")
        except Exception as error:  # a fault that one document brings out must not cost the user the rest
            outcomes.append(
                f"{document.id} could not be analysed ({error!r}). This is a fault in Hopstone: please report it."
            )
    return outcomes


def _start_worker(parser: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    if parser is None:  # spaCy imports torch wherever it is installed, which costs each worker 200 MB
        sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
