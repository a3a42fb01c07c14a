"""Taking the samples and results of files into a benchmark. A row that is wrong is left out, and reported."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hopstone.errors import InputError
from hopstone.lab.benchmark.checking import doubts
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.importing import Entry, read_entries
from hopstone.lab.benchmark.records import Result, Run, Sample


@dataclass
class Added:
    """How many samples were new, changed or known, and how many results each run got. `errors` were left out."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    runs: dict[str, int] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


def add(benchmark: Benchmark, paths: Sequence[Path], replace: bool = False, check_only: bool = False) -> Added:
    """A sample may gain fields. To change one, or a result, takes `replace`."""
    entries = [entry for path in paths for entry in read_entries(path)]
    merger = _Merger(benchmark, entries, replace)
    if merger.samples and not check_only:
        with benchmark.changing():
            merger = _Merger(benchmark, entries, replace)  # again, now that nobody else can change the folder
            benchmark.save_samples(list(merger.samples.values()))
            for name in merger.report.runs:
                benchmark.save_run(merger.runs[name])
    read = {sample.id for sample in merger.read.values()}
    found = doubts(list(merger.samples.values()), merger.results)
    merger.report.warnings = {doubt: own for doubt, ids in found.items() if (own := [id for id in ids if id in read])}
    return merger.report


class _Merger:
    def __init__(self, benchmark: Benchmark, entries: list[Entry | InputError], replace: bool) -> None:
        self.samples = {sample.id: sample for sample in benchmark.samples(required=False)}
        self.runs = {run.name: run for run in benchmark.runs()}
        self.read: dict[str, Sample] = {}
        self.results: list[tuple[str, Result]] = []
        self.report, self._replace = Added(), replace
        self._alike: dict[tuple[str, str | None], list[Sample]] = defaultdict(list)
        for sample in self.samples.values():
            self._alike[sample.question, sample.title].append(sample)
        taken = [*self.samples, *(entry.sample.id for entry in entries if isinstance(entry, Entry))]
        self._last = max((int(id) for id in taken if id.isdecimal() and len(id) < 19), default=0)
        for entry in entries:
            try:
                if isinstance(entry, InputError):
                    raise entry
                sample = self._sample(entry)
                for run, result in entry.results:
                    self._result(entry.where, sample, run, result)
            except InputError as error:
                self.report.errors.append(str(error))

    def _sample(self, entry: Entry) -> Sample:
        new = dataclasses.replace(entry.sample, id=entry.sample.id or self._id(entry.sample))
        if self.read.setdefault(new.id, new) != new:
            cause = f'the id "{new.id}"' if entry.sample.id else "this question"
            raise InputError(f"{entry.where}: an earlier sample has {cause} too. Give each an id of its own.")
        old = self.samples.get(new.id)
        given = {name: value for name, value in vars(new).items() if value is not None}
        differing = [name for name, value in given.items() if getattr(old, name, None) not in (None, value)]
        if differing and not self._replace:
            raise InputError(
                f'{entry.where}: the benchmark has a sample "{new.id}" with another {differing[0]}. '
                "Give this one another id or none, or add with --replace."
            )
        is_another = {"question", "answer"} <= set(differing)
        given |= {"prompt": new.prompt} if "question" in differing else {}
        merged = self.samples[new.id] = dataclasses.replace(old, **given) if old and not is_another else new
        self.report.added += old is None
        self.report.changed += old is not None and merged != old
        self.report.unchanged += merged == old
        return merged

    def _id(self, sample: Sample) -> str:
        """That of the same question, or else the next number. A file may give one question two answers."""
        alike = self._alike[sample.question, sample.title]
        fitting = [each for each in alike if each.answer == sample.answer]
        if fitting := fitting or [each for each in alike if each.id not in self.read]:
            return fitting[0].id
        self._last += 1
        alike.append(dataclasses.replace(sample, id=str(self._last)))
        return alike[-1].id

    def _result(self, where: str, sample: Sample, about: Run, result: Result) -> None:
        """A grade that a person has given since the last adding outlasts the file's."""
        run = self.runs.setdefault(about.name, dataclasses.replace(about, results={}))
        new = dataclasses.replace(result, digest=sample.digest(run.system))
        old = next((each for _, each in run.current([sample])), None)
        if old and not self._replace:
            if (old.answer or "").split() != (new.answer or "").split() or old.graph != new.graph:
                raise InputError(
                    f'{where}: the run "{run.name}" has another result for sample "{sample.id}". '
                    "Give this run another name, or add with --replace."
                )
            new = dataclasses.replace(old, assessment=old.assessment or new.assessment)
        run.results[sample.id] = new
        self.results.append((sample.id, new))
        self.report.runs[run.name] = self.report.runs.get(run.name, 0) + 1
