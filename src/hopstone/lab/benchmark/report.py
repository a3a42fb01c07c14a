"""All of a benchmark's figures, and a page of them that needs no other file."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import jinja2

from hopstone.api.pages.html import stylesheet
from hopstone.errors import InputError
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.paths import study
from hopstone.lab.benchmark.summary import BANDS, Summary, summarize


@dataclass(frozen=True)
class StudyFigures:
    """`raters` are the people who voted. With none, `tallies` has no row for people."""

    name: str
    contests: int
    skipped: dict[str, str]
    raters: list[str]
    tallies: list[study.Tally]


@dataclass(frozen=True)
class Report:
    date: str
    samples: int
    genders: dict[str, int]
    runs: list[Summary]
    studies: list[StudyFigures]


def gather(benchmark: Benchmark, names: Sequence[str] = ()) -> Report:
    """The runs that are named, or else all runs and studies."""
    samples = benchmark.samples(required=not benchmark.names("studies"))
    runs = [summarize(run, samples) for run in benchmark.runs(names)]
    studies = [study_figures(name, study.load(benchmark, name)) for name in benchmark.names("studies") if not names]
    if not runs and not studies:
        raise InputError(f"There are no runs in {benchmark.folder}. Make some with `hopstone eval run`.")
    genders = Counter(sample.gender for sample in samples if sample.gender)
    return Report(datetime.date.today().isoformat(), len(samples), dict(sorted(genders.items())), runs, studies)


def study_figures(name: str, drawn: study.Study) -> StudyFigures:
    contests = sum(not contest.is_void for contest in drawn.contests)
    return StudyFigures(name, contests, drawn.skipped, list(drawn.people), study.tallies(drawn))


def page(report: Report) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(report=report, bands=list(BANDS), stylesheet=stylesheet())
