"""A benchmark on disk: a folder of plain files, which can be edited, and kept under version control.

samples.jsonl   a sample a line
runs/           a file a run
studies/        a file for each A/B study of paths
evidence.hop    a store made from the samples' evidence, which is only a cache
"""

import contextlib
import difflib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pydantic
from filelock import FileLock

from hopstone.errors import InputError
from hopstone.lab.benchmark.importing import as_json, read_entries
from hopstone.lab.benchmark.records import Run, Sample
from hopstone.lab.benchmark.sheets import save

_T = TypeVar("_T")


class Benchmark:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser()
        self.evidence = self.folder / "evidence.hop"
        self._samples = self.folder / "samples.jsonl"
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{folder} is a file, and a benchmark is a folder. Read a file with `hopstone eval add`.")

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """Makes the folder, and keeps other processes from changing it meanwhile."""
        lock = FileLock(self.folder / ".lock")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except OSError as error:
            raise InputError(f"{self.folder} cannot be written ({error.strerror}). Choose another folder.") from error
        try:
            yield
        finally:
            lock.release()

    def samples(self, required: bool = True) -> list[Sample]:
        found: dict[str, Sample] = {}
        for entry in read_entries(self._samples) if self._samples.exists() and self._samples.stat().st_size else ():
            if isinstance(entry, InputError):
                raise entry
            if not entry.sample.id or found.setdefault(entry.sample.id, entry.sample) is not entry.sample:
                raise InputError(f'{entry.where}: the sample has no "id" of its own. Give it one.')
        if required and not found:
            raise InputError(f"There are no samples in {self.folder}. Add some with `hopstone eval add FILE`.")
        return list(found.values())

    def save_samples(self, samples: Sequence[Sample]) -> None:
        save(self._samples, json_lines(samples, []))

    def runs(self, names: Sequence[str] = ()) -> list[Run]:
        """The runs that are named, in full or by a part that only one has, or else all of them, oldest first."""
        kept = self.names("runs")
        if names:
            return [self._run(name) for name in dict.fromkeys(_chosen(name, kept) for name in names)]
        return sorted(map(self._run, kept), key=lambda run: (run.date or "", run.name))

    def save_run(self, run: Run) -> None:
        self.save("runs", run.name, run)

    def names(self, kind: str) -> list[str]:
        return sorted(path.stem for path in (self.folder / kind).glob("[!.]*.json"))

    def load(self, kind: str, name: str, record: type[_T]) -> _T:
        path = self.folder / kind / f"{name}.json"
        try:
            return pydantic.TypeAdapter(record).validate_json(path.read_bytes())
        except OSError as error:
            raise InputError.unreadable(path, error) from error
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            fault = " ".join([*map(str, first["loc"]), first["msg"]])
            raise InputError(f"{path} is damaged ({fault}). Mend it, or move it out of the folder.") from error

    def save(self, kind: str, name: str, record: Any) -> None:
        with contextlib.suppress(OSError):  # saving says what is wrong
            (self.folder / kind).mkdir(exist_ok=True)
        content = pydantic.TypeAdapter(type(record)).dump_json(record, indent=1, exclude_defaults=True)
        save(self.folder / kind / f"{name}.json", content + b"\n")

    def _run(self, name: str) -> Run:
        run = self.load("runs", name, Run)
        run.name = name  # so that renaming the file renames the run
        return run


def json_lines(samples: Sequence[Sample], runs: list[Run]) -> bytes:
    return "".join(f"{json.dumps(as_json(sample, runs), ensure_ascii=False)}\n" for sample in samples).encode()


def _chosen(name: str, kept: list[str]) -> str:
    fitting = [each for each in kept if each == name.lower()] or [each for each in kept if name.lower() in each.lower()]
    ending = [each for each in fitting if each.endswith(f"-{name.lower()}")]
    if len(ending) == 1 or len(fitting) == 1:
        return (ending or fitting)[0]
    if fitting:
        raise InputError(f'"{name}" fits several runs: {", ".join(fitting)}. Give more of the name.')
    near = difflib.get_close_matches(name, kept)
    remedy = f"Near matches: {', '.join(near)}." if near else "`hopstone eval report` lists the runs."
    raise InputError(f'There is no run "{name}". {remedy}')
