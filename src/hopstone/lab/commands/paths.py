"""The commands of the A/B study of paths."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, count, print_json, progress_bar, say
from hopstone.apps.cli.llm_options import LlmOption, ModelOption, TimeoutOption, language_model
from hopstone.lab.commands import display
from hopstone.lab.commands.options import DEFAULT_BENCHMARK, BenchmarkOption, ForceOption, opened, output
from hopstone.system.permissions import confine

if TYPE_CHECKING:
    from hopstone.lab.benchmark.paths.study import Study

app = typer.Typer(help="An A/B study of the paths that `relate` finds, against random ones.", no_args_is_help=True)


def _study_name(name: str) -> str:
    from hopstone.lab.benchmark.records import slug

    if not slug(name):
        raise typer.BadParameter("The name needs a letter or a digit.")
    return slug(name)


StudyOption = Annotated[str, typer.Option("--study", metavar="NAME", callback=_study_name, help="Which study.")]


@app.command()
def draw(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="A sheet or JSON Lines: head, tail and any relation.")],
    store: StoreOption = DEFAULT_STORE,
    seed: Annotated[int, typer.Option(metavar="N", help="For the random bridges.")] = 0,
    study: StudyOption = "paths",
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Find our path between each pair, and draw two random ones."""
    from hopstone.lab.benchmark.paths import drawing

    with progress_bar("Relating") as progress:
        drawn = drawing.draw(opened(benchmark), study, pairs, store, seed, progress)
    confine(benchmark.expanduser(), store.expanduser())  # the study quotes it
    _show(study, drawn, as_json)
    for pair, reason in {} if as_json else drawn.skipped.items():
        say(f"{pair}: {reason}", indent=2)


@app.command()
def judge(
    llm: LlmOption = None,
    model: ModelOption = None,
    timeout: TimeoutOption = 60,
    study: StudyOption = "paths",
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Have a language model judge each contest, in both orders."""
    from hopstone.lab.benchmark.paths import judging

    with progress_bar("Judging") as progress:
        judged = judging.judge(opened(benchmark), study, language_model(llm, model, timeout), progress)
    _show(study, judged, as_json)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=".xlsx or .csv.")],
    force: ForceOption = False,
    study: StudyOption = "paths",
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Write a blind sheet for people to vote on."""
    from hopstone.lab.benchmark.paths import blind

    rows = blind.export(opened(benchmark), study, output(file, (".xlsx", ".csv"), force))
    if as_json:
        print_json({"file": str(file), "rows": rows})
    else:
        say(f"Wrote {count(rows, 'row')} to {file}. Give each rater a copy, and each copy to `eval paths grade`.")


@app.command()
def grade(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="From `eval paths export`, filled in.")],
    rater: Annotated[str, typer.Option(metavar="NAME", help="Who filled it in.")],
    study: StudyOption = "paths",
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Take one person's votes from a sheet."""
    from hopstone.lab.benchmark.paths import blind

    _show(study, blind.take_votes(opened(benchmark), study, sheet, rater.strip()), as_json)


def _show(name: str, study: "Study", as_json: bool) -> None:
    from hopstone.lab.benchmark.report import study_figures

    (print_json if as_json else display.study)(study_figures(name, study))
