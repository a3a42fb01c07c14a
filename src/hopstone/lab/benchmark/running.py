"""Putting the samples to systems, and keeping each run. One that is stopped goes on from where it was."""

import contextlib
import dataclasses
import datetime
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from hopstone.api.collection import Collection
from hopstone.errors import HopstoneError, InputError
from hopstone.lab.benchmark import systems
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.records import ANSWERABILITY, Result, Run, Sample, short_hash, slug
from hopstone.query.llm import LanguageModel
from hopstone.records import Progress
from hopstone.system.permissions import confine

MODES = ("auto", "graph", "reader")
CLOSED_BOOK, GROUNDED = "closed-book", "grounded"
_SAVE_EVERY = 20


@dataclass(frozen=True)
class _Job:
    run: Run
    samples: list[Sample]
    system: Callable[[Sample], Result]


def run_systems(
    benchmark: Benchmark,
    names: Sequence[str] = (),
    store: Path | None = None,
    llm: LanguageModel | None = None,
    prompts: Sequence[str] = (),
    limit: int | None = None,
    progress: Progress | None = None,
) -> list[Run]:
    """Without `names`, the language model's two systems if there is one, and otherwise Hopstone's own."""
    samples = benchmark.samples()
    can_search = store is not None or any(sample.provenance for sample in samples)
    can_judge = any(sample.provenance for sample in samples[:limit])
    usual = [CLOSED_BOOK, *[GROUNDED] * can_search] if llm else [*MODES, *[ANSWERABILITY] * can_judge]
    names = list(dict.fromkeys(names)) or usual
    _check(names, llm, prompts, can_judge)
    wordings = dict(map(_wording, prompts or systems.WORDINGS))
    if store:
        confine(benchmark.folder, store.expanduser())  # the runs will quote it
    with contextlib.ExitStack() as stack:

        @functools.cache
        def collection() -> Collection:
            opened = Collection(store, create=False) if store else systems.evidence_store(benchmark.evidence, samples)
            return stack.enter_context(opened)

        jobs = [job for name in names for job in _jobs(name, samples[:limit], collection, llm, wordings)]
        done, total = itertools.count(1), sum(len(job.samples) for job in jobs)
        return [_carry_out(benchmark, job, lambda: progress(next(done), total) if progress else None) for job in jobs]


def _check(names: list[str], llm: LanguageModel | None, prompts: Sequence[str], can_judge: bool) -> None:
    prompted = [name for name in names if name in (CLOSED_BOOK, GROUNDED)]
    if prompted and not llm:
        raise InputError(f"The system {prompted[0]} needs a language model. Name one with --llm URL --model NAME.")
    if (llm or prompts) and not prompted:
        raise InputError(f"--llm and --prompt are for the systems {CLOSED_BOOK} and {GROUNDED}. Run one of those.")
    if ANSWERABILITY in names and not can_judge:
        raise InputError("No sample has evidence whose answerability could be tested. Add a column of provenance.")


def _wording(prompt: str) -> tuple[str, str]:
    if prompt not in systems.WORDINGS and "{question}" not in prompt:
        raise InputError(f'"{prompt}" is no prompt. Give {", ".join(systems.WORDINGS)}, or a text with {{question}}.')
    return (prompt, systems.WORDINGS[prompt]) if prompt in systems.WORDINGS else (short_hash(prompt)[:6], prompt)


def _jobs(
    name: str,
    samples: list[Sample],
    collection: Callable[[], Collection],
    llm: LanguageModel | None,
    wordings: dict[str, str],
) -> Iterator[_Job]:
    store = None if name in (ANSWERABILITY, CLOSED_BOOK) else _label(collection().path)
    run = Run(name, name, f"Hopstone {version('hopstone')}", store=store)
    if name == ANSWERABILITY:
        evidenced = [sample for sample in samples if sample.provenance]
        yield _Job(run, evidenced, functools.partial(systems.answerability, evidenced))
    elif name in MODES or not llm:
        yield _Job(run, samples, functools.partial(systems.ask, collection(), name))
    else:
        system = systems.Grounded(collection(), llm) if store else functools.partial(systems.closed_book, llm)
        for label, wording in wordings.items():
            title = f"{slug(llm.model.rstrip('/').rpartition('/')[2])[:60]}-{name}-{label}"
            yield _Job(
                Run(title, name, llm.model, prompt=wording, store=store), samples, functools.partial(system, wording)
            )


def _label(store: Path) -> str:
    """Enough to tell stores apart, in a file that may be shared."""
    return f"{store.parent.name}/{store.name}"


def _carry_out(benchmark: Benchmark, job: _Job, advance: Callable[[], None]) -> Run:
    run = _unfinished(benchmark, job.run) or dataclasses.replace(job.run, is_finished=False)
    done = {sample.id for sample, _ in run.current(job.samples)}
    try:
        for number, sample in enumerate(job.samples, 1):
            if sample.id not in done:
                run.results[sample.id] = dataclasses.replace(job.system(sample), digest=sample.digest(run.system))
                if number % _SAVE_EVERY == 0:
                    _keep(benchmark, run)
            advance()
        run.is_finished = True
    except HopstoneError as error:
        if run.results:
            error.args = (f"{error} The {len(run.results)} results so far are kept; the same command goes on.",)
        raise
    finally:
        if run.results:
            _keep(benchmark, run)
    return run


def _unfinished(benchmark: Benchmark, new: Run) -> Run | None:
    def settings(run: Run) -> tuple[str | None, ...]:
        return run.system, run.model, run.prompt, run.store

    return next((run for run in benchmark.runs() if not run.is_finished and settings(run) == settings(new)), None)


def _keep(benchmark: Benchmark, run: Run) -> None:
    """A run gets its date, and a name that no other has, when it is first kept."""
    with benchmark.changing():
        if run.date is None:
            run.date = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            stem, taken = f"{run.date[:10]}-{run.name}", benchmark.names("runs")
            names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
            run.name = next(name for name in names if name not in taken)
        benchmark.save_run(run)
