"""The commands of the living benchmark."""

import enum
from pathlib import Path
from typing import Annotated

import typer

from hopstone.apps.cli.common import JsonOption, complain, count, print_json, progress_bar, say
from hopstone.apps.cli.llm_options import LlmOption, ModelOption, TimeoutOption, language_model
from hopstone.lab.commands import display
from hopstone.lab.commands.options import (
    DEFAULT_BENCHMARK,
    BenchmarkOption,
    ForceOption,
    opened,
    output,
)

app = typer.Typer(help="Measure Hopstone and language models on your questions.", no_args_is_help=True)

System = enum.StrEnum("System", {name: name for name in "auto graph reader answerability closed-book grounded".split()})  # type: ignore[misc]
RunsArgument = Annotated[list[str] | None, typer.Argument(metavar="[RUN]...", help="Only these runs.")]
_MOST_ERRORS = 20


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Spreadsheets, CSV or JSON Lines.")],
    check: Annotated[bool, typer.Option("--check", help="Only validate.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Change samples that have the same id.")] = False,
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Validate samples and add them, with any results that they have."""
    from hopstone.lab.benchmark import adding

    added = adding.add(opened(benchmark), files, replace, check)
    if as_json:
        print_json(added)
    else:
        display.added(added, check)
    if added.errors:
        for error in added.errors[:_MOST_ERRORS]:
            complain(error)
        complain(f"Left out {count(len(added.errors), 'row')}. Once that is mended, add the whole file again.")
        raise typer.Exit(1)


@app.command()
def run(
    systems: Annotated[list[System] | None, typer.Option("--system", help="What to run. May be repeated.")] = None,
    store: Annotated[Path | None, typer.Option(metavar="FILE", help="A store, in place of the evidence.")] = None,
    llm: LlmOption = None,
    model: ModelOption = None,
    prompts: Annotated[
        list[str] | None,
        typer.Option("--prompt", metavar="WORDING", help="straight, brief, cautious, or a text with {question}."),
    ] = None,
    timeout: TimeoutOption = 60,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first samples.")] = None,
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Put the samples to Hopstone, or with --llm to a language model, and keep the runs."""
    from hopstone.lab.benchmark.running import run_systems
    from hopstone.lab.benchmark.summary import summarize

    named = language_model(llm, model, timeout) if llm or model else None
    folder = opened(benchmark)
    with progress_bar("Asking") as progress:
        runs = run_systems(folder, [each.value for each in systems or ()], store, named, prompts or (), limit, progress)
    samples = folder.samples()
    (print_json if as_json else display.runs)([summarize(each, samples) for each in runs])


@app.command()
def report(
    runs: RunsArgument = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="The page. [default: in the benchmark]")] = None,
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """List the runs with their scores, and write the tables and plots as a web page."""
    from hopstone.lab.benchmark.report import gather, page
    from hopstone.lab.benchmark.sheets import save

    folder = opened(benchmark)
    path = output(html or folder.folder / "report.html", (".html", ".htm"), force=True)
    figures = gather(folder, runs or ())
    save(path, page(figures).encode(), folder.folder)
    if as_json:
        print_json(figures)
    else:
        display.runs(figures.runs)
        for study in figures.studies:
            display.study(study)
        say(f"The tables and plots are in {path}.")


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="RUN", help="A run's name, or a part of it.")],
    second: Annotated[str, typer.Argument(metavar="OTHER", help="Another.")],
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Show where two runs differ, and whether chance could explain it."""
    from hopstone.lab.benchmark import summary

    folder = opened(benchmark)
    samples, (one,), (other,) = folder.samples(), folder.runs([first]), folder.runs([second])
    (print_json if as_json else display.comparison)(summary.compare(one, other, samples))


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=".xlsx or .csv to grade, or .jsonl to share.")],
    runs: RunsArgument = None,
    force: ForceOption = False,
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Write the results as a sheet for a person to grade, or the whole benchmark as JSON Lines."""
    from hopstone.lab.benchmark import assessing

    rows = assessing.export(opened(benchmark), runs or (), output(file, (".xlsx", ".csv", ".jsonl"), force))
    next_step = (
        "" if file.suffix.lower() == ".jsonl" else ' Fill in "Your grade", and give it to `hopstone eval grade`.'
    )
    if as_json:
        print_json({"file": str(file), "rows": rows})
    else:
        say(f"Wrote {count(rows, 'row')} to {file}.{next_step}")


@app.command()
def grade(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="From `eval export`, filled in.")],
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Take a person's grades from a sheet. They override the automatic ones."""
    from hopstone.lab.benchmark.assessing import take_grades

    changed = take_grades(opened(benchmark), sheet)
    if as_json:
        print_json({"changed": changed})
    else:
        say(f"Took {count(changed, 'new grade')}.")


@app.command()
def popularity(
    dumps: Annotated[list[Path], typer.Argument(metavar="DUMP...", help="A MediaWiki XML dump, or its parts.")],
    replace: Annotated[bool, typer.Option("--replace", help="Also for samples that have a popularity.")] = False,
    benchmark: BenchmarkOption = DEFAULT_BENCHMARK,
    as_json: JsonOption = False,
) -> None:
    """Count the links to each sample's page."""
    from hopstone.lab.benchmark.popularity import set_popularity

    with progress_bar("Reading") as progress:
        counted = set_popularity(opened(benchmark), dumps, replace, progress)
    (print_json if as_json else display.popularity)(counted)
