"""A person's grades: results out to a spreadsheet, and the grades back in."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from hopstone.errors import InputError
from hopstone.lab.benchmark import sheets
from hopstone.lab.benchmark.folder import Benchmark, json_lines
from hopstone.lab.benchmark.grading import automatic
from hopstone.lab.benchmark.importing import read_grade
from hopstone.lab.benchmark.records import Result, Run, Sample

_AUTOMATIC = "automatic"  # as a person's grade, takes that grade back
_COLUMNS = {"Result": 26, "Question": 40, "Expected": 24, "Provenance": 50, "Given": 50, "Automatic grade": 11}
_COLUMNS |= {"Your grade": 11, "Notes": 30, "Subgraph": 40}


def export(benchmark: Benchmark, names: Sequence[str], path: Path) -> int:
    """A row for each result, or as JSON Lines a line for each sample. Gives how many."""
    samples, runs = benchmark.samples(), benchmark.runs(names)
    if path.suffix.lower() == ".jsonl":
        sheets.save(path, json_lines(samples, runs), benchmark.folder)
        return len(samples)
    rows = [_row(run, sample, result) for run in runs for sample, result in run.current(samples)]
    if not rows:
        raise InputError(f"There are no results in {benchmark.folder} to grade. Make some with `hopstone eval run`.")
    sheets.write(path, _COLUMNS, rows, {"Your grade": f"yes,no,not given,{_AUTOMATIC}"}, benchmark.folder)
    return len(rows)


def take_grades(benchmark: Benchmark, path: Path) -> int:
    """Keep all of a sheet's grades, or none if a row is wrong. An empty cell changes nothing. Counts the changes."""
    samples = {sample.id: sample for sample in benchmark.samples()}
    rows = [row for row in sheets.read(path, ("result", "your grade")) if "your grade" in row.cells]
    if not rows:
        raise InputError(f'{path} has nothing under "Your grade". Fill in a sheet from `hopstone eval export`.')
    with benchmark.changing():
        runs, changed = {run.name: run for run in benchmark.runs()}, []
        for where, cells in rows:
            name, _, id = str(cells.get("result", "")).partition("#")
            if name not in runs or id not in samples or not runs[name].current([samples[id]]):
                raise InputError(
                    f'{where}: {benchmark.folder} has no result "{cells.get("result", "")}". Export again.'
                )
            try:
                is_taken_back = str(cells["your grade"]).lower() in (_AUTOMATIC, "auto")
                grade = None if is_taken_back else read_grade(cells["your grade"])
            except ValueError as error:
                raise InputError(f"{where}: {error}") from error
            if grade != runs[name].results[id].assessment and (grade or is_taken_back):
                runs[name].results[id] = dataclasses.replace(runs[name].results[id], assessment=grade)
                changed.append(name)
        for name in set(changed):
            benchmark.save_run(runs[name])
    return len(changed)


def _row(run: Run, sample: Sample, result: Result) -> list[str]:
    """The run and the id share a cell, which no spreadsheet takes for a number or a date."""
    notes = "; ".join(filter(None, [result.note, *result.failures]))
    cells = [f"{run.name}#{sample.id}", sample.question, sample.answer, sample.provenance, result.answer]
    cells += [automatic(run, sample, result), result.assessment, notes, result.subgraph or result.graph]
    return [cell or "" for cell in cells]
